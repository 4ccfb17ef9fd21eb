"""Independent tasks of about equal length, shared among the cores.

Unlike multiprocessing, this does not run the caller's script again, so that needs no `if __name__ == "__main__"`.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.strategy.tournaments.local_workers import usable_cores

Result = TypeVar("Result")
Computation = Callable[[Progress], Result]

_GLANCE_S = 0.1
_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


def on_all_cores(tasks: Sequence[Computation[Result]], progress: Progress) -> list[Result]:
    """Give the results in the tasks' order. This process does its share, and that of any worker that fails."""
    count = min(usable_cores(), len(tasks))
    shares = [tasks[first::count] for first in range(count)]
    with ExitStack() as stack:
        workers = [stack.enter_context(_worker(share, lambda: progress(1))) for share in shares[1:]]
        done = [_in_turn(shares[0], progress)]
        for share, results in zip(shares[1:], workers, strict=True):
            done.append(results() or _in_turn(share, part_of(progress, 1, 1)))
    return [done[number % count][number // count] for number in range(len(tasks))]


def _in_turn(tasks: Sequence[Computation[Result]], progress: Progress) -> list[Result]:
    return [task(part_of(progress, row / len(tasks), (row + 1) / len(tasks))) for row, task in enumerate(tasks)]


@contextmanager
def _worker(tasks: Sequence[Computation[Any]], waiting: Callable[[], None]) -> Iterator[Callable[[], list[Any]]]:
    """Give a function that waits for the results. They are empty if the worker fails."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tasks"
        path.write_bytes(pickle.dumps(tasks))
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, path],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        except OSError:
            yield list
            return

        def results() -> list[Any]:
            while process.poll() is None:
                waiting()
                time.sleep(_GLANCE_S)
            return [] if process.returncode else list(pickle.loads(path.read_bytes()))

        with process:
            try:
                yield results
            finally:
                process.kill()


def _end_with_the_parent() -> None:
    os.read(0, 1)  # it gets nothing, and returns when the parent's end of the pipe is closed
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    file = Path(sys.argv[1])
    file.write_bytes(pickle.dumps(_in_turn(pickle.loads(file.read_bytes()), no_progress)))
