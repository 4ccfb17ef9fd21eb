"""The search for forts: several furniture pieces that are placed together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any

from geisterschreck.display import Drawable
from geisterschreck.hall import Hall
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.verdict import EYES
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.hiding.spot import HidingSpot, describe
from geisterschreck.strategy.search.arrangement import Arrangement, Effort, best_arrangements
from geisterschreck.strategy.search.attack import Attack, best_attack
from geisterschreck.strategy.search.furniture import BUDGET, goal_for, listed, site_for
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.planned_piece import KINDS, MoveKind


@dataclass(frozen=True)
class Fort(Drawable):
    moves: tuple[Arrangement, ...]
    """They are in the order in which to play them. Each has the hall and the score after it."""
    hall: Hall = field(repr=False)
    """The finished fort, with a ghost on each covered field that has room."""
    attack: Attack | None
    """The most harmful single furniture move that was found; None if no piece can be moved."""
    goal: Goal = field(repr=False, compare=False)

    @cached_property
    def ghosts(self) -> Mapping[str, HidingSpot]:
        """The spot of each ghost that comes to a covered field, by its name."""
        names = (ghost.name for ghost in self.goal.residents if ghost.name in self.hall)
        return {name: _spot_of(self.hall, name, self.goal) for name in names}

    @property
    def score(self) -> float:
        return self.moves[-1].score

    @property
    def score_middle(self) -> float:
        return self.moves[-1].score_middle

    @property
    def score_any_eye(self) -> float:
        return self.moves[-1].score_any_eye

    @property
    def chances(self) -> Mapping[str, float]:
        return self.moves[-1].chances

    @property
    def slip_stays(self) -> float:
        """The share of all its pieces' slips after which the fort still stands."""
        return sum(each.slip_stays for each in self.moves) / len(self.moves)

    @property
    def slip_score(self) -> float | None:
        """The lowest score after those; None if there is none."""
        return min((each.slip_score for each in self.moves if each.slip_score is not None), default=None)

    @property
    def attack_score(self) -> float:
        """The opponents may also leave the fort alone."""
        return self.score if self.attack is None else min(self.score, self.attack.score)

    def to_json(self) -> dict[str, Any]:
        keys = ("score", "chances", "slip_stays", "slip_score", "score_middle", "score_any_eye", "attack_score")
        move = self.attack and {key: getattr(self.attack.move, key) for key in ("piece", "at", "turn", "lie")}
        ghosts = [{"ghost": name} | spot.to_json() for name, spot in self.ghosts.items()]
        rest = {"attack": move, "ghosts": ghosts}
        return {"moves": [each.to_json() for each in self.moves]} | {key: getattr(self, key) for key in keys} | rest


@dataclass(frozen=True)
class FortSearch:
    cover: tuple[str, ...]
    expose: tuple[str, ...]
    score_before: float
    tried: int
    best: tuple[Fort, ...]
    """The highest score comes first. There are none if the pieces found no room."""


def search_forts(
    hall: Hall,
    pieces: str | Sequence[str],
    *,
    cover: str | Sequence[str] = (),
    expose: str | Sequence[str] = (),
    size: str = "small",
    door: str | Outlook | None = None,
    rules: HouseRules | None = None,
    kinds: MoveKind | Sequence[MoveKind] = KINDS,
    budget: int | None = None,
    seed: int = 0,
    best: int = 3,
    progress: Progress = no_progress,
) -> FortSearch:
    """Try `budget` layouts of all these pieces together, for the same wishes as `search_furniture`.

    It stops early once it has enough forts that cannot be bettered.
    """
    site = site_for(hall, listed(pieces))
    effort = Effort(listed(kinds), BUDGET * len(site.pieces) if budget is None else budget, seed, best)
    effort.check()
    goal = goal_for(site, cover, expose, size, door, rules).with_residents(hall)
    found, tried = best_arrangements(site, goal, effort, part_of(progress, 0, 0.9), may_stop_early=True)
    forts = []
    for number, (moves, occupied) in enumerate(found):
        share = part_of(part_of(progress, 0.9, 1), number / len(found), (number + 1) / len(found))
        forts.append(Fort(moves, occupied, best_attack(occupied, goal, int(seed), share), goal))
    before = goal.score(goal.chances(goal.occupied(hall)))
    progress(1)
    return FortSearch(goal.cover, goal.expose, before, tried, tuple(forts))


def _spot_of(hall: Hall, name: str, goal: Goal) -> HidingSpot:
    outcomes = {eye: Visibility(hall, goal.under(eye).rules, fastest_engine()).outcomes(hall[name]) for eye in EYES}
    hidden = {eye: ~seen[None] for eye, (seen, _) in outcomes.items()}
    [spot] = describe(hall.without(name), Spots.of(hall[name]), hidden, goal.rules.eye, goal.next_doors)
    return replace(spot, undecided=tuple(door.name for door in compress(hall.board.doors, outcomes["any"][1])))
