import io
import json
from typing import NamedTuple

import pytest

from bierspassmotor.cli import main
from bierspassmotor.deck_file import STANDARD


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def tally(self, unit):
        return [player[unit] for player in self.json["players"]]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in the test's folder, with an answer for each question."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")

    def run(line, *answers):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{answer}\n" for answer in answers)))
        with pytest.raises(SystemExit) as stop:
            main(line.split() if isinstance(line, str) else line)
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def standard():
    """The standard deck file's text."""
    return STANDARD.read_text(encoding="utf-8")
