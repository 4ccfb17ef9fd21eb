"""How a match between bots is reported."""

from functools import partial

import geisterschreck as gs
from measuring import Report

play_match = partial(gs.tournament, time_limit=900)
"""On a busy machine, the usual limit would fail games for no fault of the bots."""


def report_wins(report: Report, name: str, played: gs.Tournament, target: float) -> None:
    """The target is for the first bot's share of the wins."""
    first = played.bots[0]
    (low, high), scores = first.interval, " to ".join(f"{bot.mean_score:.1f}" for bot in played.bots)
    report.share(
        f"{name}, {played.games} games: {scores} points; wins ({low:.1%} to {high:.1%})", first.win_rate, target
    )
    report.claim(f"  Games that failed: {len(played.failures)}", holds=not played.failures)
