"""What chance did for each player: the lead after a card or a roll, less the lead that was to be expected before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from geisterschreck.formats.record.verify import RecordedAction
from geisterschreck.hall import Card
from geisterschreck.rules.actions import Draw, Pick, Roll
from geisterschreck.rules.game import Position
from geisterschreck.rules.state import DrawnCard, State
from geisterschreck.strategy.bots.lookahead.rounds import likely_round
from geisterschreck.strategy.review.looks import coming_look

Leads = dict[str, float]

_AT_THE_KEYHOLE = ("side-roll", "side", "door-roll")


class Moment(NamedTuple):
    """A point of the game's course."""

    line: int
    round: int
    leads: Leads
    """What each player may then expect, as an onlooker sees it."""
    luck: Leads
    """How much of the change was chance. It is empty after a decision."""


def moments_of(actions: Sequence[RecordedAction]) -> Iterator[Moment]:
    """Go through one round's actions."""
    walked = max(
        (index for index, each in enumerate(actions, 1) if each.acted.decision == "walk"), default=len(actions)
    )
    for line, acted, before, _, after in actions[:walked]:
        if isinstance(acted.action, Draw):
            yield _card_drawn(line, before, acted.player, acted.action.steps)
        elif isinstance(acted.action, Roll):  # under "foresight", the door is rolled before the walks
            rolls = {roll: replace(after, foreseen=roll) for roll in range(1, after.hall.board.fields + 1)}
            yield _one_of(line, rolls[acted.action.number], [(1 / len(rolls), each) for each in rolls.values()])
        elif acted.decision in ("set-up", "furniture"):
            yield Moment(line, before.round, _leads(after), {})
    last = actions[walked - 1]
    if keyhole := [each for each in actions[walked:] if each.acted.decision in _AT_THE_KEYHOLE]:
        yield from _keyhole_moved(keyhole[0].line - 1, keyhole[0].before, keyhole)
    elif last.acted.decision == "walk" and getattr(Position(last.after).decision, "kind", None) in _AT_THE_KEYHOLE:
        yield from _keyhole_moved(last.line, last.after, [])


def _card_drawn(line: int, state: State, colour: str, steps: int) -> Moment:
    """Only its steps count, not the furniture that it shows."""

    def holding(steps: int) -> State:
        return replace(state, hands=(*state.hands, DrawnCard(colour, Card(steps), steps)))

    deck = Counter(card.steps for card in state.unseen_cards) or Counter([steps])
    return _one_of(line, holding(steps), [(count / deck.total(), holding(other)) for other, count in deck.items()])


def _one_of(line: int, state: State, possible: Sequence[tuple[float, State]]) -> Moment:
    """`possible` is all that chance could have led to, each with its probability."""
    outcomes, got = [(chance, _leads(other)) for chance, other in possible], _leads(state)
    luck = {each: got[each] - sum(chance * other[each] for chance, other in outcomes) for each in got}
    return Moment(line, state.round, got, luck)


def _leads(state: State) -> Leads:
    likely = likely_round(state)
    return {colour: likely.lead(colour) for colour in state.in_turn}


def _keyhole_moved(start: int, state: State, actions: Sequence[RecordedAction]) -> Iterator[Moment]:
    """All ghosts stand after the line `start`."""
    look, colours = coming_look(state), state.in_turn
    by_picker = {each: look.lead_by_picker(each) for each in colours}
    yield Moment(start, state.round, {each: float(by_picker[each].mean()) for each in colours}, {})
    picker, side = 0, 0
    for line, acted, *_ in actions:
        if isinstance(acted.action, Pick):
            picker, side = look.contest.pickers.index(acted.player), look.sides.index(acted.action.option)
            luck = {each: float(by_picker[each][picker] - by_picker[each].mean()) for each in colours}
            yield Moment(
                line, state.round, {each: float(look.leads(each)[picker, side].mean()) for each in colours}, luck
            )
        elif isinstance(acted.action, Roll) and acted.decision == "door-roll":
            by_roll = {each: look.leads(each)[picker, side] for each in colours}
            got = {each: float(by_roll[each][acted.action.number - 1]) for each in colours}
            yield Moment(line, state.round, got, {each: got[each] - float(by_roll[each].mean()) for each in colours})
