from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import (
    UNEXPECTED,
    EditionOption,
    JsonOption,
    complain,
    open_record,
    print_json,
    say,
)


def verify(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A game's record (.jsonl).")],
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check each action of a record, and judge each look again."""
    record = open_record(path, edition)
    difference = gs.verify(record)
    if as_json:
        found = None if difference is None else vars(difference)
        print_json(
            {"verified": not difference, "finished": record.finished, "looks": len(record.looks), "difference": found}
        )
    elif difference is None:
        unfinished = "" if record.finished else " The game is not finished."
        say(f"{path}: every action is legal, and every look ({len(record.looks)}) gives the same verdict.{unfinished}")
    if difference is not None:
        complain(f"{path}, {difference}")
        raise typer.Exit(UNEXPECTED)
