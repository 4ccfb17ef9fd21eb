"""The full verdict: for each ghost, whether it shows, by which way, how much, and what covers it."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from geisterschreck.hall import Array, Door, Hall, Piece
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.view import View
from geisterschreck.sight.aiming import direct_views
from geisterschreck.sight.engines import REFEREE
from geisterschreck.sight.keyhole import Keyhole, Pixels, open_keyhole
from geisterschreck.sight.verdict import DIRECT, MIRROR, Glimpse, HouseRules, Sighting, Verdict


def look(hall: Hall, door: str | Door, *, rules: HouseRules | None = None, engine: str = REFEREE) -> Verdict:
    """Look through the keyhole at one door."""
    return look_all(hall, [door], rules=rules, engine=engine)[0]


def look_all(
    hall: Hall, doors: Iterable[str | Door] | None = None, *, rules: HouseRules | None = None, engine: str = REFEREE
) -> tuple[Verdict, ...]:
    """Look through each of these doors, by default all. `survey` is much quicker for seen-or-not."""
    chosen = doors_named(hall, doors)
    with open_keyhole(hall, rules or HouseRules(), engine) as keyhole:
        return tuple(
            Verdict(hall, door, keyhole.rules, tuple(judge(keyhole, np.array(door.eye), g) for g in hall.ghosts))
            for door in chosen
        )


def doors_named(hall: Hall, names: Iterable[str | Door] | None) -> Sequence[Door]:
    if names is None:
        return hall.board.doors
    return [hall.board.door(name) for name in ([names] if isinstance(names, str) else names)]


def judge(keyhole: Keyhole, eye: Array, ghost: Piece) -> Sighting:
    views = direct_views(eye, ghost)
    masks = [keyhole.mask(ghost, view) for view in views]
    outlines = [keyhole.outline(ghost, view) for view in views]
    shown = [keyhole.shows(ghost, mask) for mask in masks]

    cover: Counter[str] = Counter()
    for mask, outline, pixels in zip(masks, outlines, shown, strict=True):
        for index, count in zip(*np.unique(mask[outline & ~pixels], return_counts=True), strict=True):
            cover[keyhole.name_of(index)] += int(count)

    glimpses = []
    if any(pixels.any() for pixels in shown):
        glimpses.append(_glimpse(DIRECT, eye, ghost, views, shown, _solid_angle(views, outlines)))
    if keyhole.glass is not None:
        views = keyhole.glass.views(eye, ghost)
        shown = [keyhole.in_the_mirror(ghost, view) for view in views]
        if any(pixels.any() for pixels in shown):
            whole = direct_views(views[0].eye, ghost)
            whole_angle = _solid_angle(whole, [keyhole.outline(ghost, view) for view in whole])
            glimpses.append(_glimpse(MIRROR, eye, ghost, views, shown, whole_angle))

    seen = bool(glimpses) and sum(glimpse.area_mm2 for glimpse in glimpses) >= keyhole.rules.least_area_mm2
    return Sighting(ghost.name, seen, tuple(glimpses), tuple(name for name, _ in cover.most_common()))


def _solid_angle(views: Sequence[View], chosen: Sequence[Pixels]) -> float:
    return sum(
        float((view.pitch**2 * (1 + view.across**2 + view.up[:, None] ** 2)[pixels] ** -1.5).sum())
        for view, pixels in zip(views, chosen, strict=True)
    )


def _glimpse(
    way: str, eye: Array, ghost: Piece, views: Sequence[View], shown: Sequence[Pixels], outline: float
) -> Glimpse:
    camera = views[0].eye
    rays = np.vstack([view.rays(pixels) for view, pixels in zip(views, shown, strict=True)])
    units = rays / np.linalg.norm(rays, axis=1, keepdims=True)
    middle = int((units @ units.mean(axis=0)).argmax())
    # An eye within the ghost would otherwise see no area at all.
    distance = max(float(np.linalg.norm(ghost.pose.centre - camera)), ghost.shape.radius)
    on_glass = [camera + rays[middle] * views[0].near] if way == MIRROR else []
    path = (eye, *on_glass, camera + units[middle] * distance)
    angle = _solid_angle(views, shown)
    share = 1.0 if angle >= outline else angle / outline
    return Glimpse(way, len(rays), angle * distance**2, share, tuple(map(as_point, path)))
