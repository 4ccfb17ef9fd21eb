"""The range in which an action's numbers make sense."""

from numbers import Real
from typing import Any

from geisterschreck.errors import PlacementError

MOST_DEGREES = 3600


def check_number(value: object, low: float, high: float, unit: str, key: str, piece: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not _between(low, value, high):
        shown = f"{value:g}" if isinstance(value, float) else repr(value)[:40]
        raise PlacementError(f"{key}: {shown} makes no sense. Give {unit} from {low:g} to {high:g}.", piece)


def _between(low: float, value: Any, high: float) -> bool:
    return bool(low <= value <= high)  # false for NaN
