"""Guesses which corner of a further photo is A1's, from where pieces and shadows lie on the floor in both."""

import cv2
import numpy as np

from geisterschreck.formats.photo_file import PhotoFile
from geisterschreck.hall import Array, Board
from geisterschreck.photo.camera.lens import corners_of
from geisterschreck.photo.camera.plate import Plate

_FINE, _COARSE = 288, 36  # pixels across the hall


def like_the_first(file: PhotoFile, corners: Array, first: Plate, board: Board) -> Array:
    """Give the corners, which go round anticlockwise, starting from the likeliest."""
    known = _unevenness(first.pixels, first.camera.project(corners_of(board))[0])
    further = _unevenness(np.asarray(file.picture), corners)
    return np.roll(corners, -int(np.argmax([(known * np.rot90(further, -turns)).sum() for turns in range(4)])), axis=0)


def _unevenness(pixels: np.ndarray, corners: Array) -> Array:
    """Give the floor from above, as how far it is from its usual colour."""
    square = _FINE * np.array([(0, 1), (1, 1), (1, 0), (0, 0)], np.float32)
    flat = cv2.warpPerspective(pixels, cv2.getPerspectiveTransform(corners.astype(np.float32), square), (_FINE, _FINE))
    colours = np.log(cv2.resize(flat, (_COARSE, _COARSE), interpolation=cv2.INTER_AREA) + 12.0)
    return np.asarray(np.tanh(3 * (colours - np.median(colours, axis=(0, 1)))))
