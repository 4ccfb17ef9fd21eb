"""What the plates say for or against a piece, once other pieces have taken their share."""

from collections.abc import Sequence
from copy import deepcopy
from typing import NamedTuple

import cv2
import numpy as np

from geisterschreck.hall import Array, Board, Piece
from geisterschreck.photo.camera.plate import PIXELS_PER_MM, Plate
from geisterschreck.photo.features.edges import STRENGTH, Floats, edges_of
from geisterschreck.photo.features.floor import Floor
from geisterschreck.photo.features.ghost_colours import likeness_to
from geisterschreck.photo.poses import matching
from geisterschreck.photo.poses.matching import CELL, SLANTS, Maps, Poses
from geisterschreck.photo.poses.model import Contours, model_of
from geisterschreck.photo.poses.search import Taps
from geisterschreck.scene.wireframe import Silhouette, in_its_frame

_ON_A_PIECE, _ON_THE_FLOOR = 0.03, -0.06  # for each square millimetre
_ON_ITS_COLOUR, _ON_ANOTHER_COLOUR = 0.12, -0.2
_PRINTED = 0.2  # what is left of an edge that belongs to the floor
_CLAIM_SLACK_PX = 1.2
_CLUTTER_CELLS, _CLUTTER = 13, 0.6
_MISSED_COARSELY, _MISSED_BEHIND_A_PIECE = 0.3, 0.1
_CHROMA, _SAME_CHROMA = np.array([[1, -1, 0], [-0.5, -0.5, 1]]), 0.13
_MOST_IMPRINTS = 200


class Imprint(NamedTuple):
    """What a piece takes of each plate."""

    silhouettes: list[Silhouette]
    contours: Contours


class Cues:
    """It turns the plates into the `Maps` on which one piece's poses are scored."""

    def __init__(self, plates: Sequence[Plate], board: Board) -> None:
        self.plates, self.board = tuple(plates), board
        self._size = tuple(-(-max(plate.pixels.shape[axis] for plate in plates) // CELL) * CELL for axis in (0, 1))
        edges = [edges_of(plate) for plate in plates]
        self.floors = [
            Floor(plate, [other for other in plates if other is not plate], its_edges, board)
            for plate, its_edges in zip(plates, edges, strict=True)
        ]
        for its_edges, floor in zip(edges, self.floors, strict=True):
            its_edges[floor.is_print, STRENGTH] *= _PRINTED
        self._bare = Maps(
            np.array([plate.camera.eye for plate in plates]),
            np.array([plate.camera.projection for plate in plates]),
            self._stacked(edges),
            1 - self._stacked([~plate.is_blank for plate in plates]),
            self._gains([floor.likeness() for floor in self.floors]),
            np.zeros((0, 0, 0, 0), np.float32),
        )
        self._scratch = deepcopy(self._bare)
        self._imprints: dict[Piece, Imprint] = {}
        self._colour_gains: dict[str, Floats] = {}

    def maps_for(self, piece: Piece, taps: Taps, others: Sequence[Piece]) -> Maps:
        """The maps hold until this is called again."""
        maps = self._scratch
        np.copyto(maps.edges, self._bare.edges)
        np.copyto(maps.nearness, self._bare.nearness)
        np.copyto(maps.gains, self.gains_of(piece) if piece.is_ghost else self._bare.gains)
        for plate, tap in taps.items() if not piece.is_ghost else ():
            self._excuse_its_colour(maps.gains[plate], plate, tap, piece)
        for other in others:
            for plate, ((left, top, right, bottom), nearness) in enumerate(self.imprint(other).silhouettes):
                window = plate, slice(top, bottom), slice(left, right)
                np.maximum(maps.nearness[window], nearness, out=maps.nearness[window])
                if not piece.is_ghost or other.colour == piece.colour:
                    np.minimum(maps.gains[window], 0, out=maps.gains[window], where=nearness > 0)
        for other in others:
            self._hand_over(maps, other)
        return maps

    def learn_the_floor_around(self, pieces: Sequence[Piece]) -> None:
        """Furniture that has one colour agrees with itself in two photos, and so passes for floor until it is found."""
        likenesses = []
        for plate, floor in enumerate(self.floors):
            is_covered = np.zeros(floor.is_print.shape, np.uint8)
            for (left, top, right, bottom), nearness in (self.imprint(piece).silhouettes[plate] for piece in pieces):
                is_covered[top:bottom, left:right] |= nearness > 0
            likenesses.append(floor.likeness(cv2.dilate(is_covered, np.ones((5, 5))) > 0))
        self._bare, self._colour_gains = self._bare._replace(gains=self._gains(likenesses)), {}

    def _gains(self, likenesses: list[Floats]) -> Floats:
        return _ON_A_PIECE + (_ON_THE_FLOOR - _ON_A_PIECE) * self._stacked(likenesses)

    def gains_of(self, ghost: Piece) -> Floats:
        colour = ghost.colour or ""
        if colour not in self._colour_gains:
            likeness = self._stacked([likeness_to(ghost, plate) for plate in self.plates])
            is_a_piece = (self._bare.gains - _ON_THE_FLOOR) / (_ON_A_PIECE - _ON_THE_FLOOR)
            on_its_colour = _ON_ITS_COLOUR * is_a_piece
            gains = _ON_ANOTHER_COLOUR + (on_its_colour - _ON_ANOTHER_COLOUR) * likeness
            self._colour_gains[colour] = np.asarray(gains, np.float32)
        return self._colour_gains[colour]

    def imprint(self, piece: Piece) -> Imprint:
        if piece not in self._imprints:
            model, cameras = model_of(piece.shape), [in_its_frame(plate.camera, piece.pose) for plate in self.plates]
            silhouettes = [model.wireframe.silhouette(camera) for camera in cameras]
            if len(self._imprints) >= _MOST_IMPRINTS:
                self._imprints.clear()
            self._imprints[piece] = Imprint(silhouettes, model.contours(cameras, silhouettes))
        return self._imprints[piece]

    def exactly(self, piece: Piece) -> tuple[Contours, Poses]:
        views = np.arange(len(self.plates), dtype=np.int32)[None]
        poses = Poses(np.array([piece.pose.rotation]), np.array([piece.pose.centre]), views)
        return self.imprint(piece).contours, poses

    def _hand_over(self, maps: Maps, piece: Piece) -> None:
        """Give a piece the edges that it accounts for. Whatever covers them loses what they are worth."""
        contours, poses = self.exactly(piece)
        claims = np.zeros((*contours.edges.shape[:2], 5))
        matching.claim_edges(maps, contours, poses, _CLAIM_SLACK_PX, claims)
        for plate, ((left, top, right, bottom), nearness) in enumerate(self.imprint(piece).silhouettes):
            matching.erase_edges(maps.edges[plate], claims[plate])
            if len(found := claims[plate, claims[plate, :, 4] > 0]):
                worth = found[:, 4] * contours.extents[plate, 0] / claims.shape[1] * PIXELS_PER_MM**2
                rows, columns = (found[:, 1::-1] - (top, left)).clip(0, np.array(nearness.shape) - 1).astype(int).T
                density = np.bincount(rows * (right - left) + columns, worth, nearness.size).reshape(nearness.shape)
                spread = cv2.blur(density.astype(np.float32), (13, 13))
                maps.gains[plate, top:bottom, left:right] -= 0.5 * spread * (nearness > 0)

    def _excuse_its_colour(self, gains: Floats, plate: int, tap: Array, piece: Piece) -> None:
        """Furniture may have the floor's colour. If its tap has, then to cover that colour costs nothing."""
        (x, y), colours = tap.astype(int).tolist(), self.floors[plate].colours
        near, reach = _square(x, y, 5, colours.shape), int(2.5 * PIXELS_PER_MM * piece.shape.radius)
        if colours[near].size and np.median(gains[near]) < 0:
            window = _square(x, y, reach, colours.shape)
            difference = colours[window] - np.median(colours[near], axis=(0, 1))
            is_alike = cv2.transform(difference, _CHROMA) ** 2 @ np.ones(2, np.float32) < _SAME_CHROMA**2
            np.maximum(gains[window], 0, out=gains[window], where=is_alike)

    def with_coarse(self, maps: Maps) -> Maps:
        rows, columns = (side // CELL for side in self._size)
        coarse = np.zeros((len(self.plates), SLANTS + 1, rows, columns), np.float32)
        for plate, layers in enumerate(coarse):
            matching.spread_edges(maps.edges[plate], layers)
            is_covered = maps.nearness[plate, CELL // 2 :: CELL, CELL // 2 :: CELL] > 0
            missed = np.where(is_covered, _MISSED_BEHIND_A_PIECE, _MISSED_COARSELY)
            for layer in layers[:SLANTS]:  # where edges are everywhere, to meet one means little
                layer -= _CLUTTER * cv2.blur(layer, (_CLUTTER_CELLS,) * 2) + missed
            layers[SLANTS] = cv2.resize(maps.gains[plate], (columns, rows), interpolation=cv2.INTER_AREA)
        return maps._replace(coarse=coarse)

    def _stacked(self, pictures: Sequence[np.ndarray]) -> Floats:
        stack = np.zeros((len(pictures), *self._size, *pictures[0].shape[2:]), np.float32)
        for target, picture in zip(stack, pictures, strict=True):
            target[: len(picture), : picture.shape[1]] = picture
        return stack


def _square(x: int, y: int, reach: int, shape: tuple[int, ...]) -> tuple[slice, slice]:
    return slice(max(y - reach, 0), min(y + reach + 1, shape[0])), slice(
        max(x - reach, 0), min(x + reach + 1, shape[1])
    )
