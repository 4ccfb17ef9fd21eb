"""How a game gets from one decision to the next: an agenda of tasks, some of which wait for an action."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from geisterschreck.errors import IllegalActionError
from geisterschreck.messages import Message
from geisterschreck.rules.actions import Action, Pick, well_formed
from geisterschreck.rules.events import Acted, Event, NoRoom, Returned, RulingsRevised
from geisterschreck.rules.history import state_after
from geisterschreck.rules.physical_actions import PhysicalAction, TakeAway
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.state import State, Task

A = TypeVar("A", bound=Action)


class Flow:
    """The work that one action sets off. The state that it began with is never changed."""

    def __init__(self, state: State, physics: PhysicsPort) -> None:
        self.state, self.physics = state, physics
        self.events: list[Event] = []
        self.earlier: list[State] = []
        """The state before each of the events."""
        self.rulings()

    def rulings(self) -> int:
        """Give the revision for what happens next. Where an older game goes on, this notes the change."""
        if (revision := self.physics.rulings(self.state)) > self.state.rulings:
            self._note(RulingsRevised(revision))
        return self.state.rulings

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def then(self, *tasks: Task) -> None:
        """Do these next."""
        self.update(agenda=tasks + self.state.agenda)

    def emit(self, event: Event) -> None:
        self.rulings()
        self._note(event)

    def _note(self, event: Event) -> None:
        self.physics.witness(event)
        self.events.append(event)
        self.earlier.append(self.state)
        self.state = state_after(self.state, event)

    def attempt(self, action: PhysicalAction) -> bool:
        """Have something done in the hall. Gives False, with nothing changed, if its ghost finds no room."""
        self.rulings()
        result = self.physics.attempt(action, self.state)
        self.emit(result)
        if isinstance(result, NoRoom):
            return False
        if (crowded_out := tuple(name for name in result.gone if name not in action.takes)) and not result.planned:
            self.emit(Returned(crowded_out, "no-room"))
        return True

    def has_room(self, action: PhysicalAction) -> bool:
        self.rulings()
        if not (found := self.physics.has_room(action, self.state)):
            self.emit(action.refusal)
        return found

    def send_back(self, ghosts: Iterable[str], why: str) -> None:
        if names := tuple(ghosts):
            self.attempt(TakeAway(names))
            self.emit(Returned(names, why))

    def answer(self, action: Action) -> None:
        action = well_formed(action)
        if not self.state.agenda:
            raise IllegalActionError("decision", Message("answer-after-the-end"))
        decision = self.state.agenda[0]
        assert isinstance(decision, Decision)
        if not isinstance(action, decision.answers):
            kinds, asked = [kind.__name__ for kind in decision.answers], decision.question(self.state)
            reason = Message("wrong-kind-of-answer", question=asked, kinds=kinds, given=type(action).__name__)
            raise IllegalActionError("decision", reason)
        self.emit(Acted(decision.player, decision.kind, action, decision.by_chance))
        self.update(agenda=self.state.agenda[1:])
        decision.answer(self, action)

    def run(self) -> None:
        """Go on to the next decision."""
        while self.state.agenda and isinstance(step := self.state.agenda[0], Step):
            self.update(agenda=self.state.agenda[1:])
            step.run(self)


class Step(Task, ABC):
    """A task that needs nobody's answer."""

    @abstractmethod
    def run(self, flow: Flow) -> None: ...


@dataclass(frozen=True)
class Decision(Task, ABC, Generic[A]):
    """Who must decide what."""

    player: str
    kind: ClassVar[str]
    answers: ClassVar[tuple[type[Action], ...]]
    by_chance: ClassVar[bool] = False

    @abstractmethod
    def question(self, state: State) -> Message:
        """Say who must do what, without a full stop."""

    @abstractmethod
    def proposals(self, state: State) -> Iterable[A]:
        """Give the answers to offer if `allows` agrees. Those of chance are equally likely."""

    def refusal(self, state: State, rule: str) -> IllegalActionError:
        """Refuse an answer that is beside the point, by asking again."""
        return IllegalActionError(rule, Message("answer-beside-the-point", question=self.question(state)))

    def allows(self, state: State, proposal: A) -> bool:
        return True

    @abstractmethod
    def answer(self, flow: Flow, action: A) -> None: ...


@dataclass(frozen=True)
class Choice(Decision[Pick]):
    """A decision between a few named options."""

    answers = (Pick,)
    rule: ClassVar[str]

    @abstractmethod
    def options(self, state: State) -> Iterable[str]: ...

    def take(self, flow: Flow, option: str) -> None:
        """Do whatever the option sets off, beyond what `state_after` has noted."""

    def proposals(self, state: State) -> Iterable[Pick]:
        return map(Pick, self.options(state))

    def answer(self, flow: Flow, action: Pick) -> None:
        options = list(self.options(flow.state))
        if action.option not in options:
            raise IllegalActionError(self.rule, Message("option-not-open", option=action.option, options=options))
        self.take(flow, action.option)


def state_after_answer(decision: Decision[A], state: State, action: A) -> State:
    """Give the state as this answer alone would leave it, or raise IllegalActionError. Nothing after it is played."""
    flow = Flow(state, PhysicsPort())
    decision.answer(flow, action)
    return flow.state


def succeeds(decision: Decision[A], state: State, action: A) -> bool:
    try:
        state_after_answer(decision, state, action)
    except IllegalActionError:
        return False
    return True
