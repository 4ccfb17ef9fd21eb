"""What is wrong with an edition that loads: a game that cannot be played, or figures that look mistyped."""

from collections.abc import Iterator
from itertools import pairwise

from geisterschreck.formats.edition.loading import SIZES, UNLIKELY_FACTOR, load_edition
from geisterschreck.hall import Edition, Hall, Piece
from geisterschreck.meshes.shapes import roughness_warnings
from geisterschreck.physics import Placement, arrange
from geisterschreck.physics.contact import was_knocked_over
from geisterschreck.rules.options import ROUNDS

_MOST_FURNISHED = 0.5


def kinds(edition: Edition) -> dict[str, Piece]:
    """Each furniture piece and one ghost of each size, by its key in an edition file."""
    ghosts = {f"ghosts.{ghost.size}": ghost for ghost in edition.ghosts[::-1]}
    furniture = {f"furniture.{piece.name}": piece for piece in edition.furniture}
    return furniture | {f"ghosts.{size}": ghosts[f"ghosts.{size}"] for size in SIZES}


def problems(edition: Edition) -> list[str]:
    return [*_wrong_units(edition), *_misfits(edition), *_crowding(edition), *_too_few(edition)]


def remarks(edition: Edition) -> list[str]:
    """What may well be so, but is worth knowing."""
    pieces = kinds(edition)
    found = roughness_warnings(pieces.values())
    for lesser, greater in pairwise(SIZES):
        if pieces[f"ghosts.{lesser}"].shape.size[2] >= pieces[f"ghosts.{greater}"].shape.size[2]:
            found.append(f"ghosts.{lesser}: it is at least as high as a {greater} ghost. Are the two swapped?")
    return found


def _lengths(edition: Edition) -> dict[str, float]:
    board, glass = edition.board, edition.piece("mirror").shape.glass
    assert glass is not None
    width, _, height = (glass[2] - glass[0]).tolist()
    lengths = {"board.field": board.field, "eye.height": board.eye_height, "eye.outside": board.eye_outside}
    lengths |= {"glass.width": width, "glass.height": height}
    for key, piece in kinds(edition).items():
        sides = zip(("width", "depth", "height"), piece.shape.size, strict=True)
        lengths |= {f"{key}, {side}": length for side, length in sides if not (piece.is_ghost and side == "depth")}
    return lengths


def _wrong_units(edition: Edition) -> Iterator[str]:
    standard = _lengths(load_edition())
    for key, length in _lengths(edition).items():
        usual = standard[key]
        # A keyhole may well stand right at the edge, and a mirror be thin.
        if length * UNLIKELY_FACTOR * 2 < usual and key not in ("eye.outside", "furniture.mirror, depth"):
            yield f'{key}: {length:g} mm is far below the standard {usual:g} mm. Did you mean "{length:g} cm"?'
        elif length > usual * UNLIKELY_FACTOR * 2:
            yield f"{key}: {length:g} mm is far above the standard {usual:g} mm. Check its unit and decimal point."


def _misfits(edition: Edition) -> Iterator[str]:
    board = edition.board
    for key, piece in kinds(edition).items():
        width, (room, place) = (
            max(piece.shape.size[:2]),
            ((board.field, "field") if piece.is_ghost else (board.width, "hall")),
        )
        if width > room:
            yield f"{key}: it is {width:g} mm wide, and does not fit in a {place} of {room:g} mm. Measure both again."
        elif not piece.shape.fills_its_parts:
            stood = arrange(Hall(edition), [Placement(piece, (board.width / 2, board.width / 2))]).hall[piece.name]
            if was_knocked_over(piece, stood):
                yield f'{key}: its mesh falls over. Say which of its axes points up, as in up = "y".'


def _crowding(edition: Edition) -> Iterator[str]:
    share = sum(piece.shape.size[0] * piece.shape.size[1] for piece in edition.furniture) / edition.board.width**2
    if share > _MOST_FURNISHED:
        yield f"furniture: it covers {share:.0%} of the floor, so it may find no room. Check it against board.field."


def _too_few(edition: Edition) -> Iterator[str]:
    players = min(len({ghost.colour for ghost in edition.ghosts}), 4)
    if players < 2:
        yield "ghosts.colours: a game needs at least two. Add one."
    if len(edition.deck) < ROUNDS * players:
        yield f"deck.cards: {players} players need {ROUNDS * players}, and it has {len(edition.deck)}. List them all."
