"""The evidence page, in a real browser."""

import re

import pytest

import geisterschreck as gs
from helpers import random_hall

pytestmark = pytest.mark.slow

TITLE = '<script>document.title = "x"</script> & {{ 7 * 7 }}'


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    """In German, the longer language, for a hall with every piece in it."""
    hall = gs.place(random_hall(1), gs.box("<i>Buch</i>", 10, 10, 10), (-100, -100))
    for number, ghost in enumerate(ghost for ghost in hall.edition.ghosts if ghost.name not in hall):
        hall = gs.place(hall, ghost, (-150, 28 * number - 100), turn=33.3)
    case, path = gs.dispute(hall, "south-3", "red-small-1", samples=20), tmp_path_factory.mktemp("page") / "report.html"
    gs.report(case, path, title=TITLE, lang="de")
    return case, path


@pytest.fixture
def page(browser, evidence):
    page = browser.new_context(viewport={"width": 360, "height": 740}, offline=True).new_page()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(evidence[1].as_uri())
    yield page
    assert [url for url in requests if not url.startswith("data:")] == [evidence[1].as_uri()]


def test_it_shows_everything_on_a_phone(page):
    assert page.locator(".call").bounding_box()["y"] < 200
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 6
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_users_text_stays_text(page):
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.locator("script, i").count() == 0


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_one_sheet(page, paper):
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_its_scenario_repeats_the_dispute(page, evidence, tmp_path):
    with page.expect_download() as download:
        page.click("a[download]")
    download.value.save_as(tmp_path / "dispute.toml")
    assert (tmp_path / "dispute.toml").read_text(encoding="utf-8") == page.text_content("#scenario")
    scenario = gs.load(tmp_path / "dispute.toml")
    assert gs.dispute(scenario.hall, scenario.door, "red-small-1", samples=20) == evidence[0]


def test_a_lean_that_did_not_hold_is_said_before_the_call(cli, write, tmp_path):
    wall = '[[furniture]]\nname = "wall"\nbox = [200, 100, 100]\nat = [135, 200]\n'
    plank = '[[furniture]]\nname = "plank"\nbox = [30, 2, 60]\nat = [135, 95]\nlean = "wall"\n'
    scenario = write(f'door = "south-3"\n{wall}{plank}[[ghost]]\nname = "red-small-1"\nat = "A1"')
    assert cli("dispute", str(scenario), "--samples", "20", "-o", "report.html", "-o", "report.png").status == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.index("does not stay leaning") < page.index('class="call')
