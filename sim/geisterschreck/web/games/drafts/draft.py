from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.messages import Message
from geisterschreck.rules.actions import Action, Topple, well_formed
from geisterschreck.rules.flow import Decision, state_after_answer
from geisterschreck.rules.game import Position
from geisterschreck.rules.state import State
from geisterschreck.web.gestures import Gesture, Handle


@dataclass(frozen=True, eq=False)
class Draft:
    """The actions that a person has prepared for one decision. This plain one is for choosing among a few answers."""

    state: State
    """What they know."""
    actions: tuple[Action, ...] = ()

    @property
    def decision(self) -> Decision[Any]:
        decision = Position(self.state).decision
        assert decision is not None
        return decision

    @cached_property
    def states(self) -> tuple[State, ...]:
        """The state before each action, and after the last."""
        return tuple(accumulate(self.actions, self._after, initial=self.state))

    @property
    def outcome(self) -> State:
        return self.states[-1]

    @property
    def answers(self) -> tuple[Action, ...]:
        """What confirming it gives the game. Without any, it cannot be confirmed yet."""
        return self.actions

    @cached_property
    def handles(self) -> dict[str, Handle]:
        return {}

    def after(self, gesture: Gesture) -> Self:
        if gesture.piece not in self.handles:
            raise InputError(Message("not-yours-to-move", piece=gesture.piece))
        return self.first_legal(self._meanings(gesture))

    def choosing(self, action: Action) -> Self:
        if self.handles or not isinstance(action, self.decision.answers):
            raise InputError(Message("not-possible-now"))
        return self.first_legal([[action]])

    def first_legal(self, attempts: Iterable[Sequence[Action]]) -> Self:
        """If the rules allow none, raise the first one's fault."""
        faults: list[InputError] = []
        for actions in attempts:
            try:
                if (draft := replace(self, actions=tuple(actions))).states:
                    return draft
            except IllegalActionError as fault:
                faults.append(fault)
        raise faults[0] if faults else InputError(Message("not-possible-now"))

    def _meanings(self, gesture: Gesture) -> Iterable[Sequence[Action]]:
        """Give the actions that a gesture may lead to, the likeliest first."""
        return ()

    def _after(self, state: State, action: Action) -> State:
        return state_after_answer(self.decision, state, well_formed(action))


class ToppleDraft(Draft):
    @property
    def answers(self) -> tuple[Action, ...]:
        return self.actions or (Topple(),)
