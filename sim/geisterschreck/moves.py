"""Starting points with the standard edition, and the physical actions for everyday use: Hall in, Hall out.

`geisterschreck.physics` has the same actions with their motion. Here it is dropped, and whatever went
otherwise than expected becomes a HallWarning.
"""

import secrets
import warnings
from collections.abc import Callable
from functools import update_wrapper
from inspect import signature
from typing import Any, ParamSpec

from geisterschreck import physics
from geisterschreck.errors import HallWarning
from geisterschreck.files.edition import load_edition
from geisterschreck.hall import Edition, Hall, Piece, Shape
from geisterschreck.rules.game import Game
from geisterschreck.rules.options import Options, seat
from geisterschreck.rules.rounds import opening

P = ParamSpec("P")


def empty_hall(edition: Edition | None = None) -> Hall:
    """A hall with no pieces in it, by default of the standard edition."""
    return Hall(edition or load_edition())


def new_game(
    players: int | dict[str, str] = 2, *, seed: int | None = None, hall: Hall | None = None, **options: Any
) -> Game:
    """A game at its first decision. `options` are those of `Options`; `hall` has the furniture that is set up."""
    hall = hall or empty_hall()
    start = opening(hall, seat(players, hall.edition), Options(**options))
    return Game(start, secrets.randbelow(10**15) if seed is None else int(seed), start).after_chance()


def box(name: str, width: float, depth: float, height: float) -> Piece:
    """A furniture piece of one's own, to hand to `place` or `lean`."""
    return load_edition().piece(name, Shape.box(width, depth, height))


def _hall_only(action: Callable[P, physics.Outcome]) -> Callable[P, Hall]:
    def act(*args: P.args, **kwargs: P.kwargs) -> Hall:
        outcome = action(*args, **kwargs)
        for message in outcome.warnings:
            warnings.warn(message, HallWarning, stacklevel=2)
        return outcome.hall

    update_wrapper(act, action, assigned=("__name__", "__qualname__", "__doc__"))
    act.__dict__["__signature__"] = signature(action).replace(return_annotation=Hall)
    return act


place = _hall_only(physics.place)
lean = _hall_only(physics.lean)
push = _hall_only(physics.push)
remove = _hall_only(physics.remove)
