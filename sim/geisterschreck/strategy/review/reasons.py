"""Why one option is better than another: what differs for which ghost, the weightiest first."""

from collections.abc import Iterator
from itertools import zip_longest

from geisterschreck.hall.piece import SIZES
from geisterschreck.messages import Message
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.scoring import POINTS_OUT
from geisterschreck.strategy.review.options import Option
from geisterschreck.strategy.review.reviewing import ReviewedDecision

_MOST_REASONS = 2
_LEAST_WEIGHT = 0.04  # about in points
_A_STEP = 0.06  # of a ghost's points


def reasons_for(decision: ReviewedDecision) -> list[Message]:
    played, best, player = decision.played, decision.best, decision.player
    weighed: list[tuple[float, Message]] = []
    for colour in dict.fromkeys(ghost.colour or "" for ghost in played.hall.edition.ghosts):
        for size in SIZES:
            alike = [ghost.name for ghost in played.hall.edition.ghosts if (ghost.colour, ghost.size) == (colour, size)]
            is_own = colour == player
            found = (
                [*_own(played, best, alike), *_progress(decision, alike)] if is_own else _theirs(played, best, alike)
            )
            weighed += [(share * POINTS_OUT[size], reason) for share, reason in found]
    weighed.sort(key=lambda pair: -pair[0])
    return [reason for weight, reason in weighed[:_MOST_REASONS] if weight >= _LEAST_WEIGHT] or [Message("why-later")]


def _own(played: Option, best: Option, alike: list[str]) -> Iterator[tuple[float, Message]]:
    more_out = len(best.out.intersection(alike)) - len(played.out.intersection(alike))
    if more_out > 0:
        yield 0.7, Message("why-leave", ghost=min(best.out.intersection(alike) - played.out))
    for was, better in _pairs(played, best, alike):
        if was and better:
            yield (best.chances[better] - played.chances[was]) / 2, _contrast("why-safer", played, was, best, better)
        elif was and more_out <= 0:
            yield (1 - played.chances[was]) / 4, Message("why-wait", **_place(played, was))
        elif better:
            yield best.chances[better] / 3, Message("why-enter", **_place(best, better))


def _theirs(played: Option, best: Option, alike: list[str]) -> Iterator[tuple[float, Message]]:
    for was, worse in _pairs(played, best, alike):
        if was and worse:
            yield (played.chances[was] - best.chances[worse]) / 2, _contrast("why-exposed", played, was, best, worse)
        elif was and len(best.out.intersection(alike)) <= len(played.out.intersection(alike)):
            yield played.chances[was] / 4, Message("why-no-cover", **_place(played, was))


def _progress(decision: ReviewedDecision, alike: list[str]) -> Iterator[tuple[float, Message]]:
    board, played, best = decision.played.hall.board, decision.played, decision.best

    def depths(option: Option) -> list[tuple[int, str]]:
        fields = ((option.hall.field_of(name), name) for name in alike)
        return sorted(((board.depth(field, decision.home), name) for field, name in fields if field), reverse=True)

    for (was, _), (depth, ghost) in zip(depths(played), depths(best), strict=False):
        if depth > was and decision.round < ROUNDS:
            yield (depth - was) * _A_STEP, Message("why-further", ghost=ghost, count=depth - was)


def _pairs(played: Option, best: Option, alike: list[str]) -> list[tuple[str | None, str | None]]:
    """Ghosts of one size stand in for each other. Unless one keeps its spot, the safest goes with the safest."""
    both = (name for name in alike if name in played.chances and name in best.chances)
    stayers = [name for name in both if played.hall[name].pose == best.hall[name].pose]
    others = [name for name in alike if name not in stayers]
    return [
        *zip(stayers, stayers, strict=True),
        *zip_longest(_safest_first(played, others), _safest_first(best, others)),
    ]


def _safest_first(option: Option, names: list[str]) -> list[str]:
    return sorted((name for name in names if name in option.chances), key=lambda name: -option.chances[name])


def _place(option: Option, ghost: str) -> dict[str, object]:
    return {"ghost": ghost, "field": option.hall.field_of(ghost), "chance": round(option.chances[ghost], 2)}


def _contrast(key: str, played: Option, ghost: str, best: Option, other: str) -> Message:
    key = key if played.hall[ghost].pose == best.hall[other].pose else f"{key}-elsewhere"
    return Message(
        key, **_place(played, ghost), other_field=best.hall.field_of(other), other=round(best.chances[other], 2)
    )
