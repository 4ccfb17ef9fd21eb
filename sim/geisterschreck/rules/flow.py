"""How a game gets from one decision to the next: an agenda of tasks, some of which wait for an action."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from geisterschreck.errors import IllegalActionError, listing
from geisterschreck.rules.actions import Action, Pick, well_formed
from geisterschreck.rules.events import Acted, Event, NoRoom, Returned
from geisterschreck.rules.physical_actions import PhysicalAction, TakeAway
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.state import State

A = TypeVar("A", bound=Action)


class Flow:
    """The work that one action sets off. The state that it began with is never changed."""

    def __init__(self, state: State, table: PhysicsPort) -> None:
        self.state, self.table = state, table
        self.events: list[Event] = []

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def then(self, *tasks: "Task") -> None:
        """Do these next."""
        self.update(agenda=tasks + self.state.agenda)

    def emit(self, event: Event) -> None:
        self.table.witness(event)
        self.events.append(event)

    def attempt(self, chore: PhysicalAction) -> bool:
        """Have a chore done in the hall. False, with nothing changed, if its ghost finds no room."""
        result = self.table.attempt(chore, self.state)
        self.emit(result)
        if isinstance(result, NoRoom):
            return False
        self.update(hall=result.applied_to(self.state.hall))
        if (crowded_out := tuple(name for name in result.gone if name not in chore.takes)) and not result.planned:
            self.emit(Returned(crowded_out, "no-room"))
        return True

    def has_room(self, chore: PhysicalAction) -> bool:
        if not (found := self.table.has_room(chore, self.state)):
            self.emit(chore.refusal)
        return found

    def send_back(self, ghosts: Iterable[str], why: str) -> None:
        if names := tuple(ghosts):
            self.attempt(TakeAway(names))
            self.emit(Returned(names, why))

    def answer(self, action: Action) -> None:
        action = well_formed(action)
        if not self.state.agenda:
            raise IllegalActionError("decision", "the game is over.")
        decision = self.state.agenda[0]
        assert isinstance(decision, Decision)
        if not isinstance(action, decision.answers):
            fitting = listing((kind.__name__ for kind in decision.answers), "or")
            asked = f"{decision.player} must {decision.question(self.state)}"
            raise IllegalActionError("decision", f"{asked}, which takes {fitting}, not {type(action).__name__}.")
        self.emit(Acted(decision.player, decision.kind, action, decision.by_chance))
        self.update(agenda=self.state.agenda[1:])
        decision.answer(self, action)

    def run(self) -> None:
        """Go on to the next decision."""
        while self.state.agenda and isinstance(step := self.state.agenda[0], Step):
            self.update(agenda=self.state.agenda[1:])
            step.run(self)


class Step(ABC):
    """A task that needs nobody's answer."""

    @abstractmethod
    def run(self, flow: Flow) -> None: ...


@dataclass(frozen=True)
class Decision(ABC, Generic[A]):
    """Who must decide what."""

    player: str
    kind: ClassVar[str]
    answers: ClassVar[tuple[type[Action], ...]]
    by_chance: ClassVar[bool] = False

    @abstractmethod
    def question(self, state: State) -> str:
        """What the player must do, to follow "red must"."""

    @abstractmethod
    def proposals(self, state: State) -> Iterable[A]:
        """Answers to offer if `allows` agrees. Those of chance are equally likely."""

    def allows(self, state: State, proposal: A) -> bool:
        return True

    @abstractmethod
    def answer(self, flow: Flow, action: A) -> None: ...


Task = Step | Decision[Any]


@dataclass(frozen=True)
class Choice(Decision[Pick]):
    """A decision between a few named options."""

    answers = (Pick,)
    rule: ClassVar[str]

    @abstractmethod
    def options(self, state: State) -> Iterable[str]: ...

    @abstractmethod
    def take(self, flow: Flow, option: str) -> None: ...

    def proposals(self, state: State) -> Iterable[Pick]:
        return map(Pick, self.options(state))

    def answer(self, flow: Flow, action: Pick) -> None:
        options = list(self.options(flow.state))
        if action.option not in options:
            raise IllegalActionError(self.rule, f'"{action.option}" is not open. Choose {listing(options, "or")}.')
        self.take(flow, action.option)


def succeeds(decision: Decision[A], state: State, action: A) -> bool:
    """Try an answer on a copy."""
    try:
        decision.answer(Flow(state, PhysicsPort()), action)
    except IllegalActionError:
        return False
    return True
