"""Everything is exported once, into a folder that is also a Godot project."""

import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

EXPORTS = """
export material lava --size 256 -o melt
export material decal --size 128 -o decal
export material lava-loop --size 128 --set lava.flow=0 --set lava.pulse=0 -o floor
export material prop --size 512 --set lava.cells=40 -o golem
export gltf oak --triangles 8000 -o 'an oak.glb'
export impostor oak --size 1536 --views 12 -o impostor
export plates lava --size 256 --set lava.view=3d --set lava.cells=40 --triangles 6000 -o plates.glb
export gltf fractal --range 30 --set fractal.depth=4 --merged -o merged.glb
export gltf fractal --range 30 --set fractal.depth=4 -o instanced/plant.glb
render slam --maps color,motion --sheet grid -o slam.png
render lava --size 128 --frames 4 --sheet godot -o sprites.png
render lava --size 128 --range 70 --maps normal -o lava.ktx2 -o lava.png
"""


class Files:
    def __init__(self, folder, references):
        self.folder, self.references = folder, references

    def run(self, command):
        subprocess.run([os.environ["EMBERWOOD"], *shlex.split(command), "--quiet"], cwd=self.folder, check=True)

    def read(self, path):
        """Premultiplied sRGB, from 0 to 1."""
        picture = Image.open(self.folder / path)
        if picture.mode.startswith("I"):
            return np.asarray(picture, float) / 65535
        straight = np.asarray(picture.convert("RGBA"), float) / 255
        return np.dstack([straight[..., :3] * straight[..., 3:], straight[..., 3]])

    def baked(self, scene, frame, map_name="color"):
        """Our own render, which is drawn once however many engines are compared with it."""
        key = f"{scene} --range {frame} --maps {map_name}"
        path = self.references / f"{abs(hash(key))}_{map_name}.png"
        if not path.exists():
            self.run(f"render {key} -o {shlex.quote(str(path.with_name(f'{abs(hash(key))}_{{map}}.png')))}")
        return self.read(path)


@pytest.fixture(scope="session")
def files(tmp_path_factory):
    files = Files(tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("references"))
    for command in EXPORTS.strip().splitlines():
        files.run(command)
    return files


@pytest.fixture(scope="session")
def here():
    return Path(__file__).parent
