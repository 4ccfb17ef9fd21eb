"""The rules' one way to physics and sight. A record stands in for it when a game is gone through again."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from geisterschreck.hall import Door, Piece
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.rules.events import Event, Judged, Looked, Moved, NoRoom
from geisterschreck.rules.options import NEWEST_RULINGS
from geisterschreck.rules.physical_actions import PhysicalAction
from geisterschreck.rules.state import State
from geisterschreck.sight.engines.selection import REFEREE
from geisterschreck.sight.visibility import Visibility

Editor = TypeVar("Editor", bound=HallEditor)


class PhysicsPort:
    def attempt(self, action: PhysicalAction, state: State) -> Moved | NoRoom:
        editor, before = editor_for(state, HallEditor), state.hall
        if (refusal := action.do(editor, state)) is not None:
            return refusal
        editor.tidy()
        return Moved(
            action.work,
            action.subject,
            poses={p.name: p.pose for p in editor.hall.pieces if p.name not in before or before[p.name].pose != p.pose},
            gone=tuple(name for name in before if name not in editor.hall),
            motions=tuple(motion.condensed() for motion in editor.motions),
            still_moving=tuple(dict.fromkeys(editor.still_moving)),
            planned=state.before_plan is not None,
        )

    def has_room(self, action: PhysicalAction, state: State) -> bool:
        return action.do(editor_for(state, HallEditor), state) is None

    def rulings(self, state: State) -> int:
        """Give the revision under which the next event happens."""
        return NEWEST_RULINGS

    def witness(self, event: Event) -> None:
        """This is called with each event as it happens."""

    def look(self, state: State, door: str) -> Looked:
        visibility = Visibility(state.hall, state.options.rules, state.options.engine)
        at = state.hall.board.door(door)
        return Looked(state.round, door, tuple(_judged(visibility, at, ghost) for ghost in state.hall.ghosts))


def _judged(visibility: Visibility, door: Door, ghost: Piece) -> Judged:
    if visibility.engine != REFEREE:
        (seen,), (undecided,) = visibility.outcomes(ghost, [door])
        return Judged(ghost.name, bool(seen), undecided=bool(undecided) or None)
    sighting = visibility.judge(door, ghost)
    figures = {key.name: _rounded(getattr(sighting, key.name)) for key in fields(Judged)}
    return replace(Judged(**figures), undecided=sighting.undecided or None)


def editor_for(state: State, kind: type[Editor]) -> Editor:
    return kind(state.hall, lying=state.lying, side_of=lambda ghost: state.home(ghost.colour))


def _rounded(value: Any) -> Any:
    return round(value, 4) if isinstance(value, float) else value
