"""Other runs, full disks, closed streams, and bots that print or hang."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import geisterschreck as gs
from games import FURNITURE
from helpers import ROOT, hall_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and libc")]

COMMAND = [sys.executable, "-m", "geisterschreck"]
PLAY = ["play", "--seed", "1", "--furniture", "midnight-in-the-hall", "-o", "game.jsonl"]
IN_USE = "another run is writing this file. Wait until it has ended, or choose another name."
BOTS = """
import atexit, ctypes, os, re, sys
import geisterschreck as gs

class Idler:
    def decide(self, view):
        return gs.Pass() if gs.Pass in view.decision.answers else next(view.candidates())

class Chatty(Idler):
    def __init__(self):
        print("python")
        print("original", file=sys.__stdout__)
        os.write(1, b"descriptor\\n")
        os.system("echo child")
        ctypes.CDLL(None).puts(b"buffered")
        atexit.register(print, "last")

class HangsInC(Idler):
    def decide(self, view):
        if view.colour == "red":
            re.match("(a*)*b", "a" * 99)  # it holds the GIL
        return super().decide(view)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "sim"))
    (tmp_path / "odd_bots.py").write_text(BOTS)
    return tmp_path


def run(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options):
    return subprocess.run([*COMMAND, *words], stdout=stdout, stderr=stderr, text=True, timeout=120, **options)


def test_a_second_run_is_refused_and_a_killed_resume_leaves_no_copy_and_no_obstacle(cli, folder):
    game = gs.new_game(seed=1, hall=hall_of(**FURNITURE))
    gs.save_record(game, record := folder / "game.jsonl")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "play", "--resume", "-o", "game.jsonl"], **pipes) as first:
        first.stdout.readline()
        content = record.read_bytes()
        for words in (PLAY, ["play", "--resume", "-o", "game.jsonl"]):
            assert cli(*words)[::2] == (2, f"game.jsonl: {IN_USE}\n")
        for write in (lambda: gs.play(game, ["random", "random"], record=record), lambda: gs.save_record(game, record)):
            with pytest.raises(gs.InputError, match=IN_USE):
                write()
        first.kill()
    assert ([*folder.glob("*.jsonl")], record.read_bytes()) == ([record], content)
    assert cli("play", "--resume", "-o", "game.jsonl", "--bots", "odd_bots:Idler,odd_bots:Idler").status == 0
    assert sorted(path.name for path in folder.iterdir() if path.is_file()) == ["game.jsonl", "odd_bots.py"]


def test_a_second_tournament_is_refused(cli):
    runs, bots = [], ["odd_bots:Idler"] * 2

    def second(share):
        runs.append(cli("tournament", "--bots", ",".join(bots), "-o", "r.csv"))

    assert gs.tournament(bots, 1, jobs=0, hall=hall_of(**FURNITURE), results="r.csv", progress=second).games == 1
    assert set(runs) == {(2, "", f"r.csv: {IN_USE}\n")}


def test_a_new_game_keeps_a_link_its_mode_and_what_it_led_to(cli, folder):
    (real := folder / "real").write_text("old")
    real.chmod(0o600)
    (folder / "game.jsonl").symlink_to(real)
    assert cli(*PLAY, "--bots", "odd_bots:Idler,odd_bots:Idler").status == 0
    assert ((folder / "game.jsonl").is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert (gs.load_record("game.jsonl").finished, (folder / "game.1.jsonl").read_text()) == (True, "old")


@pytest.mark.parametrize("words", [PLAY, ["tournament", "--games", "1", "--furniture", "midnight-in-the-hall"]])
def test_nothing_that_a_bot_prints_reaches_the_json(words):
    done = run(*words, "--bots", "odd_bots:Chatty,odd_bots:Idler", "--json")
    assert json.loads(done.stdout)["format"] == 1
    assert {"python", "original", "descriptor", "child", "buffered"} <= set(done.stderr.split())


def test_a_bot_that_hangs_in_c_costs_only_its_game():
    played = gs.tournament(["odd_bots:HangsInC", "odd_bots:Idler"], 2, jobs=1, hall=hall_of(**FURNITURE), time_limit=2)
    (failure,) = played.failures
    assert (played.games, failure.game) == (1, 1)
    assert "odd_bots:HangsInC" in failure.error
    assert "longer than the time limit of 2 s" in failure.error


def test_a_bot_that_hangs_as_it_is_imported_is_refused(cli, folder):
    (folder / "sleeper.py").write_text("import time\ntime.sleep(999)")
    done = cli("tournament", "--bots", "sleeper:Bot,random", "--time-limit", "0.2", "-o", "r.csv")
    assert (done.status, "while being loaded, took longer" in done.err, [*folder.glob("*.csv*")]) == (2, True, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"time_limit": value}, "no number of seconds") for value in (0, -1, float("nan"), "5", True)),
        ({"time_limit": 5, "jobs": 0}, "needs worker processes"),
    ],
)
def test_a_time_limit_that_cannot_hold_is_refused(options, message):
    with pytest.raises(gs.InputError, match=message):
        gs.tournament(["random", "random"], 1, **options)


@pytest.mark.parametrize("words", [["schema", "scenario"], ["--help"], ["look", "behind-the-piano"]])
def test_a_full_standard_output_is_an_error_with_a_message(words):
    with Path("/dev/full").open("w") as full:
        done = run(*words, stdout=full)
    expected = "cannot write to standard output: No space left on device. Make room, or send it elsewhere.\n"
    assert (done.returncode, done.stderr) == (2, expected)


def test_a_full_temporary_folder_is_an_error_with_a_message(cli, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("geisterschreck.physics.bullet.rigid_body.RigidBody.create_in", refuse)
    done = cli("look", "leaning-on-a-ghost")
    assert (done.status, "No space left on device. Check that the temporary folder" in done.err) == (2, True)


def leave_no_room():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


@pytest.mark.parametrize("ending", ["mp4", "gif"])
def test_a_disk_that_fills_during_a_video_is_named_and_the_old_video_stays(cli, folder, monkeypatch, ending):
    (video := folder / f"v.{ending}").write_text("old")
    monkeypatch.setattr("tempfile.TemporaryFile", lambda dir: Path("/dev/full").open("r+b"))  # noqa: SIM115
    done = cli("replay", "behind-the-piano", "-o", video.name, "--size", "160x90", "--fps", "2")
    assert (done.status, "Traceback" in done.err, video.read_text()) == (2, False, "old")
    assert f"{video.name}: cannot write it: No space left on device" in done.err


def test_a_full_disk_stops_a_tournament_and_is_blamed_on_no_bot(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would leave empty files
    done = run("tournament", "--games", "2", "--jobs", "1", "--bots", "random,random", preexec_fn=leave_no_room)
    assert (done.returncode, "Traceback" in done.stderr, "failed" in done.stderr) == (2, False, False)
    assert "Check that the temporary folder" in done.stderr


def test_a_closed_pipe_ends_quietly_and_is_not_taken_for_another_verdict():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("scenarios", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_an_error_keeps_its_status_if_it_cannot_be_printed():
    with Path("/dev/full").open("w") as full:
        assert run("schema", "nonsense", stderr=full).returncode == 2
