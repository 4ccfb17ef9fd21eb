from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_edition
from geisterschreck.cli.common.terminal import lang_flag, print_line, use_language
from geisterschreck.filesystem import make_folder

SCENARIO = "midnight-in-the-hall"
SEED = 1
FOLDER = Path("geisterschreck-demo")


def demo(
    folder: Annotated[Path, typer.Option("--output", "-o", help="The folder for what it makes.")] = FOLDER,
    lang: arguments.LangOption = "en",
    edition: arguments.EditionOption = None,
) -> None:
    """Judge and draw a full hall, play a game, and film its last round."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.common.terminal_game import run_game
    from geisterschreck.cli.printing.verdicts import print_verdicts
    from geisterschreck.rules.options import ROUNDS

    say = use_language(lang)
    scenario = gs.load(SCENARIO, edition=open_edition(edition))
    make_folder(folder)
    verdicts = gs.look_all(scenario.hall, scenario.door)
    print_verdicts(scenario.title, verdicts, say)
    print_line()
    print_line(say("demo-drawing"))
    gs.draw(verdicts, folder / "view.png", title=scenario.title, lang=say.code)
    print_line()
    print_line(say("demo-game"))
    game = gs.new_game(2, seed=SEED, hall=gs.empty_hall(scenario.hall.edition), midnight=True, merge=True)
    run_game(game, ["runner", "random"], folder / "game.jsonl", say)
    with progress_bar(say("demo-filming")) as progress:
        record = gs.load_record(folder / "game.jsonl")
        gs.replay(record, folder / "replay.mp4", rounds=ROUNDS, size=(854, 480), lang=say.code, progress=progress)
    print_line(say("demo-picture", path=(folder / "view.png").resolve()))
    print_line(say("demo-replay", path=(folder / "replay.mp4").resolve()))
    print_line()
    print_line(say("demo-next"))
    for command in (
        "table",
        f"hide {SCENARIO} -o map.png",
        f"look {folder / 'game.jsonl'} --round 3 -o round-3.png",
        f"replay {folder / 'game.jsonl'} -o game.html",
        "dispute dispute-at-the-corner -o report.html",
        "play --bots human,runner",
    ):
        print_line(f"  geisterschreck {command}{lang_flag(say)}")
