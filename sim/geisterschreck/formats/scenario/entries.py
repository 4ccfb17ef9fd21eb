"""One [[furniture]], [[ghost]] or [[push]] of a scenario: which piece it means, and what is to be done with that."""

from collections.abc import Collection
from typing import Any, cast

from geisterschreck.errors import InputError, nearest, suggest
from geisterschreck.formats.mesh_sources import MeshSources
from geisterschreck.formats.scenario.schema import FurnitureEntry, GhostEntry, PushEntry
from geisterschreck.hall import Edition, Hall, Piece, Pose, Shape
from geisterschreck.hall.board import Side
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.spelling import compass_spelling, match_name, spelling
from geisterschreck.meshes.shapes import ExpectedSize
from geisterschreck.messages import Message
from geisterschreck.physics import Outcome, Placement, knock_over, push
from geisterschreck.physics.placement.request import Gap, Gaps, gaps_of


def piece_of(entry: GhostEntry, edition: Edition, sources: MeshSources) -> Piece:
    ghosts, furniture = ([piece.name for piece in kind] for kind in (edition.ghosts, edition.furniture))
    name = match_name(entry.name.strip(), ghosts + furniture)
    if not isinstance(entry, FurnitureEntry):
        if name in furniture:
            raise InputError(Message("listed-as-ghost"))
        if name not in ghosts:
            guess = nearest(spelling(name), ghosts)
            hint = Message("did-you-mean", name=guess) if guess else Message("how-to-name-a-ghost", name=ghosts[0])
            raise InputError(Message("unknown-ghost-entry", hint=hint))
        return edition.piece(name)
    if name in ghosts:
        raise InputError(Message("listed-as-furniture"))
    if (shape := _own_shape(entry, sources)) is None and name not in furniture:
        raise InputError(Message("unknown-furniture-entry", hint=suggest(name, furniture)))
    return edition.piece(name, shape)


def _own_shape(entry: FurnitureEntry, sources: MeshSources) -> Shape | None:
    if entry.box is not None and entry.mesh is not None:
        raise InputError(Message("box-and-mesh"))
    if entry.mesh is not None:
        size = entry.size
        return sources.shape(entry, None if size is None else lambda _: as_point(size), ExpectedSize())
    if entry.size is not None:
        raise InputError(Message("size-without-mesh"))
    return None if entry.box is None else Shape.box(*entry.box)


def placement_of(entry: GhostEntry, piece: Piece, names: Collection[str]) -> Placement:
    """`names` are those of all pieces in the scenario."""
    pose = None
    if entry.centre is not None:
        x, y, z, w = entry.quaternion or Pose().quaternion
        pose = Pose(as_point(entry.centre), (x, y, z, w))
    elif entry.quaternion is not None:
        raise InputError(Message("quaternion-without-centre"))

    def named(name: str | None) -> str | None:
        return name and match_name(name, names)

    # The Placement checks the words, and says which it knows.
    words: dict[str, Any] = {
        "lie": entry.lie and spelling(entry.lie),
        "anchor": entry.anchor and spelling(entry.anchor),
    }
    words["slide"] = entry.slide and compass_spelling(entry.slide)
    gaps = gaps_of(cast(Gaps | None, entry.gap), piece.name)
    return Placement(
        piece,
        entry.at,
        turn=entry.turn,
        tilt=entry.tilt,
        on=[match_name(name, names) for name in entry.on] if isinstance(entry.on, list) else named(entry.on),
        inside=named(entry.inside),
        under=named(entry.under),
        lean=named(entry.lean),
        pose=pose,
        gaps=tuple(Gap(compass_spelling(gap.side), gap.mm, named(gap.to and gap.to.replace("_", "-"))) for gap in gaps),
        as_measured=entry.as_measured,
        any_turn=entry.at is None and "turn" not in entry.model_fields_set,
        **words,
    )


def push_outcome(entry: PushEntry, hall: Hall) -> Outcome:
    name, toward = match_name(entry.piece, hall.names), cast(Side | float, entry.toward)
    if entry.height is None and entry.distance is None:
        return knock_over(hall, name, toward)
    if entry.height is None or entry.distance is None:
        raise InputError(Message("half-a-push"))
    return push(hall, name, toward, height=entry.height, distance=entry.distance)
