import os
from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import BAD_INPUT, UNEXPECTED, arguments
from geisterschreck.cli.common.command import StrictCommand
from geisterschreck.cli.common.terminal import print_error, print_json, print_line, use_language, warn
from geisterschreck.filesystem import check_output, write_whole
from geisterschreck.messages import Message

DEFAULT_FILE = Path("my-box.toml")

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Describe your own box, and check it.")


@app.command(cls=StrictCommand)
def new(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=f"By default {DEFAULT_FILE}.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The same as FILE.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Such as board.field=47; repeatable.")
    ] = None,
    edition: Annotated[str | None, typer.Option(metavar="FILE", help="Start from this edition's figures.")] = None,
    lang: arguments.LangOption = "en",
) -> None:
    """Write a commented file for your own measurements."""
    from geisterschreck.formats.edition.template import template

    say = use_language(lang)
    if file and output:
        raise gs.InputError(Message("file-given-twice", flag="--output"))
    path = check_output(file or output or DEFAULT_FILE, [".toml"])
    if os.path.lexists(path):
        raise gs.InputError(Message("edition-file-exists", path=path))
    write_whole(path, template(gs.load_edition(edition), path.stem, settings or ()).encode(errors="replace"))
    print_line(say("wrote-edition", path=path))


@app.command(cls=StrictCommand)
def check(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="By default the standard edition.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The drawing.  [default: FILE-pieces.png, in this folder]")
    ] = None,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Say what is wrong with an edition, and draw its pieces with their measurements."""
    from geisterschreck.cli.printing.edition import pieces_as_json, print_edition
    from geisterschreck.formats.edition.check import problems, remarks
    from geisterschreck.pictures.edition_sizes import draw_edition

    say = use_language(lang)
    if file and edition:
        raise gs.InputError(Message("file-given-twice", flag="--edition"))
    if output is not None:
        check_output(output, [".png"])
    try:
        box = gs.load_edition(file or edition)
    except gs.InputError as error:
        for fault in (error, *getattr(error, "__notes__", ())):
            print_error(fault)
        raise typer.Exit(BAD_INPUT) from None
    picture = output or Path(f"{box.files[0].stem if box.files else 'standard'}-pieces.png")
    draw_edition(box, picture, lang=say.code)
    wrong, warnings = problems(box), remarks(box)

    if as_json:
        found = {"name": box.name, "problems": wrong, "warnings": warnings, "output": str(picture)}
        print_json(found | {"provenance": dict(box.provenance), "pieces": pieces_as_json(box)})
    else:
        print_edition(box, say)
        print_line(say("wrote-picture", path=picture))
        print_line(say("problem-count" if wrong else "nothing-is-wrong", count=len(wrong)))
    warn(*warnings)
    for problem in wrong:
        print_error(f"{file or edition}: {say.translate(problem)}")
    if wrong:
        raise typer.Exit(UNEXPECTED)
