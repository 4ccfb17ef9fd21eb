"""The game as a PettingZoo environment."""

from typing import Any

from geisterschreck.checks import check_count
from geisterschreck.errors import InputError
from geisterschreck.hall import Hall
from geisterschreck.sight import HouseRules
from geisterschreck.sight.engines.selection import fastest_engine


def environment(
    players: int = 2,
    *,
    candidates: int = 64,
    hall: Hall | None = None,
    midnight: bool = False,
    merge: bool = False,
    rules: HouseRules | None = None,
    render_mode: str | None = None,
) -> Any:
    """The game as a PettingZoo AEC environment. An action is an index into that turn's candidates."""
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ImportError:
        raise InputError(
            'the environment needs PettingZoo. Install it: pip install "geisterschreck[learning]"'
        ) from None
    from geisterschreck.strategy.learning.aec import Environment

    check_count("candidates", candidates, 8, 4096)
    if render_mode not in (None, "ansi"):
        raise InputError(f'render_mode: there is no mode {render_mode!r}. Give "ansi", or leave it out.')
    options = {"hall": hall, "midnight": midnight, "merge": merge, "rules": rules or HouseRules()}
    return OrderEnforcingWrapper(Environment(players, candidates, options | {"engine": fastest_engine()}, render_mode))
