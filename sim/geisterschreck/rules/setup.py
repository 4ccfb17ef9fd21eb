"""Before the first round: the furniture is set up, and the keyhole placed."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice

from geisterschreck.errors import InputError
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.physics.placement.free_space import upright_on_free_floor
from geisterschreck.rules import midnight
from geisterschreck.rules.actions import Move
from geisterschreck.rules.flow import Choice, Decision, Flow, succeeds
from geisterschreck.rules.movement_cards import floor_moves
from geisterschreck.rules.moving_furniture import MoveFurniture, must_make_room
from geisterschreck.rules.options import Options, Player
from geisterschreck.rules.rounds import BeginRound
from geisterschreck.rules.state import State


def opening(hall: Hall, players: tuple[Player, ...], options: Options) -> State:
    """Give the first state. Whatever furniture is not in the hall yet, the players set up in turn."""
    edition = hall.edition
    own = {piece.name: piece.shape for piece in edition.furniture}
    if strangers := [piece.name for piece in hall.pieces if own.get(piece.name) != piece.shape]:
        raise InputError(Message("strangers-at-the-start", pieces=strangers))
    for fault in all_faults(hall):
        raise InputError(Message("fault-at-the-start", fault=fault))
    setters = islice(cycle(player.colour for player in players), len(own) - len(hall.pieces))
    return State(
        options=options,
        players=players,
        hall=hall,
        holder=players[0].colour,
        unseen_cards=edition.deck,
        unseen_midnight_cards=tuple(midnight.CARDS) if options.midnight else (),
        agenda=(*map(SetUpFurniture, setters), PlaceKeyhole(players[0].colour), BeginRound()),
    )


@dataclass(frozen=True)
class PlaceKeyhole(Choice):
    kind = "keyhole"
    rule = "set-up"
    by_chance = True

    def question(self, state: State) -> Message:
        return Message("must-place-keyhole", who=self.player)

    def options(self, state: State) -> Iterable[str]:
        return (door.name for door in state.hall.board.doors)


@dataclass(frozen=True)
class SetUpFurniture(Decision[Move]):
    kind = "set-up"
    answers = (Move,)

    def question(self, state: State) -> Message:
        return Message("must-set-up", who=self.player, pieces=self._missing(state))

    def proposals(self, state: State) -> Iterable[Move]:
        """A piece that is clear over no field is offered on any free floor too."""
        hall = state.hall
        for name in self._missing(state):
            yield from (moves := list(floor_moves(hall, name, [None])))
            is_hemmed_in = not any(MoveFurniture(move).is_straightforward(hall) for move in moves)
            if is_hemmed_in and (placed := upright_on_free_floor(hall, hall.edition.piece(name))):
                x, y, _ = placed.pose.centre
                yield Move(name, (round(x, 2), round(y, 2)), turn=round(placed.pose.turn, 1))

    def allows(self, state: State, proposal: Move) -> bool:
        is_clear = MoveFurniture(proposal).is_straightforward(state.hall)
        return (is_clear or must_make_room(state.hall, proposal.piece)) and succeeds(self, state, proposal)

    def answer(self, flow: Flow, action: Move) -> None:
        if action.piece not in self._missing(flow.state):
            raise self.refusal(flow.state, "set-up")
        flow.attempt(MoveFurniture(action, flow.state.rulings))

    @staticmethod
    def _missing(state: State) -> list[str]:
        return [piece.name for piece in state.hall.edition.furniture if piece.name not in state.hall]
