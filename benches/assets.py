"""What the exports for games cost."""

from collections.abc import Iterator

from harness import Bench, Row

VIEWS = 16 * 16


def asset_costs(bench: Bench) -> Iterator[Row]:
    def export(arguments: str) -> float:
        runs = sorted(bench.ours(f"export {arguments}").seconds for _ in range(bench.repeats))
        return runs[len(runs) // 2]

    for species in ("oak", "birch", "pine"):
        ten = bench.render(f"{species} --size 1280x720 --frames 10", bench.repeats).seconds
        seconds = export(f"gltf {species} --triangles 8000 -o tree.glb")
        measured = f"{seconds:.2f} s: {10 * seconds / ten:.1f} of its frames at 720p"
        yield Row(f"`{species}` in 8,000 triangles, with its levels of detail", measured, "10", seconds <= ten)

    turning = "--set camera.turntable=1 --background transparent"
    views = bench.render(f"oak --size 128 --frames {VIEWS} {turning}", bench.repeats).seconds
    seconds = export("impostor oak -o impostor")
    measured = f"{seconds:.1f} s: {seconds / views:.1f}× its {VIEWS} views as frames"
    yield Row("an impostor of `oak`", measured, "2×", seconds <= 2 * views)
    yield Row("the plates of `caldera`", f"{export('plates caldera -o plates.glb'):.1f} s", "none", True)
