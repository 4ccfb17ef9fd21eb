from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_record
from geisterschreck.cli.common.terminal import print_json, print_line, use_language
from geisterschreck.filesystem import check_output


def review(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A game's record (.jsonl).")],
    line: Annotated[int | None, typer.Option(help="Advise on the decision that is open after this line.")] = None,
    seed: Annotated[int, typer.Option(help="For the search of furniture moves.")] = 0,
    lang: arguments.LangOption = "en",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write a page (.html).")] = None,
    edition: arguments.EditionOption = None,
    as_json: arguments.JsonOption = False,
) -> None:
    """Say what each player should have done, and who was lucky."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.printing.reviews import print_advice, print_review

    say, page = use_language(lang), output and check_output(output, [".html"])
    record = open_record(path, edition)
    with progress_bar(say("reviewing")) as progress:
        found = gs.review(record, seed=seed, progress=progress) if line is None else gs.advise(record, line, seed=seed)
    if as_json:
        print_json(found.to_json())
    elif isinstance(found, gs.Review):
        print_review(found, say)
    else:
        print_advice(found, say)
    if page is not None:
        gs.draw_review(found, page, lang=say.code)
        if not as_json:
            print_line(f"→ {page}")
