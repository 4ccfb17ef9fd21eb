from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_edition
from geisterschreck.cli.common.terminal import lang_flag, print_line, program, use_language
from geisterschreck.filesystem import make_folder
from geisterschreck.text.language import Language

HALL, LEAN, CLOSE_CALL = "midnight-in-the-hall", "a-lean-topples", "dispute-at-the-corner"
FOLDER = Path("geisterschreck-demo")


def demo(
    folder: Annotated[Path, typer.Option("--output", "-o", help="The folder for what it makes.")] = FOLDER,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
) -> None:
    """Judge a full hall, film a lean that topples, and settle a dispute."""
    say, box = use_language(lang), open_edition(edition)
    make_folder(folder)
    for step in (_draw_a_hall, _film_a_fall, _settle_a_dispute):
        step(box, folder.resolve(), say)
        print_line()
    print_line(say("demo-next"))
    for command in (
        "table",
        f"hide {HALL} -o map.png",
        "play --bots human,runner",
        "play --midnight -o game.jsonl",
        "replay game.jsonl -o game.html",
    ):
        print_line(f"  {program()} {command}{lang_flag(say)}")


def _draw_a_hall(box: "gs.Edition | None", folder: Path, say: Language) -> None:
    scenario = gs.load(HALL, edition=box)
    verdict = _look(scenario, say("demo-hall"), say)
    gs.draw(verdict, path := folder / "view.png", title=scenario.title, lang=say.code, warnings=scenario.warnings)
    print_line(say("demo-picture", path=path))


def _film_a_fall(box: "gs.Edition | None", folder: Path, say: Language) -> None:
    from geisterschreck.cli.common.progress_bar import progress_bar

    scenario = gs.load(LEAN, edition=box)
    _look(scenario, say("demo-lean"), say)
    with progress_bar(say("demo-filming")) as progress:
        gs.replay(scenario, path := folder / "replay.mp4", size=(854, 480), fps=15, lang=say.code, progress=progress)
    print_line(say("demo-replay", path=path))


def _settle_a_dispute(box: "gs.Edition | None", folder: Path, say: Language) -> None:
    from geisterschreck.text.disputes import answer, certainty

    print_line(say("demo-dispute"))
    scenario = gs.load(CLOSE_CALL, edition=box)
    case = gs.dispute(scenario.hall, scenario.door or "", scenario.hall.ghosts[0].name)
    _print_warnings(scenario, say)
    print_line(answer(case, say))
    print_line(certainty(case, say))
    gs.report(case, path := folder / "report.html", title=scenario.title, lang=say.code, warnings=scenario.warnings)
    print_line(say("demo-evidence", path=path))


def _look(scenario: "gs.Scenario", heading: str, say: Language) -> "gs.Verdict":
    from geisterschreck.cli.printing.verdicts import print_verdicts

    verdict = gs.look(scenario.hall, scenario.door or "")
    print_verdicts(heading, [verdict], say)
    _print_warnings(scenario, say)
    return verdict


def _print_warnings(scenario: "gs.Scenario", say: Language) -> None:
    """Here they are part of the story, so they go to standard output."""
    for warning in scenario.warnings:
        print_line(say("warning-first", warning=warning))
