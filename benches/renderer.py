"""What the renderer's structure promises: shared maps, steady frames, many cells, and a short first build."""

import resource
import subprocess
from collections.abc import Iterator

from harness import HERE, Bench, Row
from limits import CASES

EVERY_MAP = "color,albedo,emissive,normal,height,orm,heat,glow"
MANY_CELLS_SECONDS = 5.7
BUILD_CPU_MINUTES = 11.0


def renderer_costs(bench: Bench) -> Iterator[Row]:
    scene = "lava --frames 20"
    ratio = bench.render(f"{scene} --maps {EVERY_MAP}", bench.repeats).seconds / bench.render(scene, bench.repeats).seconds
    yield Row("`lava`, 720p, eight maps", f"{ratio:.1f}× the time of color alone", "2.2×", ratio <= 2.2)

    seconds = sorted(bench.ours(CASES["100,000 cells"]).seconds for _ in range(bench.repeats))[bench.repeats // 2]
    yield Row("100,000 cells, one frame", f"{seconds:.1f} s", f"{MANY_CELLS_SECONDS} s", seconds <= MANY_CELLS_SECONDS)

    for preset in ("lava", "caldera", "emberwood"):
        job = f"render {preset} --size 320x180 -o ours --range"
        short, long = (bench.ours(f"{job} 60-{last}").printed["gpu"] for last in (69, 79))
        submits, stalls, allocations = ((long[name] - short[name]) / 10 for name in ("submits", "stalls", "allocations"))
        measured = f"{submits:g} submit, {stalls:g} stalls, {allocations:g} allocations"
        yield Row(f"a steady frame of `{preset}`", measured, "1, 0, 0", (submits, stalls, allocations) == (1, 0, 0))


def first_build(bench: Bench) -> Iterator[Row]:
    def cpu_minutes() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return (usage.ru_utime + usage.ru_stime) / 60

    before = cpu_minutes()
    command = ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir", str(bench.folder / "target")]
    subprocess.run(command, cwd=HERE.parent, check=True)
    spent = cpu_minutes() - before
    yield Row("the first build", f"{spent:.1f} CPU-minutes", f"{BUILD_CPU_MINUTES:g}", spent <= BUILD_CPU_MINUTES)
