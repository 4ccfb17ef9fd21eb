"""What happens in a game. A record holds one event on each line."""

from dataclasses import dataclass, replace

from geisterschreck.hall import Hall, Pose
from geisterschreck.messages import Message
from geisterschreck.physics import Motion
from geisterschreck.rules.actions import Action, Move, Storable, Walk


@dataclass(frozen=True)
class Acted(Storable):
    """A player's answer to a decision, or what chance gave them."""

    player: str
    decision: str
    action: Action
    by_chance: bool = False


@dataclass(frozen=True)
class RulingsRevised(Storable):
    """A game that was begun under earlier rulings goes on under this revision."""

    revision: int


@dataclass(frozen=True)
class RoundBegan(Storable):
    round: int
    holder: str


@dataclass(frozen=True)
class Moved(Storable):
    """One piece of work in the hall, with all that fell or was put back because of it."""

    work: str
    piece: str | None
    """The piece that the work is about, if it is one."""
    poses: dict[str, Pose]
    """The poses of the pieces that are new or elsewhere."""
    gone: tuple[str, ...] = ()
    motions: tuple[Motion, ...] = ()
    still_moving: tuple[str, ...] = ()
    planned: bool = False
    """It happened only in a player's secret plan."""

    def applied_to(self, hall: Hall) -> Hall:
        placed = (hall.edition.piece(name).at(pose) for name, pose in self.poses.items())
        return hall.without(*self.gone).with_pieces(*placed)


@dataclass(frozen=True)
class NoRoom(Storable):
    """A ghost could not be set down, and nothing changed."""

    ghost: str
    instead_of: tuple[str, ...] = ()


@dataclass(frozen=True)
class Walked(Storable):
    ghost: str
    path: tuple[str, ...]
    """The field after each step; the last may be "out"."""


@dataclass(frozen=True)
class Merged(Storable):
    ghosts: tuple[str, str]
    into: str


@dataclass(frozen=True)
class Dropped(Storable):
    """A planned walk that can no longer be made."""

    ghost: str
    rule: str


@dataclass(frozen=True)
class Placed(Storable):
    """A ghost was set on a field or sent out without spending steps."""

    ghost: str
    field: str


@dataclass(frozen=True)
class Returned(Storable):
    """Ghosts went back to the supply."""

    ghosts: tuple[str, ...]
    why: str


@dataclass(frozen=True)
class Judged(Storable):
    """The verdict on one ghost. Only the referee gives the figures."""

    name: str
    seen: bool
    via: tuple[str, ...] | None = None
    pixels: int | None = None
    area_mm2: float | None = None
    share: float | None = None
    covered_by: tuple[str, ...] | None = None
    undecided: bool | None = None
    """It is True where the house rule `eye = "any"` found neither a witness nor a proof, and otherwise None."""


@dataclass(frozen=True)
class Looked(Storable):
    round: int
    door: str
    ghosts: tuple[Judged, ...]

    @property
    def seen(self) -> tuple[str, ...]:
        return tuple(ghost.name for ghost in self.ghosts if ghost.seen)


@dataclass(frozen=True)
class Standing(Storable):
    colour: str
    home: str
    score: int
    out: tuple[str, ...]
    hall: tuple[str, ...]
    supply: tuple[str, ...]


@dataclass(frozen=True)
class RoundEnded(Storable):
    round: int
    players: tuple[Standing, ...]


@dataclass(frozen=True)
class Ended(Storable):
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Undone(Storable):
    """The entry in this line of the record is taken back, with all that came of it."""

    line: int


@dataclass(frozen=True)
class Corrected(Storable):
    """People said where a piece really is. That is no move, and costs nothing."""

    action: Move | Walk
    as_measured: bool = False

    @property
    def piece(self) -> str:
        return self.action.piece if isinstance(self.action, Move) else self.action.ghost


@dataclass(frozen=True)
class Overruled(Storable):
    """The real table saw other ghosts than the referee. What came of the look is taken back, and happens anew."""

    look: int
    """The look's line in the record."""
    door: str
    seen: tuple[str, ...]
    seen_by_referee: tuple[str, ...]

    def applied_to(self, look: Looked) -> Looked:
        verdicts = ((ghost, ghost.name in self.seen) for ghost in look.ghosts)
        return replace(look, ghosts=tuple(g if g.seen == seen else Judged(g.name, seen) for g, seen in verdicts))

    @property
    def sentence(self) -> Message:
        changes = [Message("was-really-seen", ghost=name) for name in self.seen if name not in self.seen_by_referee]
        changes += [Message("was-really-hidden", ghost=name) for name in self.seen_by_referee if name not in self.seen]
        return Message("overruled" if changes else "overruled-no-more", door=self.door, changes=changes)


Event = (
    Acted
    | RulingsRevised
    | RoundBegan
    | Moved
    | NoRoom
    | Walked
    | Merged
    | Dropped
    | Placed
    | Returned
    | Looked
    | RoundEnded
    | Ended
    | Undone
    | Corrected
    | Overruled
)
