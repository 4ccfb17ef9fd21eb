"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called with the share that is done, rising to 1. An exception raised in it stops the work."""


def no_progress(share: float) -> None:
    """For callers who do not ask."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a part of the work."""
    return lambda share: progress(start + share * (end - start))
