"""The order of play, from the set-up to the end."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice

from geisterschreck.errors import InputError, listing
from geisterschreck.hall import Hall
from geisterschreck.physics.placement.faults import breaches
from geisterschreck.rules import midnight
from geisterschreck.rules.events import Ended, RoundBegan, RoundEnded
from geisterschreck.rules.flow import Choice, Flow, Step
from geisterschreck.rules.furniture import DrawCard, SetUpFurniture
from geisterschreck.rules.keyhole import MoveKeyhole
from geisterschreck.rules.options import ROUNDS, Options, Player
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import BeginWalks, CarryOutPlans


def opening(hall: Hall, players: tuple[Player, ...], options: Options) -> State:
    """Whatever furniture is not in the hall yet, the players set up in turn."""
    edition = hall.edition
    own = {piece.name: piece.shape for piece in edition.furniture}
    if strangers := [piece.name for piece in hall.pieces if own.get(piece.name) != piece.shape]:
        raise InputError(f"a game starts with only the edition's furniture in the hall. Take out {listing(strangers)}.")
    for breach in breaches(hall):
        raise InputError(f"{breach} Move it in before the game starts.")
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

    def question(self, state: State) -> str:
        return "put the keyhole on a random door, such as south-3"

    def options(self, state: State) -> Iterable[str]:
        return (door.name for door in state.hall.board.doors)

    def take(self, flow: Flow, option: str) -> None:
        flow.update(keyhole=option)


@dataclass(frozen=True)
class BeginRound(Step):
    def run(self, flow: Flow) -> None:
        were_lying, nobody = flow.state.lying, frozenset[str]()
        flow.update(round=flow.state.round + 1, midnight=None, foreseen=None, hands=())
        flow.update(moved_furniture=nobody, entered=nobody, pinned=nobody)
        state = flow.state
        flow.emit(RoundBegan(state.round, state.holder))
        if were_lying:
            midnight.turn_ghosts(flow)
        flow.then(
            *([midnight.DrawMidnightCard(state.holder)] if state.options.midnight and state.round > 1 else []),
            *map(DrawCard, state.in_turn),
            *map(BeginWalks, state.in_turn),
            CarryOutPlans(),
            MoveKeyhole(),
            EndRound(),
        )


@dataclass(frozen=True)
class EndRound(Step):
    def run(self, flow: Flow) -> None:
        state = flow.state
        flow.emit(RoundEnded(state.round, state.standings))
        if state.round < ROUNDS:
            flow.then(BeginRound())
        else:
            flow.emit(Ended(state.leaders))
