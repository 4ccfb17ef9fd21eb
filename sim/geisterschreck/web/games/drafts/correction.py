"""Saying where a piece of a real table is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.rules.actions import OUT, SUPPLY, Action, Move, Walk
from geisterschreck.rules.game import Game
from geisterschreck.rules.state import State
from geisterschreck.web import gestures
from geisterschreck.web.games.drafts.draft import Draft
from geisterschreck.web.games.drafts.furniture import moves_for
from geisterschreck.web.games.drafts.spots import field_meant, ghost_tools, spots_for
from geisterschreck.web.gestures import FURNITURE_TOOLS, Handle


@dataclass(frozen=True, eq=False)
class CorrectionDraft(Draft):
    game: Game = field(kw_only=True)
    as_measured: bool = False

    @cached_property
    def handles(self) -> dict[str, Handle]:
        state, shown = self.state, self.outcome
        ghosts = [name for player in state.players for name in state.ghosts_of(player.colour)] if state.round else []
        fields, handles = dict.fromkeys(state.hall.board.cells, 0), {}
        for name in ghosts:
            tools = [*ghost_tools(state)] if name in shown.hall else []
            tools += ["leave"] * (name not in shown.out) + ["remove"] * (name in shown.hall or name in shown.out)
            handles[name] = Handle(tuple(tools), fields)
        return {piece.name: Handle(FURNITURE_TOOLS) for piece in state.hall.furniture} | handles

    def corrected(self, action: Action) -> Game:
        assert isinstance(action, Move | Walk)
        is_in_the_hall = isinstance(action, Move) or action.to not in (OUT, SUPPLY)
        return self.game.correct(action, as_measured=self.as_measured and is_in_the_hall)

    def _after(self, state: State, action: Action) -> State:
        return self.corrected(action).state

    def _meanings(self, gesture: gestures.Gesture) -> Iterable[Sequence[Action]]:
        name = gesture.piece
        for other in (each.piece if isinstance(each, Move) else getattr(each, "ghost", name) for each in self.actions):
            if other != name:
                raise InputError(Message("confirm-the-correction-first", piece=other))
        if not self.state.ghost(name).is_ghost:
            return ([move] for move in moves_for(gesture, self.state.hall, self.outcome.hall, self.actions))
        if isinstance(gesture, gestures.LeaveGesture | gestures.RemoveGesture):
            return [[Walk(name, OUT if isinstance(gesture, gestures.LeaveGesture) else SUPPLY)]]
        goal = field_meant(gesture, self.outcome)
        drafted = next((walk.spot for walk in self.actions if isinstance(walk, Walk)), None)
        return ([Walk(name, goal, spot)] for spot in spots_for(gesture, goal, self.outcome, drafted))
