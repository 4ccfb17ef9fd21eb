"""What is wrong with an edition that loads: a game that cannot be played, or figures that look mistyped."""

from collections.abc import Iterator
from itertools import pairwise

from geisterschreck.formats.edition.loading import UNLIKELY_FACTOR, load_edition
from geisterschreck.formats.quantities import DIMENSIONS
from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.hall.piece import SIZES
from geisterschreck.meshes.shapes import roughness_warnings
from geisterschreck.messages import Message
from geisterschreck.physics import Placement, arrange
from geisterschreck.physics.contact import was_knocked_over
from geisterschreck.rules.options import ROUNDS

_MOST_FURNISHED = 0.5


def pieces_by_key(edition: Edition) -> dict[str, Piece]:
    """Give each furniture piece and one ghost of each size, by its key in an edition file."""
    ghosts = {f"ghosts.{ghost.size}": ghost for ghost in edition.ghosts[::-1]}
    furniture = {f"furniture.{piece.name}": piece for piece in edition.furniture}
    return furniture | {f"ghosts.{size}": ghosts[f"ghosts.{size}"] for size in SIZES}


def problems(edition: Edition) -> list[str]:
    return [*_wrong_units(edition), *_misfits(edition), *_crowding(edition), *_too_few(edition)]


def remarks(edition: Edition) -> list[str]:
    """List what may well be right, but is worth knowing."""
    pieces = pieces_by_key(edition)
    found = roughness_warnings(pieces.values())
    for lesser, greater in pairwise(SIZES):
        if pieces[f"ghosts.{lesser}"].shape.size[2] >= pieces[f"ghosts.{greater}"].shape.size[2]:
            found.append(Message("ghost-sizes-swapped", lesser=lesser, greater=greater))
    return found


def _lengths(edition: Edition) -> dict[str, float]:
    board, glass = edition.board, edition.piece("mirror").shape.glass
    assert glass is not None
    width, _, height = (glass[2] - glass[0]).tolist()
    lengths = {"board.field": board.field, "eye.height": board.eye_height, "eye.outside": board.eye_outside}
    lengths |= {"glass.width": width, "glass.height": height}
    for key, piece in pieces_by_key(edition).items():
        for axis in (0, 2) if piece.is_ghost else (0, 1, 2):
            lengths[Message("piece-dimension", key=key, dimension=DIMENSIONS[axis])] = piece.shape.size[axis]
    return lengths


def _wrong_units(edition: Edition) -> Iterator[str]:
    standard = _lengths(load_edition())
    for key, length in _lengths(edition).items():
        usual = standard[key]
        # A keyhole may well stand right at the edge, and a mirror be thin.
        if length * UNLIKELY_FACTOR * 2 < usual and key not in ("eye.outside", "furniture.mirror, depth"):
            yield Message("length-far-below", key=key, length=length, usual=usual)
        elif length > usual * UNLIKELY_FACTOR * 2:
            yield Message("length-far-above", key=key, length=length, usual=usual)


def _misfits(edition: Edition) -> Iterator[str]:
    board = edition.board
    for key, piece in pieces_by_key(edition).items():
        width, room = max(piece.shape.size[:2]), board.field if piece.is_ghost else board.width
        if width > room:
            yield Message("wider-than-field" if piece.is_ghost else "wider-than-hall", key=key, width=width, room=room)
        elif not piece.shape.fills_its_parts:
            stood = arrange(Hall(edition), [Placement(piece, (board.width / 2, board.width / 2))]).hall[piece.name]
            if was_knocked_over(piece, stood):
                yield Message("mesh-falls-over", key=key)


def _crowding(edition: Edition) -> Iterator[str]:
    share = sum(piece.shape.size[0] * piece.shape.size[1] for piece in edition.furniture) / edition.board.width**2
    if share > _MOST_FURNISHED:
        yield Message("furniture-crowds", share=share)


def _too_few(edition: Edition) -> Iterator[str]:
    players = min(len({ghost.colour for ghost in edition.ghosts}), 4)
    if players < 2:
        yield Message("too-few-colours")
    if len(edition.deck) < ROUNDS * players:
        yield Message("too-few-cards", players=players, needed=ROUNDS * players, count=len(edition.deck))
