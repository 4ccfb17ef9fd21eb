"""What runs inside a worker process. It must import no numerical library before it has set their threads."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

_LONGEST_WATCH_S = 10**6


def serve(parent: Connection, time_limit: float) -> None:
    """Do each job that is sent, and send its result or OSError. Meanwhile, send who is on the clock, or ""."""
    become_a_worker()

    @contextmanager
    def clock(bot: str) -> Iterator[None]:
        parent.send(bot)
        # If the parent is killed while a bot hangs in C, only a thread that needs no GIL can end this process.
        faulthandler.dump_traceback_later(min(2 * time_limit + 5, _LONGEST_WATCH_S), exit=True, file=2)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            parent.send("")

    with suppress(EOFError, ConnectionError):
        parent.send("")
        while True:
            job = parent.recv()
            try:
                result = job(clock)
            except OSError as error:
                result = error
            parent.send(result)


def become_a_worker() -> None:
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"  # the other cores have workers of their own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # or Ctrl-C would count as a failed job
    os.dup2(2, 1)  # what bots print stays out of the results
    sys.stdout = sys.stderr  # and is not lost in a buffer if they are killed
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
