"""The furniture search: the best moves for one piece."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from geisterschreck.errors import InputError, check_choice
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.progress import Progress, no_progress
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.strategy.search.arrangement import Arrangement, Effort, best_arrangements
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Site
from geisterschreck.strategy.search.planned_piece import KINDS, MoveKind

BUDGET = 400


@dataclass(frozen=True)
class FurnitureSearch:
    cover: tuple[str, ...]
    expose: tuple[str, ...]
    score_before: float
    tried: int
    best: tuple[Arrangement, ...]
    """The highest score comes first. There are none if the piece found no room."""


def search_furniture(
    hall: Hall,
    piece: str,
    *,
    cover: str | Sequence[str] = (),
    expose: str | Sequence[str] = (),
    size: str = "small",
    door: str | Outlook | None = None,
    rules: HouseRules | None = None,
    kinds: MoveKind | Sequence[MoveKind] = KINDS,
    budget: int = BUDGET,
    seed: int = 0,
    best: int = 3,
    progress: Progress = no_progress,
) -> FurnitureSearch:
    """Try `budget` placements of a piece, to cover ghosts, or a ghost of this size on a field, or to expose ghosts."""
    site, effort = site_for(hall, [piece]), Effort(listed(kinds), budget, seed, best)
    effort.check()
    goal = goal_for(site, cover, expose, size, door, rules)
    found, tried = best_arrangements(site, goal, effort, progress)
    before = goal.score(goal.chances(hall))
    progress(1)
    return FurnitureSearch(goal.cover, goal.expose, before, tried, tuple(each.moves[0] for each in found))


def site_for(hall: Hall, names: Sequence[str]) -> Site:
    known = {piece.name: piece for piece in hall.edition.furniture + hall.furniture}
    if not names:
        raise InputError(Message("fort-needs-a-piece"))
    for name in names:
        check_choice("furniture", name, known)
        if names.count(name) > 1:
            raise InputError(Message("piece-moved-twice", piece=name))
    return Site(hall, [known[name] for name in names])


def goal_for(
    site: Site,
    cover: str | Sequence[str],
    expose: str | Sequence[str],
    size: str,
    door: str | Outlook | None,
    rules: HouseRules | None,
) -> Goal:
    goal = Goal.checked(site.rest, listed(cover), listed(expose), size, door, rules or HouseRules())
    if goal.newcomer is None and size != "small":
        warnings.warn(Message("size-without-a-field"), stacklevel=3)
    return goal


def listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
