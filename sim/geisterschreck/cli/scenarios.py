from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_edition
from geisterschreck.cli.common.terminal import print_line, use_language
from geisterschreck.text.language import Language


def scenarios(
    edition: Annotated[str | None, typer.Option(metavar="FILE", help="Try each with your own box.")] = None,
    lang: arguments.LangOption = "en",
) -> None:
    """List the shipped scenarios, and where to find their files."""
    from geisterschreck.filesystem import shipped

    say, box = use_language(lang), open_edition(edition)
    for name in gs.shipped_scenarios():
        print_line(name if box is None else f"{name:<32}{_outcome(name, box, say)}")
    print_line()
    print_line(say("copy-a-scenario", folder=shipped("scenarios")))


def _outcome(name: str, edition: "gs.Edition", say: Language) -> str:
    try:
        scenario = gs.load(name, edition=edition)
    except gs.InputError as error:
        return say("cannot-be-set-up", reason=say.translate(error).partition(".toml, ")[2])
    differences = scenario.differences(gs.look_all(scenario.hall, scenario.door, rules=scenario.rules))
    return " ".join(map(say.translate, differences or ())) or say("scenario-as-expected")
