"""Copying a real table from photos, at the browser table."""

import io
import re
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import geisterschreck as gs
from geisterschreck.photo.camera.plate import Plate
from geisterschreck.web import uploads
from helpers import hall_of
from photographs import NORTH_EAST, apart, marks_of, shot
from tables import Guest, running

pytestmark = pytest.mark.slow

TRUTH = hall_of(desk={"at": "C3", "turn": 25}, red_large_1="E5")


def jpeg(picture):
    picture.save(file := io.BytesIO(), "jpeg", quality=90)
    return file.getvalue()


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    return gs.from_photos(marks_of(tmp_path_factory.mktemp("photos"), [TRUTH, TRUTH])).scenario


@pytest.fixture
def copier(workers, copied):
    with running(workers, copied) as server:
        yield Guest(server)


def works(guest, command, **arguments):
    """Give what is said once the work is done."""
    guest.does(command, **arguments)
    return " ".join(guest.waits_for_the_work()["notices"])


def doubts(guest):
    pieces = guest.does("backdrop", photo=0)["pieces"]
    return {piece["name"]: piece["about"] for piece in pieces if piece["state"] == "unsure"}


def test_on_a_phone_two_photos_and_a_tap_give_a_verdict(server, visit, tmp_path):
    shots = [shot(TRUTH), shot(TRUTH, NORTH_EAST)]
    for name, taken in zip("ab", shots, strict=True):
        taken.picture.save(tmp_path / f"{name}.jpg", quality=90)
    me = visit(server.url)

    def on_the_screen(pixel):
        script = "([x, y]) => new DOMPoint(x, y).matrixTransform(document.querySelector('.surface svg').getScreenCTM())"
        return np.array(me.page.evaluate(f"(at) => {{ const {{ x, y }} = ({script})(at); return [x, y]; }}", [*pixel]))

    me.presses("New hall")
    me.presses("Copy a real table from photos")
    me.uploads("Take a photo", tmp_path / "a.jpg")
    expect(me.page.locator("input[type=file]")).to_have_attribute("capture", "environment")
    expect(me.button("Tap the ring at A1")).to_be_disabled()
    me.taps_pixel(on_the_screen(shots[0].corners[0].tolist()))
    me.presses("The corners are right")
    me.uploads("Another photo", tmp_path / "b.jpg")
    me.sees("the same A1 as before")
    me.taps_pixel(on_the_screen(shots[1].corners[0].tolist()))
    me.presses("The corners are right")
    me.sees("Tap: Mirror")
    assert me.small_targets() == []

    (visitor,) = server.table._visitors.values()
    camera = Plate(visitor.sandbox.scenario.photos[1]).camera
    me.presses("Desk")
    me.taps_pixel(desk := on_the_screen(camera.pixels(TRUTH["desk"].pose.centre).tolist()))
    me.presses("Find the pieces")
    me.sees("No piece is in doubt.")
    fitted = visitor.sandbox.hall
    assert [apart(fitted[name], TRUTH[name]) < 1 for name in TRUTH] == [True, True]

    steps = len(visitor.sandbox.past)
    me.drags_pixels(desk, np.add(desk, (14, -9)))
    me.sees(re.compile("Desk is within 1"))
    me.page.wait_for_function("!document.querySelector('.work, .outline[transform]')")
    assert (len(visitor.sandbox.past), apart(visitor.sandbox.hall["desk"], TRUTH["desk"]) < 1) == (steps + 1, True)
    me.presses("To the verdict")
    me.sees("Check the hall against its photos")


def test_a_piece_that_nothing_fits_stays_where_it_is_put_until_that_is_confirmed(copier):
    assert works(copier, "drag-outline", piece="desk", photo=0, by=(-60, -210)) == ""
    put = copier.hall["desk"]
    assert (put.in_doubt, put.pose.centre[1] > 200) == (True, True)
    assert "Nothing near fits the desk" in doubts(copier)["desk"]
    copier.does("confirm-outline", piece="desk")
    assert (copier.hall["desk"], copier.hall["desk"].in_doubt, doubts(copier)) == (put, False, {})
    assert (copier.hall["desk"].tolerance_mm, copier.visitor.sandbox.scenario.tolerance_mm) == (None, 3)


def test_without_snapping_a_piece_follows_the_finger(copier, copied):
    camera, before = Plate(copied.photos[1]).camera, copier.hall["desk"].pose.centre
    works(copier, "drag-outline", piece="desk", photo=1, by=(10, 6), snaps=False)
    after = copier.hall["desk"].pose.centre
    assert (*camera.pixels(after) - camera.pixels(before), after[2]) == pytest.approx((10, 6, before[2]), abs=0.01)


def test_a_missing_ghost_is_fitted_from_a_tap_but_not_from_one_on_the_floor(copier, copied):
    camera = Plate(copied.photos[0]).camera
    copier.does("leave-out", piece="red-large-1")
    tap = partial(works, copier, "tap", piece="red-large-1", photo=0)
    assert "No photo shows red large 1" in tap(at=camera.pixels((30, 30, 0)).tolist())
    assert "red-large-1" not in copier.hall
    tap(at=camera.pixels(TRUTH["red-large-1"].pose.centre).tolist())
    assert apart(copier.hall["red-large-1"], TRUTH["red-large-1"]) < 1


def test_fitting_again_finds_untapped_pieces_and_leaves_what_was_placed_by_hand(copier):
    works(copier, "drag-outline", piece="red-large-1", photo=0, by=(4, 0), snaps=False)
    by_hand = copier.hall["red-large-1"]
    assert works(copier, "fit-photos") == ""
    assert (copier.hall.names, copier.hall["red-large-1"]) == (TRUTH.names, by_hand)
    assert apart(copier.hall["desk"], TRUTH["desk"]) < 1


def test_a_photo_with_another_a1_is_turned_to_agree(workers, tmp_path):
    truth = hall_of(red_medium_1="A2", blue_medium_1="E5", green_medium_1="D1")
    copied = gs.from_photos(marks_of(tmp_path, [truth, truth], tapped=truth.names)).scenario
    with running(workers, copied) as server:
        (guest := Guest(server)).does("turn-photo", photo=1)
        assert works(guest, "fit-photos") == ""
        assert guest.visitor.sandbox.scenario.photos[1].eye == pytest.approx(copied.photos[1].eye)
        assert "A1 was moved to the corner that agrees" in " ".join(guest.view["look"]["cautions"])


def test_a_fit_does_not_reach_a_hall_that_was_opened_meanwhile(copier):
    with copier.visitor.lock:
        copier.does("drag-outline", piece="desk", photo=0, by=(1, 0), snaps=False)
        copier.does("new-hall")
    copier.waits_for_the_work()
    assert (copier.hall.names, copier.visitor.sandbox.scenario.photos) == ((), ())


def test_a1_moves_on_by_one_corner(copier, copied):
    copier.does("turn-photo", photo=0)
    before, after = Plate(copied.photos[0]).camera, Plate(copier.visitor.sandbox.scenario.photos[0]).camera
    assert after.pixels((0, 0, 0)) == pytest.approx(before.pixels((270, 0, 0)))


def test_photos_and_taps_are_kept_and_reach_the_evidence(workers, copier, copied):
    works(copier, "tap", piece="desk", photo=1, at=Plate(copied.photos[1]).camera.pixels((112, 112, 42)).tolist())
    copier.does("drop-photo", photo=0)
    with running(workers) as server:
        again = Guest(server, copier.id)
        assert again.visitor.sandbox.scenario.photos == (replace(copied.photos[1], name="Photo 1"),)
        assert again.view["sandbox"]["photos"]["taps"]["desk"]["photo"] == 0
        again.does("ask", question="dispute")
        again.waits_for_the_work()
        assert b'alt="Photo 1"' in again.visitor.present_answer.document.content


@pytest.mark.parametrize("command", ["backdrop", "drop-photo", "turn-photo"])
def test_a_photo_that_the_hall_does_not_have_is_refused(guest, command):
    assert guest.tries(command, photo=0)


def test_a_photo_without_fields_is_refused_unless_its_corners_are_to_serve(guest):
    assert guest.uploads("cat.jpg", jpeg(Image.new("RGB", (800, 600), "grey")), uploads.open_photo) == ""
    assert not guest.view["sandbox"]["photos"]["unmarked"]["areFound"]
    corners = [(0.1, 0.9), (0.9, 0.9), (0.75, 0.3), (0.25, 0.3)]
    assert "clockwise" in works(guest, "confirm-corners", corners=corners[::-1])
    assert "No 6 × 6 fields show" in works(guest, "confirm-corners", corners=corners)
    works(guest, "confirm-corners", corners=corners, corners_only=True)
    photos = guest.view["sandbox"]["photos"]
    assert (photos["names"], photos["unmarked"], guest.hall.names) == (["Photo 1"], None, ())


@pytest.mark.parametrize(
    "content", [b"", b"GIF89a", jpeg(Image.effect_noise((99, 99), 50))[:900]], ids=["empty", "gif", "cut"]
)
def test_what_is_no_photo_is_refused(guest, content):
    assert "IMG.heic: This is no photo" in guest.uploads("IMG.heic", content, uploads.open_photo)
