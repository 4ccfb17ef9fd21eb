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
    amended = _amendments(record)
    if as_json:
        found = None if difference is None else vars(difference)
        document = {"verified": not difference, "finished": record.finished, "looks": len(record.looks)}
        print_json(document | {"difference": found} | amended)
    elif difference is None:
        print_line(say("verified" if record.finished else "verified-so-far", path=path, looks=len(record.looks)))
        if amended:
            print_line(say("record-is-amended", **amended))
    if difference is not None:
        print_error(f"{path}, {say.translate(difference.sentence)}")
        raise typer.Exit(UNEXPECTED)


def _amendments(record: "gs.Record") -> dict[str, int]:
    """Count what people changed by hand. It is empty if they changed nothing."""
    from geisterschreck.rules.history import in_force

    events = in_force(record.events).values()
    counts = {
        "corrections": sum(isinstance(event, gs.Corrected) for event in events),
        "overruled_looks": len({event.look for event in events if isinstance(event, gs.Overruled)}),
        "undos": sum(isinstance(event, gs.Undone) for event in record.events),
    }
    return counts if any(counts.values()) else {}
