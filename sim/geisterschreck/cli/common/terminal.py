"""What the commands share: their arguments, exit statuses and ways of printing."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.errors import printable
from geisterschreck.formats.record import is_record

UNEXPECTED, BAD_INPUT, INTERRUPTED = 1, 2, 130

ScenarioArgument = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, the name of a shipped one, or a record.")
]
RoundOption = Annotated[int | None, typer.Option("--round", help="Of a record: the hall before this round's look.")]
LineOption = Annotated[int | None, typer.Option("--line", help="Of a record: the hall after this line.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
EditionOption = Annotated[
    str | None,
    typer.Option(
        "--edition",
        metavar="FILE",
        help="Your own box, in place of a scenario's edition. A record must have it already.",
    ),
]


def open_edition(source: str | None) -> "gs.Edition | None":
    return None if source is None else gs.load_edition(source)


def open_record(source: str | Path, edition: str | None = None) -> "gs.Record":
    """A game was played with one edition, so `edition` can only confirm that."""
    record = gs.load_record(source)
    if edition is not None and not gs.load_edition(edition).has_the_parts_of(record.opening.hall.edition):
        raise gs.InputError(
            f"{source}: this game was not played with the edition {edition}. Leave out --edition. To try other "
            "parts, export a round as a .toml scenario, and give --edition with that."
        )
    return record


def open_scenario(source: str, round: int | None, line: int | None, edition: str | None = None) -> "gs.Scenario":
    if is_record(source):
        scenario = open_record(source, edition).scenario(round=round, line=line)
        given = open_edition(edition)
        return scenario if given is None else replace(scenario, files=scenario.files + given.files)
    if round is not None or line is not None:
        raise gs.InputError(
            f"{source}: --round and --line are for a record, whose name ends in .jsonl. Leave them out."
        )
    return gs.load(source, edition=open_edition(edition))


def say(message: str = "") -> None:
    print(printable(message), flush=True)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(document: dict[str, Any]) -> None:
    print(json.dumps({"format": 1} | document, allow_nan=False))


def print_warnings(scenario: "gs.Scenario") -> None:
    for warning in scenario.warnings:
        complain(f"warning: {warning}")
