"""What commit 4febf60 offered and stored. Later releases may add to the data here, but not change or remove any."""

import io
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bierspassmotor.cli import main


@pytest.fixture
def stored(tmp_path):
    """The test's folder, with a copy of each stored file."""
    return shutil.copytree(Path(__file__).parent / "files", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def card_game(capfd, tmp_path, monkeypatch):
    """Runs Bierspassmotor's command line in the test's folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main(list(arguments))
        out = capfd.readouterr().out
        return SimpleNamespace(status=stop.value.code, json=json.loads(out) if out.startswith("{") else None)

    return run
