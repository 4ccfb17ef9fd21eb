"""The narrowest escapes and catches of a game, and its best fort."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from geisterschreck.pictures.views.closeup import best_glimpse
from geisterschreck.replay.timeline.animator import FilmedLook
from geisterschreck.sight import Glimpse, HouseRules
from geisterschreck.sight.disputes.margin import find_flip
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.visibility import Visibility

_LEAST_SHARE_OF_DOORS = 1 / 3


class Escape(NamedTuple):
    look: FilmedLook
    ghost: str
    millimetres: float
    """The shortest slide after which it would have been seen."""


class Catch(NamedTuple):
    look: FilmedLook
    ghost: str
    glimpse: Glimpse


class Hideout(NamedTuple):
    look: FilmedLook
    ghost: str
    doors: int
    """From how many it was hidden."""
    cover: tuple[str, ...]
    """The furniture that hid it from the look."""


class Sightings(NamedTuple):
    """The best come first. Where the referee would now differ from the record, the ghost is left out."""

    escapes: list[Escape]
    catches: list[Catch]
    hideouts: list[Hideout]


def sightings_of(looks: Iterable[FilmedLook], rules: HouseRules) -> Sightings:
    found = [each for look in looks for each in _of_a_look(look, rules)]
    return Sightings(
        sorted((each for each in found if isinstance(each, Escape)), key=lambda escape: escape.millimetres),
        sorted((each for each in found if isinstance(each, Catch)), key=lambda catch: catch.glimpse.share),
        sorted(
            (each for each in found if isinstance(each, Hideout)),
            key=lambda hideout: (-hideout.doors, -hideout.look.hall[hideout.ghost].shape.radius),
        ),
    )


def _of_a_look(look: FilmedLook, rules: HouseRules) -> Iterator[Escape | Catch | Hideout]:
    visibility = Visibility(look.hall, rules, fastest_engine())
    for judged in look.event.ghosts:
        ghost = look.hall[judged.name]
        sighting = visibility.judge(look.door, ghost)
        if sighting.seen != judged.seen or judged.undecided:
            continue
        if judged.seen and (glimpse := best_glimpse(sighting.glimpses)):
            yield Catch(look, ghost.name, glimpse)
        elif not judged.seen:
            if flip := find_flip(look.hall, look.door, ghost.name, rules, is_seen=False):
                yield Escape(look, ghost.name, math.hypot(*flip))
            cover = tuple(name for name in sighting.covered_by if not look.hall[name].is_ghost)
            if cover and (hidden := ~visibility.doors_seeing(ghost)).mean() >= _LEAST_SHARE_OF_DOORS:
                yield Hideout(look, ghost.name, int(hidden.sum()), cover)
