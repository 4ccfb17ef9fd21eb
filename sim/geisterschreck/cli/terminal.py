"""What the commands share: their arguments, exit statuses and ways of printing."""

import json
import sys
from typing import Annotated, Any

import typer

import geisterschreck as gs
from geisterschreck.errors import printable

UNEXPECTED, BAD_INPUT = 1, 2

ScenarioArgument = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario file, or the name of a shipped one.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def say(message: str = "") -> None:
    print(printable(message), flush=True)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(document: dict[str, Any]) -> None:
    print(json.dumps({"format": 1} | document, allow_nan=False))


def print_warnings(scenario: "gs.Scenario") -> None:
    for warning in scenario.warnings:
        complain(f"warning: {warning}")
