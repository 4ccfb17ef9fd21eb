import json
import os
import shutil
from typing import NamedTuple

import pytest
from playwright.sync_api import sync_playwright

import geisterschreck as gs
from geisterschreck.cli import main
from geisterschreck.sight.engines import embree
from geisterschreck.web.workers import Workers


def pytest_addoption(parser):
    parser.addoption("--games", default="0:24", metavar="FIRST:END", help="The seeds of the random games.")
    parser.addoption("--quick", action="store_true", help="Leave out the tests that are marked as slow.")


def pytest_configure(config):
    if config.getoption("quick"):
        config.option.markexpr = "not slow"


def pytest_generate_tests(metafunc):
    if "game_seed" in metafunc.fixturenames:
        metafunc.parametrize("game_seed", range(*map(int, metafunc.config.getoption("games").split(":"))))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GEISTERSCHRECK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def empty():
    return gs.empty_hall()


@pytest.fixture(params=["pybullet", "embree"])
def engine(request):
    if request.param == "embree" and not embree.is_installed():
        pytest.skip("embreex is not installed")
    return request.param


@pytest.fixture
def write(tmp_path):
    """Writes a file of the current format into the test's folder."""

    def write(text, name="table.toml", head="format = 1\n"):
        path = tmp_path / name
        path.write_text(head + text, encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def workers():
    with Workers() as workers:
        yield workers


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--enable-unsafe-swiftshader"])


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capfd, tmp_path, monkeypatch):
    """Runs the command line in the test's folder. It captures what C libraries print, too."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capfd.readouterr())

    return run
