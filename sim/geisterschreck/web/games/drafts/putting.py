"""Setting down the one ghost that a decision is about."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from geisterschreck.rules.actions import Action, Put
from geisterschreck.rules.placing_ghosts import PutGhost
from geisterschreck.web.games.drafts.draft import Draft
from geisterschreck.web.games.drafts.spots import field_meant, ghost_tools, spots_for
from geisterschreck.web.gestures import Gesture, Handle


class PutDraft(Draft):
    @cached_property
    def handles(self) -> dict[str, Handle]:
        assert isinstance(self.decision, PutGhost)
        tools = ghost_tools(self.state) if self.actions else ()
        return {self.decision.ghost: Handle(tools, dict.fromkeys(self.decision.fields, 0))}

    def _meanings(self, gesture: Gesture) -> Iterable[Sequence[Action]]:
        field = field_meant(gesture, self.outcome)
        drafted = next((put.spot for put in self.actions if isinstance(put, Put)), None)
        return ([Put(field, spot)] for spot in spots_for(gesture, field, self.outcome, drafted))
