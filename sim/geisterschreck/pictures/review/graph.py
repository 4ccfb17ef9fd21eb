"""The course of a game as the lines of an SVG graph."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from geisterschreck.scene.colours import ghost_colour
from geisterschreck.strategy.review.reviewing import Review

WIDTH, HEIGHT = 360, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, WIDTH - 6, 12, HEIGHT - 22
_DASHES = ("none", "6 3", "2 2", "8 2 2 2")  # so that the lines differ in more than colour
_SET_UP_WIDTH = 0.7  # of a round's


class Curve(NamedTuple):
    colour: str
    ink: str
    dashes: str
    points: str


@dataclass(frozen=True)
class Graph:
    curves: list[Curve]
    rounds: list[tuple[int, float, float]]
    """Each round's number, left edge and width."""
    levels: list[tuple[int, float]]
    """Leads to label, each with its height."""
    marks: list[tuple[float, float]]
    """The place of each turning point."""
    box = (_LEFT, _TOP, _RIGHT, _BOTTOM)
    size = (WIDTH, HEIGHT)


def graph_of(review: Review) -> Graph | None:
    """Give None if too little has happened."""
    if len(course := review.course) < 2:
        return None
    counts = dict(zip(*np.unique([moment.round for moment in course], return_counts=True), strict=True))
    widths = np.array([1 if number else _SET_UP_WIDTH for number in counts])
    edges = _LEFT + (_RIGHT - _LEFT) * np.cumsum([0, *widths]) / widths.sum()
    xs = np.concatenate([np.linspace(edges[row], edges[row + 1], n + 1)[1:] for row, n in enumerate(counts.values())])
    reach = max(math.ceil(max(abs(lead) for moment in course for lead in moment.leads.values())), 1)

    def height(lead: float) -> float:
        return round(float(np.interp(lead, (-reach, reach), (_BOTTOM, _TOP))), 1)

    state, curves, ys = review.end, [], {}
    for player, dashes in zip(state.players, _DASHES, strict=False):
        ys[player.colour] = [height(moment.leads[player.colour]) for moment in course]
        ink = "rgb({}, {}, {})".format(*ghost_colour(state.ghost(state.ghosts_of(player.colour)[0])))
        points = " ".join(f"{x:.1f},{y}" for x, y in zip(xs, ys[player.colour], strict=True))
        curves.append(Curve(player.colour, ink, dashes, points))
    lines = [moment.line for moment in course]
    rows = [(min(int(np.searchsorted(lines, turn.line)), len(lines) - 1), turn) for turn in review.turning_points]
    step = math.ceil(reach / 3)
    return Graph(
        curves,
        [
            (int(number), round(edges[row], 1), round(edges[row + 1] - edges[row], 1))
            for row, number in enumerate(counts)
        ],
        [(lead, height(lead)) for lead in range(-reach, reach + 1) if lead % step == 0],
        [(round(float(xs[row]), 1), ys[turn.player][row]) for row, turn in rows],
    )
