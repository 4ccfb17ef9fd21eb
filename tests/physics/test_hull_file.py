"""Shapes reach Bullet through a file, whatever the locale and the temporary folder."""

import locale
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

import geisterschreck as gs


def drop_a_block():
    """It tips back onto its foot, so its hull decides how high it ends."""
    hall = gs.place(gs.empty_hall(), gs.box("block", 61, 23, 37), "C3", tilt=5)
    assert hall["block"].pose.centre[2] == pytest.approx(37 / 2, abs=0.05)
    return hall


@pytest.fixture
def german(tmp_path, monkeypatch):
    """Few machines have a German locale installed, but most can compile one."""
    if sys.platform == "linux":
        with suppress(OSError):
            subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], capture_output=True)
            monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "de_DE")
    except locale.Error:
        pytest.skip("there is no German locale")
    yield
    locale.setlocale(locale.LC_NUMERIC, before)


@pytest.mark.slow
def test_a_decimal_comma_changes_nothing(german):
    assert locale.localeconv()["decimal_point"] == ","
    with_a_comma = drop_a_block()
    locale.setlocale(locale.LC_NUMERIC, "C")
    assert drop_a_block() == with_a_comma


def test_bullet_gets_an_ascii_path_where_the_temporary_folder_has_an_umlaut(tmp_path, monkeypatch):
    for name in ("Jürgen", "Public"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Jürgen"))
    monkeypatch.setenv("PUBLIC", str(tmp_path / "Public"))
    names, make = [], tempfile.mkstemp
    monkeypatch.setattr(tempfile, "mkstemp", lambda **options: names.append(made := make(**options)) or made)
    drop_a_block()
    assert {name.isascii() for _, name in names} == {True}
    assert not any(Path(name).exists() for _, name in names)
