"""The search for forts: several furniture pieces that are placed together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from geisterschreck.display import Drawable
from geisterschreck.hall import Hall, Piece
from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.rules.outlook import Outlook
from geisterschreck.sight import HouseRules
from geisterschreck.strategy.search.arrangement import Arrangement, Effort, best_arrangements
from geisterschreck.strategy.search.attack import Attack, best_attack
from geisterschreck.strategy.search.furniture import goal_for, listed, site_for
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.placed import KINDS, MoveKind

BUDGET_PER_PIECE = 600


@dataclass(frozen=True)
class Fort(Drawable):
    moves: tuple[Arrangement, ...]
    """They are in the order in which to play them. Each has the hall and the score after it."""
    hall: Hall = field(repr=False)
    """The finished fort, with a ghost on each covered field that has room."""
    ghosts: Mapping[str, str]
    """The name of the ghost on each such field."""
    attack: Attack | None
    """The most harmful single furniture move that was found; None if no piece can be moved."""
    goal: Goal = field(repr=False, compare=False)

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
        ghosts = {name: _spot_of(self.hall[ghost]) for name, ghost in self.ghosts.items()}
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
    effort = Effort(listed(kinds), BUDGET_PER_PIECE * len(site.pieces) if budget is None else budget, seed, best)
    effort.check()
    goal = goal_for(site, cover, expose, size, door, rules).with_residents(hall)
    found, tried = best_arrangements(site, goal, effort, part_of(progress, 0, 0.9), may_stop_early=True)
    forts = []
    for number, (moves, occupied) in enumerate(found):
        share = part_of(part_of(progress, 0.9, 1), number / len(found), (number + 1) / len(found))
        residents = zip(goal.fields, goal.residents, strict=True)
        ghosts = {name: ghost.name for name, ghost in residents if ghost.name in occupied}
        forts.append(Fort(moves, occupied, ghosts, best_attack(occupied, goal, int(seed), share), goal))
    before = goal.score(goal.chances(goal.occupied(hall)))
    progress(1)
    return FortSearch(goal.cover, goal.expose, before, tried, tuple(forts))


def _spot_of(ghost: Piece) -> dict[str, Any]:
    x, y, _ = ghost.pose.centre
    return {"ghost": ghost.name, "at": (round(x, 3), round(y, 3)), "height": abs(round(float(ghost.bounds[0, 2]), 2))}
