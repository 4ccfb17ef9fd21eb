"""Photos of a real table, and the hall's lines over them."""

import base64
from functools import lru_cache

import numpy as np

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import BY_HAND_MM, MOST_PHOTOS, TablePhoto
from geisterschreck.hall import Array, Piece
from geisterschreck.hall.outline import convex_outline
from geisterschreck.messages import Message
from geisterschreck.scene.backdrop import camera_of, frame_of, lines_of, picture_of
from geisterschreck.text.language import Language
from geisterschreck.web.refusals import as_sentence
from geisterschreck.web.sandbox.sandbox import piece_in
from geisterschreck.web.views.assets import Asset, JsonObject
from geisterschreck.web.visitor import Visitor


def photos_json(visitor: Visitor) -> JsonObject:
    present, unmarked = visitor.sandbox.present, visitor.kept.unmarked_photo
    return {
        "names": [photo.name for photo in present.scenario.photos],
        "eyes": [photo.eye for photo in present.scenario.photos],
        "most": MOST_PHOTOS,
        "taps": {name: tap.model_dump() for name, tap in present.taps.items()},
        "unmarked": unmarked
        and {
            "picture": f"photos/{unmarked.id}",
            "size": unmarked.size,
            "corners": unmarked.corners,
            "areFound": unmarked.are_found,
            "isFurther": unmarked.is_further,
        },
    }


def backdrop_json(scenario: Scenario, number: int, say: Language) -> JsonObject:
    """The pieces come from the farthest to the nearest."""
    hall, photo = scenario.hall, scenario.photos[number]
    picture, size = _picture(photo)
    camera = camera_of(photo, size)
    lines, first_field = lines_of(hall, camera), camera.pixels([*hall.board.centre_of("A1"), 0])
    pieces = [
        {
            "name": piece.name,
            "label": say.label(piece.name),
            "isGhost": piece.is_ghost,
            "isInDoubt": piece.in_doubt,
            "hull": convex_outline(hull).round(1).tolist(),
        }
        | _standing(piece, scenario, say)
        | {kind: _path(ends) for kind, ends in lines[piece.name]._asdict().items()}
        for piece in sorted(hall.pieces, key=lambda piece: -np.linalg.norm(camera.eye - piece.pose.centre))
        if (hull := camera.pixels(piece.hull)) is not None
    ]
    return {
        "number": number,
        "picture": picture,
        "size": size,
        "frame": frame_of(hall.without(*hall.names), camera),
        "firstField": None if first_field is None else first_field.tolist(),
        "pieces": pieces,
        "remarks": [as_sentence(each, say) for each in scenario.warnings if piece_in(each) not in hall],
    }


def _standing(piece: Piece, scenario: Scenario, say: Language) -> JsonObject:
    """Other warnings than the fit's, such as that a game would not allow it, leave a piece sure."""
    about_it = [each for each in scenario.warnings if piece_in(each) == piece.name]
    is_from_the_fit = any(isinstance(each, Message) and each.key.startswith("photo-") for each in about_it)
    if piece.tolerance_mm is None:
        state, key = "by-hand", "photo-by-hand"
    else:
        is_unsure = piece.in_doubt or is_from_the_fit or piece.tolerance_mm > BY_HAND_MM
        state, key = "unsure" if is_unsure else "sure", "photo-within"
    tolerance = say(key, piece=piece.name, mm=piece.tolerance_mm or scenario.tolerance_mm or 1)
    return {"state": state, "about": " ".join(as_sentence(each, say) for each in about_it or [tolerance])}


@lru_cache(maxsize=16)
def _picture(photo: TablePhoto) -> tuple[Asset, tuple[int, int]]:
    return Asset.of(f"data:image/jpeg;base64,{base64.b64encode(photo.jpeg).decode()}"), picture_of(photo).size


def _path(ends: Array) -> str:
    return "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*line) for line in ends.reshape(-1, 4).tolist())
