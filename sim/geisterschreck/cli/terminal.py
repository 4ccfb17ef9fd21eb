"""What the commands share: their arguments, exit statuses and ways of printing."""

import json
import sys
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.errors import printable

UNEXPECTED, BAD_INPUT, INTERRUPTED = 1, 2, 130

ScenarioArgument = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, the name of a shipped one, or a record.")
]
RoundOption = Annotated[int | None, typer.Option("--round", help="Of a record: the hall before this round's look.")]
LineOption = Annotated[int | None, typer.Option("--line", help="Of a record: the hall after this line.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def open_scenario(source: str, round: int | None, line: int | None) -> "gs.Scenario":
    if source.lower().endswith(".jsonl"):
        return gs.load_record(source).scenario(round=round, line=line)
    if round is not None or line is not None:
        raise gs.InputError(
            f"{source}: --round and --line are for a record, whose name ends in .jsonl. Leave them out."
        )
    return gs.load(source)


def say(message: str = "") -> None:
    print(printable(message), flush=True)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(document: dict[str, Any]) -> None:
    print(json.dumps({"format": 1} | document, allow_nan=False))


def print_warnings(scenario: "gs.Scenario") -> None:
    for warning in scenario.warnings:
        complain(f"warning: {warning}")
