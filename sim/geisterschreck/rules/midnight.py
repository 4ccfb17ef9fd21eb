"""The twelve midnight cards. What they change at the end of a round is in `keyhole`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from geisterschreck.errors import IllegalActionError
from geisterschreck.messages import Message
from geisterschreck.physics.placement.ghosts import foot_point
from geisterschreck.physics.placement.rearranging import nearest_to_a_door
from geisterschreck.rules.actions import OUT, Replace, Topple
from geisterschreck.rules.events import Placed, Returned
from geisterschreck.rules.flow import Choice, Decision, Flow, Step, succeeds
from geisterschreck.rules.keyhole import Die
from geisterschreck.rules.options import FIRST_RULINGS
from geisterschreck.rules.physical_actions import (
    PushToDoor,
    SetBeforeTheMirror,
    SetGhost,
    StandMirrorUp,
    TakeAway,
    TakeStacksApart,
    ToppleFurniture,
    TurnGhosts,
)
from geisterschreck.rules.placing_ghosts import PutGhost, announce
from geisterschreck.rules.routes import ahead, row_at
from geisterschreck.rules.state import State

_SWAP_FIELDS_IN = 3


@dataclass(frozen=True)
class DrawMidnightCard(Choice):
    kind = "midnight"
    rule = "midnight"
    by_chance = True

    def question(self, state: State) -> Message:
        return Message("must-draw-midnight", who=self.player)

    def options(self, state: State) -> Iterable[str]:
        return state.unseen_midnight_cards

    def take(self, flow: Flow, option: str) -> None:
        unseen = tuple(card for card in flow.state.unseen_midnight_cards if card != option)
        flow.update(unseen_midnight_cards=unseen)
        CARDS[option](flow)


def turn_ghosts(flow: Flow) -> None:
    if flow.state.hall.ghosts:
        flow.attempt(TurnGhosts())


@dataclass(frozen=True)
class ChooseToppleSides(Decision[Topple]):
    kind = "topple"
    answers = (Topple,)

    def question(self, state: State) -> Message:
        return Message("must-choose-topple", who=self.player)

    def proposals(self, state: State) -> Iterable[Topple]:
        names = tuple(piece.name for piece in state.hall.furniture)
        return [Topple(), Topple(names), *(Topple((name,)) for name in names)]

    def answer(self, flow: Flow, action: Topple) -> None:
        if unknown := set(action.right) - {piece.name for piece in flow.state.hall.furniture}:
            raise IllegalActionError("topple", Message("is-no-furniture", name=min(unknown)))
        flow.attempt(ToppleFurniture(action.right))


def _vanity(flow: Flow) -> None:
    if flow.rulings() == FIRST_RULINGS:
        flow.attempt(TakeStacksApart())
    flow.attempt(StandMirrorUp())
    for colour in flow.state.in_turn:
        for ghost in flow.state.supply(colour, "small")[:1]:
            if flow.attempt(SetBeforeTheMirror(ghost)):
                flow.update(pinned=flow.state.pinned | {ghost}, entered=flow.state.entered | {ghost})
                announce(flow, ghost)


@dataclass(frozen=True)
class ReplaceGhost(Decision[Replace]):
    pairs: tuple[tuple[str, str], ...]
    """Each ghost that may be replaced, with the one that would take its place."""
    card: str
    kind = "replace"
    answers = (Replace,)

    def question(self, state: State) -> Message:
        return Message("must-replace", who=self.player, ghosts=dict(self.pairs))

    def proposals(self, state: State) -> Iterable[Replace]:
        return (Replace(old) for old, _ in self.pairs)

    def allows(self, state: State, proposal: Replace) -> bool:
        return succeeds(self, state, proposal)

    def answer(self, flow: Flow, action: Replace) -> None:
        if (new := dict(self.pairs).get(action.ghost)) is None:
            raise self.refusal(flow.state, self.card)
        setting = _replacement(flow.state, action.ghost, new, or_nearby=self.card == "swap")
        flow.attempt(setting if action.spot is None else replace(setting, spot=action.spot, wish=None))
        if new in flow.state.hall:
            flow.emit(Returned((action.ghost,), self.card))
            announce(flow, new)


def _replacement(state: State, old: str, new: str, *, or_nearby: bool = False) -> SetGhost:
    fields = state.hall.board.fields_near(state.field_of(old) or "", state.home(state.ghost(new).colour))
    return SetGhost(new, tuple(fields if or_nearby else fields[:1]), None, (old,), foot_point(state.hall[old]))


@dataclass(frozen=True)
class Swap(Step):
    player: str

    def run(self, flow: Flow) -> None:
        state = flow.state
        for ghost in state.supply(self.player, "small")[:1]:
            flow.update(entered=state.entered | {ghost})
            if targets := state.in_hall(state.neighbour(self.player, -1), "small"):
                flow.then(ReplaceGhost(self.player, tuple((target, ghost) for target in targets), "swap"))
            else:
                board = state.hall.board
                fields = row_at(board, state.home(self.player), min(_SWAP_FIELDS_IN, board.fields))
                flow.then(PutGhost(self.player, ghost, fields, "swap", or_nearby=True))


@dataclass(frozen=True)
class BigBrother(Step):
    player: str

    def run(self, flow: Flow) -> None:
        state = flow.state
        pairs = [(old, new) for old in state.in_hall(self.player) if (new := state.next_size_of(old))]
        if fitting := tuple(pair for pair in pairs if flow.has_room(_replacement(state, *pair))):
            flow.then(ReplaceGhost(self.player, fitting, "big-brother"))


@dataclass(frozen=True)
class BreakTie(Choice):
    """The die's holder says which of some equally ranked tasks comes first."""

    tied: tuple[tuple[str, Step], ...]
    kind = "tie"
    rule = "midnight"

    def question(self, state: State) -> Message:
        return Message("must-break-tie", who=self.player)

    def options(self, state: State) -> Iterable[str]:
        return dict(self.tied)

    def take(self, flow: Flow, option: str) -> None:
        flow.then(dict(self.tied)[option])


def _first_of(flow: Flow, tied: dict[str, Step]) -> None:
    flow.then(BreakTie(flow.state.holder, tuple(tied.items())) if len(tied) > 1 else next(iter(tied.values())))


def _clear_out(flow: Flow) -> None:
    flow.attempt(TakeStacksApart())
    _push_the_nearest(flow, tuple(piece.name for piece in flow.state.hall.furniture))


def _push_the_nearest(flow: Flow, pieces: tuple[str, ...]) -> None:
    nearest = nearest_to_a_door(flow.state.hall, pieces)
    _first_of(flow, {f"{name} to {door.name}": PushNearest(PushToDoor(name, door), pieces) for name, door in nearest})


@dataclass(frozen=True)
class PushNearest(Step):
    push: PushToDoor
    pieces: tuple[str, ...]

    def run(self, flow: Flow) -> None:
        flow.attempt(self.push)
        if rest := tuple(name for name in self.pieces if name != self.push.piece):
            _push_the_nearest(flow, rest)


@dataclass(frozen=True)
class Draught(Step):
    ghosts: tuple[str, ...]

    def run(self, flow: Flow) -> None:
        state, board = flow.state, flow.state.hall.board
        places = {g: (field, state.home(state.ghost(g).colour)) for g in self.ghosts if (field := state.field_of(g))}
        if not places:
            return
        farthest = max(board.depth(*place) for place in places.values())
        goals = {g: ahead(board, *place) for g, place in places.items() if board.depth(*place) == farthest}

        def has_rival(ghost: str) -> bool:
            """The order matters only for a ghost that wants another's field or goal."""
            others = [other for other in goals if other != ghost]
            return goals[ghost] != OUT and any(goals[ghost] in (goals[other], places[other][0]) for other in others)

        first = [ghost for ghost in goals if not has_rival(ghost)][:1] or list(goals)
        _first_of(flow, {ghost: Blow(ghost, goals[ghost], tuple(places)) for ghost in first})


@dataclass(frozen=True)
class Blow(Step):
    ghost: str
    goal: str
    ghosts: tuple[str, ...]

    def run(self, flow: Flow) -> None:
        flow.then(Draught(tuple(name for name in self.ghosts if name != self.ghost)))
        if self.goal == OUT:
            flow.attempt(TakeAway((self.ghost,)))
            flow.emit(Placed(self.ghost, OUT))
        elif flow.has_room(SetGhost(self.ghost, (self.goal,))):
            flow.then(PutGhost(flow.state.ghost(self.ghost).colour or "", self.ghost, (self.goal,), "draught"))


@dataclass(frozen=True)
class Foresee(Die):
    kind = "door-roll"

    def question(self, state: State) -> Message:
        return Message("must-roll-ahead", who=self.player)


def _asks_nothing(flow: Flow) -> None:
    """`keyhole` applies these cards at the round's end, and `state_after` turns the players' sides for "dizzy"."""


CARDS: dict[str, Callable[[Flow], None]] = {
    "second-look": _asks_nothing,
    "lie-down": turn_ghosts,
    "topple": lambda flow: flow.then(ChooseToppleSides(flow.state.holder)),
    "vanity": _vanity,
    "swap": lambda flow: flow.then(*map(Swap, flow.state.in_turn)),
    "clear-out": _clear_out,
    "floor-is-lava": _asks_nothing,
    "big-brother": lambda flow: flow.then(*map(BigBrother, flow.state.in_turn)),
    "same-side": _asks_nothing,
    "dizzy": _asks_nothing,
    "foresight": lambda flow: flow.then(Foresee(flow.state.holder)),
    "draught": lambda flow: flow.then(
        Draught(tuple(name for colour in flow.state.in_turn for name in flow.state.in_hall(colour)))
    ),
}
