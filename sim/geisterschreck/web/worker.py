"""One thread does all the table's work, in order, so that nothing needs a lock and the page never waits."""

import queue
import threading
from collections.abc import Callable

Job = Callable[[], object]


class InterruptedWorkError(Exception):
    """Long work gave way to something that the user asked for since."""


class Worker:
    def __init__(self, run: Callable[[Job], bool], idle_work: Callable[[], Job | None]) -> None:
        """`run` says whether a job went well. `idle_work` is asked whenever nothing is waiting."""
        self._run, self._idle_work = run, idle_work
        self._jobs: queue.Queue[Job | None] = queue.Queue()
        self._thread = threading.Thread(target=self._work, daemon=True)

    @property
    def has_waiting_jobs(self) -> bool:
        return not self._jobs.empty()

    def start(self) -> None:
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def wait(self) -> None:
        """Wait until all that was submitted is done, with the idle work that follows from it."""
        self._jobs.join()

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join(10)

    def _work(self) -> None:
        while (job := self._jobs.get()) is not None:
            self._run(job)
            # Idle work that failed would fail again, so it rests until the user has done something.
            while not self.has_waiting_jobs and (job := self._idle_work()) and self._run(job):
                pass
            self._jobs.task_done()
