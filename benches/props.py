"""What cracks on a model cost: making it ready, baking its texture, and turning it."""

import math
from collections.abc import Iterator

from harness import Bench, Row

MOST_MEBIBYTES = 2048


def write_ring(bench: Bench, triangles: int) -> str:
    """A lumpy torus with UVs, as an OBJ file. Returns its name."""
    across = math.isqrt(triangles // 4)
    around, name = 2 * across, f"ring{triangles}.obj"
    with (bench.folder / name).open("w") as file:
        for row in range(across + 1):
            for column in range(around + 1):
                turn, roll = math.tau * (column % around) / around, math.tau * (row % across) / across
                girth = 0.4 + 0.05 * math.sin(7 * turn) * math.sin(3 * roll)
                out = 1 + girth * math.cos(roll)
                file.write(f"v {out * math.cos(turn):.6f} {out * math.sin(turn):.6f} {girth * math.sin(roll):.6f}\n")
                file.write(f"vt {column / around:.6f} {row / across:.6f}\n")
        for first in (1 + row * (around + 1) + column for row in range(across) for column in range(around)):
            corners = (first, first + 1, first + around + 2, first + around + 1)
            file.write("f " + " ".join(f"{corner}/{corner}" for corner in corners) + "\n")
    return name


def prop_costs(bench: Bench) -> Iterator[Row]:
    def ready(model: str, view: str) -> tuple[float, float]:
        arguments = f"render prop --set lava.mesh={model} --set lava.view={view} --size 256 --range 100 -o ours"
        runs = sorted((bench.ours(arguments) for _ in range(1 + bench.repeats)), key=lambda run: run.seconds)
        return runs[len(runs) // 2].seconds, runs[len(runs) // 2].mebibytes

    small, large = (write_ring(bench, triangles) for triangles in (100_000, 1_000_000))
    thirty = bench.render("lava --size 1080p --frames 30", bench.repeats).seconds
    for view in ("3d", "uv"):
        (first, _), (tenfold, peak) = ready(small, view), ready(large, view)
        measured = f"{first:.2f} s: {30 * first / thirty:.0f} frames of `lava` at 1080p"
        yield Row(f"100,000 triangles, to a first `{view}` frame", measured, "30", first <= thirty)
        measured = f"{tenfold / first:.1f}× the time, {peak:.0f} MiB"
        met = tenfold <= 12 * first and peak < MOST_MEBIBYTES
        yield Row("the same for 1,000,000", measured, f"12×, {MOST_MEBIBYTES} MiB", met)

    clip = "--size 2048 --frames 20"
    flat = bench.render(f"lava {clip}", bench.repeats).seconds
    laid_out = bench.render(f"lava {clip} --set lava.mesh={small} --set lava.view=uv", bench.repeats).seconds
    measured = f"{50 * laid_out:.0f} ms a frame: {laid_out / flat:.1f}× flat `lava`"
    yield Row("a model's texture, 2048×2048", measured, "3×", laid_out <= 3 * flat)
    turning = bench.render("prop --size 1280x720 --frames 20", bench.repeats).seconds
    yield Row("`prop`, 720p", f"{50 * turning:.0f} ms a frame", "none", True)
