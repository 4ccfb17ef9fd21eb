import math

import pytest
from PIL import Image

from helpers import ROOT

QUICK = ["--samples", "40"]


@pytest.mark.slow
def test_a_dispute_in_words(cli):
    run = cli("dispute", "dispute-at-the-corner", *QUICK)
    assert (run.status, run.err) == (0, "")
    for words in (
        "Yes, with the eye 5 mm right.\nBut it is too close to call",
        "hidden by the piano. 2.1 mm further east",
        "0.6 mm further south, and it shows: a slide of 2.2 mm.",
        "a shifted eye sees it",
        "Measure the piano again",
        "assumed",
    ):
        assert words in run.out


def test_in_german(cli, tmp_path):
    run = cli("dispute", "dispute-at-the-corner", *QUICK, "--lang", "de", "-o", "beweis.png")
    assert "durch das Klavier verdeckt. 2,1 mm weiter nach Osten" in run.out
    assert "Süd 3" in run.out
    assert Image.open(tmp_path / "beweis.png").width == 1600


def test_measured_sizes_need_no_caveat(cli, write):
    sizes = "[edition]\nboard.field = 45\neye = {outside = 25, height = 30, shift = 5}\n"
    sizes += "ghosts.small = {width = 15, height = 22}\n"
    path = write(f'door = "south-3"\n[[ghost]]\nname = "red-small-1"\nat = "C3"\n{sizes}')
    run = cli("dispute", path, *QUICK, "--size-error", "10")
    assert "assumed" not in run.out
    assert "--size-error has no effect" in run.err


@pytest.mark.slow
def test_one_ghost_as_json(cli):
    case = cli("dispute", "a-sliver", "--ghost", "red-small-1", "--json", *QUICK).json
    assert (case["seen"], case["sizes_assumed"]) == (True, True)
    assert case["margin_mm"] == pytest.approx(math.hypot(*case["flip"]), abs=0.01)
    assert case["flip"][0] < 0
    assert {"call", "chance_seen", "eye_share"} <= case.keys()


@pytest.mark.slow
def test_all_ghosts_are_ranked(cli):
    ghosts = cli("dispute", "dispute-behind-a-friend", "--json", *QUICK).json["ghosts"]
    assert [(ghost["name"], ghost["call"]) for ghost in ghosts] == [
        ("blue-small-1", "too-close"),
        ("blue-medium-1", "seen"),
    ]
    assert (ghosts[1]["margin_mm"], ghosts[1]["flip"]) == (None, None)


def test_a_round_of_a_record(cli):
    record = ROOT / "tests" / "golden" / "format-1.jsonl"
    ghost = cli("look", record, "--round", "1", "--json").json["looks"][0]["ghosts"][0]
    assert (
        cli("dispute", record, "--round", "1", "--ghost", ghost["name"], "--json", *QUICK).json["seen"] == ghost["seen"]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--ghost", "nobody"], "Choose from blue-medium-1, green-large-1 or red-small-1."),
        (["--tolerance", "-1"], "tolerance: -1 makes no sense"),
        (["--tolerance", "nan"], "makes no sense"),
        (["--samples", "1"], "samples: 1 makes no sense"),
        (["--lang", "fr"], "Choose from en or de"),
        (["-o", "report.pdf"], ".html, .png, .mp4 or .gif"),
    ],
)
def test_bad_arguments(cli, options, message):
    run = cli("dispute", "behind-the-piano", *options)
    assert (run.status, run.out, message in run.err) == (2, "", True)
