"""Standard output and error: where they lead, and what happens if they cannot be written."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any, TextIO, cast

from geisterschreck.cli.common import BROKEN_PIPE
from geisterschreck.errors import InputError
from geisterschreck.messages import Message


class _GuardedStream:
    """After its first failure it leads nowhere, or Python's last flush would fail again."""

    def __init__(self, stream: TextIO, on_failure: Callable[[OSError], None]) -> None:
        self._stream, self._on_failure = stream, on_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if text == "":  # typer tries that out, and would swallow the error
            return 0
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            self._on_failure(error)
        return len(text)


def _guarded(stream: TextIO, on_failure: Callable[[OSError], None]) -> TextIO:
    return cast(TextIO, _GuardedStream(stream, on_failure))


def _give_up(error: OSError) -> None:
    if isinstance(error, BrokenPipeError):
        sys.exit(BROKEN_PIPE)
    raise InputError(Message("cannot-print", cause=error.strerror)) from error


def guard_streams() -> None:
    """From now on, results that cannot be printed end the command, and warnings that cannot be printed do not."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:  # or the next file would take a closed stream's place
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = _guarded(sys.stdout or io.StringIO(), _give_up)
    sys.stderr = _guarded(sys.stderr or io.StringIO(), lambda error: None)


@contextmanager
def stdout_to_stderr() -> Iterator[TextIO]:
    """Send whatever Python, C or a child process prints to standard error. Give the way to the real standard output.

    If the process is ours, this lasts to its end, since a bot's threads and buffers outlive its game.
    """
    stdout, kept = sys.stdout, os.dup(1)
    stdout.flush()
    os.dup2(2, 1)
    if isinstance(stdout, _GuardedStream):
        with os.fdopen(kept, "w", encoding="utf-8") as real:
            sys.stdout = sys.stderr
            yield _guarded(real, _give_up)
        return
    results = io.StringIO()
    try:
        with redirect_stdout(sys.stderr):
            yield results
    finally:
        stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)
    stdout.write(results.getvalue())
