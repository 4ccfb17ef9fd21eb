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
from geisterschreck.physics import Placement
from geisterschreck.physics.placement.request import Face


def piece_of(entry: GhostEntry, edition: Edition, sources: MeshSources) -> Piece:
    ghosts, furniture = ([piece.name for piece in kind] for kind in (edition.ghosts, edition.furniture))
    name = match_name(entry.name.strip(), ghosts + furniture)
    if not isinstance(entry, FurnitureEntry):
        if name in furniture:
            raise InputError("this is furniture. List it under [[furniture]].")
        if name not in ghosts:
            guess = nearest(spelling(name), ghosts)
            hint = f'Did you mean "{guess}"?' if guess else f'Give colour, size and number, as in "{ghosts[0]}".'
            raise InputError(f"no such ghost. {hint}")
        return edition.piece(name)
    if name in ghosts:
        raise InputError("this is a ghost. List it under [[ghost]].")
    if (shape := _own_shape(entry, sources)) is None and name not in furniture:
        raise InputError(f"no such piece. {suggest(name, furniture)} For a piece of your own, give box or mesh.")
    return edition.piece(name, shape)


def _own_shape(entry: FurnitureEntry, sources: MeshSources) -> Shape | None:
    if entry.box is not None and entry.mesh is not None:
        raise InputError("box and mesh contradict each other. Keep one.")
    if entry.mesh is not None:
        size = entry.size
        return sources.shape(entry, None if size is None else lambda _: as_point(size), ExpectedSize())
    if entry.size is not None:
        raise InputError("size is for a mesh. Give box for a block of your own, or measure the piece in an edition.")
    return None if entry.box is None else Shape.box(*entry.box)


def placement_of(entry: GhostEntry, piece: Piece, names: Collection[str]) -> Placement:
    """`names` are those of all pieces in the scenario."""
    pose = None
    if entry.centre is not None:
        x, y, z, w = entry.quaternion or Pose().quaternion
        pose = Pose(as_point(entry.centre), (x, y, z, w))
    elif entry.quaternion is not None:
        raise InputError("a quaternion needs a centre. Add centre = [x, y, z], or use turn, tilt and lie.")
    on, inside, under, lean = (
        name and match_name(name, names) for name in (entry.on, entry.inside, entry.under, entry.lean)
    )
    lie = entry.lie and spelling(entry.lie)
    return Placement(
        piece,
        entry.at,
        turn=entry.turn,
        tilt=entry.tilt,
        lie=cast(Face, lie),
        on=on,
        inside=inside,
        under=under,
        lean=lean,
        pose=pose,
    )
