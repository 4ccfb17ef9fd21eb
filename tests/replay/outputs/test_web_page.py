import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import geisterschreck as gs
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.events import RoundEnded
from replays import ENGLISH, GOLDEN, showing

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


def test_round_verdicts_and_score_are_the_records(page, written):
    record = written[0]
    for index, look in enumerate(record.looks.values()):
        page.locator("summary").nth(index).dispatch_event("click")
        assert page.inner_text("h1") == f"Round {look.round} of 5"
        assert look.door in page.inner_text("details[open] summary")
        seen, hidden = page.locator("details[open] p").all_inner_texts()
        names = [ENGLISH.name(ghost.name) for ghost in look.ghosts]
        assert [(name in seen, name in hidden) for name in names] == [(g.seen, not g.seen) for g in look.ghosts]
    scrub(page, 9999)
    standings = next(event for event in record.events[::-1] if isinstance(event, RoundEnded)).players
    assert page.locator(".score").all_inner_texts() == [str(player.score) for player in standings]
    assert record.events[-1].winners[0].title() in page.inner_text(".FinalScore b")
    assert MARKUP in page.locator(".seat").first.text_content()
    assert page.locator("img").count() == 0


def test_the_camera_shows_a_seen_ghost_until_the_viewer_takes_it(page, written):
    closeup = next(
        closeup for look in game_timeline(written[0], "director", ENGLISH).looks for closeup in look.closeups
    )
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
