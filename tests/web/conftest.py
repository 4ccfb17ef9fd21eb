import pytest

import geisterschreck as gs
from browser_user import PHONE, Person
from games import FURNITURE
from helpers import hall_of
from tables import Guest, running


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")
    return tmp_path / "state"


@pytest.fixture
def server(workers):
    with running(workers) as server:
        yield server


@pytest.fixture
def guest(server):
    return Guest(server)


@pytest.fixture(scope="session")
def furnished():
    """Columns A to C are free."""
    return gs.Scenario(hall_of(**FURNITURE))


@pytest.fixture
def game_server(workers, furnished):
    with running(workers, furnished) as server:
        yield server


@pytest.fixture
def host(game_server):
    return Guest(game_server)


@pytest.fixture
def visit(browser):
    people = []

    def visit(url, device=PHONE, **options):
        people.append(Person(browser, url, device, **options))
        return people[-1]

    yield visit
    for person in people:
        person.context.close()
    assert [error for person in people for error in person.errors] == []
