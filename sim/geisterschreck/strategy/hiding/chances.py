"""From the doors that a ghost is hidden from to its chance of staying hidden."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from geisterschreck.hall import Array, Board, Door
from geisterschreck.rules.outlook import Outlook


@dataclass(frozen=True)
class DoorChances:
    """The equally likely ways in which the keyhole can move on."""

    board: Board
    looks: tuple[tuple[Door, ...], ...]
    """Each has the doors that then look. They are listed side by side, equally many for each."""

    @classmethod
    def after(cls, board: Board, door: str | Outlook | None) -> "DoorChances":
        """Unless an outlook knows better, the keyhole moves to any door of another side."""
        outlook = door if isinstance(door, Outlook) else Outlook(door)
        present = None if outlook.door is None else board.door(outlook.door).side
        known = tuple(tuple(map(board.door, look)) for look in outlook.looks)
        return cls(board, known or tuple((each,) for each in board.doors if each.side != present))

    @property
    def doors(self) -> list[Door]:
        return list(dict.fromkeys(door for look in self.looks for door in look))

    @cached_property
    def _columns(self) -> list[list[int]]:
        return [[self.board.doors.index(door) for door in look] for look in self.looks]

    def open_only(self, hidden: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Turn the columns of all doors into one for each way in which the keyhole can move on."""
        return np.asarray(hidden[..., self._columns].all(axis=-1))

    def chance(self, hidden: NDArray[np.bool_]) -> Array:
        """Against a random side. The last axis is for all doors."""
        return np.asarray(self.open_only(hidden).mean(axis=-1))

    def chance_worst(self, hidden: NDArray[np.bool_]) -> Array:
        sides = len({look[0].side for look in self.looks})
        by_side = self.open_only(hidden).reshape(*hidden.shape[:-1], sides, len(self.looks) // sides)
        return np.asarray(by_side.mean(axis=-1).min(axis=-1))
