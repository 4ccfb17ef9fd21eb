"""Private pybullet clients, lent out one user at a time."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any


@contextmanager
def _stderr_closed() -> Iterator[None]:
    """The C library announces its build time on import, past sys.stderr."""
    try:
        kept = os.dup(2)
    except OSError:  # a windowed program has no such stream
        yield
        return
    sys.stderr.flush()
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


with _stderr_closed():
    import pybullet


class Client:
    """pybullet's constants, and its functions bound to one connection that no other code shares."""

    def __init__(self) -> None:
        self._id = pybullet.connect(pybullet.DIRECT)

    def __getattr__(self, name: str) -> Any:
        member = getattr(pybullet, name)
        bound = partial(member, physicsClientId=self._id) if callable(member) else member
        setattr(self, name, bound)
        return bound


class Pool:
    """Connecting is slow, so clients are kept. Each thread and each nested use gets its own."""

    def __init__(self, connect: Callable[[], Client] = Client, most_uses: float = 100) -> None:
        """A client keeps some kilobytes for each shape until it disconnects, so it is not kept for ever."""
        self._connect, self._most_uses = connect, most_uses
        self._idle: list[tuple[Client, int]] = []

    @contextmanager
    def lend(self) -> Iterator[Any]:
        try:
            client, uses = self._idle.pop()
        except IndexError:
            client, uses = self._connect(), 0
        try:
            yield client
        finally:
            if uses + 1 < self._most_uses:
                self._idle.append((client, uses + 1))
            else:
                client.disconnect()
