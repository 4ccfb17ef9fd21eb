from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import UNEXPECTED, arguments
from geisterschreck.cli.common.inputs import open_record
from geisterschreck.cli.common.terminal import print_error, print_json, print_line, use_language


def verify(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A game's record (.jsonl).")],
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Check each action of a record, and judge each look again."""
    say = use_language(lang)
    record = open_record(path, edition)
    difference = gs.verify(record)
    if as_json:
        found = None if difference is None else vars(difference)
        print_json(
            {"verified": not difference, "finished": record.finished, "looks": len(record.looks), "difference": found}
        )
    elif difference is None:
        print_line(say("verified" if record.finished else "verified-so-far", path=path, looks=len(record.looks)))
    if difference is not None:
        print_error(f"{path}, {say.translate(difference.sentence)}")
        raise typer.Exit(UNEXPECTED)
