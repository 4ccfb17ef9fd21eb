"""The range in which a count makes sense."""

from numbers import Integral

from geisterschreck.errors import InputError

LARGEST_SEED = 10**15


def check_count(key: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{key}: {repr(value)[:40]} makes no sense. Give a whole number from {low} to {high}.")
