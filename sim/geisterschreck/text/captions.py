"""A game's events as captions, in the viewer's language."""

from collections.abc import Sequence

from geisterschreck.replay.timeline.overlay import FinalScore, MidnightCard
from geisterschreck.rules.actions import OUT, Move
from geisterschreck.rules.events import Standing, Walked
from geisterschreck.text.language import Language

WORKS = ("take-stacks-apart", "push-to-door", "stand-mirror-up", "topple")
"""Those that have a phrase of the same name."""


def midnight_card(key: str, say: Language, foreseen: int | None = None) -> MidnightCard:
    effect = say(f"effect-{key}") if foreseen is None else say("foreseen", number=foreseen)
    return MidnightCard(say(f"card-{key}"), effect[0].upper() + effect[1:] + ".")


def moving_furniture(who: str, move: Move, say: Language) -> str:
    manners = {"leans": move.lean, "stacks": move.on, "upends": move.lie == "top", "lays": move.lie, "tilts": move.tilt}
    manner = next((phrase for phrase, applies in manners.items() if applies), "moves")
    return say(manner, who=who, piece=say.piece(move.piece), other=say.piece(move.lean or move.on or ""))


def steps(count: int, say: Language) -> str:
    return say("one-step" if count == 1 else "steps", count=count)


def walking(walked: Walked, enters: bool, say: Language) -> str:
    goal = walked.path[-1]
    key = "walks-out" if goal == OUT else "walks-in" if enters else "walks"
    return say(key, ghost=say.name(walked.ghost), field=goal, steps=steps(len(walked.path), say))


def scores(standings: Sequence[Standing], say: Language) -> str:
    return ", ".join(f"{say.label(player.colour)} {player.score}" for player in standings)


def winning(winners: Sequence[str], say: Language) -> str:
    return say("wins" if len(winners) == 1 else "share-the-win", who=say.listing(map(say.label, winners)))


def result(winners: Sequence[str], standings: Sequence[Standing], say: Language) -> FinalScore:
    best = max(player.score for player in standings)
    on_a_tie = sum(player.score == best for player in standings) > len(winners)
    return FinalScore(winning(winners, say), scores(standings, say), say("on-the-tie") if on_a_tie else "")
