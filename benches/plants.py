"""What a species and a forest cost."""

from collections.abc import Iterator

from harness import Bench, Row

FRAMES = 10
CLIP = f"--size 1280x720 --frames {FRAMES}"
MOST_MEBIBYTES = 1536


def plant_costs(bench: Bench) -> Iterator[Row]:
    scenes = {
        "`fractal`": "fractal",
        "`oak`": "oak",
        "10,000 trees": "forest --set forest.count=10000",
        "100,000 trees": "forest --set forest.count=100000",
        "1,000,000 trees": "forest --set forest.count=1000000",
    }
    runs = [(name, bench.render(f"{scene} {CLIP}", bench.repeats)) for name, scene in scenes.items()]
    for (before, earlier), (name, run), goal in zip(runs, runs[1:], (2, 6, 2, 2), strict=False):
        ratio = run.seconds / earlier.seconds
        measured = f"{1000 * run.seconds / FRAMES:.0f} ms a frame: {ratio:.1f}× {before}"
        yield Row(f"{name}, 720p", measured, f"{goal}×", ratio <= goal)
    peak = max(run.mebibytes for _, run in runs)
    yield Row("the most memory of those", f"{peak:.0f} MiB", f"{MOST_MEBIBYTES} MiB", peak <= MOST_MEBIBYTES)
