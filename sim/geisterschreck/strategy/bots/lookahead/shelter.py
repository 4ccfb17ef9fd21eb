"""What the present forts will be worth in the next round, by how likely they are to last."""

from collections.abc import Collection, Sequence

import numpy as np

from geisterschreck.hall import Piece
from geisterschreck.hall.piece import SIZES
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.lookahead.cover import cover_map
from geisterschreck.strategy.bots.lookahead.plans import QUICK
from geisterschreck.strategy.bots.lookahead.prospects import USUAL_SURVIVAL
from geisterschreck.strategy.bots.planning.coarse_map import furniture_of
from geisterschreck.strategy.bots.planning.forecast import Forecast

_CHANCE_OF_A_PLACE = 0.5  # others want the fort too, and it holds one ghost


def shelter_for(state: State, colour: str) -> dict[str, float]:
    """Say for each size what share of the next round's usual risk the best fort saves."""
    furniture, shelter = furniture_of(state.hall), {}
    sizes = {state.ghost(name).size for name in state.ghosts_of(colour) if name not in state.out}
    for size in (size for size in SIZES if size in sizes and state.round < ROUNDS):
        if len((cover := cover_map(furniture, size, Forecast.of(state), QUICK.grid)).spots):
            chances = (cover.by_side.mean(axis=1) + cover.by_side.min(axis=1)) / 2
            saved = max(1 - (1 - float(chances.max())) / (1 - USUAL_SURVIVAL[size]), 0)
            walls = _walls_of(cover.spots.piece(int(chances.argmax())), furniture.pieces)
            shelter[size] = _CHANCE_OF_A_PLACE * saved * chance_to_last(state, walls)
    return shelter


def chance_to_last(state: State, pieces: Collection[str]) -> float:
    """Give the chance that no opponent's next card shows any of these pieces."""
    cards = state.unseen_cards or state.hall.edition.deck
    harmless = sum(not any(name in pieces for name in card.furniture) for card in cards) / len(cards)
    return float(harmless ** (len(state.players) - 1))


def _walls_of(ghost: Piece, furniture: Sequence[Piece]) -> list[str]:
    low, high = ghost.bounds[:, :2] + np.array([[-0.25], [0.25]]) * ghost.shape.size[0]
    return [each.name for each in furniture if (each.bounds[0, :2] < high).all() and (each.bounds[1, :2] > low).all()]
