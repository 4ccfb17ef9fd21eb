"""Why one option is better than another: what differs for which ghost, the weightiest first."""

from collections.abc import Iterator
from itertools import zip_longest

from geisterschreck.hall.piece import SIZES
from geisterschreck.messages import Message
from geisterschreck.rules.actions import Walk
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.scoring import POINTS_OUT
from geisterschreck.strategy.review.options import Option
from geisterschreck.strategy.review.reviewing import ReviewedDecision

_MOST_REASONS = 2
_LEAST_WEIGHT = 0.04  # about in points
_A_STEP = 0.06  # of a ghost's points
_A_POOR_CHANCE = 0.6


def reasons_for(decision: ReviewedDecision) -> list[Message]:
    played, best, player = decision.played, decision.best, decision.player
    weighed: list[tuple[float, Message]] = []
    for colour in dict.fromkeys(ghost.colour or "" for ghost in played.hall.edition.ghosts):
        for size in SIZES:
            alike = [ghost.name for ghost in played.hall.edition.ghosts if (ghost.colour, ghost.size) == (colour, size)]
            is_own = colour == player
            found = [*_own(decision, alike), *_progress(decision, alike)] if is_own else _theirs(played, best, alike)
            weighed += [(share * POINTS_OUT[size], reason) for share, reason in found]
    weighed.sort(key=lambda pair: -pair[0])
    if reasons := [reason for weight, reason in weighed[:_MOST_REASONS] if weight >= _LEAST_WEIGHT]:
        return [Message("why-after-the-walks"), *reasons] if decision.supposes_walks else reasons
    return [Message("why-later" if decision.round < ROUNDS else "why-together")]


def _own(decision: ReviewedDecision, alike: list[str]) -> Iterator[tuple[float, Message]]:
    """Only a walk is blamed for how the steps were spent: a ghost can leave or wait wherever the furniture is."""
    played, best, is_a_walk = decision.played, decision.best, decision.kind == "walk"
    merged = {ghost for action, ghost in best.placed.items() if isinstance(action, Walk) and action.merge}
    more_out = len(best.out.intersection(alike)) - len(played.out.intersection(alike))
    if more_out > 0 and is_a_walk:
        yield 0.7, Message("why-leave", ghost=min(best.out.intersection(alike) - played.out))
    for was, better in _pairs(played, best, alike):
        if was and better:
            yield (best.chances[better] - played.chances[was]) / 2, _contrast("why-safer", played, was, best, better)
        elif was and more_out <= 0 and is_a_walk and not merged and played.chances[was] <= _A_POOR_CHANCE:
            yield (1 - played.chances[was]) / 4, Message("why-wait", **_place(played, was))
        elif better and better in merged:
            yield 1 / 3, Message("why-merge", ghost=better, field=best.hall.field_of(better))
        elif better and more_out >= 0:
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
        inside = sorted(((board.depth(field, decision.home), name) for field, name in fields if field), reverse=True)
        return [(board.fields + 1, name) for name in alike if name in option.out] + inside

    for (was, _), (depth, ghost) in zip(depths(played), depths(best), strict=False):
        if was < depth <= board.fields and decision.round < ROUNDS:
            yield (depth - was) * _A_STEP, Message("why-further", ghost=ghost, count=depth - was)


def _pairs(played: Option, best: Option, alike: list[str]) -> list[tuple[str | None, str | None]]:
    """Ghosts of one size stand in for each other. The safest goes with the safest.

    A ghost goes with itself if it keeps its spot, or if one option has more ghosts, so that the extra one is named.
    """
    both = (name for name in alike if name in played.chances and name in best.chances)
    is_uneven = len(played.chances.keys() & alike) != len(best.chances.keys() & alike)
    stayers = [name for name in both if is_uneven or played.hall[name].pose == best.hall[name].pose]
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
