"""What the ground costs in three dimensions: against flat lava, against the last release, and as it grows."""

import statistics
from collections.abc import Iterator
from dataclasses import replace

from harness import Bench, Row

CLIP = "--size 1280x720 --frames 20"
CALDERA_CELLS = 260
MOST_MEBIBYTES = 4096


def ground_costs(bench: Bench) -> Iterator[Row]:
    def each_frame(scene: str, on: Bench = bench) -> float:
        run = on.render(scene, on.repeats)
        return 1000 * run.seconds / int(run.printed["frames"])

    flat, solid = each_frame(f"lava {CLIP}"), each_frame(f"caldera {CLIP}")
    yield Row("`caldera`, 720p", f"{solid:.0f} ms a frame: {solid / flat:.1f}× flat `lava`", "8×", solid <= 8 * flat)

    larger = {"plates": f"{CLIP} --set lava.cells={10 * CALDERA_CELLS}", "pixels": "--size 4048x2277 --frames 20"}
    runs = {case: bench.render(f"caldera {scene}") for case, scene in larger.items()}
    for case, run in runs.items():
        ratio = 1000 * run.seconds / run.printed["frames"] / solid
        yield Row(f"`caldera`, 720p, 10× the {case}", f"{ratio:.1f}× the time", "10×", ratio <= 10)
    peak = runs["pixels"].mebibytes
    yield Row("`caldera`, 4048×2277, memory", f"{peak:.0f} MiB", f"{MOST_MEBIBYTES} MiB", peak < MOST_MEBIBYTES)

    if bench.released:
        # In turns, so that a slow spell of the machine falls on both.
        both = [replace(bench, program=program, repeats=1) for program in (bench.released, bench.program)]
        turns = [[each_frame(f"emberwood {CLIP}", on) for on in both] for _ in range(bench.repeats)]
        before, now = map(statistics.median, zip(*turns))
        measured = f"{now:.0f} ms a frame: {now / before:.2f}× the last release's, whose ground was flat"
        yield Row("`emberwood`, 720p", measured, "1.5×", now <= 1.5 * before)
