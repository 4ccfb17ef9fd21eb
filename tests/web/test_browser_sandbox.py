"""Whole tasks in the sandbox, in Chromium, by touch on a phone's screen and by mouse."""

import os
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import geisterschreck as gs
from browser_user import DESKTOP, PHONE
from helpers import hall_of
from tables import running

pytestmark = pytest.mark.slow

SIDEWAYS = PHONE | {"viewport": {"width": 720, "height": 390}}
MARKUP = "<img src=x onerror=alert(1)>"


def saved_hall(me, folder):
    me.presses("Menu")
    hall = gs.load(me.downloads("Download the hall", folder)).hall
    me.presses("Close")
    return hall


def pixels(me, file):
    me.page.screenshot(path=file, scale="css")
    return np.asarray(Image.open(file).convert("RGB")).astype(int)


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_setting_up_a_hall_from_the_tray(server, visit, device, tmp_path):
    me = visit(server.url, device)
    me.presses("New hall")
    me.presses("Empty hall")
    me.drags(me.button("Piano in the tray"), (112.5, 60))
    me.presses("Red small 1 in the tray")
    me.sees("of 1 ghost seen")
    me.carries("Red small 1", (157.5, 157.5), (22, 70))
    me.sees("1 of 1 ghost seen")
    me.carries("Red small 1", (22, 70), (112, 160))
    me.sees("0 of 1 ghost seen")

    me.presses("Mirror in the tray")
    me.presses("Put…")
    me.presses("Lean against")
    me.presses("Piano", me.page.get_by_role("toolbar", name="Mirror"))
    me.presses("Do it")
    assert me.small_targets() == []
    leaning = saved_hall(me, tmp_path)
    assert leaning["piano"].pose.centre[:2] == pytest.approx((112.5, 60), abs=2)
    assert 5 < leaning["mirror"].pose.slant < 70

    me.presses("Undo")
    me.presses("Nudge")
    for _ in range(3):
        me.presses("0.5 mm toward East")
    me.sees("Mirror: 159 mm east")
    me.presses("All tools")
    me.presses("Knock over")
    me.presses("East")
    me.presses("Do it")
    assert saved_hall(me, tmp_path)["mirror"].pose.slant > 60
    me.page.keyboard.press("Control+z")
    assert saved_hall(me, tmp_path)["mirror"].pose.centre == pytest.approx((159, 157.5, 34), abs=0.05)
    knob, centre = me.pixel_of(me.button("Drag to turn")), me.pixel_of((159, 157.5))
    me.drags_pixels(knob, np.add(centre, (0, 60)))
    assert saved_hall(me, tmp_path)["mirror"].pose.turn == pytest.approx(90, abs=6)

    me.presses("Menu")
    me.uploads("Open a scenario or record", tmp_path / "table.toml")
    me.sees("Drag a piece")
    assert {url.partition("://")[2].split("/")[0] for url in me.requests if url.startswith("http")} == {
        f"127.0.0.1:{server.port}"
    }


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_on_a_phone_the_hall_is_large_and_every_door_takes_a_finger(server, visit, device):
    me = visit(server.url, device, locale="de-AT")
    me.sees("Neue Halle")
    assert me.pixel_of((270, 135))[0] - me.pixel_of((0, 135))[0] > 280
    doors = me.page.locator("button.door").all()
    centres = [me.pixel_of(door) for door in doors]
    assert (len(doors), me.small_targets()) == (24, [])
    assert min(np.linalg.norm(one - other) for one, other in combinations(centres, 2)) >= 44
    for door in doors[::5]:
        name = door.get_attribute("aria-label").removeprefix("Tür ")
        me.touches(door)
        me.sees(f"Von {name} aus")
    for control in me.page.locator("header button").all():
        expect(control).to_be_in_viewport(ratio=1)


def test_a_refusal_shows_at_the_piece_while_it_is_carried_and_afterwards(server, visit):
    me = visit(server.url)
    start = me.pixel_of("Blue medium 1")
    me.drags("Blue medium 1", "Red small 1", lambda: me.sees("No room there: red small 1 is in the way."))
    assert np.linalg.norm(me.pixel_of(me.page.get_by_role("alert")) - start) < 160
    assert me.pixel_of("Blue medium 1") == pytest.approx(start)


def test_the_mirror_reflects_and_a_finger_moves_the_eye(workers, visit, tmp_path):
    with running(workers, "in-the-mirror") as server:
        me = visit(server.url)
        me.presses("Keyhole")
        me.presses(re.compile("^Red small 1 in the mirror"))
        red, green, blue = pixels(me, tmp_path / "mirror.png")[290:330, 175:215].reshape(-1, 3).T
        assert ((red > 1.6 * green) & (red > 1.5 * blue)).mean() > 0.6
        me.drags_pixels((150, 250), (370, 250))
        me.sees("With the eye 5 mm right")
        me.presses("Eye back to the middle")
        me.sees("Drag to move the eye")


def test_a_door_is_clicked_on_its_wall_and_a_drag_turns_the_hall(server, visit):
    me = visit(server.url, DESKTOP)
    me.taps_pixel(me.pixel_of(me.button("Door north-3")) - (0, 80))
    me.sees("From north-3")
    before = me.pixel_of(me.button("Door south-1"))
    me.drags((30, 30), (100, 30))
    assert np.linalg.norm(me.pixel_of(me.button("Door north-6")) - before) > 50
    me.presses("Show the whole hall")
    assert me.pixel_of(me.button("Door south-1")) == pytest.approx(before)


def test_the_keyboard_is_enough(server, visit, tmp_path):
    me = visit(server.url, DESKTOP)

    def tab_to_and_press(label):
        for _ in range(120):
            me.page.keyboard.press("Tab")
            if me.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText").startswith(
                label
            ):
                me.page.keyboard.press("Enter")
                return me.settles()
        pytest.fail(f"Tab does not reach {label}")

    x, y, _ = gs.load("behind-the-piano").hall["blue-medium-1"].pose.centre
    tab_to_and_press("Blue medium 1 in the hall")
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowUp", "ArrowLeft", "Control+z"):
        me.page.keyboard.press(key)
    tab_to_and_press("Door west-2")
    me.sees("From west-2")
    expect(me.button(re.compile("Door north-1 (sees|does not see) Blue medium 1"))).to_be_visible()
    me.page.keyboard.press("k")
    me.page.keyboard.press("ArrowUp")
    me.sees("With the eye 0.5 mm up")
    assert saved_hall(me, tmp_path)["blue-medium-1"].pose.centre[:2] == pytest.approx((x + 10, y + 0.5), abs=0.02)


def test_advice_is_asked_for_cancelled_and_taken(server, visit, tmp_path):
    me = visit(server.url)
    me.presses("Build a fort")
    me.presses("Find a fort")
    me.presses("Cancel")
    me.taps("Blue medium 1")
    me.presses("Where to hide?")
    me.sees("Where blue medium 1 can hide")
    me.presses("Take it")
    me.taps("Red small 1")
    me.presses("Dispute it")
    me.presses("Full report")
    expect(me.page.frame_locator("iframe").get_by_text("Can anyone see red small 1")).to_be_visible()
    assert me.downloads("Download", tmp_path).name == "red-small-1-from-south-3.html"


def test_users_text_stays_text_and_a_bad_file_is_refused_in_view(workers, visit, write):
    hall = hall_of(**{MARKUP: {"box": (60, 5, 60), "at": "C2"}}, red_small_1="C3")
    with running(workers, gs.Scenario(hall, title=MARKUP)) as server:
        me = visit(server.url)
        me.sees(f"by {MARKUP}")
        me.presses("New hall")
        me.uploads("Open a scenario or record", write("[[ghost]]\nname = 'red-smal-1'\nat = 'A1'", "typo.toml"))
        me.sees(re.compile("typo.toml.*red-small-1"))
        assert me.page.locator("img[src=x]").count() == 0


@contextmanager
def table_process(port, state):
    command = [sys.executable, "-m", "geisterschreck", "table", "behind-the-piano", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | {"XDG_STATE_HOME": str(state)}, stdout=subprocess.PIPE) as process:
        try:
            yield process.stdout.readline().split()[4].decode()
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable choose the state folder")
def test_a_killed_server_and_a_reload_come_back_to_the_same_place(visit, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with table_process(port, tmp_path) as url:
        me = visit(url)
        me.drags("Red small 1", (30, 30))
        me.presses(re.compile("Door east-4"))
        me.presses("Menu")
        me.presses("Deutsch")
        me.presses("Schließen")
        place = me.pixel_of("Rot klein 1")
    me.sees("Der Spieltisch antwortet nicht")
    with table_process(port, tmp_path):
        expect(me.page.get_by_text("antwortet nicht")).to_be_hidden()
        me.page.reload()
        me.settles()
        me.sees("Von Ost 4 aus")
        assert me.pixel_of("Rot klein 1") == pytest.approx(place)
        visit(url).sees("From south-3")
