"""Playing games on this computer's cores."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import chain, islice

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.strategy.tournaments.schedule import GameResult, Schedule, play_one
from geisterschreck.strategy.tournaments.worker_start import prepare

WORKER_DIED = Message("worker-died")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _GameProcess:
    """A pool of one process, so that a crash costs the game that caused it and no other.

    pebble's pool would wait for ever for a game whose process ended with status 0.
    """

    def __init__(self) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare)
        self._pid = self._pool.submit(os.getpid)

    def play(self, schedule: Schedule, number: int) -> Future[GameResult]:
        if self._pid.exception() is not None:
            raise InputError(Message("worker-did-not-start"))
        try:
            return self._pool.submit(play_one, schedule, number)
        except BrokenProcessPool as error:  # killed between two games
            (failed := Future[GameResult]()).set_exception(error)
            return failed

    def stop(self, *, at_once: bool = False) -> None:
        if at_once:
            with suppress(OSError, BrokenProcessPool):
                os.kill(self._pid.result(), signal.SIGTERM)
        self._pool.shutdown()


def play_on_cores(schedule: Schedule, numbers: Iterator[int], jobs: int) -> Generator[GameResult, None, None]:
    first = list(islice(numbers, jobs))
    idle, numbers = [_GameProcess() for _ in first], chain(first, numbers)
    busy: dict[Future[GameResult], tuple[_GameProcess, int]] = {}
    try:
        while True:
            while idle and (number := next(numbers, None)) is not None:
                future = idle[-1].play(schedule, number)
                busy[future] = idle.pop(), number
            if not busy:
                return
            for future in wait(busy, return_when=FIRST_COMPLETED).done:
                worker, number = busy.pop(future)
                if has_died := future.exception() is not None:
                    worker.stop()
                idle.append(_GameProcess() if has_died else worker)
                yield GameResult(number, error=WORKER_DIED) if has_died else future.result()
    finally:
        for worker, _ in busy.values():
            worker.stop(at_once=True)
        for worker in idle:
            worker.stop()
