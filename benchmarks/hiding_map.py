"""The hiding map's speed, truth and memory. Exits with 1 if a target is missed."""

import sys
from functools import partial

import numpy as np

import geisterschreck as gs
from geisterschreck.sight.visibility import Visibility
from halls import full_hall
from measuring import Report, cpu_seconds, peak_megabytes
from yardstick import mask_seconds

HALLS = 12
SAMPLE = 250  # of each call, in each hall
GHOSTS = ("red-small-3", "red-medium-2", "red-large-1")


def confirmed(hiding: gs.HidingMap, random: np.random.Generator, *, called_hidden: bool) -> int:
    doors = hiding.hall.board.doors
    calls = [(s, door) for s in hiding.spots for door in doors if (door.name in s.hidden_from) == called_hidden]
    sample = [calls[index] for index in random.choice(len(calls), SAMPLE, replace=False)]
    count = 0
    # One loaded hall serves all spots on which the ghost is turned alike.
    for turned in {spot.pose.quaternion: spot for spot, _ in sample}.values():
        hall = hiding.hall_with(turned)
        referee = Visibility(hall, hiding.rules)
        for spot, door in sample:
            if spot.pose.quaternion == turned.pose.quaternion:
                referee.slide(ghost := hall[hiding.ghost].at(spot.pose))
                count += referee.sees(door.eye, ghost) != called_hidden
    return count


def main() -> None:
    report, random, ratios, agreed = Report(), np.random.default_rng(0), [], {True: 0, False: 0}
    for seed in range(HALLS):
        hall = full_hall(seed)
        make = partial(gs.hiding_map, hall, GHOSTS[seed % len(GHOSTS)], best=0)
        before, spent, after = mask_seconds(hall), cpu_seconds(make), mask_seconds(hall)
        hiding = make()
        ratios.append((before + after) / 2 / (spent / len(hiding.spots) / len(hall.board.doors)))
        for call in agreed:
            agreed[call] += confirmed(hiding, random, called_hidden=call)
    report.speedup("The map, for each spot and door", ratios, target=5000)
    for call, word in ((True, "hidden"), (False, "seen")):
        report.share(f"Of {HALLS * SAMPLE} called {word}, confirmed", agreed[call] / (HALLS * SAMPLE), target=0.99)
    for options in ([], ["--grid", "0.5", "--top", "30"]):
        command = [sys.executable, "-m", "geisterschreck", "hide", "midnight-in-the-hall", *options]
        report.memory(" ".join(["hide", *options]), peak_megabytes(command), limit=1000)
    report.finish()


if __name__ == "__main__":
    main()
