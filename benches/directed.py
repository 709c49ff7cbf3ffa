"""What the directed presets cost against plain lava, and several seeds against as many runs."""

from collections.abc import Iterator

from harness import Bench, Row

PRESETS = ("slam", "fissure", "title", "ice", "mud", "metal", "pixel")
CLIP = "--size 1280x720 --frames 10 --samples 4"
YARDSTICKS = {"top": "lava", "3d": "caldera"}
SEEDS = 20
SEEDED = "slam --size 128 --frames 16"


def directed_costs(bench: Bench) -> Iterator[Row]:
    for view, yardstick in YARDSTICKS.items():
        plain = bench.render(f"{yardstick} {CLIP}", bench.repeats).seconds
        ratios = {preset: bench.render(f"{preset} {CLIP} --set lava.view={view}", bench.repeats).seconds / plain for preset in PRESETS}
        measured = ", ".join(f"`{preset}` {ratio:.1f}×" for preset, ratio in ratios.items())
        yield Row(f"against `{yardstick}`, 720p, in the same view", measured, "2×", max(ratios.values()) <= 2)

    bench.render(SEEDED)
    seeds = range(1, SEEDS + 1)
    apart = sum(float(bench.ours(f"render {SEEDED} --seed {seed} -o ours").printed["seconds"]) for seed in seeds)
    together = bench.ours(f"render {SEEDED} --seed 1-{SEEDS} -o seed{{seed}}").seconds
    measured = f"{together:.1f} s: {together / apart:.2f} of as many runs, less their start-up"
    yield Row(f"{SEEDS} seeds of `slam`, 128×128", measured, "1", together <= apart)
