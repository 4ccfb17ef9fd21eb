"""Looking through the keyhole at one door or at many."""

from collections.abc import Iterable, Sequence

from geisterschreck.hall import Door, Hall
from geisterschreck.sight.engines.selection import REFEREE, EngineName, fastest_engine
from geisterschreck.sight.verdict import HouseRules, Verdict
from geisterschreck.sight.visibility import Visibility

Doors = Iterable[str | Door] | None


def look(hall: Hall, door: str | Door, *, rules: HouseRules | None = None, engine: EngineName = REFEREE) -> Verdict:
    """Look through the keyhole at one door."""
    return look_all(hall, [door], rules=rules, engine=engine)[0]


def look_all(
    hall: Hall, doors: Doors = None, *, rules: HouseRules | None = None, engine: EngineName = REFEREE
) -> tuple[Verdict, ...]:
    """Look through each of these doors, by default all. `survey` is much quicker for seen-or-not."""
    visibility = Visibility(hall, rules, engine)
    return tuple(
        Verdict(hall, door, visibility.rules, tuple(visibility.judge(door, ghost) for ghost in hall.ghosts))
        for door in _doors_named(hall, doors)
    )


def survey(
    hall: Hall, doors: Doors = None, *, rules: HouseRules | None = None, engine: EngineName | None = None
) -> dict[str, tuple[str, ...]]:
    """Give the ghosts that each door sees, by default for all doors and with the fastest engine installed."""
    chosen, visibility = _doors_named(hall, doors), Visibility(hall, rules, engine or fastest_engine())
    seen = {ghost.name: visibility.doors_seeing(ghost, chosen).tolist() for ghost in hall.ghosts}
    return {door.name: tuple(name for name in seen if seen[name][row]) for row, door in enumerate(chosen)}


def _doors_named(hall: Hall, doors: Doors) -> Sequence[Door]:
    if doors is None:
        return hall.board.doors
    return [hall.board.door(door) for door in ([doors] if isinstance(doors, str) else doors)]
