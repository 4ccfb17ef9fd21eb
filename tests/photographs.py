"""Stand-ins for photos of a real table: one set that Mitsuba rendered, and drawings by our own renderer."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.spatial import KDTree

import geisterschreck as gs
from geisterschreck.scene.camera import Camera
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.text.language import ENGLISH

RENDERED = Path(__file__).with_name("photo") / "rendered"
"""The mirror leans on the armchair, and the trolley stands on the table."""

SOUTH, NORTH_EAST = (110, -150, 380), (370, 340, 360)
CORNERS = [(0, 0, 0), (270, 0, 0), (270, 270, 0), (0, 270, 0)]


class Shot(NamedTuple):
    picture: Image.Image
    camera: Camera

    @property
    def corners(self):
        return self.camera.pixels(CORNERS)


def shot(hall, eye=SOUTH, size=(1200, 900), focal=1000):
    way = np.subtract((135, 135, 0), eye)
    camera = Camera.facing(eye, way, 1 / focal, np.divide(size, 2), size)
    return Shot(Renderer(scene_of(hall, gs.HouseRules(), ENGLISH)).render(camera).image(), camera)


def marks_of(folder, halls, eyes=(SOUTH, NORTH_EAST), tapped=None):
    """Write a photo of each hall, and a marks file. The furniture is tapped on its top, in the first photo only."""
    photos = []
    for name, hall, eye in zip("abcd", halls, eyes, strict=False):
        taken = shot(hall, eye)
        taken.picture.save(folder / f"{name}.jpg", quality=90)
        pieces = hall.furniture if tapped is None else map(hall.__getitem__, tapped)
        tops = {piece.name: (*piece.pose.centre[:2], piece.bounds[1, 2] - 3) for piece in pieces if not photos}
        taps = {name: taken.camera.pixels(top).tolist() for name, top in tops.items()}
        photos.append({"file": f"{name}.jpg", "corners": (taken.corners + 2).tolist(), "taps": taps})
    return written(folder, {"format": 1, "photos": photos})


def rendered_marks():
    marks = json.loads((RENDERED / "marks.json").read_text())
    for photo in marks["photos"]:
        photo["file"] = str(RENDERED / photo["file"])
    return marks


def written(folder, marks):
    (folder / "marks.json").write_text(json.dumps(marks))
    return folder / "marks.json"


def apart(found, true):
    """How far a corner of one is from the other's nearest. A ghost is round, so only its axis counts."""
    if true.is_ghost:
        ends = [(0, 0, -true.shape.size[2] / 2), (0, 0, true.shape.size[2] / 2)]
        return np.linalg.norm(found.pose.apply(ends) - true.pose.apply(ends), axis=1).max()
    corners = np.vstack([*true.shape.parts, *([] if true.shape.glass is None else [true.shape.glass])])
    return KDTree(true.pose.apply(corners)).query(found.pose.apply(corners))[0].max()
