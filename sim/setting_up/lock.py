"""Only one set-up at a time."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """The system frees the lock however its holder ends. An installer that outlives a killed run.py keeps it."""
    with path.open("ab") as file:
        os.set_inheritable(file.fileno(), True)
        if not _take(file.fileno()):
            on_wait()
            while not _take(file.fileno()):
                time.sleep(0.2)
        yield


def _take(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
