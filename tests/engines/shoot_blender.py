"""Takes each picture that the JSON file after `--` lists, with Cycles, into that file's folder."""

import json
import sys
from pathlib import Path

import bpy
from mathutils import Vector


def z_up(point):
    return Vector((point[0], -point[2], point[1]))


def shoot(path, shot):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=shot["scene"])
    scene.frame_set(shot.get("frame", 0))

    eye, target = z_up(shot["eye"]), z_up(shot["target"])
    bpy.ops.object.camera_add(location=eye, rotation=(target - eye).to_track_quat("-Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", (target - eye).length
    scene.world = bpy.data.worlds.new("white")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (1, 1, 1, 1)

    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 16, False, 1
    scene.cycles.diffuse_bounces, scene.cycles.transparent_max_bounces = 0, 128
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x = scene.render.resolution_y = shot["size"]
    scene.render.film_transparent, scene.render.filepath = True, str(path)
    bpy.ops.render.render(write_still=True)


listing = Path(sys.argv[-1])
for name, shot in json.loads(listing.read_text()).items():
    shoot(listing.with_name(f"{name}.png"), shot)
