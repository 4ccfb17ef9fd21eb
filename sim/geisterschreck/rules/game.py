"""A game: its state, its history, and the seed that chance comes from."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from geisterschreck.checks import check_switches
from geisterschreck.display import Drawable
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.rules import corrections
from geisterschreck.rules.actions import Action, Move, Walk, well_formed
from geisterschreck.rules.events import Acted, Corrected, Event
from geisterschreck.rules.flow import Decision, Flow
from geisterschreck.rules.history import FIRST_EVENT_LINE
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.state import State


@dataclass(frozen=True)
class Position:
    """A state, with what can be asked of it."""

    state: State

    @property
    def hall(self) -> Hall:
        return self.state.hall

    @property
    def decision(self) -> Decision[Any] | None:
        """Who must decide what; None once the game is over."""
        return next((task for task in self.state.agenda if isinstance(task, Decision)), None)

    @property
    def question(self) -> str:
        decision = self.decision
        return decision.question(self.state) if decision else Message("game-is-over")

    def check(self, action: Action) -> None:
        """Raise IllegalActionError unless this answers the open decision. Nothing after it is played."""
        self.hall_after(action)

    def hall_after(self, action: Action) -> Hall:
        """Give the hall as this answer alone would leave it."""
        flow = Flow(self.state, PhysicsPort())
        flow.answer(action)
        return flow.state.hall

    def candidates(
        self, key: Callable[[Any], Any] | None = None, unless: Callable[[Any], bool] = lambda _: False
    ) -> Iterator[Action]:
        """Legal answers, sorted by `key`. Checking takes physics, so each is checked only when its turn comes."""
        if (decision := self.decision) is not None:
            proposals = list(dict.fromkeys(decision.proposals(self.state)))
            for proposal in sorted(proposals, key=key) if key else proposals:
                if not unless(proposal) and decision.allows(self.state, proposal):
                    yield proposal


@dataclass(frozen=True, repr=False)
class View(Position):
    """All that a player may know."""

    colour: str
    random: Random = field(compare=False)
    """It is for the player's own choices, and runs apart from the cards and dice."""


@dataclass(frozen=True, repr=False)
class Game(Position, Drawable):
    """A game is immutable: `apply` gives a new one."""

    seed: int
    start: State
    history: tuple[Event, ...] = ()
    _earlier: Mapping[int, State] = field(default_factory=dict, compare=False)
    """In a manual game, the state before each line of its record."""

    @property
    def winners(self) -> tuple[str, ...]:
        """There are none until the game is over."""
        return () if self.decision else self.state.leaders

    def view(self, colour: str) -> View:
        deciding = self.decision.player if self.decision else None
        return View(self.state.known_to(colour, deciding), colour, self._random(colour))

    def apply(self, action: Action) -> "Game":
        """Answer the open decision. Cards and dice follow by themselves, unless the game is manual."""
        return self.step(action, PhysicsPort()).after_chance()

    def step(self, action: Action, physics: PhysicsPort) -> "Game":
        flow = Flow(self.state, physics)
        flow.answer(action)
        return self._after(flow)

    def undo(self) -> "Game":
        """Take back a manual game's last answer, card, roll, correction or overruling."""
        self._check_manual()
        return self.amend(corrections.undoing(self.history), PhysicsPort())

    def correct(self, place: Move | Walk, *, as_measured: bool = False) -> "Game":
        """Say where a piece of a manual game really is. A ghost's `Walk` may also lead to "out" or "supply"."""
        check_switches(as_measured=as_measured)
        if not isinstance(checked := well_formed(place), Move | Walk):
            raise corrections.refusal("correction-is-no-walk")
        return self.amend(Corrected(checked, as_measured), PhysicsPort())

    def overrule(self, ghost: str, *, seen: bool, door: str | None = None) -> "Game":
        """Say what the real table saw of a ghost in the look just past. `door` picks one of a round's two looks."""
        self._check_manual()
        check_switches(seen=seen)
        return self.amend(corrections.overruling(self.history, ghost, seen, door), PhysicsPort())

    def amend(self, amendment: corrections.Amendment, physics: PhysicsPort) -> "Game":
        self._check_manual()
        flow = Flow(self.state, physics)
        corrections.amend(flow, amendment, self.history, self._earlier)
        return self._after(flow)

    def _check_manual(self) -> None:
        if not self.state.options.manual:
            raise corrections.refusal("only-in-manual-games")

    def _after(self, flow: Flow) -> "Game":
        flow.run()
        added = enumerate(flow.earlier if self.state.options.manual else (), len(self.history) + FIRST_EVENT_LINE)
        history, earlier = self.history + tuple(flow.events), {**self._earlier, **dict(added)}
        return replace(self, state=flow.state, history=history, _earlier=earlier)

    def chance(self) -> Action | None:
        """What the seed gives for the open decision, if that is up to it."""
        if self.decision is None or not self.decision.by_chance or self.state.options.manual:
            return None
        outcomes: list[Action] = list(self.decision.proposals(self.state))
        return outcomes[int(self._random("chance").random() * len(outcomes))]

    def after_chance(self) -> "Game":
        game = self
        while (outcome := game.chance()) is not None:
            game = game.step(outcome, PhysicsPort())
        return game

    def _random(self, purpose: str) -> Random:
        """A new generator for each draw, so that a resumed game goes on just as it would have."""
        acts = (event for event in self.history if isinstance(event, Acted))
        count = sum(act.by_chance == (purpose == "chance") for act in acts)
        return Random(hashlib.sha256(f"{self.seed} {purpose} {count}".encode()).hexdigest())

    def __repr__(self) -> str:
        return f"<Game in round {self.state.round}: {self.question}>"
