"""Whole games in Chromium, by touch on a phone's screen and by mouse."""

import re
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

import geisterschreck as gs
from browser_user import DESKTOP, PHONE
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline

pytestmark = pytest.mark.slow


def main_button(me):
    button = me.page.locator("footer .primary")
    button.wait_for()
    me.settles()
    return button


def start_a_game(me, second, seed):
    me.presses("Play")
    me.chooses("Played by", second, me.page.get_by_label("Player 2"))
    me.touches(me.page.get_by_text("The sandbox's furniture"))
    with patch("geisterschreck.strategy.playing.secrets.randbelow", return_value=seed):
        me.presses("Start the game")


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["touch", "mouse"])
def test_a_whole_game_against_a_bot_leads_to_its_replay(game_server, visit, device, tmp_path):
    me = visit(game_server.url, device)
    start_a_game(me, "Runner bot", seed=3)
    has_walked = False
    while (label := main_button(me).inner_text()) != "Replay":
        if label == "Take no steps" and not has_walked:
            me.presses("Red small 1 in the tray")
            me.taps((165, 76))  # the table stands there
            me.sees("Confirm 2 steps")
            me.drags(me.button("Red large 1 in the tray"), (22, 112))
            me.sees("Confirm 5 steps")
            me.presses("Undo")
            me.sees("Confirm 2 steps")
            assert (me.small_targets(), me.page.get_by_role("button", name="Keyhole").count()) == ([], 0)
            has_walked = True
        elif label == "Confirm":
            me.touches(me.page.locator(".options button").first)
        me.touches(main_button(me))
    me.sees(re.compile("wins!|share the win"))
    me.presses("Replay")
    me.presses("Next look")
    me.sees("ghosts seen")
    me.presses("Clip")
    me.presses("Start here")
    command = me.page.get_by_label("The command for this clip")
    expect(command).to_have_value(
        re.compile(r"^geisterschreck replay \S+\.jsonl -o clip\.mp4 --camera \S+ --from [\d.]+$")
    )
    file = me.downloads("Record", tmp_path)
    record, (_, _, name, *_, second) = gs.load_record(file), command.input_value().split()
    timeline = game_timeline(record, Style())
    assert name == file.name
    assert timeline.looks[0].time - 25 < float(second) < timeline.looks[0].time
    assert timeline.overlay_at(float(second) + 0.01).caption.startswith(("The keyhole goes to", "Who can be seen"))
    assert (record.finished, gs.verify(record)) == (True, None)
    assert record.scenario(round=1).hall["red-small-1"].pose.centre[:2] == pytest.approx((165, 76), abs=2)
    assert "red-large-1" not in record.scenario(round=1).hall


def test_two_phones_join_by_a_link_and_plan_in_secret(game_server, visit):
    seed, ann = 987654321012345, visit(game_server.url)
    start_a_game(ann, "On their own phone", seed)
    expect(ann.page.get_by_alt_text("QR code for Blue")).to_be_in_viewport(ratio=1)
    link = ann.page.get_by_label("Link for Blue").input_value()
    ben = visit(link)
    ben.sees("Round 1 of 5")
    visit(link).sees("This invitation has been used")
    for me in (ann, ben):
        me.sees(re.compile("you may move|Waiting for|steps left"))
        if me.button("Leave the furniture").count():
            me.presses("Leave the furniture")
    assert ben.pixel_of((135, 270))[1] > ben.pixel_of((135, 0))[1]  # everybody has their own side before them

    for me, ghost, place in ((ben, "Blue", (22, 200)), (ann, "Red", (70, 70))):
        me.presses(f"{ghost} small 1 in the tray")
        me.taps(place)
    ben.presses("Confirm 2 steps")
    ben.sees("Waiting for Red")
    ben.page.reload()
    ben.sees("Your plan is in")
    assert "blue-small" not in "".join(ann.received).partition('"game":')[2]
    assert "red-small" not in "".join(ben.received).partition('"game":')[2]
    ann.presses("Confirm 2 steps")
    for me in (ann, ben):
        expect(me.button("Blue small 1 in the hall").or_(me.page.locator(".sightings")).first).to_be_attached()
        assert str(seed) not in "".join(me.received)


def test_a_round_at_a_real_table(game_server, visit):
    me = visit(game_server.url)
    me.presses("Play")
    me.presses("At a real table")
    me.page.get_by_label("Name").first.fill("Ann")
    me.touches(me.page.get_by_text("The sandbox's furniture"))
    for label in ("Start the game", "Door west-2", "Confirm", "8 steps", "Piano", "Desk", "Confirm"):
        me.presses(label)
    me.sees("Ann: you may move")
    me.presses("Undo")
    me.sees("Ann must draw")
    for label in ("9 steps", "Confirm", "More steps", "Confirm", "Red small 1 in the tray"):
        me.presses(label)
    me.taps((112, 22))
    me.presses("Confirm 1 step")
    me.presses("Correct a piece")
    me.carries("Red small 1", (112, 22), (22, 22))
    for label in ("Confirm", "Take no steps", "6", "Confirm", "1", "Confirm", "South", "Confirm", "1", "Confirm"):
        me.presses(label)
    me.sees("From south-1: 1 of 1 ghost seen")
    me.presses("Overrule: Red small 1 was hidden")
    me.presses("Continue")
    me.touches(me.page.get_by_title("Scores"))
    me.sees("After round 1: Ann 1, Blue 0.")
    expect(me.page.get_by_role("dialog")).to_contain_text("Correction: red small 1 is really on A1.")
