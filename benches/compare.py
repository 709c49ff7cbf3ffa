#!/usr/bin/env python3
"""Times Emberwood beside its peers, checks that the pictures agree, and prints Markdown tables.

Emberwood is timed as a whole process with a warm shader cache, and a peer by what it prints. The two take
turns, and each figure is the median of its runs. The exit code is 1 if a goal is missed.
"""
import argparse
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from assets import asset_costs
from directed import directed_costs
from ground import ground_costs
from harness import Bench, Row
from limits import limits
from plans import plan_quality
from plants import plant_costs
from props import prop_costs
from renderer import first_build, renderer_costs

CLASSIC_1080P = "classic --size 1920x1080 --frames 60 --samples 4 --set lava.cells=400"
LAVA_1080P = "lava --size 1920x1080 --frames 60 --samples 4"
FRACTAL_720P = "fractal --size 1280x720 --frames 30 --samples 1 --set fractal.shadows=false"


def picture_difference(folder: Path) -> tuple[float, float]:
    """The worst frame's mean difference, and its share of values within 3."""
    import numpy as np
    from PIL import Image

    means, shares = [], []
    for path in (folder / "theirs").glob("*.png"):
        theirs, ours = (np.asarray(Image.open(file), np.int16) for file in (path, folder / "ours" / path.name))
        gaps = np.abs(theirs - ours)
        means.append(gaps.mean())
        shares.append((gaps <= 3).mean())
    return max(means), min(shares)


def covered_shares(folder: Path) -> tuple[float, float]:
    """The share of the picture that the plant fills: in our emptiest frame, and in the peer's fullest."""
    import numpy as np
    from PIL import Image

    ours = [np.asarray(Image.open(path))[..., 3].mean() / 255 for path in (folder / "cutout").glob("*.png")]
    frames = [np.asarray(Image.open(path)) for path in (folder / "pygfx").glob("*.png")]
    return min(ours), max((frame != frame[0, 0]).any(axis=2).mean() for frame in frames)


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """Runs in another process, since a child's peak memory counts its parent's size at the fork."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def lava_speed(bench: Bench) -> Iterator[Row]:
    def row(case: str, times: tuple[float, float], goal: float) -> Row:
        ours, theirs = times
        return Row(case, f"{ours:.2f} s, Numba {theirs:.2f} s: **{theirs / ours:.1f}×** as fast", f"{goal}×", theirs / ours >= goal)

    yield row("`classic`, 1080p, 400 cells", bench.against_numba(CLASSIC_1080P, "1920x1080", bench.repeats), 8)
    mean, share = apart(picture_difference, bench.folder)
    yield Row("the same picture, worst frame", f"mean difference {mean:.3f}, {share:.2%} within 3", "0.5, 99.9%", mean < 0.5 and share >= 0.999)
    yield row("`classic`, 100×100", bench.against_numba("classic", "100x100", 3 * bench.repeats), 1.5)
    yield row("`lava`, 1080p, lit and bloomed", bench.against_numba(LAVA_1080P, "1920x1080", bench.repeats), 3)


def lava_scaling(bench: Bench) -> Iterator[Row]:
    base = bench.render("lava --size 1280x720 --frames 20", bench.repeats)
    for case, scene in [("cells", "--size 1280x720 --set lava.cells=450"), ("pixels", "--size 4048x2277")]:
        ratio = bench.render(f"lava --frames 20 {scene}", bench.repeats).seconds / base.seconds
        yield Row(f"`lava`, 720p, 10× the {case}", f"{ratio:.1f}× the time", "10×", ratio <= 10)
    short, long = (bench.render(f"lava --size 1280x720 --frames {frames}").mebibytes for frames in (40, 400))
    yield Row("`lava`, 720p, 40 and 400 frames", f"{short:.0f} and {long:.0f} MiB", "no growth", long <= 1.1 * short)


def output_speed(bench: Bench) -> Iterator[Row]:
    scene = "lava --frames 60"
    frames = bench.render(scene, bench.repeats).seconds
    for case, output in [("GIF", "clip.gif"), ("sheet", "sheet.png --sheet pixi")]:
        ratio = statistics.median(bench.ours(f"render {scene} -o {output}").seconds for _ in range(bench.repeats)) / frames
        yield Row(f"`lava`, 720p, as a {case}", f"{ratio:.2f}× the time of PNG frames", "1.5×", ratio <= 1.5)
    sizes = bench.ours("export material lava -o material").printed
    measured = f"{sizes['bytes'] / 1e6:.0f} MB, against {sizes['flipbook_bytes'] / 1e6:.0f} MB of frames"
    yield Row("`lava`, 720p, as a material", measured, "smaller", sizes["bytes"] < sizes["flipbook_bytes"])


def fractal_speed(bench: Bench) -> Iterator[Row]:
    theirs = bench.peer("fractal_pygfx.py", f"pygfx --depth 8 --size 1280x720 --frames {bench.repeats}")["frame_s"]
    runs = {depth: bench.render(f"{FRACTAL_720P} --set fractal.depth={depth}", bench.repeats) for depth in (8, 9, 10, 11, 12, 14)}
    at = {depth: run.seconds / run.printed["frames"] for depth, run in runs.items()}
    at_8, at_10, at_14 = at[8], at[10], at[14]
    measured = f"{1000 * at_8:.0f} ms a frame, pygfx {theirs:.1f} s: **{theirs / at_8:.0f}×** as fast"
    yield Row("`fractal`, 720p, depth 8", measured, "100×", theirs / at_8 >= 100)

    bench.ours(f"render {FRACTAL_720P} --set fractal.depth=8 --background transparent -o cutout")
    our_share, their_share = apart(covered_shares, bench.folder)
    yield Row("picture that the plant fills", f"{our_share:.1%}, pygfx {their_share:.1%}", "no less", our_share >= their_share)

    shapes = "--set fractal.branch_shape=sphere --set fractal.leaf_shape=cube --set fractal.leaf_size=1"
    alike = bench.render(f"{FRACTAL_720P} --set fractal.depth=8 {shapes}", bench.repeats)
    ratio = theirs * alike.printed["frames"] / alike.seconds
    yield Row("the same with the peer's spheres and cubes", f"{ratio:.0f}× as fast", "30×", ratio >= 30)

    slowest = max(at, key=at.__getitem__)
    yield Row("the slowest depth", f"depth {slowest}: {at[slowest] / at_8:.1f}× the time of depth 8", "1.3×", at[slowest] <= 1.3 * at_8)
    measured = f"{1000 * at_14:.0f} ms a frame: {at_14 / at_10:.2f} of depth 10, {at_14 / theirs:.3f} of pygfx at depth 8"
    yield Row("depth 14", measured, "1.5, 0.33", at_14 <= 1.5 * at_10 and at_14 <= theirs / 3)
    yield Row("depth 14, memory", f"{runs[14].mebibytes:.0f} MiB", "1024 MiB", runs[14].mebibytes < 1024)


def preview_speed(bench: Bench) -> Iterator[Row]:
    with subprocess.Popen("Xvfb -displayfd 1 -screen 0 1400x900x24".split(), stdout=subprocess.PIPE, text=True) as server:
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}", "WAYLAND_DISPLAY": ""}
        try:
            for preset in ("lava", "caldera", "fractal"):
                times = preview_times(bench, preset, environment)
                still, moving, (width, height) = times["still_ms"], times["moving_ms"], times["smallest_draft"]
                measured = f"{moving:.0f} ms a moving frame at {width}×{height} or more, {still:.0f} ms a still one"
                met = moving <= still + 50 and width >= 320 and height >= 180
                yield Row(f"preview of `{preset}`, 1280×720", measured, "at most 50 ms more", met)
        finally:
            server.terminate()


def preview_times(bench: Bench, preset: str, environment: dict[str, str]) -> dict[str, Any]:
    """Plays a clip whose frame rate never holds the window back; then pauses, and stirs the pointer to redraw it."""
    command = [bench.program, *f"preview {preset} --fps 1000 --frames 4000 --json".split()]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as preview:
        stirs = " ".join(f"mousemove {600 + step % 2} 712 sleep 0.08" for step in range(30))
        script = f"search --sync --name Emberwood sleep 9 windowfocus --sync key --window 0 space sleep 3 {stirs} key --window 0 Escape"
        subprocess.run(["xdotool", *script.split()], env=environment, check=True, stdout=subprocess.DEVNULL)
        return json.loads(preview.communicate(timeout=30)[0])


def print_stages(bench: Bench, scenes: dict[str, str]) -> None:
    print("\n| ms a frame, on one thread | simulate | draw | readback | PNG | floor (readback + PNG) |\n|" + " --- |" * 6)
    for name, scene in scenes.items():
        printed = bench.render(f"{scene} --threads 1").printed
        stages = [1000 * seconds / printed["frames"] for seconds in printed["stage_seconds"].values()]
        print(f"| {name} | " + " | ".join(f"{stage:.0f}" for stage in [*stages, sum(stages[2:])]) + " |", flush=True)


GROUPS = {
    "lava-speed": lava_speed,
    "lava-scaling": lava_scaling,
    "ground": ground_costs,
    "directed": directed_costs,
    "plants": plant_costs,
    "props": prop_costs,
    "assets": asset_costs,
    "renderer": renderer_costs,
    "first-build": first_build,
    "outputs": output_speed,
    "fractal": fractal_speed,
    "preview": preview_speed,
    "limits": limits,
    "plans": plan_quality,
}
STAGES = {
    "`classic`, 1080p": CLASSIC_1080P,
    "`lava`, 1080p": LAVA_1080P,
    **{f"`{preset}`, 720p": f"{preset} --frames 20" for preset in ("logo", "dungeon", "caldera", "fractal", "emberwood", "plan")},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=[*GROUPS, "stages"], default=[*GROUPS, "stages"])
    parser.add_argument("--outline", type=Path, help="a picture of a building, for one more row of plans")
    parser.add_argument("--released", type=Path, help="the last release's program, for one more row of the ground")
    args = parser.parse_args()

    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.program.resolve(), Path(folder), args.repeats, args.outline, args.released and args.released.resolve())
        adapter = bench.ours("render classic --range 0 -o first.png").printed["adapter"]
        print(f"{adapter['driver'] or adapter['name']} on {adapter['backend']}, {os.cpu_count()} cores\n")
        print("| case | measured | goal |\n| --- | --- | --- |")
        for name in filter(GROUPS.__contains__, args.only):
            for row in GROUPS[name](bench):
                print(f"| {row.case} | {row.measured} | {row.goal}{'' if row.met else ', **missed**'} |", flush=True)
                all_met &= row.met
        if "stages" in args.only:
            print_stages(bench, STAGES)
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
