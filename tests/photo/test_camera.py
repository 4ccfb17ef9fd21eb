"""From a photo and four rough corners to the camera."""

import cv2
import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.formats.photo_file import PhotoFile, read_photo
from geisterschreck.photo.camera.calibration import calibrate
from geisterschreck.photo.camera.corners import propose_corners
from geisterschreck.photo.camera.orientation import like_the_first
from geisterschreck.photo.camera.plate import Plate, develop
from helpers import hall_of
from photographs import CORNERS, NORTH_EAST, RENDERED, SOUTH, rendered_marks, shot

BOARD = gs.empty_hall().board
SLIPS = np.array([(5, -4), (-6, 3), (4, 5), (-3, -5)])
TOPS = np.add(CORNERS, (0, 0, 60))


@pytest.fixture(scope="module")
def hall():
    return hall_of(piano="B5", desk={"at": "E2", "turn": 30})


@pytest.fixture(scope="module")
def taken(hall):
    return shot(hall)


@pytest.mark.parametrize(("eye", "focal"), [(SOUTH, 1000), (NORTH_EAST, 900), ((-260, 100, 300), 1300)])
def test_the_camera_is_found_from_rough_corners_without_exif(hall, eye, focal):
    taken = shot(hall, eye, focal=focal)
    lens, error_mm, _ = calibrate(np.asarray(taken.picture), taken.corners + SLIPS, BOARD, None)
    assert lens.pixels(TOPS) == pytest.approx(taken.camera.pixels(TOPS), abs=1.5)
    assert lens.eye == pytest.approx(eye, abs=6)
    assert error_mm < 1


def test_from_straight_above_only_exif_gives_the_height(hall):
    taken = shot(hall, (135, 134, 600), focal=1500)
    pixels, focal_mm = np.asarray(taken.picture), 43.27 * 1500 / np.hypot(1200, 900)
    (lens, known, _), (_, unknown, _) = (
        calibrate(pixels, taken.corners + SLIPS, BOARD, each) for each in (focal_mm, None)
    )
    assert lens.eye[2] == pytest.approx(600, rel=0.02)
    assert known < 1.5 < 3 < unknown


def test_another_boards_fields_are_found(write):
    edition = gs.load_edition(write("[board]\nfields = 9\nfield = 30", "box.toml"))
    taken = shot(gs.empty_hall(edition))
    proposed = propose_corners(PhotoFile(taken.picture, taken.picture.size, None), edition.board)
    assert proposed == pytest.approx(taken.corners, abs=2)


def test_a_lens_that_bends_is_undone(taken):
    middle, bend = np.array([600, 450]), -0.08
    bent = (np.dstack(np.meshgrid(np.arange(1200), np.arange(900))) + 0.5 - middle) / 1000
    straight = bent
    for _ in range(10):
        straight = bent / (1 + bend * (straight**2).sum(axis=2, keepdims=True))
    source = (1000 * straight + middle - 0.5).astype(np.float32)
    pixels = cv2.remap(np.asarray(taken.picture), source[..., 0], source[..., 1], cv2.INTER_LINEAR)
    lens = calibrate(pixels, taken.corners, BOARD, None).lens
    assert lens.numbers[7] == pytest.approx(bend, abs=0.02)


def test_a_plate_shows_a_tapped_place_where_its_camera_has_it(taken):
    place = (200, 60, 40)
    file = PhotoFile(taken.picture, taken.picture.size, None)
    photo, taps = develop("a", file, taken.corners + SLIPS, BOARD, [taken.camera.pixels(place)])
    assert taps[0] == pytest.approx(Plate(photo).camera.pixels(place), abs=1)


@pytest.mark.parametrize(
    ("order", "cause"),
    [([0, 3, 2, 1], "clockwise, which would mirror"), ([0, 2, 1, 3], "cross"), ([0, 0, 0, 0], "too close together")],
)
def test_corners_out_of_order_are_refused(taken, order, cause):
    with pytest.raises(gs.InputError, match=cause):
        calibrate(np.asarray(taken.picture), taken.corners[order], BOARD, None)


@pytest.mark.parametrize("kind", ["plain", "noise", "stripes"])
def test_a_photo_of_something_else_has_no_corners_and_is_refused(taken, kind):
    random = np.random.default_rng(0)
    shape = {"plain": (1, 1, 3), "noise": (60, 80, 3), "stripes": (60, 1, 3)}[kind]
    picture = Image.fromarray(random.integers(0, 255, shape, np.uint8)).resize((1200, 900))
    assert propose_corners(PhotoFile(picture, picture.size, None), BOARD) is None
    with pytest.raises(gs.InputError, match="No 6 × 6 fields show"):
        calibrate(np.asarray(picture), taken.corners, BOARD, None)


def test_the_boards_own_corners_are_not_taken_for_the_fields(taken):
    beyond = taken.camera.pixels(np.add(CORNERS, 30 * np.sign(np.subtract(CORNERS, (135, 135, 0)))))
    with pytest.raises(gs.InputError, match="corners of the whole board"):
        calibrate(np.asarray(taken.picture), beyond, BOARD, None)


def test_the_corners_alone_can_serve_and_give_a_wider_error(taken):
    blank = np.zeros((900, 1200, 3), np.uint8)
    lens, error_mm, _ = calibrate(blank, taken.corners, BOARD, None, corners_only=True)
    assert lens.pixels(CORNERS) == pytest.approx(taken.corners, abs=1)
    assert error_mm > 2 * calibrate(np.asarray(taken.picture), taken.corners, BOARD, None)[1]


def test_corners_are_proposed_anticlockwise_from_the_lower_left(taken):
    proposed = propose_corners(PhotoFile(taken.picture, taken.picture.size, None), BOARD)
    assert proposed == pytest.approx(taken.corners, abs=2)


def test_a_further_photo_gets_the_same_a1():
    first, second = rendered_marks()["photos"]
    a, b = (read_photo((RENDERED / name).read_bytes()) for name in ("a.jpg", "b.jpg"))
    plate, proposed = Plate(develop("a", a, first["corners"], BOARD)[0]), propose_corners(b, BOARD)
    for turns in range(4):
        guessed = like_the_first(b, np.roll(proposed, turns, axis=0), plate, BOARD)
        assert guessed == pytest.approx(np.array(second["corners"]), abs=10)
