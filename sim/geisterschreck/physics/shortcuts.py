"""Starting points with the standard edition, and the physical actions for everyday use: Hall in, Hall out.

`geisterschreck.physics` has the same actions with their motion. Here it is dropped, and whatever went
otherwise than expected becomes a HallWarning.
"""

import warnings
from collections.abc import Callable
from functools import update_wrapper
from inspect import signature
from typing import ParamSpec

from geisterschreck import physics
from geisterschreck.errors import HallWarning
from geisterschreck.hall import Hall

P = ParamSpec("P")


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
knock_over = _hall_only(physics.knock_over)
remove = _hall_only(physics.remove)
