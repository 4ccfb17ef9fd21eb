"""What a local worker process does first. It must import no numerical library."""

import multiprocessing
import os
import signal
import threading


def prepare() -> None:
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"  # the other cores have workers of their own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # or Ctrl-C would count as a failed game
    os.dup2(2, 1)  # what bots print stays out of the results
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
