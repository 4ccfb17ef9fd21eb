"""The game as a PettingZoo environment."""

import sys
from functools import partial
from typing import Any, Literal

from geisterschreck.checks import check_count
from geisterschreck.errors import InputError
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.strategy.playing import new_game


def environment(
    players: int = 2,
    *,
    candidates: int = 64,
    hall: Hall | None = None,
    midnight: bool = False,
    merge: bool = False,
    rules: HouseRules | None = None,
    render_mode: Literal["ansi"] | None = None,
    version: Literal[0, 1] = 0,
) -> Any:
    """Make the game a PettingZoo AEC environment. An action is an index into that turn's candidates."""
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ImportError:
        raise InputError(Message("install-pettingzoo", python=sys.executable)) from None
    from geisterschreck.strategy.learning.aec import Environment

    check_count("candidates", candidates, 8, 4096)
    check_count("version", version, 0, 1)
    if render_mode not in (None, "ansi"):
        raise InputError(Message("bad-render-mode", mode=repr(render_mode)))
    engine, rules = fastest_engine(), rules or HouseRules()
    start = partial(new_game, players, hall=hall, midnight=midnight, merge=merge, engine=engine, rules=rules)
    return OrderEnforcingWrapper(Environment(start, candidates, render_mode, int(version)))
