"""Playing games in worker processes, which are ended if a bot takes too long."""

import math
import multiprocessing
import os
import time
from collections.abc import Generator, Iterator
from functools import partial
from multiprocessing.connection import wait

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.strategy.tournaments.schedule import GameResult, Schedule, play_one
from geisterschreck.strategy.tournaments.worker_process import serve

WORKER_DIED = Message("worker-died")

_GLANCE_S = 0.2  # how often the clocks are looked at
_FAREWELL_S = 3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class GameProcess:
    """A process that plays one game at a time, so that a crash or a hang costs that game and no other.

    The pools of concurrent.futures and pebble can time only a whole game, and not each bot's part in it.
    """

    def __init__(self, time_limit: float) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        self.pipe, self.time_limit = ours, time_limit
        self._process = context.Process(target=serve, args=(theirs, time_limit))
        self._process.start()
        theirs.close()
        self._has_started = False
        self._job: partial[GameResult] | None = None
        self._number, self._bot, self._deadline = 0, "", math.inf

    @property
    def is_usable(self) -> bool:
        return not self.pipe.closed and self._process.is_alive()

    def begin(self, schedule: Schedule, number: int) -> None:
        self._number, self._job = number, partial(play_one, schedule, number)

    def result(self) -> GameResult | OSError | None:
        """Give the game's result if it has ended, without waiting for that."""
        now, is_alive = time.monotonic(), self._process.is_alive()
        try:
            while self.pipe.poll():
                if isinstance(news := self.pipe.recv(), GameResult | OSError):
                    return news
                self._has_started, self._bot = True, news
                self._deadline = time.monotonic() + self.time_limit if news else math.inf
            if self._has_started and self._job is not None:
                self.pipe.send(self._job)
                self._job = None
        except (EOFError, OSError):
            is_alive = False
        if is_alive and now < self._deadline:
            return None
        self.stop(at_once=True)
        if not self._has_started:
            raise InputError(Message("worker-did-not-start"))
        if now >= self._deadline:
            return GameResult(self._number, error=Message("bot-is-too-slow", bot=self._bot, seconds=self.time_limit))
        error = Message("bot-took-its-process-down", bot=self._bot) if self._bot else WORKER_DIED
        return GameResult(self._number, error=error)

    def stop(self, *, at_once: bool = False) -> None:
        self.pipe.close()
        self._process.join(0 if at_once else _FAREWELL_S)  # a bot's own thread may keep it alive
        self._process.kill()
        self._process.join()


def next_result(busy: list[GameProcess]) -> tuple[GameProcess, GameResult]:
    while True:
        for worker in busy:
            if isinstance(result := worker.result(), OSError):
                worker.stop()
                raise result
            if result is not None:
                return worker, result
        wait([worker.pipe for worker in busy], _GLANCE_S)


def play_on_cores(
    schedule: Schedule, numbers: Iterator[int], jobs: int, time_limit: float
) -> Generator[GameResult, None, None]:
    idle: list[GameProcess] = []
    busy: list[GameProcess] = []
    try:
        while True:
            while len(busy) < jobs and (number := next(numbers, None)) is not None:
                idle = [worker for worker in idle if worker.is_usable]
                busy.insert(0, idle.pop() if idle else GameProcess(time_limit))
                busy[0].begin(schedule, number)
            if not busy:
                return
            worker, result = next_result(busy)
            busy.remove(worker)
            idle.append(worker)
            yield result
    finally:
        for worker in busy:
            worker.stop(at_once=True)
        for worker in idle:
            worker.pipe.close()  # so that all end at the same time
        for worker in idle:
            worker.stop()
