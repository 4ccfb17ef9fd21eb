"""The command line. Each command is one file, and imports the engines only when it runs."""

import io
import sys
import warnings
from importlib.metadata import version
from typing import Annotated

import typer

from geisterschreck.cli import (
    demo,
    dispute,
    edition,
    export,
    hide,
    look,
    play,
    replay,
    scenarios,
    schema,
    table,
    tournament,
    verify,
)
from geisterschreck.cli.common import BAD_INPUT
from geisterschreck.cli.common.terminal import print_error, use_language, warn
from geisterschreck.errors import HallWarning, InputError, RecordWarning

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    demo.demo,
    look.look,
    dispute.dispute,
    export.export,
    play.play,
    verify.verify,
    replay.replay,
    hide.hide,
    tournament.tournament,
    table.table,
    scenarios.scenarios,
    schema.schema,
):
    app.command()(command)
app.add_typer(edition.app, name="edition")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"geisterschreck {version('geisterschreck')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")] = False,
) -> None:
    """An unofficial simulator of the board game Hotel Geisterschreck. Start with: geisterschreck demo"""


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal has every letter
    use_language("en")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", HallWarning)  # the commands print a scenario's own list
            warnings.simplefilter("always", RecordWarning)
            warnings.showwarning = lambda message, *_, **__: warn(message)
            app(arguments, prog_name="geisterschreck")
    except InputError as error:
        print_error(error)
        sys.exit(BAD_INPUT)
