"""From the doors that a ghost is hidden from to its chance of staying hidden."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Board, Door
from geisterschreck.hall.board import SIDES


@dataclass(frozen=True)
class DoorChances:
    """The keyhole moves to any door of another side."""

    board: Board
    present_side: str | None

    @classmethod
    def after(cls, board: Board, door: str | None) -> "DoorChances":
        return cls(board, None if door is None else board.door(door).side)

    @property
    def doors(self) -> list[Door]:
        return [door for door in self.board.doors if door.side != self.present_side]

    def open_only(self, hidden: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Keep only the columns of the doors that the keyhole can move to."""
        return hidden[..., [door.side != self.present_side for door in self.board.doors]]

    def chance(self, hidden: NDArray[np.bool_]) -> Array:
        """Against a random side. The last axis is for all doors."""
        return np.asarray(self.open_only(hidden).mean(axis=-1))

    def chance_worst(self, hidden: NDArray[np.bool_]) -> Array:
        sides = len(SIDES) - (self.present_side is not None)
        by_side = self.open_only(hidden).reshape(*hidden.shape[:-1], sides, self.board.fields)
        return np.asarray(by_side.mean(axis=-1).min(axis=-1))
