"""A review and advice in words, for the terminal and the page alike."""

from collections.abc import Iterator

from geisterschreck.hall.board import SIDES
from geisterschreck.rules.actions import OUT, Action, Move, Pass, Pick, Put, Replace, Topple, Walk
from geisterschreck.strategy.review.options import Option
from geisterschreck.strategy.review.reasons import reasons_for
from geisterschreck.strategy.review.reviewing import Review, ReviewedDecision
from geisterschreck.text.events import scores, winning
from geisterschreck.text.language import Language, capitalised
from geisterschreck.text.notation import spell_for_people


def result(review: Review, say: Language) -> str:
    standings = scores(review.end.standings, say)
    if not review.finished:
        return say("review-unfinished", scores=standings)
    return say("review-result", scores=standings, winning=winning(review.end.leaders, say))


def when(round: int, say: Language) -> str:
    return say("round-short", round=round) if round else say("review-set-up")


def heading(turn: ReviewedDecision, say: Language) -> str:
    time = when(turn.round, say) + (f" ({say(f'card-{turn.midnight}')})" if turn.midnight else "")
    return say("turn-heading", when=time, line=turn.line, who=turn.player, loss=turn.loss)


def explanation(turn: ReviewedDecision, say: Language) -> str:
    return " ".join([*map(say.translate, reasons_for(turn)), *([] if turn.is_mistake else [say("within-the-noise")])])


def briefly(option: Option, kind: str, say: Language) -> str:
    """Say what an option does, without its exact places."""
    parts = [_briefly(action, option, say) for action in option.actions if not isinstance(action, Pass)]
    if isinstance(option.actions[0], Pass):
        parts.insert(0, say("brief-no-walk" if kind == "walk" else "brief-no-move"))
    return capitalised("; ".join(parts))


def played_and_better(turn: ReviewedDecision, say: Language) -> tuple[str, str]:
    played, better = briefly(turn.played, turn.kind, say), briefly(turn.best, turn.kind, say)
    return played, say("brief-otherwise", same=better) if better == played else better


def to_type(option: Option, say: Language) -> Iterator[tuple[str, str]]:
    """Give each action as `play` takes it, with the chance of the ghost that it sets down."""
    for action in option.actions:
        chance = option.chances.get(option.placed.get(action, "")) if isinstance(action, Walk) else None
        yield spell_for_people(action, say), "" if chance is None else say("advice-chance", chance=round(chance, 2))


def _briefly(action: Action, option: Option, say: Language) -> str:
    match action:
        case Move(piece, lie=lie, on=on, lean=lean):
            ways = {
                f"on-its-{lie}": lie,
                "lying-across" if isinstance(on, tuple) else "spot-on": on,
                "leaning-on": lean,
            }
            place = say("brief-move", piece=piece, field=option.hall.field_of(piece))
            return ", ".join([place, *(say(key, piece=other) for key, other in ways.items() if other)])
        case Walk(ghost, goal, merge=other):
            walk = say("brief-out", ghost=ghost) if goal == OUT else say("brief-walk", ghost=ghost, field=goal)
            return say("brief-merge", walk=walk, other=other) if other else walk
        case Pick(side) if side in SIDES:
            return say("brief-side", side=side)
        case Pick():
            return say("brief-first", choice=spell_for_people(action, say))
        case Put(field):
            return say("brief-walk", ghost=option.placed[action], field=field)
        case Replace(ghost):
            return say("brief-replace", ghost=ghost)
        case Topple(right) if len(set(right)) == len(option.hall.furniture):
            return say("brief-all-right")
        case Topple(right):
            return say("brief-some-right", pieces=right) if right else say("brief-all-left")
    return spell_for_people(action, say)
