import io
import re
import shlex
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import geisterschreck as gs
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.events import RoundEnded
from replays import GOLDEN, Film, showing

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    record, path = gs.load_record(GOLDEN), tmp_path_factory.mktemp("page") / "game.html"
    gs.replay(replace(record, bots=(MARKUP, *record.bots[1:])), path)
    return record, path


@pytest.fixture
def page(browser, written):
    context = browser.new_context(viewport={"width": 760, "height": 520}, offline=True, reduced_motion="reduce")
    page, requests, errors = context.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    page.goto(written[1].as_uri())
    page.wait_for_selector(".seat")
    yield page
    context.close()
    assert [url for url in requests if not url.startswith("data:")] == [written[1].as_uri()]
    assert errors == []


def scrub(page, seconds):
    page.locator("#time").evaluate(
        "(slider, to) => { slider.value = to; slider.dispatchEvent(new Event('input')) }", seconds
    )


def hall(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return np.asarray(Image.open(io.BytesIO(page.locator("#hall").screenshot())).convert("RGB")).astype(int)


def listed(text):
    entries = re.findall(r"(the|\d+) (\w+) (\w+) ghost", text)
    return sorted((colour, size) for count, size, colour in entries for _ in range(int(count.replace("the", "1"))))


def kinds(names):
    return sorted(tuple(name.split("-")[:2]) for name in names)


def test_round_verdicts_and_score_are_the_records(page, written):
    record = written[0]
    for index, look in enumerate(record.looks.values()):
        page.locator("#looks summary").nth(index).dispatch_event("click")
        assert page.inner_text("h1") == f"Round {look.round} of 5"
        assert look.door in page.inner_text("details[open] summary")
        seen, hidden = page.locator("details[open] p").all_inner_texts()
        assert listed(seen) == kinds(ghost.name for ghost in look.ghosts if ghost.seen)
        assert listed(hidden) == kinds(ghost.name for ghost in look.ghosts if not ghost.seen)
    scrub(page, 9999)
    standings = next(event for event in record.events[::-1] if isinstance(event, RoundEnded)).players
    assert page.locator(".score").all_inner_texts() == [str(player.score) for player in standings]
    assert record.events[-1].winners[0].title() in page.inner_text(".Banner b")
    assert MARKUP in page.locator(".seat").first.text_content()
    assert page.locator("img").count() == 0


def test_the_camera_shows_a_seen_ghost_until_the_viewer_takes_it(page, written):
    closeup = next(closeup for look in game_timeline(written[0], Style()).looks for closeup in look.closeups)
    scrub(page, closeup.time)
    assert showing(closeup.ghost.split("-")[0], hall(page)[140:330, 130:320]).sum() > 50

    views = []
    for _ in range(2):
        page.mouse.move(500, 200)
        page.mouse.down()
        page.mouse.move(620, 220)
        page.mouse.up()
        views.append(hall(page))
    expect(page.locator("#follow")).not_to_be_checked()
    assert np.abs(views[0] - views[1]).mean() > 5


def test_it_plays_at_the_chosen_speed_and_pauses(page):
    page.evaluate("() => { window.frames_ = []; window.requestAnimationFrame = (draw) => frames_.push(draw) }")
    page.locator("#speed").evaluate("select => select.value = 4")

    def time_after(milliseconds):
        page.evaluate("now => frames_.splice(0).forEach(draw => draw(now))", milliseconds)
        return float(page.input_value("#time"))

    page.locator("#play").dispatch_event("click")
    assert [time_after(1000), time_after(1500)] == [0, 2]
    page.locator("#play").dispatch_event("click")
    assert [time_after(2000), page.inner_text("#play")] == [2, "Play"]


def test_its_command_makes_a_clip_of_the_view_and_the_range(page, cli):
    page.click("#clip summary")
    for seconds, button in ((44, "#clip-to"), (42, "#clip-from")):
        scrub(page, seconds)
        page.click(button)
    page.select_option("#speed", "0.5")
    expect(page.locator("#command")).to_have_value(
        "geisterschreck replay format-1.jsonl -o clip.mp4 --from 42 --to 44 --speed 0.5"
    )

    page.mouse.move(500, 200)
    page.mouse.down()
    page.mouse.move(620, 230)
    page.mouse.up()
    shown = Image.fromarray(hall(page).astype(np.uint8))
    shutil.copy(GOLDEN, ".")
    run = cli(*shlex.split(page.input_value("#command"))[1:], "--fps", 1, "--size", "640x360", "--json")
    assert run.json["seconds"] == 4
    filmed = Image.fromarray(Film("clip.mp4", 2, has_a_title=False).footage(0))
    # Both span the lens's angle: the page by its width, since it is narrow, and the video by its height.
    middles = [
        np.asarray(picture.resize((24, 24), Image.Resampling.BOX, (x - half, y - half, x + half, y + half)), float)
        for picture, half in ((shown, min(shown.height, shown.width / 1.28) / 2), (filmed, filmed.height / 2))
        for x, y in [(picture.width / 2, picture.height / 2)]
    ]
    assert np.abs(middles[0] - middles[1]).mean() < 8 < np.abs(middles[0] - middles[1][:, ::-1]).mean()


def test_no_card_or_caption_lies_over_the_hall(page):
    scrub(page, 9999)
    canvas, card, caption = (page.locator(name).bounding_box() for name in ("#hall", "#card", "#caption"))
    assert card["x"] + card["width"] <= canvas["x"]
    assert caption["y"] >= canvas["y"] + canvas["height"]
