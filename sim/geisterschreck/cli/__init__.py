"""The command line. Each command is one file, and imports the engines only when it runs."""

import atexit
import gc
import io
import logging
import sys
import warnings
from importlib import import_module
from typing import Annotated

import typer

from geisterschreck.cli import edition
from geisterschreck.cli.common import BAD_INPUT
from geisterschreck.cli.common.command import StrictCommand
from geisterschreck.cli.common.streams import guard_streams
from geisterschreck.cli.common.terminal import print_error, translate_log, use_language, warn
from geisterschreck.errors import HallWarning, InputError, RecordWarning
from geisterschreck.messages import Message

_COMMANDS = "demo look dispute photo export play verify review replay hide tournament table scenarios schema"

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for name in _COMMANDS.split():
    app.command(cls=StrictCommand)(getattr(import_module(f"{__name__}.{name}"), name))
app.add_typer(edition.app, name="edition")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"geisterschreck {version('geisterschreck')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")] = False,
) -> None:
    """An unofficial simulator of the board game Hotel Geisterschreck. Start with: geisterschreck demo"""


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # the process is ours, and collecting among the imports' objects takes a sixth of a look
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal has every letter
    if arguments is None:
        guard_streams()
    use_language("en")
    logging.getLogger("geisterschreck").addFilter(translate_log)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", HallWarning)  # the commands print a scenario's own list
            warnings.simplefilter("always", RecordWarning)
            warnings.showwarning = lambda message, *_, **__: warn(message)
            app(arguments, prog_name="geisterschreck")
    except InputError as error:
        print_error(error)
        sys.exit(BAD_INPUT)
    except OSError as error:  # inputs and outputs have messages of their own
        print_error(Message("system-refused", cause=error))
        sys.exit(BAD_INPUT)
