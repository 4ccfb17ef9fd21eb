"""The colours that pictures and exports share, as sRGB."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

from geisterschreck.hall.edition import Edition
from geisterschreck.hall.piece import Piece

Colour = tuple[int, int, int]

BACKDROP: Colour = (24, 22, 34)
CEILING: Colour = (36, 40, 56)
GLASS_HAZE: Colour = (14, 21, 28)
THIN_GLASS_HAZE: Colour = (14, 12, 13)
SEEN: Colour = (255, 225, 77)
BLOCKED: Colour = (110, 180, 255)
BRASS: Colour = (214, 170, 78)
FIELD_COLOURS: tuple[Colour, Colour] = ((196, 180, 154), (228, 216, 192))
_GHOST_COLOURS: dict[str | None, Colour] = {
    "red": (232, 66, 74),
    "blue": (66, 138, 240),
    "green": (72, 190, 104),
    "orange": (255, 160, 44),
}
_OTHER_GHOST: Colour = (226, 222, 240)
_VIRIDIS = "#440154 #472c7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725"


def chance_colours(chances: ArrayLike) -> NDArray[np.uint8]:
    """Give a colour for each chance, from violet at 0 to yellow at 1."""
    stops = np.array([ImageColor.getrgb(stop) for stop in _VIRIDIS.split()])
    channels = [np.interp(np.asarray(chances, float), np.linspace(0, 1, len(stops)), channel) for channel in stops.T]
    return np.asarray(np.stack(channels, axis=-1).round(), dtype=np.uint8)


def ghost_colour(ghost: Piece) -> Colour:
    """An edition's own colour goes by its name on the web, if it has one."""
    if ghost.colour in _GHOST_COLOURS:
        return _GHOST_COLOURS[ghost.colour]
    red, green, blue, *_ = (
        ImageColor.getrgb(ghost.colour or "") if ghost.colour in ImageColor.colormap else _OTHER_GHOST
    )
    return red, green, blue


def player_colour(edition: Edition, player: str) -> Colour:
    return ghost_colour(next(ghost for ghost in edition.ghosts if ghost.colour == player))


def face_colours(piece: Piece) -> NDArray[np.uint8]:
    if not piece.is_ghost:
        return piece.shape.colours
    if not piece.shape.fills_its_parts:  # a user's mesh may have any paint, but its player must be plain to see
        return np.full_like(piece.shape.colours, ghost_colour(piece))
    return np.asarray(piece.shape.colours * (np.array(ghost_colour(piece)) / 255), dtype=np.uint8)
