"""Each documented limit, under a cap on memory and time. A run that passes either is killed, which ends the benchmark."""
from collections.abc import Iterator

from harness import Bench, Row

CAP_MIB = 4096
CAP_SECONDS = 180
CASES = {
    "`lava`, one frame of 16384×16384": "render lava --size 16384 --samples 1 --range 85 -o limit.png",
    "`plan`, one frame of 16384×16384": "render plan --size 16384 --samples 1 --frames 1 -o limit.png",
    "100,000 frames of 16×16": "render classic --size 16 --frames 100000 --set lava.cells=4 -o limit.apng",
    "`emberwood`, 360p, 64 samples, depth 14": "render emberwood --size 360p --samples 64 --set fractal.depth=14 --range 100 -o limit.png",
    "100,000 cells": "render lava --set lava.cells=100000 --set lava.subdivisions=6 --range 85 -o limit.png",
    "1,000 rooms on a grid of 2048×2048": "render dungeon --set plan.rooms=1000 --set plan.grid=2048 --range 85 -o limit.png",
    "a logo of 16384×16384": "render logo --set lava.shape=large.png --frames 1 -o limit.png",
    "an outline of 16384×16384": "export plan plan --set plan.outline=large.png -o limit.json",
    "a scene file of 1 MiB": "render large.toml --frames 1 -o limit.png",
    "an export of nearly 2 GiB": "export gltf fractal --set fractal.depth=11 -o limit.glb",
}


def limits(bench: Bench) -> Iterator[Row]:
    bench.ours("render plan --size 16384 --samples 1 --range 0 --background black -o large.png")
    sites = (f"[{index * 0.7548776 % 1:.4f},{index * 0.5698403 % 1:.4f}]," for index in range(65_000))
    (bench.folder / "large.toml").write_text(f"lava.sites = [{''.join(sites)}]")
    for case, arguments in CASES.items():
        run = bench.ours(arguments, "prlimit", f"--data={CAP_MIB << 20}", "timeout", str(CAP_SECONDS))
        yield Row(case, f"{run.seconds:.0f} s, {run.mebibytes:.0f} MiB", f"{CAP_SECONDS} s, {CAP_MIB} MiB", run.mebibytes < CAP_MIB)
