"""Keeping a manual game in step with the real table: undoing, correcting a piece's place, and overruling a look.

None of these answers a decision, and none shortens the history: each is an event of its own.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from geisterschreck.errors import IllegalActionError, suggest
from geisterschreck.hall import Hall, Piece
from geisterschreck.hall.board import field_name
from geisterschreck.messages import Message
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import overlapping
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import faults
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.relations import riders
from geisterschreck.rules.actions import OUT, SUPPLY, Move, Walk
from geisterschreck.rules.events import Acted, Corrected, Event, Looked, Overruled, RulingsRevised, Undone
from geisterschreck.rules.flow import Decision, Flow
from geisterschreck.rules.history import in_force, latest_first, state_after
from geisterschreck.rules.keyhole import CatchGhosts
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.rules.physical_actions import PhysicalAction, SetGhost, TakeAway, under_rule
from geisterschreck.rules.state import State

Amendment = Undone | Corrected | Overruled
Entry = Acted | Corrected | Overruled
"""What somebody entered, and one undo takes back. All other events follow from these."""

WORK = "correct"
_ABOUT_CERTAIN_GHOSTS = ("put", "replace", "tie")


def amend(flow: Flow, amendment: Amendment, history: Sequence[Event], earlier: Mapping[int, State]) -> None:
    """Carry it out, or raise IllegalActionError. `earlier` has the state before each line of the history."""
    match amendment:
        case Undone(line):
            if amendment != undoing(history) or line not in earlier:
                raise refusal("not-the-last-entry", line=line)
            flow.emit(amendment)
            _go_back(flow, earlier[line])
        case Overruled():
            _overrule(flow, amendment, history, earlier)
        case Corrected():
            _correct(flow, amendment)


def refusal(phrase: str, /, **values: object) -> IllegalActionError:
    return IllegalActionError("real-table", Message(phrase, **values))


def entries(history: Sequence[Event]) -> dict[int, Entry]:
    """Give the entries that still count, by their lines."""
    return {line: event for line, event in in_force(history).items() if isinstance(event, Entry)}


def undoing(history: Sequence[Event]) -> Undone:
    for line, event in latest_first(history):
        if isinstance(event, Entry):
            return Undone(line)
    raise refusal("nothing-to-undo")


def _go_back(flow: Flow, state: State) -> None:
    flow.state = state_after(state, RulingsRevised(flow.state.rulings))


def overruling(history: Sequence[Event], ghost: str, seen: bool, door: str | None) -> Overruled:
    """Without a door, it is about the latest of the open looks that says otherwise of the ghost."""
    looks = _open_looks(history)
    doors = [look.door for look in looks.values()]
    if door is not None and door not in doors:
        raise refusal("no-such-open-look", door=door, doors=doors)
    lines = [line for line, look in looks.items() if door in (None, look.door)]
    judged = list(dict.fromkeys(each.name for line in lines for each in looks[line].ghosts))
    if ghost not in judged:
        raise refusal("was-not-judged", ghost=ghost, hint=suggest(ghost, judged))
    overruled = {event.look: event.seen for event in entries(history).values() if isinstance(event, Overruled)}
    for line in reversed(lines):
        look = looks[line]
        verdicts = {each.name: each.name in overruled.get(line, look.seen) for each in look.ghosts}
        if verdicts.get(ghost, seen) != seen:
            now_seen = tuple(name for name, is_seen in (verdicts | {ghost: seen}).items() if is_seen)
            return Overruled(line, look.door, now_seen, look.seen)
    raise refusal("counts-as-seen" if seen else "counts-as-hidden", ghost=ghost)


def _open_looks(history: Sequence[Event]) -> dict[int, Looked]:
    """The latest round's looks, as long as nothing has been entered since but what they asked for."""
    every = {line: event for line, event in in_force(history).items() if isinstance(event, Looked)}
    if not every:
        raise refusal("no-look-yet")
    looks = {line: look for line, look in every.items() if look.round == every[max(every)].round}
    since = [event for line, event in entries(history).items() if line > min(looks)]
    for index, event in enumerate(since):
        if isinstance(event, Corrected) or (isinstance(event, Acted) and event.decision != "put"):
            raise refusal("look-is-past", count=len(since) - index)
    return looks


def _overrule(flow: Flow, overruled: Overruled, history: Sequence[Event], earlier: Mapping[int, State]) -> None:
    look = _open_looks(history).get(overruled.look)
    judged = [ghost.name for ghost in look.ghosts] if look else []
    seen = tuple(name for name in judged if name in overruled.seen)
    if look is None or overruled != Overruled(overruled.look, look.door, seen, look.seen):
        raise refusal("overrules-another-look", line=overruled.look)
    flow.emit(overruled)
    state = state_after(earlier[overruled.look], look)
    _go_back(flow, replace(state, agenda=(CatchGhosts(seen), *state.agenda[1:])))


def _correct(flow: Flow, corrected: Corrected) -> None:
    state = flow.state
    if not state.agenda or not isinstance(decision := state.agenda[0], Decision):
        raise refusal("correction-after-the-end")
    if any(plan.colour == decision.player for plan in state.plans) and state.before_plan is not None:
        raise refusal("correction-within-a-plan")
    name = corrected.piece
    ghosts = [ghost for player in state.players for ghost in state.ghosts_of(player.colour)] if state.round else []
    if name not in (known := [*(piece.name for piece in state.hall.furniture), *ghosts]):
        raise refusal("not-in-play", name=name, hint=suggest(name, known))
    work = work_of(corrected, state)
    if decision.kind in _ABOUT_CERTAIN_GHOSTS and (name not in state.hall or work.takes):
        raise refusal("answer-comes-first", question=decision.question(state))
    flow.emit(corrected)
    flow.update(before_plan=None)
    if not flow.attempt(work):
        raise refusal("no-room-for-correction", ghost=name)
    if corrected.as_measured:
        flow.update(hall=flow.state.hall.with_pieces(replace(flow.state.hall[name], as_measured=True)))
    if state.before_plan is not None:
        flow.update(before_plan=flow.state)


def work_of(corrected: Corrected, state: State) -> PhysicalAction:
    name, action = corrected.piece, corrected.action
    is_ghost = state.hall.edition.piece(name).is_ghost
    if isinstance(action, Walk):
        is_outside = action.to in (OUT, SUPPLY)
        if not is_ghost or action.via or action.merge or (is_outside and (action.spot or corrected.as_measured)):
            raise refusal("correction-is-no-walk")
        if is_outside:
            return _TakeOut((name,) if name in state.hall else ())
        with under_rule("real-table"):
            field = field_name(*state.hall.board.cell(action.to))
        if not corrected.as_measured:
            return _SetGhostRight(name, (field,), action.spot)
        spot = action.spot or Spot()
        action = Move(name, spot.at or field, turn=spot.turn, on=spot.on, inside=spot.inside, under=spot.under)
    assert isinstance(action, Move)
    if is_ghost and state.lying and action.lie is None:
        action = replace(action, lie="left")
    return SetRight(action, corrected.as_measured, state.lying)


class _TakeOut(TakeAway):
    work = WORK


class _SetGhostRight(SetGhost):
    work = WORK


@dataclass(frozen=True)
class SetRight(PhysicalAction):
    """Put a piece where it really is. Unlike a card's move, this may shift any piece that is in the way."""

    move: Move
    as_measured: bool
    lying: bool
    work = WORK

    @property
    def subject(self) -> str:
        return self.move.piece

    def held(self, hall: Hall, holding: Callable[[Hall, Placement], Piece]) -> Piece:
        piece = hall.edition.piece(self.subject)
        if not piece.is_ghost:
            return MoveFurniture(self.move).held(hall, holding)
        with under_rule("ghost-place"):
            held = hold(hall.without(piece.name), self.move.placement_of(piece))
        for fault in faults(hall.without(piece.name), held, lying=self.lying):
            raise IllegalActionError("ghost-place", fault)
        return held

    def do(self, editor: HallEditor, state: State) -> None:
        held = self.held(state.hall, hold if self.as_measured else editor.hold)
        if not (held.is_ghost or self.as_measured):
            editor.set_down(
                held, sparing=[name for _, name in self.move.placement_of(state.hall[held.name]).references]
            )
            return
        if not held.is_ghost:
            hall = editor.hall
            in_the_way = [*riders(hall, [hall[held.name]]), *overlapping(held, hall.ghosts)]
            editor.lift(ghost for ghost in hall.ghosts if ghost in in_the_way)
        with under_rule("real-table"):
            editor.let_go(held, as_measured=self.as_measured)
        if held.is_ghost:
            for fault in faults(editor.hall, editor.hall[held.name], lying=self.lying):
                raise IllegalActionError("ghost-place", Message("once-at-rest", fault=fault))
            editor.set_ghost(editor.hall[held.name])
