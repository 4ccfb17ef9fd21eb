"""The order of play within a round, and the end of the game."""

from dataclasses import dataclass

from geisterschreck.rules import midnight
from geisterschreck.rules.events import Ended, RoundBegan, RoundEnded
from geisterschreck.rules.flow import Flow, Step
from geisterschreck.rules.keyhole import MoveKeyhole
from geisterschreck.rules.movement_cards import DrawCard
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.walking import BeginWalks, CarryOutPlans


@dataclass(frozen=True)
class BeginRound(Step):
    def run(self, flow: Flow) -> None:
        were_lying, nobody = flow.state.lying, frozenset[str]()
        flow.update(hands=(), moved_furniture=nobody, entered=nobody, pinned=nobody)
        flow.emit(RoundBegan(flow.state.round + 1, flow.state.holder))
        state = flow.state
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
