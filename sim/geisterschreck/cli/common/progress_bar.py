"""A progress bar on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from geisterschreck.progress import Progress


@contextmanager
def progress_bar(label: str, *, stays: bool = False) -> Iterator[Progress]:
    """Show a progress bar. Unless it stays afterwards, it shows only in a terminal."""
    console = Console(stderr=True)
    columns = (label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeRemainingColumn())
    is_unseen = not (stays or console.is_terminal)
    bar = progress.Progress(*columns, console=console, transient=not stays, disable=is_unseen, redirect_stdout=False)
    task = bar.add_task(label, total=1)

    def advance(share: float) -> None:
        bar.start()  # not before the work has begun, so that bad input gives its message and nothing else
        bar.update(task, completed=share)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
