"""A situation on the table, with the door to look from and the verdict to expect."""

import hashlib
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from geisterschreck.display import Drawable
from geisterschreck.formats.table_photo import TablePhoto
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.physics import Motion
from geisterschreck.physics.outcome import FingertipPath
from geisterschreck.sight import HouseRules, Verdict

if TYPE_CHECKING:  # a look needs none of the rules
    from geisterschreck.rules.outlook import Outlook


@dataclass(frozen=True)
class Expectation:
    """Ghosts that must be seen, and ghosts that must be hidden. An empty list means none; None, any."""

    seen: tuple[str, ...] | None = None
    hidden: tuple[str, ...] | None = None

    def __bool__(self) -> bool:
        return self.seen is not None or self.hidden is not None

    def differences(self, verdict: Verdict) -> list[str]:
        return [
            Message(key, ghost=name, door=verdict.door.name)
            for key, found, must_be, must_not_be in (
                ("unexpectedly-seen", verdict.seen, self.hidden, self.seen),
                ("unexpectedly-hidden", verdict.hidden, self.seen, self.hidden),
            )
            for name in found
            if name in (must_be or ()) or must_not_be == ()
        ]


@dataclass(frozen=True)
class Scenario(Drawable):
    hall: Hall
    """Its pieces are at rest."""
    _: KW_ONLY
    title: str = ""
    door: str | None = None
    rules: HouseRules = field(default_factory=HouseRules)
    expect: Expectation = field(default_factory=Expectation)
    tolerance_mm: float | None = None
    """How far each piece may be from where it stood on the real table, if that is known."""
    photos: tuple[TablePhoto, ...] = field(default=(), repr=False)
    """Of the real table, if the hall was fitted to some."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What went otherwise than the file said, and what a game would not allow."""
    motions: tuple[Motion, ...] = field(default=(), compare=False, repr=False)
    """How the pieces moved when they were let go, and then at each push."""
    pushes: tuple[tuple[str, FingertipPath | None], ...] = field(default=(), compare=False, repr=False)
    """Each one's piece, and the fingertip's way unless the piece had to be tipped over its edge."""
    files: tuple[Path, ...] = field(default=(), compare=False, repr=False)
    """What it was read from: the scenario, its edition and its meshes."""
    outlook: "Outlook | None" = field(default=None, compare=False, repr=False)
    """For a moment of a record, what the players knew of the coming look. Advice goes by this, not by `door`."""

    @property
    def is_between_looks(self) -> bool:
        """Whether this is a moment of a record at which nobody looked through the keyhole."""
        return self.outlook is not None and not self.expect

    def differences(self, verdicts: Iterable[Verdict]) -> list[str] | None:
        """List where these looks go against the expectation, or give None if it applies to none of them."""
        relevant = [verdict for verdict in verdicts if self.door in (None, verdict.door.name)]
        relevant = [verdict for verdict in relevant if verdict.rules.eye == self.rules.eye]
        if not (self.expect and relevant):
            return None
        return [difference for verdict in relevant for difference in self.expect.differences(verdict)]


def fingerprint(hall: Hall) -> str:
    """Tells whether all that holds a saved scenario at rest is still as it was saved."""
    facts: list[object] = [float(hall.edition.friction.floor), float(hall.edition.friction.pieces)]
    for piece in hall.pieces:
        form = [*piece.shape.size, *abs(piece.shape.vertices).mean(axis=0)]
        pose = piece.pose.centre + piece.pose.quaternion
        facts += [piece.name, [f"{length:.4f}" for length in form], [float(number).hex() for number in pose]]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
