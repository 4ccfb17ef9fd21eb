import shlex
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_edition
from geisterschreck.cli.common.terminal import print_json, print_line, use_language, warn
from geisterschreck.filesystem import check_not_read, check_output, write_whole


def photo(
    marks: Annotated[Path, typer.Argument(metavar="MARKS.json", help="Names the photos, their corners and the taps.")],
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output", "-o", help="Write the hall (.toml), or the photos with its outlines (.png); repeatable."
        ),
    ] = None,
    door: Annotated[
        str | None, typer.Option(help="Where the keyhole stands. The verdict from there is printed.")
    ] = None,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Copy a real table from one to four photos."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.printing.photos import print_fit
    from geisterschreck.cli.printing.verdicts import print_verdicts
    from geisterschreck.pictures.photo_overlay import overlays_png

    say, files = use_language(lang), [check_output(output, [".toml", ".png"]) for output in outputs or ()]
    with progress_bar(say("photo-fitting")) as progress:
        fit = gs.from_photos(marks, door=door, edition=open_edition(edition), progress=progress)
    scenario = replace(fit.scenario, title=say.translate(fit.scenario.title))
    check_not_read(files, scenario.files)
    verdicts = gs.look_all(fit.hall, scenario.door) if scenario.door else ()
    saved = [file for file in files if file.suffix.lower() == ".toml"]
    for file in files:
        if file in saved:
            gs.save(scenario, file)
        else:
            write_whole(file, overlays_png(scenario))
    if as_json:
        print_json(fit.to_json() | {"looks": [verdict.to_json() for verdict in verdicts]})
    else:
        print_fit(fit, say)
        if verdicts and fit.hall.ghosts:
            print_verdicts(scenario.title, verdicts, say)
    warn(*fit.warnings)
    for file in () if as_json else files:
        command = shlex.join([str(file), *(() if door else ("--door", "south-1")), "-o", "evidence.html"])
        print_line(say("photo-wrote", path=file, command=command) if file in saved else say("wrote-picture", path=file))
