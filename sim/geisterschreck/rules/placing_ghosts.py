"""Setting a ghost down without steps, where its owner picks the spot."""

from collections.abc import Iterable
from dataclasses import dataclass

from geisterschreck.errors import IllegalActionError
from geisterschreck.messages import Message
from geisterschreck.rules.actions import Put
from geisterschreck.rules.events import Placed
from geisterschreck.rules.flow import Decision, Flow, succeeds
from geisterschreck.rules.physical_actions import SetGhost
from geisterschreck.rules.state import State


@dataclass(frozen=True)
class PutGhost(Decision[Put]):
    ghost: str
    fields: tuple[str, ...]
    rule: str
    or_nearby: bool = False
    """Whether a field without room may be chosen, and the ghost then takes the nearest that has some."""
    kind = "put"
    answers = (Put,)

    def question(self, state: State) -> Message:
        return Message("must-put", who=self.player, ghost=self.ghost, fields=self.fields)

    def proposals(self, state: State) -> Iterable[Put]:
        return map(Put, self.fields)

    def allows(self, state: State, proposal: Put) -> bool:
        return succeeds(self, state, proposal)

    def answer(self, flow: Flow, action: Put) -> None:
        state, field = flow.state, action.field.strip().upper()
        if field not in self.fields:
            raise self.refusal(state, self.rule)
        fields = state.hall.board.fields_near(field, state.home(self.player)) if self.or_nearby else [field]
        if flow.attempt(SetGhost(self.ghost, tuple(fields), action.spot)):
            announce(flow, self.ghost)
        elif not self.or_nearby:
            raise IllegalActionError("ghost-place", Message("no-room-on-field", ghost=self.ghost, field=field))


def announce(flow: Flow, ghost: str) -> None:
    flow.emit(Placed(ghost, flow.state.field_of(ghost) or ""))
