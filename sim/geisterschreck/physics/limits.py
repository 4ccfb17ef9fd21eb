"""The range in which an action's numbers make sense."""

from numbers import Real

from geisterschreck.errors import PlacementError

MOST_DEGREES = 3600


def check_number(value: object, low: float, high: float, unit: str, key: str, piece: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        shown = f"{value:g}" if isinstance(value, float) else repr(value)
        raise PlacementError(f"{key}: {shown} makes no sense. Give {unit} from {low:g} to {high:g}.", piece)
