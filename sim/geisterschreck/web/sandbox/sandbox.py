"""The hall that a visitor is changing, with one undo for all changes, other halls included."""

from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.formats.scenario.scenario import Expectation, Scenario
from geisterschreck.formats.table_photo import furniture_left_out
from geisterschreck.hall import Hall
from geisterschreck.meshes.shapes import roughness_warnings
from geisterschreck.messages import Message
from geisterschreck.physics import Motion, Outcome
from geisterschreck.text.language import Language
from geisterschreck.web.gestures import Gesture
from geisterschreck.web.kept.formats import KeptHall, KeptTap, KeptWarning
from geisterschreck.web.sandbox.moves import ILLEGAL, try_gesture

_MOST_STEPS = 500


@dataclass(frozen=True, eq=False)
class OpenHall:
    id: str
    scenario: Scenario
    """It always has a door."""
    photo: str | None = None
    """The id of the picture on its floor."""
    taps: dict[str, KeptTap] = field(default_factory=dict)
    """Where pieces were tapped in the scenario's photos."""
    checked: frozenset[str] = frozenset()
    """The pieces that the user has turned in a photo, and that a new fit must not turn back."""

    @classmethod
    def of(cls, id: str, scenario: Scenario, photo: str | None = None) -> "OpenHall":
        board = scenario.hall.board
        door = board.door(scenario.door) if scenario.door else board.doors[(board.fields - 1) // 2]
        return cls(id, replace(scenario, door=door.name), photo)

    @classmethod
    def restored(cls, id: str, kept: KeptHall) -> "OpenHall":
        scenario = load_upload("hall.toml", kept.scenario.encode())
        warnings = [Message("kept-warning", piece=each.piece, text=each.text) for each in kept.warnings]
        others = [each for each in scenario.warnings if piece_in(each) not in {w.piece for w in kept.warnings}]
        hall = cls.of(id, replace(scenario, warnings=(*warnings, *others)), kept.photo)
        return replace(hall, taps=kept.taps, checked=frozenset(kept.checked))

    def kept(self, say: Language) -> KeptHall:
        scenario = replace(self.scenario, title=say.translate(self.scenario.title))
        about_pieces = ((piece, each) for each in scenario.warnings if (piece := piece_in(each)))
        return KeptHall(
            title=scenario.title,
            pieces=len(scenario.hall.pieces),
            scenario=scenario_text(scenario),
            photo=self.photo,
            taps=self.taps,
            checked=sorted(self.checked),
            warnings=[KeptWarning(piece=piece, text=say.translate(each)) for piece, each in about_pieces],
        )


class Sandbox:
    def __init__(self, first: OpenHall) -> None:
        self.present = first
        self.past: deque[OpenHall] = deque(maxlen=_MOST_STEPS)
        self.future: list[OpenHall] = []
        self.motion: Motion | None = None
        """How the pieces got to where they are, if they fell."""
        self._tried: tuple[Hall, Gesture, Outcome | str] | None = None
        self._has_just_looked = False

    @property
    def scenario(self) -> Scenario:
        return self.present.scenario

    @property
    def hall(self) -> Hall:
        return self.scenario.hall

    def open(self, hall: OpenHall) -> None:
        self.past.append(self.present)
        self.future = []
        self._go_to(hall)

    def change(self, warnings: Iterable[str] = (), judged_anew: Collection[str] = (), **changes: Any) -> None:
        """Change these fields of the scenario, and add warnings. What it expected and recorded no longer applies.

        Pieces that are `judged_anew` lose their earlier warnings even if they have not moved.
        """
        holding = _warnings_that_hold(self.scenario, changes.get("hall", self.hall))
        holding = [each for each in holding if piece_in(each) not in judged_anew]
        together = tuple(dict.fromkeys([*holding, *warnings]))
        changed = replace(self.scenario, expect=Expectation(), motions=(), warnings=together, **changes)
        self.open(replace(self.present, scenario=changed))

    def look_from(self, door: str) -> None:
        """Going from door to door is one step to undo."""
        name, is_going_on = self.hall.board.door(door).name, self._has_just_looked
        if name != self.scenario.door:
            self.change(door=name, outlook=None)
            if is_going_on:
                self.past.pop()
            self._has_just_looked = True

    def has_tried(self, gesture: Gesture) -> bool:
        return self._tried is not None and self._tried[0] is self.hall and self._tried[1] == gesture

    def remember(self, hall: Hall, gesture: Gesture, outcome: Outcome | str) -> None:
        """A preview is mostly followed by the move itself."""
        self._tried = hall, gesture, outcome

    def tried(self, gesture: Gesture) -> Outcome:
        outcome = self._tried[2] if self._tried and self.has_tried(gesture) else try_gesture(self.hall, gesture)
        self.remember(self.hall, gesture, outcome)
        if isinstance(outcome, str):
            raise InputError(outcome)
        return outcome

    def make(self, gesture: Gesture) -> None:
        outcome = self.tried(gesture)
        self.change(outcome.warnings, hall=outcome.hall)
        self.motion = outcome.motion

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self._go_to(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self._go_to(self.future.pop())

    def _go_to(self, hall: OpenHall) -> None:
        self.present, self.motion, self._has_just_looked = hall, None, False


def piece_in(warning: str) -> str | None:
    if not isinstance(warning, Message):
        return None
    return piece_in(warning.values["reason"]) if warning.key == ILLEGAL else warning.values.get("piece")


def _warnings_that_hold(scenario: Scenario, hall: Hall) -> Iterable[str]:
    """A warning about a piece stays until that piece moves."""
    if hall == scenario.hall:
        return scenario.warnings
    unmoved = {piece.name for piece in hall.pieces if piece in scenario.hall.pieces}
    holding = [each for each in scenario.warnings if piece_in(each) in unmoved]
    return [*holding, *roughness_warnings(hall.pieces), *(furniture_left_out(hall) if scenario.photos else ())]
