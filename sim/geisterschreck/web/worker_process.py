"""What runs inside one of the table's workers. It must import no numerical library before it has set their threads."""

import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection

from geisterschreck.strategy.tournaments.worker_process import become_a_worker

_LEAST_PROGRESS = 0.02


def serve_jobs(parent: Connection) -> None:
    """Do each job that is sent. Send its progress, and then its result or why it failed."""
    become_a_worker()
    if sys.platform != "win32":
        os.nice(5)  # somebody who drags a piece must not wait for somebody else's search
    from geisterschreck.web.refusals import refusal_of

    load_the_referee()
    with suppress(EOFError, ConnectionError):
        while True:
            job, told = parent.recv(), 0.0

            def progress(share: float) -> None:
                nonlocal told
                if share >= told + _LEAST_PROGRESS:
                    told = share
                    parent.send(("progress", share))

            try:
                parent.send(("result", job(progress)))
            except Exception as error:
                parent.send(("refusal", refusal_of(error)))


def load_the_referee() -> None:
    """Compiled code takes a moment to load, which the first question should not have to wait for."""
    import geisterschreck as gs

    gs.survey(gs.load("in-the-mirror").hall)
