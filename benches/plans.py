"""How well and how quickly plans meet their areas, and how tracing scales."""
import json
import shutil
import statistics
import subprocess
from collections.abc import Iterator

from harness import HERE, Bench, Row

SEEDS = 200


def grow(bench: Bench, outline: str) -> tuple[float, float, float]:
    """The mean area match; and the median milliseconds of the export, and of its whole process."""
    matches, runs = [], []
    for seed in range(SEEDS):
        runs.append(bench.ours(f"export plan plan --set plan.rooms=8,4,4,2,2 {outline} --seed {seed} -o plan.json"))
        path = bench.folder / "plan.json"
        rooms = json.loads(path.read_text())["rooms"]
        path.unlink()
        floor = sum(room["area"] for room in rooms)
        matches.append(sum(min(room["area"] / floor, room["wanted"]) for room in rooms))
    export, process = (1000 * statistics.median(times) for times in zip(*((run.printed["seconds"], run.seconds) for run in runs)))
    return statistics.mean(matches), export, process


def plan_quality(bench: Bench) -> Iterator[Row]:
    match, export, process = grow(bench, "--set plan.outline=rectangle --set plan.grid=22x18")
    yield Row("five rooms, 8:4:4:2:2, in a 22×18 box", f"area match {match:.3f}", "0.97", match >= 0.97)
    yield Row("the same, grown and written", f"{export:.1f} ms", "10 ms", export < 10)
    yield Row("the same, as a whole process", f"{process:.1f} ms", "10 ms", process < 10)
    if bench.outline:
        shutil.copy(bench.outline, bench.folder / "outline")
        match, export, _ = grow(bench, "--set plan.outline=outline")
        yield Row(f"the same rooms in `{bench.outline.name}`", f"area match {match:.3f}, in {export:.0f} ms", "0.93", match >= 0.93)

    command = "cargo bench --locked --quiet --bench tracing".split()
    traced = json.loads(subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE).stdout)
    for name, (small, large) in traced.items():
        # Four times the cells; the rest allows for the caches.
        yield Row(f"tracing and simplifying a 2048×2048 {name}", f"{large:.2f} s: {large / small:.1f}× the time of 1024×1024", "6×", large <= 6 * small)
