from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.terminal import say
from geisterschreck.files.paths import make_folder

SCENARIO = "midnight-in-the-hall"


def demo(
    folder: Annotated[Path, typer.Option("--output", "-o", help="The folder for what it makes.")] = Path(
        "geisterschreck-demo"
    ),
) -> None:
    """Settle a full hall, look through the keyhole and draw the view."""
    from geisterschreck.cli.tables import print_verdicts

    make_folder(folder)
    scenario = gs.load(SCENARIO)
    verdicts = gs.look_all(scenario.hall, scenario.door)
    print_verdicts(scenario.title, verdicts)
    say()
    say("Drawing the view through the keyhole...")
    gs.draw(verdicts, folder / "view.png", title=scenario.title)
    say(f"Open {(folder / 'view.png').resolve()}")
    say()
    say(f"Next, try: geisterschreck look {SCENARIO} --all-doors")
