import pytest

from browser_user import running
from geisterschreck.web.viewer.viewer import Viewer


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "state")
    return tmp_path / "state"


@pytest.fixture
def without_waiting(monkeypatch):
    """Each animation is a single frame."""
    monkeypatch.setattr(Viewer, "_frames", lambda _, seconds: iter([0.5] * bool(seconds)))


@pytest.fixture
def table(without_waiting):
    with running() as table:
        yield table


@pytest.fixture
def app(table):
    return table[1]
