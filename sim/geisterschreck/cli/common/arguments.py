"""The arguments and options that several commands have."""

from typing import Annotated

import typer

DEFAULT_BOTS = "builder,planner"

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
EyeOption = Annotated[
    str | None,
    typer.Option(
        "--eye", help="middle, or any if every place in the keyhole counts.  [default: the file's, or middle]"
    ),
]
LangOption = Annotated[str, typer.Option("--lang", help="en or de.")]
MidnightOption = Annotated[bool, typer.Option("--midnight", help="With the midnight cards.")]
MergeOption = Annotated[bool, typer.Option("--merge", help="With merging.")]
FurnitureOption = Annotated[
    str | None, typer.Option(metavar="SCENARIO", help="Take only its furniture, edition and house rules.")
]
