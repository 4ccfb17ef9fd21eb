"""Stand-ins for phone photos, path traced with Mitsuba, so that the fit is not judged on our own renderer's pictures.

    python benchmarks/photo_sets.py FOLDER FIRST LAST [--off] [--large]

It needs LLVM 19 or later; DRJIT_LIBLLVM_PATH names that library if the system has several.

Each seed gives a folder with two photos, `marks.json`, `cameras.json` and the true hall as `truth.toml`. Halls, prints,
paints, light and cameras all differ from seed to seed.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import mitsuba
import numpy as np
from PIL import ExifTags, Image

import geisterschreck as gs
from geisterschreck.hall import Array
from geisterschreck.hall.glass import GLASS_FACES, glass_of
from halls import built_hall, resized, set_down_anywhere
from photo_prints import BORDER_MM, board_print, paints, table_top

mitsuba.set_variant("llvm_ad_rgb")
mi: Any = mitsuba

SAMPLES = 9
CORNER_ERROR_PX, TAP_ERROR_PX = 3, 4
LEAST_TAPPED_MM2 = 60
FILM_DIAGONAL_MM = 43.27


def hall_of(seed: int, random: np.random.Generator, *, off: bool) -> gs.Hall:
    """Odd seeds are built: laid, leaned and stacked. Every fourth is full. With `off`, each length is 10% wrong."""
    if seed % 2 and not off:
        return built_hall(seed)
    hall = gs.empty_hall()
    if off:
        furniture = [resized(piece, 1 + random.choice([-0.1, 0.1], 3)) for piece in hall.edition.furniture]
        hall = gs.Hall(replace(hall.edition, furniture=tuple(furniture)))
    ghosts = [ghost.name for ghost in hall.edition.ghosts if ghost.name.endswith(("-1", "small-2"))]
    chosen = random.permutation(ghosts)[: 7 if seed % 4 else 16].tolist()
    for name in (*(piece.name for piece in hall.edition.furniture), *chosen):
        hall = set_down_anywhere(hall, name, random)
    return hall


def scene_of(hall: gs.Hall, random: np.random.Generator) -> tuple[Any, list[str]]:
    """Give the scene, and the piece to which each of its shapes belongs."""
    middle, transform = hall.board.width / 2, mi.ScalarTransform4f
    bearing, rise = random.uniform(0, 2 * np.pi), random.uniform(0.6, 1.3)
    lamp = middle * np.array([1, 1, 0]) + 1200 * _direction(bearing, rise)
    girth = random.uniform(40, 250)
    parts = {
        "type": "scene",
        "sky": {"type": "constant", "radiance": random.uniform(0.25, 0.6)},
        "lamp": {
            "type": "sphere",
            "center": lamp.tolist(),
            "radius": girth,
            "emitter": {"type": "area", "radiance": random.uniform(0.5, 1) * (1200 / girth) ** 2},
        },
        "top": _sheet(transform().translate([middle, middle, -2]).scale(700), table_top(random)),
        "print": _sheet(
            transform().translate([middle, middle, 0]).scale(middle + BORDER_MM), board_print(hall.board, random)
        ),
    }
    for piece, colours in zip(hall.pieces, paints(hall, random), strict=True):
        for number, colour in enumerate(np.unique(colours, axis=0)):
            paint = {"type": "rgb", "value": (colour**2.2).tolist()}
            surface = {"type": "roughplastic", "diffuse_reflectance": paint, "alpha": 0.12 if piece.is_ghost else 0.4}
            faces = piece.shape.faces[(colours == colour).all(axis=1)]
            parts[f"{piece.name}:{number}"] = _mesh(piece.pose.apply(piece.shape.vertices), faces, surface)
    if glass := glass_of(hall):
        parts["mirror:glass"] = _mesh(glass.corners + 0.05 * glass.normal, GLASS_FACES, {"type": "conductor"})
    scene = mi.load_dict(parts, optimize=False)
    return scene, [shape.id().partition(":")[0] for shape in scene.shapes()]


def _direction(bearing: float, rise: float) -> Array:
    return np.array([np.cos(bearing) * np.cos(rise), np.sin(bearing) * np.cos(rise), np.sin(rise)])


def _sheet(where: Any, picture: Array) -> dict[str, Any]:
    texture = {"type": "bitmap", "data": mi.TensorXf((picture[::-1] ** 2.2).astype(np.float32)), "raw": True}
    return {"type": "rectangle", "to_world": where, "bsdf": {"type": "diffuse", "reflectance": texture}}


def _mesh(vertices: Array, faces: Any, surface: dict[str, Any]) -> Any:
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(surface)
    mesh = mi.Mesh("", len(vertices), len(faces), props=properties)
    buffers = mi.traverse(mesh)
    buffers["vertex_positions"], buffers["faces"] = vertices.astype(np.float32).ravel(), faces.astype(np.uint32).ravel()
    buffers.update()
    return mesh


class Phone:
    """A camera that is held by hand: askew, not quite aimed, and with a lens that bends a little."""

    def __init__(self, hall: gs.Hall, bearing: float, width: int, random: np.random.Generator) -> None:
        self.size = (width, width * 3 // 4) if random.random() < 0.75 else (width * 3 // 4, width)
        self.focal_mm, self.bend = random.uniform(24, 29), random.uniform(-0.04, 0.04)
        self.focal = self.focal_mm / FILM_DIAGONAL_MM * np.hypot(*self.size)
        self.corners = hall.board.width * np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
        target = self.corners.mean(axis=0) + random.normal(0, 10, 3)
        forward = -_direction(bearing, np.radians(random.uniform(35, 70)))
        right = np.cross(forward, np.array([0, 0, 1]) + random.normal(0, 0.05, 3))
        right /= np.linalg.norm(right)
        self.axes, self.eye = np.array([right, np.cross(forward, right), forward]), target - 300 * forward
        everything = np.vstack([self.corners, *(piece.hull for piece in hall.pieces)])
        while (abs(self.pixels(everything) / self.size - 0.5) > 0.46).any():
            self.eye = self.eye - 10 * forward
        self.eye = self.eye - random.uniform(0, 90) * forward

    def pixels(self, points: Array) -> Array:
        seen = (points - self.eye) @ self.axes.T
        flat = seen[:, :2] / seen[:, 2:]
        return np.asarray(flat * (1 + self.bend * (flat**2).sum(axis=1)[:, None]) * self.focal + self.middle)

    @property
    def middle(self) -> Array:
        return np.divide(self.size, 2)

    def shoot(self, scene: Any, seed: int) -> tuple[Array, Array]:
        """Give the light that reaches each pixel, and the number of the shape that it shows, counted from 1."""
        spare = 1.04  # the lens may pull in what lies outside the picture
        width, height = (round(side * spare) for side in self.size)
        sensor = {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(width / 2 / self.focal))),
            "to_world": mi.ScalarTransform4f().look_at(
                self.eye.tolist(), (self.eye + self.axes[2]).tolist(), (-self.axes[1]).tolist()
            ),
            "film": {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}},
            "sampler": {"type": "multijitter", "sample_count": SAMPLES},
        }
        camera = mi.load_dict(sensor)
        tracer = mi.load_dict({"type": "path", "max_depth": 3})
        light = np.array(mi.render(scene, sensor=camera, integrator=tracer, seed=seed)).clip(0, 2)
        bent = (np.dstack(np.meshgrid(*map(np.arange, self.size))) + 0.5 - self.middle) / self.focal
        flat = bent
        for _ in range(6):
            flat = bent / (1 + self.bend * (flat**2).sum(axis=-1, keepdims=True))
        source = (flat * self.focal + (width / 2 - 0.5, height / 2 - 0.5)).astype(np.float32)
        light = cv2.remap(light, source[..., 0], source[..., 1], cv2.INTER_LINEAR)
        ways = np.dstack([flat, np.ones(flat.shape[:2])]).reshape(-1, 3) @ self.axes
        hit = scene.ray_intersect_preliminary(mi.Ray3f(self.eye.tolist(), mi.Vector3f(ways.T.astype(np.float32)))).shape
        numbers = sum(number * np.array(hit == mi.ShapePtr(shape)) for number, shape in enumerate(scene.shapes(), 1))
        return np.asarray(light), np.reshape(numbers, flat.shape[:2])


def developed(light: Array, random: np.random.Generator) -> Image.Image:
    """Expose it, with a white balance of its own, and smooth the noise as a phone does."""
    exposed = light * random.uniform(0.16, 0.3) / light.mean() * random.uniform(0.93, 1.07, 3)
    pixels = (255 * exposed.clip(0, 1) ** (1 / 2.2)).astype(np.uint8)
    smooth = cv2.bilateralFilter(cv2.GaussianBlur(pixels, (0, 0), 0.5), 5, 30, 2)
    return Image.fromarray((smooth + random.normal(0, 2, pixels.shape)).clip(0, 255).astype(np.uint8))


def tap_on(shown: Any, random: np.random.Generator) -> Array:
    """Any point that is well within what shows of a piece."""
    depth = cv2.distanceTransform(shown.astype(np.uint8), cv2.DIST_L2, 3)
    return np.asarray(random.choice(np.argwhere(depth >= 0.6 * depth.max()))[::-1] + 0.5)


def make_set(folder: Path, seed: int, *, off: bool, width: int) -> None:
    random, scale = np.random.default_rng([seed, 1]), width / 1600
    hall = hall_of(seed, random, off=off)
    scene, owners = scene_of(hall, random)
    folder.mkdir(parents=True, exist_ok=True)
    first, photos, cameras = random.uniform(0, 2 * np.pi), [], []
    for file, bearing in (("a.jpg", first), ("b.jpg", first + np.radians(random.uniform(70, 290)))):
        phone = Phone(hall, bearing, width, random)
        light, numbers = phone.shoot(scene, seed)
        exif = Image.Exif()
        if seed % 5:
            exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.FocalLengthIn35mmFilm] = round(phone.focal_mm)
        developed(light, random).save(folder / file, quality=88, exif=exif)
        taps = {}
        for piece in hall.pieces:
            shown = np.isin(numbers, [number for number, owner in enumerate(owners, 1) if owner == piece.name])
            if shown.sum() * (np.linalg.norm(phone.eye - piece.pose.centre) / phone.focal) ** 2 >= LEAST_TAPPED_MM2:
                taps[piece.name] = _roughly(tap_on(shown, random), TAP_ERROR_PX * scale, random)
        corners = phone.pixels(phone.corners)
        photos.append({"file": file, "corners": _roughly(corners, CORNER_ERROR_PX * scale, random), "taps": taps})
        cameras.append({"eye": phone.eye.tolist(), "corners": corners.tolist()})
    (folder / "marks.json").write_text(json.dumps({"format": 1, "photos": photos}))
    (folder / "cameras.json").write_text(json.dumps(cameras))
    standard = gs.empty_hall()
    pieces = [standard.edition.piece(piece.name).at(piece.pose) for piece in hall.pieces]
    gs.save(standard.with_pieces(*pieces), folder / "truth.toml")
    if off:
        (folder / "sizes.json").write_text(json.dumps({piece.name: piece.shape.size for piece in hall.furniture}))


def _roughly(points: Array, error: float, random: np.random.Generator) -> Any:
    return (points + random.normal(0, error, points.shape)).round().tolist()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--off", action="store_true", help="make each length of the furniture 10%% wrong")
    parser.add_argument("--large", action="store_true", help="12 megapixels")
    given = parser.parse_args()
    for each in range(given.first, given.last + 1):
        make_set(given.folder / str(each), each, off=given.off, width=4000 if given.large else 1600)
