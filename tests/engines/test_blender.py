"""Blender imports every .glb with its default settings, and Cycles draws it."""

import json
import os
import subprocess
import sys

import pytest
import shots as ours
from shots import assert_like_plant, assert_like_plates, glows, outline

SHOTS = {
    "instanced": ours.PLANT_VIEW | {"scene": "instanced/plant.glb"},
    "merged": ours.PLANT_VIEW | {"scene": "merged.glb"},
    "oak": ours.OAK_SIDES[3] | {"scene": "an oak.glb"},
    "golem": ours.view([0, 1, 0], 2.6, 20, 5) | {"scene": "golem/model.glb"},
} | {f"plates {frame}": ours.PLATES_VIEW | {"scene": "plates.glb", "frame": frame} for frame in ours.PLATES_FRAMES}


@pytest.fixture(scope="module")
def taken(files, here, tmp_path_factory):
    listing = tmp_path_factory.mktemp("blender") / "shots.json"
    listing.write_text(json.dumps(SHOTS))
    blender = os.environ.get("BLENDER")
    runner = [blender, "--background", "--python-exit-code", "1", "--python"] if blender else [sys.executable]
    subprocess.run([*runner, here / "shoot_blender.py", "--", listing], cwd=files.folder, check=True, capture_output=True)
    return {name: files.read(listing.with_name(f"{name}.png")) for name in SHOTS}


@pytest.mark.parametrize("name", ["instanced", "merged"])
def test_a_plant_is_whole_and_green(taken, files, name):
    assert_like_plant(taken[name], files, ours.PLANT, 30, ours.PLANT_VIEW, 0.85)


def test_a_game_tree_has_our_outline(taken, files):
    assert_like_plant(taken["oak"], files, ours.OAK, 0, ours.OAK_SIDES[3], 0.8)


@pytest.mark.parametrize("frame", ours.PLATES_FRAMES)
def test_plates_break_as_ours_do(taken, files, frame):
    assert_like_plates(taken[f"plates {frame}"], files, frame)


def test_a_model_wears_its_cracks(taken):
    assert 0.1 < glows(taken["golem"]).sum() / outline(taken["golem"]).sum() < 0.6
