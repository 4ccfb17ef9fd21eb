import os
from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import (
    BAD_INPUT,
    UNEXPECTED,
    EditionOption,
    JsonOption,
    complain,
    print_json,
    say,
)
from geisterschreck.filesystem import check_output, write_whole

DEFAULT_FILE = Path("my-box.toml")

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Describe your own box, and check it.")


@app.command()
def new(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=f"By default {DEFAULT_FILE}.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The same as FILE.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Such as board.field=47; repeatable.")
    ] = None,
    edition: Annotated[str | None, typer.Option(metavar="FILE", help="Start from this edition's figures.")] = None,
) -> None:
    """Write a commented file for your own measurements."""
    from geisterschreck.formats.edition.template import template

    if file and output:
        raise gs.InputError("FILE and --output say the same thing. Give only one.")
    path = check_output(file or output or DEFAULT_FILE, [".toml"])
    if os.path.lexists(path):
        raise gs.InputError(f"{path}: it exists already, and may hold measurements. Choose another name.")
    write_whole(path, template(gs.load_edition(edition), path.stem, settings or ()).encode(errors="replace"))
    say(f"Wrote {path}. Put in your measurements, then run `geisterschreck edition check` on it.")


@app.command()
def check(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="By default the standard edition.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The drawing.  [default: FILE-pieces.png, in this folder]")
    ] = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what is wrong with an edition, and draw its pieces with their measurements."""
    from geisterschreck.cli.printing.edition import pieces_as_json, print_edition
    from geisterschreck.formats.edition.check import problems, remarks
    from geisterschreck.pictures.edition_sizes import draw_edition

    if file and edition:
        raise gs.InputError("FILE and --edition say the same thing. Give only one.")
    if output is not None:
        check_output(output, [".png"])
    try:
        box = gs.load_edition(file or edition)
    except gs.InputError as error:
        for fault in (str(error), *getattr(error, "__notes__", ())):
            complain(fault)
        raise typer.Exit(BAD_INPUT) from None
    picture = output or Path(f"{box.files[0].stem if box.files else 'standard'}-pieces.png")
    draw_edition(box, picture)
    wrong, warnings = problems(box), remarks(box)

    if as_json:
        found = {"name": box.name, "problems": wrong, "warnings": warnings, "output": str(picture)}
        print_json(found | {"provenance": dict(box.provenance), "pieces": pieces_as_json(box)})
    else:
        print_edition(box)
        say(f"Picture: {picture}")
        say(f"Problems: {len(wrong)}" if wrong else "Nothing is wrong.")
    for message in (
        *(f"warning: {warning}" for warning in warnings),
        *(f"{file or edition}: {each}" for each in wrong),
    ):
        complain(message)
    if wrong:
        raise typer.Exit(UNEXPECTED)
