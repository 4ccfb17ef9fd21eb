"""Checks of the numbers and switches that callers give."""

from numbers import Integral, Real
from typing import Literal

from geisterschreck.errors import InputError, PlacementError
from geisterschreck.messages import Message

LARGEST_SEED = 10**15

Quantity = Literal["degrees", "millimetres", "count", "whole", "percent"]


def check_number(value: object, low: float, high: float, unit: Quantity, key: str, piece: str) -> None:
    """Refuse a number that is out of range, in something that is asked of this piece."""
    if isinstance(value, bool) or not isinstance(value, Real) or value < low or not value <= high:  # NaN too
        shown = f"{value:g}" if isinstance(value, float) else repr(value)[:40]
        message = Message("bad-number", key=key, value=shown, unit=Message(f"unit-{unit}"), low=low, high=high)
        raise PlacementError(message, piece)


def check_count(key: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(Message("bad-count", key=key, value=repr(value)[:40], low=low, high=high))


def check_switches(**switches: object) -> None:
    """Refuse anything but True and False, since a text such as "no" would count as true."""
    for key, value in switches.items():
        if value not in (True, False):
            raise InputError(Message("bad-switch", key=key, value=repr(value)[:40]))
