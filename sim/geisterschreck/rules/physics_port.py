"""The rules' one way to physics and sight. A record stands in for it when a game is gone through again."""

from dataclasses import fields
from typing import Any

from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.rules.events import Event, Judged, Looked, Moved, NoRoom
from geisterschreck.rules.physical_actions import PhysicalAction
from geisterschreck.rules.state import State
from geisterschreck.sight import look, survey
from geisterschreck.sight.engines.selection import REFEREE


class PhysicsPort:
    def attempt(self, chore: PhysicalAction, state: State) -> Moved | NoRoom:
        stage = HallEditor(state)
        if not chore.do(stage):
            return chore.refusal
        stage.tidy()
        return stage.result(chore.work, chore.subject)

    def has_room(self, chore: PhysicalAction, state: State) -> bool:
        return chore.do(HallEditor(state))

    def witness(self, event: Event) -> None:
        """Told of each event as it happens."""

    def look(self, state: State, door: str) -> Looked:
        hall, rules, engine = state.hall, state.options.rules, state.options.engine
        if engine == REFEREE:
            sightings = look(hall, door, rules=rules).ghosts
            ghosts = [Judged(*(_rounded(getattr(each, key.name)) for key in fields(Judged))) for each in sightings]
        else:
            seen = survey(hall, [door], rules=rules, engine=engine)[door]
            ghosts = [Judged(ghost.name, ghost.name in seen) for ghost in hall.ghosts]
        return Looked(state.round, door, tuple(ghosts))


def _rounded(value: Any) -> Any:
    return round(value, 4) if isinstance(value, float) else value
