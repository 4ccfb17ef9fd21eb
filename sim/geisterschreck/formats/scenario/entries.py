"""One [[furniture]] or [[ghost]] of a scenario: which piece it means, and how that is to be set down."""

from collections.abc import Collection
from typing import cast

from geisterschreck.errors import InputError, nearest, suggest
from geisterschreck.formats.mesh_sources import MeshSources
from geisterschreck.formats.scenario.schema import FurnitureEntry, GhostEntry
from geisterschreck.hall import Edition, Piece, Pose, Shape
from geisterschreck.hall.pose import as_point
from geisterschreck.hall.spelling import match_name, spelling
from geisterschreck.meshes.shapes import ExpectedSize
from geisterschreck.messages import Message
from geisterschreck.physics import Placement
from geisterschreck.physics.placement.request import Face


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
    others = {"on": entry.on, "inside": entry.inside, "under": entry.under, "lean": entry.lean}
    others = {key: name and match_name(name, names) for key, name in others.items()}
    lie = entry.lie and spelling(entry.lie)
    return Placement(piece, entry.at, turn=entry.turn, tilt=entry.tilt, lie=cast(Face, lie), pose=pose, **others)
