"""Long work runs in processes of its own, so that it holds up nobody and can be ended at any moment."""

import multiprocessing
import threading
from collections.abc import Callable
from typing import Any, Self

from geisterschreck.messages import Message
from geisterschreck.progress import Progress
from geisterschreck.web.refusals import refusal_of
from geisterschreck.web.worker_process import serve_jobs

Job = Callable[[Progress], Any]
"""It and its result are pickled."""

_MOST_IDLE = 2


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve_jobs, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()


class Work:
    """A job from its start to its end. `changed` is called on another thread, whenever it has got on."""

    def __init__(self, job: Job, changed: Callable[["Work"], None]) -> None:
        self.job, self.changed = job, changed
        self.share = 0.0
        self.is_done = self.is_cancelled = False
        self.result: Any = None
        self.refusal: str | None = None
        self.worker: Worker | None = None


class Workers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._running: set[Work] = set()
        self._is_open = False

    def __enter__(self) -> Self:
        self._idle.append(Worker())
        self._is_open = True
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_open = False
        for work in list(self._running):
            self.cancel(work)
        while self._idle:
            self._idle.pop().process.kill()

    def start(self, job: Job, changed: Callable[[Work], None]) -> Work:
        work = Work(job, changed)
        with self._lock:
            self._idle = [worker for worker in self._idle if worker.process.is_alive()]
            work.worker = self._idle.pop() if self._idle else Worker()
            self._running.add(work)
        threading.Thread(target=self._follow, args=(work, work.worker), daemon=True).start()
        return work

    def cancel(self, work: Work | None) -> None:
        with self._lock:
            if work is not None:
                work.is_cancelled = True
                if work.worker is not None:
                    work.worker.process.kill()

    def _follow(self, work: Work, worker: Worker) -> None:
        is_usable = False
        try:
            worker.pipe.send(work.job)
            while (news := worker.pipe.recv())[0] == "progress":
                work.share = news[1]
                work.changed(work)
            work.result, work.refusal = (news[1], None) if news[0] == "result" else (None, news[1])
            is_usable = True
        except (EOFError, OSError):
            work.refusal = Message("work-broke-off")
        except Exception as error:
            work.refusal = refusal_of(error)
        with self._lock:
            self._running.discard(work)
            work.worker, work.is_done = None, True
            if is_usable and not work.is_cancelled and len(self._idle) < _MOST_IDLE:
                self._idle.append(worker)
            else:
                worker.process.kill()
            if self._is_open and not self._idle:  # a new one takes seconds to start
                self._idle.append(Worker())
        if not work.is_cancelled:
            work.changed(work)
