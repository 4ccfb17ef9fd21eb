"""The end of a round: who picks the side, which door it is, and who is caught."""

from collections.abc import Iterable
from dataclasses import dataclass

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall.board import SIDES, side_after
from geisterschreck.messages import Message
from geisterschreck.physics.placement.relations import riders
from geisterschreck.rules.actions import Roll
from geisterschreck.rules.events import Returned
from geisterschreck.rules.flow import Choice, Decision, Flow, Step
from geisterschreck.rules.physical_actions import SetGhost, TakeAway
from geisterschreck.rules.placing_ghosts import PutGhost
from geisterschreck.rules.routes import row_at
from geisterschreck.rules.state import State


@dataclass(frozen=True)
class Die(Decision[Roll]):
    """A roll of the die, which has a face for each door of a side."""

    answers = (Roll,)
    by_chance = True

    def shows(self, flow: Flow, number: int) -> None:
        """Do whatever the number sets off, beyond what `state_after` has noted."""

    def proposals(self, state: State) -> Iterable[Roll]:
        return map(Roll, range(1, state.hall.board.fields + 1))

    def answer(self, flow: Flow, action: Roll) -> None:
        if action not in self.proposals(flow.state):
            raise IllegalActionError(
                "die", Message("not-on-the-die", faces=flow.state.hall.board.fields, number=action.number)
            )
        self.shows(flow, action.number)


def keyhole_side(state: State) -> str:
    return state.hall.board.door(state.keyhole or "").side


@dataclass(frozen=True)
class MoveKeyhole(Step):
    def run(self, flow: Flow) -> None:
        state = flow.state
        if state.midnight == "same-side":
            flow.then(RollForDoor(state.holder, keyhole_side(state)))
        else:
            _contest(flow, tuple(colour for colour in state.in_turn if colour not in state.have_picked))


def _contest(flow: Flow, rivals: tuple[str, ...]) -> None:
    flow.then(RollForSide(rivals[0], rivals) if len(rivals) > 1 else PickSide(rivals[0]))


@dataclass(frozen=True)
class RollForSide(Die):
    rivals: tuple[str, ...]
    rolled: tuple[int, ...] = ()
    kind = "side-roll"

    def question(self, state: State) -> Message:
        return Message("must-roll-for-side", who=self.player)

    def shows(self, flow: Flow, number: int) -> None:
        rolled = (*self.rolled, number)
        if len(rolled) < len(self.rivals):
            flow.then(RollForSide(self.rivals[len(rolled)], self.rivals, rolled))
        else:
            _contest(flow, tuple(who for who, roll in zip(self.rivals, rolled, strict=True) if roll == max(rolled)))


@dataclass(frozen=True)
class PickSide(Choice):
    kind = "side"
    rule = "another-side"

    def question(self, state: State) -> Message:
        return Message("must-pick-side", who=self.player)

    def options(self, state: State) -> Iterable[str]:
        return (side for side in SIDES if side != keyhole_side(state))

    def take(self, flow: Flow, option: str) -> None:
        state, picked = flow.state, flow.state.have_picked | {self.player}
        flow.update(have_picked=picked if len(picked) < len(state.players) else frozenset())
        if state.foreseen is None:
            flow.then(RollForDoor(self.player, option))
        else:
            _go_to_door(flow, self.player, option, state.foreseen)


@dataclass(frozen=True)
class RollForDoor(Die):
    side: str
    kind = "door-roll"

    def question(self, state: State) -> Message:
        return Message("must-roll-for-door", who=self.player, side=self.side)

    def shows(self, flow: Flow, number: int) -> None:
        _go_to_door(flow, self.player, self.side, number)


def _go_to_door(flow: Flow, player: str, side: str, number: int) -> None:
    tasks: list[Step] = [LookThroughKeyhole(f"{side}-{number}")]
    if flow.state.midnight == "second-look":
        tasks.append(LookThroughKeyhole(f"{side_after(side, 2)}-{number}"))
    if flow.state.midnight == "floor-is-lava":
        tasks.append(FloorIsLava())
    flow.update(holder=flow.state.neighbour(player, 1))
    flow.then(*tasks)


@dataclass(frozen=True)
class LookThroughKeyhole(Step):
    door: str

    def run(self, flow: Flow) -> None:
        looked = flow.physics.look(flow.state, self.door)
        flow.then(CatchGhosts(looked.seen))  # first, so that an overruling can go on from here
        flow.emit(looked)


@dataclass(frozen=True)
class CatchGhosts(Step):
    seen: tuple[str, ...]

    def run(self, flow: Flow) -> None:
        state = flow.state
        if not self.seen:
            return
        flow.attempt(TakeAway(self.seen))
        keep_their_size = [
            name
            for colour in state.in_turn
            for name in state.ghosts_of(colour)[::-1]
            if name in self.seen and state.options.merge and state.ghost(name).size != "small"
        ]
        if returned := tuple(name for name in self.seen if name not in keep_their_size):
            flow.emit(Returned(returned, "seen"))
        flow.then(*map(BackToTheEdge, keep_their_size))


@dataclass(frozen=True)
class BackToTheEdge(Step):
    ghost: str

    def run(self, flow: Flow) -> None:
        colour = flow.state.ghost(self.ghost).colour or ""
        edge = row_at(flow.state.hall.board, flow.state.home(colour), 1)
        if flow.has_room(SetGhost(self.ghost, edge)):
            flow.then(PutGhost(colour, self.ghost, edge, "back-to-the-edge"))
        else:
            flow.emit(Returned((self.ghost,), "no-room"))


@dataclass(frozen=True)
class FloorIsLava(Step):
    def run(self, flow: Flow) -> None:
        hall = flow.state.hall
        safe = riders(hall, hall.furniture)
        flow.send_back((ghost.name for ghost in hall.ghosts if ghost not in safe), "floor-is-lava")
