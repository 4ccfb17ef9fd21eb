"""From masks to the figures of one ghost: whether it shows, by which way, how much, and what covers it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from geisterschreck.hall import Array, Flags, Piece
from geisterschreck.hall.pixel_grid import PixelGrid
from geisterschreck.hall.pose import as_point
from geisterschreck.sight.aiming import direct_grids, mirror_grids
from geisterschreck.sight.masks import Masks
from geisterschreck.sight.verdict import DIRECT, MIRROR, Glimpse, Sighting, Way


def measure(masks: Masks, eye: Array, ghost: Piece) -> Sighting:
    grids = direct_grids(eye, ghost)
    rendered = [masks.mask(ghost, grid) for grid in grids]
    outlines = [masks.outline(ghost, grid) for grid in grids]
    shown = [masks.shows(ghost, mask) for mask in rendered]

    cover: Counter[str] = Counter()
    for mask, outline, pixels in zip(rendered, outlines, shown, strict=True):
        for index, count in zip(*np.unique(mask[outline & ~pixels], return_counts=True), strict=True):
            cover[masks.name_of(index)] += int(count)

    glimpses: list[Glimpse] = []
    if any(pixels.any() for pixels in shown):
        glimpses.append(_glimpse(DIRECT, eye, ghost, grids, shown, _solid_angle(grids, outlines)))
    glimpses += filter(None, [glimpse_in(masks, MIRROR, eye, ghost, mirror_grids(masks.glass, eye, ghost))])

    seen = bool(glimpses) and sum(glimpse.area_mm2 for glimpse in glimpses) >= masks.rules.least_area_mm2
    return Sighting(ghost.name, seen, tuple(glimpses), tuple(name for name, _ in cover.most_common()))


def glimpse_in(masks: Masks, way: Way, eye: Array, ghost: Piece, grids: Sequence[PixelGrid]) -> Glimpse | None:
    """Give what these grids show of the ghost. They do not overlap."""
    shown = [masks.by(way, ghost, grid) for grid in grids]
    if not any(pixels.any() for pixels in shown):
        return None
    whole = direct_grids(grids[0].eye, ghost)
    return _glimpse(way, eye, ghost, grids, shown, _solid_angle(whole, [masks.outline(ghost, grid) for grid in whole]))


def _solid_angle(grids: Sequence[PixelGrid], chosen: Sequence[Flags]) -> float:
    return sum(
        float((grid.pitch**2 * (1 + grid.across**2 + grid.up[:, None] ** 2)[pixels] ** -1.5).sum())
        for grid, pixels in zip(grids, chosen, strict=True)
    )


def _glimpse(
    way: Way, eye: Array, ghost: Piece, grids: Sequence[PixelGrid], shown: Sequence[Flags], outline: float
) -> Glimpse:
    camera = grids[0].eye
    rays = np.vstack([grid.rays(pixels) for grid, pixels in zip(grids, shown, strict=True)])
    units = rays / np.linalg.norm(rays, axis=1, keepdims=True)
    middle = int((units @ units.mean(axis=0)).argmax())
    # An eye within the ghost would otherwise see no area at all.
    distance = max(float(np.linalg.norm(ghost.pose.centre - camera)), ghost.shape.radius)
    on_glass = [camera + rays[middle] * grids[0].near] if way == MIRROR else []
    path = (eye, *on_glass, camera + units[middle] * distance)
    angle = _solid_angle(grids, shown)
    share = 1.0 if angle >= outline else angle / outline
    return Glimpse(way, len(rays), angle * distance**2, share, tuple(map(as_point, path)))
