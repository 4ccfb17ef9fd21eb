import json
from pathlib import Path
from typing import Annotated

import typer

from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.terminal import print_line, use_language
from geisterschreck.filesystem import check_output, write_whole


def schema(
    kind: Annotated[str, typer.Argument(metavar="scenario|edition", help="The kind of file.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write it to this .json file.")] = None,
    lang: arguments.LangOption = "en",
) -> None:
    """Print a JSON Schema, with which an editor completes and checks keys."""
    from geisterschreck.formats.json_schema import json_schema

    say = use_language(lang)
    text = json.dumps(json_schema(kind.strip().lower()), indent=2)
    if output is None:
        print(text)
    else:
        write_whole(check_output(output, [".json"]), f"{text}\n".encode())
        print_line(say("wrote-schema", path=output, name=output.name))
