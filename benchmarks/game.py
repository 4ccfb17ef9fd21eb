"""A whole game against its baseline, and memory over many games. Exits with 1 if a target is missed."""

from functools import partial

import geisterschreck as gs
from baseline import BaselineCamera
from geisterschreck import physics
from geisterschreck.rules.events import Acted, Looked, Moved
from measuring import Report, own_peak_megabytes, seconds

GAMES = 8
BOTS = ["runner", "random", "runner", "random"]


def new_game(seed: int) -> gs.Game:
    """Every other one has both variants."""
    return gs.new_game(4, seed=seed, midnight=seed % 2 == 1, merge=seed % 2 == 1, engine="embree")


def same_actions(seed: int, played: gs.Game) -> None:
    """All that the game itself costs: rules, secret plans, physics and looks, but not the bots' thinking."""
    game = new_game(seed)
    for event in played.history:
        if isinstance(event, Acted) and not event.by_chance:
            game = game.apply(event.action)
    if game != played:
        raise SystemExit("the same actions gave another game")


def baseline_seconds(played: gs.Game) -> float:
    """Each piece of work is settled once with all bodies live, from where it ended, so no fall is paid for."""
    hall, total = played.start.hall, 0.0
    for event in played.history:
        if isinstance(event, Moved) and not event.planned:
            hall = event.applied_to(hall)
            total += seconds(partial(physics.settle, hall))
        elif isinstance(event, Looked):
            camera = BaselineCamera(hall)
            total += sum(seconds(partial(camera.mask, event.door, ghost.name)) for ghost in hall.ghosts)
            camera.close()
    return total


def memory(report: Report) -> None:
    peaks = {}
    for seed in range(500):
        gs.play(new_game(seed), BOTS)
        peaks[seed + 1] = own_peak_megabytes()
    print("Peak MB after " + ", ".join(f"{count} games: {peaks[count]:.0f}" for count in (50, 250, 500)))
    # The peak rises in steps, whenever a game needs more than any before it. A leak would go on rising.
    report.memory("500 games, against the first 250", peaks[500], limit=1.02 * peaks[250])


def main() -> None:
    report, ratios = Report(), []
    memory(report)  # first, before the baseline raises the peak
    for seed in range(GAMES):
        played = gs.play(new_game(seed), BOTS)
        ratios.append(baseline_seconds(played) / seconds(partial(same_actions, seed, played), times=2))
    report.speedup("A four-player game", ratios, target=10)
    report.finish()


if __name__ == "__main__":
    main()
