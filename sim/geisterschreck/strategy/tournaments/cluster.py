"""Playing games on a Dask cluster."""

import multiprocessing
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from multiprocessing.util import Finalize
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.strategy.tournaments.local_workers import WORKER_DIED, GameProcess, next_result
from geisterschreck.strategy.tournaments.schedule import GameResult, Schedule

_CONNECTING_S, _FIRST_WORKER_S = 10, 60

_idle: list[GameProcess] = []
"""On a Dask worker, the processes that wait for their next game."""


def play_on_a_cluster(
    schedule: Schedule, numbers: Iterator[int], address: str, time_limit: float
) -> Generator[GameResult, None, None]:
    """Workers may come and go."""
    with _connect(address) as client:
        from distributed import KilledWorker, as_completed

        busy: dict[str, int] = {}
        ending = as_completed(loop=client.loop)
        try:
            while True:
                threads = max(sum(client.nthreads().values()), 1)
                while len(busy) < threads and (number := next(numbers, None)) is not None:
                    ending.add(future := client.submit(_play_in_a_process, schedule, number, time_limit, pure=False))
                    busy[future.key] = number
                if not busy:
                    return
                number = busy.pop((future := next(ending)).key)
                try:
                    result = future.result()
                except KilledWorker:
                    result = GameResult(number, error=WORKER_DIED)
                yield result
        except (Exception, CancelledError) as error:
            cause = f"{type(error).__name__}: {str(error)[:300].rstrip('.')}"
            raise InputError(Message("cluster-failed", address=address, cause=cause)) from error


def _play_in_a_process(schedule: Schedule, number: int, time_limit: float) -> GameResult:
    """This runs on a Dask worker, which could not end a thread in which a bot hangs."""
    worker = None
    with suppress(IndexError):
        worker = _idle.pop()
    if worker is None or not worker.is_usable or worker.time_limit != time_limit:
        if worker is not None:
            worker.stop()
        multiprocessing.current_process().daemon = False  # a daemon may start no process
        worker = GameProcess(time_limit)
        Finalize(None, worker.stop, kwargs={"at_once": True}, exitpriority=0)  # or Python would wait for it
    worker.begin(schedule, number)
    result = next_result([worker])[1]
    _idle.append(worker)
    return result


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(Message("install-dask", python=sys.executable)) from None
    try:
        client = Client(address, timeout=_CONNECTING_S, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(Message("no-scheduler", address=address, cause=error)) from error
    try:
        client.wait_for_workers(1, timeout=_FIRST_WORKER_S)
    except TimeoutError:
        client.close()
        raise InputError(Message("no-worker-joined", address=address, seconds=_FIRST_WORKER_S)) from None
    return client
