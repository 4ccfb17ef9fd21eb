"""Seen-or-not for many doors at once: the verdicts of `look`, without the work that cannot change them."""

from collections.abc import Callable, Iterable

import numpy as np

from geisterschreck.hall import Array, Hall, Piece
from geisterschreck.hall.view import View
from geisterschreck.sight.aiming import direct_views
from geisterschreck.sight.engines import fastest_engine
from geisterschreck.sight.judging import doors_named, judge
from geisterschreck.sight.keyhole import Keyhole, Pixels, open_keyhole
from geisterschreck.sight.shadows import Shadows
from geisterschreck.sight.verdict import HouseRules

# Most ghosts show at once in a sparse sample of their pixels. A sample decides only if it finds two,
# since one might lie on an edge where rounding could take it away. No sample ever decides "hidden".
_SAMPLE_STRIDES, _SAMPLE_PIXELS = (16, 4), 2


def survey(
    hall: Hall,
    doors: Iterable[str] | None = None,
    *,
    rules: HouseRules | None = None,
    engine: str | None = None,
) -> dict[str, tuple[str, ...]]:
    """For each door, by default all, the ghosts that it sees. The default engine is the fastest installed."""
    chosen = doors_named(hall, doors)
    eyes = np.array([door.eye for door in chosen]).reshape(-1, 3)
    with open_keyhole(hall, rules or HouseRules(), engine or fastest_engine()) as keyhole:
        shadows = Shadows(hall.pieces, keyhole.rules)
        seen_by = {ghost.name: [sees(keyhole, shadows, eye, ghost) for eye in eyes] for ghost in hall.ghosts}
    return {
        door.name: tuple(name for name, seeing in seen_by.items() if seeing[index]) for index, door in enumerate(chosen)
    }


def sees(keyhole: Keyhole, shadows: Shadows, eye: Array, ghost: Piece) -> bool:
    shows = any(_shows(keyhole.directly, ghost, view, shadows) for view in direct_views(eye, ghost))
    if not shows and keyhole.glass is not None:
        shows = any(_shows(keyhole.in_the_mirror, ghost, view) for view in keyhole.glass.views(eye, ghost))
    return shows and (keyhole.rules.least_area_mm2 == 0 or judge(keyhole, eye, ghost).seen)


def _shows(render: Callable[[Piece, View], Pixels], ghost: Piece, view: View, shadows: Shadows | None = None) -> bool:
    sparse, denser = _SAMPLE_STRIDES
    if np.count_nonzero(render(ghost, view.thinned(sparse))) >= _SAMPLE_PIXELS:
        return True
    if shadows is not None and shadows.hide(ghost, view):
        return False
    return bool(np.count_nonzero(render(ghost, view.thinned(denser))) >= _SAMPLE_PIXELS or render(ghost, view).any())
