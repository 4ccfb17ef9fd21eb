from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.terminal import EditionOption, open_edition, say
from geisterschreck.filesystem import make_folder

SCENARIO = "midnight-in-the-hall"
SEED = 1


def demo(
    folder: Annotated[Path, typer.Option("--output", "-o", help="The folder for what it makes.")] = Path(
        "geisterschreck-demo"
    ),
    edition: EditionOption = None,
) -> None:
    """Judge and draw a full hall, play a game, and film its last round."""
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.cli.common.terminal_game import run_game
    from geisterschreck.cli.printing.tables import print_verdicts
    from geisterschreck.rules.options import ROUNDS

    scenario = gs.load(SCENARIO, edition=open_edition(edition))
    make_folder(folder)
    verdicts = gs.look_all(scenario.hall, scenario.door)
    print_verdicts(scenario.title, verdicts)
    say()
    say("Drawing the view through the keyhole...")
    gs.draw(verdicts, folder / "view.png", title=scenario.title)
    say()
    say("Now a game with both variants: runner (red) against random (blue).")
    game = gs.new_game(2, seed=SEED, hall=gs.empty_hall(scenario.hall.edition), midnight=True, merge=True)
    run_game(game, ["runner", "random"], folder / "game.jsonl")
    with progress_bar("Filming the last round") as progress:
        record = gs.load_record(folder / "game.jsonl")
        gs.replay(record, folder / "replay.mp4", rounds=ROUNDS, size=(854, 480), progress=progress)
    say(f"Picture of the first hall: {(folder / 'view.png').resolve()}")
    say(f"Replay of the last round: {(folder / 'replay.mp4').resolve()}")
    say()
    say("Next, try:")
    say("  geisterschreck table")
    say(f"  geisterschreck hide {SCENARIO} -o map.png")
    say(f"  geisterschreck look {folder / 'game.jsonl'} --round 3 -o round-3.png")
    say(f"  geisterschreck replay {folder / 'game.jsonl'} -o game.html")
    say("  geisterschreck dispute dispute-at-the-corner -o report.html")
    say("  geisterschreck play --bots human,runner")
