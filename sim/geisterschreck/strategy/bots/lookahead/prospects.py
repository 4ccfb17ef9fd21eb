"""The points to expect of a team, by dynamic programming over the rounds that are left.

It knows the steps on the cards and who picks the side, but of the hall only how often ghosts are usually caught.
A table has a row for each way in which the small ghosts can stand, and a column for each of the bigger ones'.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from geisterschreck.hall import Array
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.lookahead.groups import GroupMove, Table, groups_of
from geisterschreck.strategy.bots.lookahead.teams import BASE, BIG_ONES, SMALL_ONES, Codes, Stages

USUAL_SURVIVAL = {"small": 0.74, "medium": 0.52, "large": 0.3}
"""The chance of staying hidden when another player picks the side, for a ghost that has the pick of the spots."""
_OWN_PICK = 0.27  # of the usual risk


@dataclass(frozen=True)
class Prospects:
    """The end of a round, as one player has it before them."""

    rounds_left: int
    players: int
    pickers: int
    """How many players roll for the side in the next round."""
    may_pick: bool
    merging: bool
    scale: Stages
    cards: tuple[int, ...]
    """The steps on each card of the deck."""

    @classmethod
    def of(cls, state: State, colour: str, picker: str | None = None) -> "Prospects":
        """`picker` is yet to pick this round's side."""
        picked, players = state.have_picked | ({picker} if picker else set()), len(state.players)
        picked = picked if len(picked) < players else frozenset()
        cards = tuple(sorted(card.steps for card in state.hall.edition.deck))
        turn = players, players - len(picked), colour not in picked
        return cls(ROUNDS - max(state.round, 1), *turn, state.options.merge, Stages.of(state.hall.board), cards)

    def points(self, codes: Codes, shelter: Mapping[str, float]) -> Array:
        """`shelter` says for each size what share of the usual risk the present furniture saves in the next round."""
        small, big = groups_of(self.scale)
        highest, lowest = np.divmod(codes, BASE ** len(SMALL_ONES))
        cells = small.rows[lowest] * len(big.teams) + big.rows[highest]
        usual = _table(self).take(cells).astype(float)
        gains = (share * (_table(self, size).take(cells) - usual) for size, share in shelter.items() if share)
        return np.asarray(usual + sum(gains))

    def _after_a_round(self, *, has_picked: bool) -> "Prospects":
        pickers, may_pick = self.pickers - 1, self.may_pick and not has_picked
        return replace(
            self, rounds_left=self.rounds_left - 1, pickers=pickers or self.players, may_pick=may_pick or not pickers
        )


@lru_cache(maxsize=128)
def _table(prospects: Prospects, safe: str | None = None) -> Table:
    """In the next round, no ghost of the size `safe` is caught."""
    (small, big), merging = groups_of(prospects.scale), prospects.merging
    if not prospects.rounds_left:
        return np.add.outer(small.final_points(), big.final_points()).astype(np.float32)

    def after_the_look(*, own: bool) -> Table:
        risk = {
            size: (1 - usual) * (_OWN_PICK if own else 1) * (size != safe) for size, usual in USUAL_SURVIVAL.items()
        }
        rows = small.catches(tuple(risk[size] for size in SMALL_ONES), merging=merging)
        columns = big.catches(tuple(risk[size] for size in BIG_ONES), merging=merging)
        return rows @ _table(prospects._after_a_round(has_picked=own)) @ columns.T

    own_pick = prospects.may_pick / prospects.pickers
    standing = sum(
        chance * after_the_look(own=own) for own, chance in ((True, own_pick), (False, 1 - own_pick)) if chance
    )
    budgets = [min(steps // prospects.scale.stride, 3 * BASE) for steps in prospects.cards]
    best = np.repeat(np.asarray(standing, dtype=np.float32)[None], max(budgets) + 1, axis=0)
    for of_small, of_big in reversed([*zip(small.phases(merging=merging), big.phases(merging=merging), strict=True)]):
        _spend(best, of_small)
        best = np.ascontiguousarray(best.transpose(0, 2, 1))
        _spend(best, of_big)
        best = np.ascontiguousarray(best.transpose(0, 2, 1))
    return np.asarray(np.tensordot(np.bincount(budgets) / len(budgets), best, 1), dtype=np.float32)


def _spend(best: Table, moves: list[GroupMove]) -> None:
    """Raise the table for each number of steps to what any series of these moves reaches with them."""
    for steps in range(1, len(best)):
        for cost, before, after in (move for move in moves if move.cost <= steps):
            best[steps, before] = np.maximum(best[steps, before], best[steps - cost, after])
