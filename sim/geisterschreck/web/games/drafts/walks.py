"""A player's walks of one round: one for each ghost, which can be changed in any order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall.board import INWARD
from geisterschreck.rules.actions import OUT, Action, Pass, Walk
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import legal_path
from geisterschreck.web import gestures
from geisterschreck.web.games.drafts.draft import Draft
from geisterschreck.web.games.drafts.spots import field_meant, ghost_tools, spots_for
from geisterschreck.web.gestures import Handle


class DraftedWalk(NamedTuple):
    walk: Walk
    steps: int
    piece: str | None
    """The ghost that it ends with: after a merge the new one, and None if a later walk uses it up."""


class WalksDraft(Draft):
    @property
    def colour(self) -> str:
        return self.decision.player

    @property
    def answers(self) -> tuple[Action, ...]:
        return (*self.actions, Pass()) if self.outcome.steps_left(self.colour) else self.actions

    @cached_property
    def walks(self) -> list[DraftedWalk]:
        walks: list[DraftedWalk] = []
        for walk, (before, after) in zip(self.actions, pairwise(self.states), strict=True):
            assert isinstance(walk, Walk)
            piece = next(name for name in after.hall if name not in before.hall) if walk.merge else walk.ghost
            walks = [each._replace(piece=None) if each.piece in (walk.merge, walk.ghost) else each for each in walks]
            walks.append(DraftedWalk(walk, before.steps_left(self.colour) - after.steps_left(self.colour), piece))
        return walks

    @cached_property
    def handles(self) -> dict[str, Handle]:
        handles = {name: self._handle(name) for name in self.state.ghosts_of(self.colour)}
        return {name: handle for name, handle in handles.items() if handle.fields or handle.tools}

    def _drafted(self, piece: str) -> DraftedWalk | None:
        """A ghost that has left is out like any other. Only taking its walk back brings it back."""
        return next((each for each in self.walks if each.piece == piece and each.walk.to != OUT), None)

    def _before_its_walk(self, piece: str) -> tuple[str, State]:
        """Give the ghost that would walk, and a state that is good for counting steps, without any physics."""
        if (drafted := self._drafted(piece)) is None:
            return piece, self.outcome
        ghost, left = drafted.walk.ghost, self.outcome.steps_left(self.colour) + drafted.steps
        start = self.states[self.walks.index(drafted)]
        hall = self.outcome.hall.without(piece).with_pieces(*([start.hall[ghost]] if ghost in start.hall else []))
        hands = tuple(replace(hand, steps_left=left) for hand in start.hands)
        return ghost, replace(start, hall=hall, hands=hands, pinned=self.outcome.pinned - {piece})

    def _handle(self, piece: str) -> Handle:
        (ghost, state), drafted = self._before_its_walk(piece), self._drafted(piece)
        goals = (*state.hall.board.cells, OUT)
        costs = {goal: steps for goal in goals if (steps := self._cost(state, self._walk(state, ghost, goal)))}
        tools = ("leave",) * (costs.pop(OUT, 0) > 0 and piece in self.outcome.hall)
        if drafted is None:
            has_left = any(each.piece == piece for each in self.walks)
            return Handle(("remove",) if has_left else tools, costs)
        merges = (replace(drafted.walk, merge=other, spot=None) for other in state.in_hall(self.colour))
        partners = tuple(walk.merge or "" for walk in merges if not drafted.walk.merge and self._cost(state, walk))
        return Handle((*ghost_tools(state), *tools, "remove"), costs, partners)

    def _cost(self, state: State, walk: Walk) -> int | None:
        try:
            return len(legal_path(state, self.colour, walk))
        except IllegalActionError:
            return None

    def _walk(self, state: State, ghost: str, goal: str) -> Walk:
        """To change its spot on a field, a ghost steps off it and back."""
        if goal != state.field_of(ghost):
            return Walk(ghost, goal)
        return Walk(ghost, goal, via=(state.hall.board.fields_near(goal, state.home(self.colour))[1],))

    def _meanings(self, gesture: gestures.Gesture) -> Iterable[Sequence[Action]]:
        if isinstance(gesture, gestures.RemoveGesture):
            yield [each.walk for each in self.walks if each.piece != gesture.piece]
            return
        drafted = self._drafted(gesture.piece)
        index = self.walks.index(drafted) if drafted else len(self.walks)
        earlier, later = self.actions[:index], self.actions[index + 1 :]
        for walk in self._walks_meant(gesture, drafted.walk if drafted else None):
            yield (*earlier, *later, walk)
            if later:  # they may need the room that it leaves
                yield (*earlier, walk, *later)

    def _walks_meant(self, gesture: gestures.Gesture, drafted: Walk | None) -> Iterator[Walk]:
        ghost, state = self._before_its_walk(gesture.piece)
        if isinstance(gesture, gestures.LeaveGesture) or self._is_past_the_exit(gesture):
            yield Walk(ghost, OUT)
            return
        field = field_meant(gesture, self.outcome)
        walk = drafted if drafted is not None and drafted.to == field else self._walk(state, ghost, field)
        if isinstance(gesture, gestures.MergeGesture):
            yield replace(walk, merge=gesture.other, spot=None)
            return
        legal_path(state, self.colour, replace(walk, merge=None))  # too few steps is the reason that helps most
        yield from (replace(walk, spot=spot) for spot in spots_for(gesture, field, self.outcome, walk.spot))
        if isinstance(gesture, gestures.DropGesture):  # a full field may still have room for the merged ghost
            yield from (replace(walk, merge=other, spot=None) for other in state.in_hall(self.colour))

    def _is_past_the_exit(self, gesture: gestures.Gesture) -> bool:
        if not isinstance(gesture, gestures.DropGesture) or gesture.at is None:
            return False
        half, inward = self.state.hall.board.width / 2, INWARD[self.state.home(self.colour)]
        return sum((along - half) * way for along, way in zip(gesture.at, inward, strict=True)) > half
