"""Godot imports every export with its default settings, and draws it in both of its renderers."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import shots as ours
from shots import (
    assert_like_plant,
    assert_like_plates,
    blazes,
    decoded,
    difference,
    encoded,
    outline,
    overlap,
    seen,
)

STORY_FRAMES = [7, 21, 35, 52, 66, 73, 80, 87, 94, 101, 108, 116]
DECAL_FRAMES = [4, 15, 33, 50]
# In quarters of a frame.
SLAM_TIMES = [2, 5, 11, 13, 18, 23, 25, 31, 37, 47, 62, 101]
# Half a second apart.
GUSTS = range(8)
SLOW_SLAM = "slam --frames 253 --fps 120"
IMPOSTOR_VIEWS = [ours.view([0, 1.4, 0], 4.2, *way, size=128) for way in [(13, 0), (200, 22), (100, 70)]]
GOLEM_VIEW = ours.view([0, 1, 0], 2.6, 20, 5)
PROBES = [[x, 5, z] for x in (-3.1, -1.2, 0.7, 2.6) for z in (-2.9, -0.8, 1.1, 3.3)]
# The light of `lava`, for a picture that faces +Z, as the toe of our tone curve dims it.
SUN = (1.1 * np.array([-0.573, 0.683, 0.454])).tolist()


def story(name, size, frame, last, lit=False):
    return {"size": size, "material": f"{name}/material.tres", "values": {"progress": frame / last, "lit": lit}}


def all_shots():
    calm = {"values": {"wind": [0, 0, 0]}}
    shots = {f"melt {frame}": story("melt", 256, frame, 119) for frame in STORY_FRAMES}
    shots |= {f"decal {frame}": story("decal", 128, frame, 59) for frame in DECAL_FRAMES}
    for name, sun in [("lit", SUN), ("lit from behind", [-SUN[0], -SUN[1], SUN[2]])]:
        shots[name] = story("melt", 256, 52, 119, lit=True) | {"sun": sun, "ambient": 0.13}
    shots["floor"] = {"size": 128, "material": "floor/material.tres"}
    shots["golem"] = GOLEM_VIEW | {"scene": "golem/model.glb"}
    for progress in (0, 0.7):
        shots[f"golem {progress}"] = shots["golem"] | {"material": "golem/material.tres", "values": {"progress": progress}}
    shots |= {f"slam {time}": {"size": 512, "material": "slam_motion.tres", "values": {"frame": time / 4}} for time in SLAM_TIMES}
    shots |= {f"oak {side}": view | {"scene": "an oak.glb"} for side, view in enumerate(ours.OAK_SIDES)}
    shots |= {f"oak lod{level}": ours.OAK_SIDES[1] | {"scene": f"an oak_lod{level}.glb"} for level in (1, 2)}
    shots["oak calm"] = ours.OAK_SIDES[0] | {"scene": "an oak.tscn"} | calm
    shots |= {f"oak blown {moment}": shots["oak calm"] | {"values": {"wind": [4, 0, 0]}} for moment in GUSTS}
    shots |= {f"impostor {at}": view | {"scene": "impostor/impostor.tscn"} for at, view in enumerate(IMPOSTOR_VIEWS)}
    for frame in ours.PLATES_FRAMES:
        shots[f"plates {frame}"] = ours.PLATES_VIEW | {"scene": "plates.glb", "seconds": frame / 30, "probes": PROBES}
    shots["merged"] = ours.PLANT_VIEW | {"scene": "merged.glb"}
    shots["sprites"] = {"size": 128, "sprites": "sprites.tres", "frame": 2}
    shots["ktx"] = {"size": 128, "texture": "lava_normal.ktx2"}
    return shots


def godot(folder, *arguments):
    """Returns what it said."""
    (folder / "project.godot").touch()
    command = ["xvfb-run", "--auto-servernum", os.environ["GODOT"], "--audio-driver", "Dummy", *arguments]
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900, check=True).stdout


@pytest.fixture(scope="module")
def project(files, here):
    (files.folder / "instanced/.gdignore").touch()
    shutil.copy(here / "shoot.gd", files.folder)
    (files.folder / "shots.json").write_text(json.dumps(all_shots()))
    said = godot(files.folder, "--headless", "--import")
    assert "ERROR" not in said, said


@pytest.fixture(scope="module", params=["forward_plus", "gl_compatibility"])
def taken(request, files, project, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    # Else a shader's TIME, and so the wind, would follow the machine's speed.
    said = godot(files.folder, "--fixed-fps", "6", "--rendering-method", request.param, "--script", "shoot.gd", "--", str(folder))
    assert "ERROR" not in said, said
    pictures = {name: files.read(folder / f"{name}.png") for name in all_shots()}
    return pictures | {"facts": json.loads((folder / "facts.json").read_text()), "is_linear": request.param == "forward_plus"}


@pytest.mark.parametrize(("name", "scene", "frames"), [("melt", ours.MELT, STORY_FRAMES), ("decal", ours.DECAL, DECAL_FRAMES)])
def test_a_story_looks_like_its_bake(taken, files, name, scene, frames):
    worst = max(difference(taken[f"{name} {frame}"], files.baked(scene, frame)) for frame in frames)
    print(f"worst difference {worst:.4f}")
    assert worst < 0.03


def test_a_story_takes_the_engines_light(taken, files):
    near, far = (difference(taken[name], files.baked(ours.MELT, 52)) for name in ["lit", "lit from behind"])
    print(f"differences {near:.4f} and {far:.4f}")
    assert near < 0.05 and far > 1.2 * near


def test_data_is_still_lossless_after_it_was_used_in_3d(taken, files):
    for name in ["melt/times_a.png", "melt/keys_flow.png", "slam_motion.png", "impostor/depth.png"]:
        settings = (files.folder / f"{name}.import").read_text()
        assert "uid=" in settings and "compress/mode=0" in settings and "detect_3d/compress_to=0" in settings


def test_a_floor_glows_where_its_bake_does(taken, files):
    energy = json.loads((files.folder / "floor/material.json").read_text())["energy"]
    light = np.minimum(encoded(energy * decoded(files.read("floor/emissive.png"))), 1)
    print(f"difference {difference(taken['floor'], light):.4f}")
    assert overlap(blazes(taken["floor"]), blazes(light)) > 0.9 and difference(taken["floor"], light) < 0.025


def test_a_story_plays_on_its_model(taken):
    cold, hot, baked = (blazes(taken[name]) for name in ["golem 0", "golem 0.7", "golem"])
    assert cold.sum() < 5 and min(hot.sum(), baked.sum()) > 500
    # Compatibility applies a .glb's emissive strength to sRGB numbers, so the model's own cracks blaze wider there.
    assert overlap(hot, baked if taken["is_linear"] else hot & baked) > (0.6 if taken["is_linear"] else 0.9)


def test_a_flipbook_at_quarter_speed_is_twice_as_close_as_a_cross_fade(taken, files):
    def over_black(picture):
        """As this renderer blends."""
        return encoded(ours.recolored(picture, decoded)[..., :3]) if taken["is_linear"] else picture[..., :3]

    played = faded = 0
    for time in SLAM_TIMES:
        start, share = time // 4 * 4, time % 4 / 4
        truth, before, after = (files.baked(SLOW_SLAM, frame) for frame in (time, start, start + 4))
        motion = files.baked(f"{SLOW_SLAM} --set output.motion_scale=4", time, "motion")
        # By over two pixels in a frame of the sheet, which is four of these.
        moves = np.linalg.norm(255 * motion[..., :2] - 128, axis=2) / 127 * 4 > 0.5
        played += np.abs(taken[f"slam {time}"][..., :3] - over_black(truth))[moves].sum()
        faded += np.abs(over_black(before + (after - before) * share) - over_black(truth))[moves].sum()
    print(f"{faded / played:.2f} times as close")
    assert faded > 2 * played > 0


@pytest.mark.parametrize("side", range(8))
def test_a_game_tree_has_our_outline(taken, files, side):
    assert_like_plant(taken[f"oak {side}"], files, ours.OAK, 0, ours.OAK_SIDES[side], 0.8)


@pytest.mark.parametrize("level", [1, 2])
def test_its_levels_of_detail_keep_most_of_it(taken, files, level):
    assert_like_plant(taken[f"oak lod{level}"], files, ours.OAK, 0, ours.OAK_SIDES[1], 0.7)


def test_wind_moves_its_crown_and_not_its_foot(taken, files):
    assert_like_plant(taken["oak calm"], files, ours.OAK, 0, ours.OAK_SIDES[0], 0.8)
    calm = outline(taken["oak calm"])
    trunk = np.nonzero(calm[160:])[1]
    # Low leaves swing down to this height on either side.
    foot = np.s_[155:, trunk.min() - 3 : trunk.max() + 4]
    for blown in (outline(taken[f"oak blown {moment}"]) for moment in GUSTS):
        assert np.nonzero(blown)[1].mean() > np.nonzero(calm)[1].mean() + 1
        assert overlap(calm[foot], blown[foot]) > 0.95


@pytest.mark.parametrize("at", range(len(IMPOSTOR_VIEWS)))
def test_an_impostor_has_our_outline_between_its_views(taken, files, at):
    assert_like_plant(taken[f"impostor {at}"], files, ours.OAK, 0, IMPOSTOR_VIEWS[at], 0.8)


@pytest.mark.parametrize("frame", ours.PLATES_FRAMES)
def test_plates_break_as_ours_do(taken, files, frame):
    assert_like_plates(taken[f"plates {frame}"], files, frame)


def test_plates_can_be_walked_on(taken, files):
    before, after = (np.array(taken["facts"][f"plates {frame}"]["heights"], float) for frame in (0, 50))
    assert np.abs(before).max() < 0.15
    depths = files.baked(f"{seen(ours.PLATES, ours.PLATES_VIEW)} --set output.depth_scale=20", 50, "depth")
    heights = np.array([10 - 20 * depths[int(19.2 * (z + 5)), int(19.2 * (x + 5))] for x, _, z in PROBES])
    assert np.isfinite(after).sum() > 10 and np.nanmax(after - before) > 0.1
    assert np.nanmedian(np.abs(after - heights)) < 0.04


def test_a_merged_plant_is_whole(taken, files):
    # Compatibility reads glTF's linear vertex colors as sRGB.
    shown = np.asarray if taken["is_linear"] else decoded
    assert_like_plant(taken["merged"], files, ours.PLANT, 30, ours.PLANT_VIEW, 0.85, shown)


def test_a_sheet_and_a_texture_show_their_frames(taken, files):
    assert difference(taken["sprites"], files.baked("lava --size 128 --frames 4", 2)) < 0.01
    assert difference(taken["ktx"], files.read("lava_normal.png")) < 0.02


def test_instances_are_refused_and_not_dropped_in_silence(files, tmp_path):
    shutil.copy(files.folder / "instanced/plant.glb", tmp_path)
    assert "EXT_mesh_gpu_instancing" in godot(tmp_path, "--headless", "--import")
