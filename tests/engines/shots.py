"""The views that the engines take, and how a picture is compared with ours."""

import math

import numpy as np

MELT, DECAL = "lava --size 256", "decal --size 128"
PLATES = "lava --set lava.view=3d --set lava.cells=40 --set lava.edge=cut --set lava.smoke=0 --set lava.sparks=0"
OAK, PLANT = "oak --set wind.strength=0", "fractal --set fractal.depth=4"
LAVA_ID = [0x9E, 0x37, 0x79]


def view(target, distance, azimuth, elevation=0, size=192):
    """An orthographic one, which is as wide as it is far. Its light shows each surface's own color."""
    across, up = math.radians(azimuth), math.radians(elevation)
    way = np.array([math.sin(across) * math.cos(up), math.sin(up), math.cos(across) * math.cos(up)])
    eye = (np.array(target) + distance * way).tolist()
    return {"target": target, "eye": eye, "size": size, "is_clear": True, "ambient": 1}


def seen(scene, shot):
    """Our scene, from the same view."""
    keys = {
        "projection": "orthographic",
        "fov": math.degrees(2 * math.atan(0.5)),
        "zoom": 1,
        "target": ",".join(f"{number:.5f}" for number in shot["target"]),
        "position": ",".join(f"{number:.5f}" for number in shot["eye"]),
    }
    camera = " ".join(f"--set camera.{key}={value}" for key, value in keys.items())
    return f"{scene} --size {shot['size']} --background transparent {camera}"


OAK_SIDES = [view([0, 1.4, 0], 3.8, 45 * side) for side in range(8)]
PLANT_VIEW = view([0, 0, 0], 4.5, 20, 10)
PLATES_VIEW = view([0, 0, 0], 10, 0, 89.9)
PLATES_FRAMES = [0, 25, 50, 70, 80]


def encoded(light):
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * np.maximum(light, 1e-9) ** (1 / 2.4) - 0.055)


def decoded(color):
    return np.where(color < 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def recolored(picture, change):
    """With `change` made to its straight color."""
    alpha = picture[..., 3:]
    return np.dstack([change(picture[..., :3] / np.maximum(alpha, 1e-9)) * alpha, alpha])


def difference(one, other):
    """The mean difference in color, as a share of the whole range."""
    return np.abs(one - other)[..., :3].mean()


def overlap(one, other):
    """Of two masks: what is in both, over what is in either."""
    return (one & other).sum() / (one | other).sum()


def outline(picture):
    return picture[..., 3] >= 0.5


def hue(picture):
    total = picture[..., :3].sum(axis=(0, 1))
    return total / total.sum()


def glows(picture):
    """Red, or so bright that it has clipped to white."""
    return (picture[..., 0] > 0.25 + picture[..., 2]) | (picture[..., 0] > 0.98)


def blazes(picture):
    """As `glows`, without the light that lava casts round itself."""
    return picture[..., 0] > 0.6 + picture[..., 2] / 3


def assert_like_plant(picture, files, scene, frame, shot, least_overlap, change=np.asarray):
    ours = recolored(files.baked(seen(scene, shot), frame, "albedo"), change)
    found = overlap(outline(picture), outline(ours))
    print(f"overlap {found:.3f}")
    assert found >= least_overlap
    assert np.abs(hue(picture) - hue(ours)).max() < 0.08


def open_ground(files, frame):
    """Where our render shows lava or a wall."""
    ids, normals = (files.baked(seen(PLATES, PLATES_VIEW), frame, name) for name in ["id", "normal"])
    return np.all(np.round(255 * ids[..., :3]) == LAVA_ID, axis=2) | (normals[..., 1] < 0.8)


def assert_like_plates(picture, files, frame):
    """Rigid plates cannot wear as ours do, so the lava is compared over blocks of pixels."""
    ours, theirs = (mask.reshape(8, 24, 8, 24).mean(axis=(1, 3)) for mask in (open_ground(files, frame), glows(picture)))
    print(f"lava {ours.mean():.3f} and {theirs.mean():.3f}, apart by {np.abs(ours - theirs).mean():.3f}")
    assert outline(picture)[4:-4, 4:-4].all()
    assert np.abs(ours - theirs).mean() < 0.07 and theirs.any() == (frame > 0)
