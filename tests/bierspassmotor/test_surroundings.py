import os
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "bierspassmotor"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2] / "sim")}
BOTS = "play --bots random --seed 1 -o"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs links, modes and /dev/full")


@pytest.mark.parametrize(
    "line",
    [
        "play --seed 1 --seed 2",
        "play -o a.json --output b.json",
        "simulate --games 5 --games=6",
        "deck new -o a.toml -o b.toml",
    ],
)
def test_an_option_that_is_given_twice_is_refused(run, line, tmp_path):
    result = run(line)
    assert (result.status, "is given twice" in result.err, [*tmp_path.iterdir()]) == (2, True, [])


def test_tokens_and_no_tokens_contradict_each_other(run):
    assert "not allowed with" in run("play --tokens --no-tokens").err


def test_a_second_game_on_a_file_is_refused_until_the_first_is_killed(run, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": ENVIRONMENT}
    with subprocess.Popen([*COMMAND, "play", "--seed", "1", "-o", "a.json"], **pipes) as first:
        next(line for line in first.stdout if "a.json" in line)
        (tmp_path / "link.json").symlink_to("a.json")
        saved = (tmp_path / "a.json").read_bytes()
        for line in (f"{BOTS} a.json", f"{BOTS} link.json", "play --resume -o a.json"):
            assert "another game is saving" in run(line).err
        assert (tmp_path / "a.json").read_bytes() == saved
        first.kill()
    assert run("play --resume --bots random -o a.json").status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.json", "link.json"]


def test_a_link_and_a_mode_stay(run, tmp_path):
    (real := tmp_path / "real.json").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    assert run(f"{BOTS} link.json").status == 0
    assert (link.is_symlink(), real.stat().st_mode & 0o777, '"auctions"' in real.read_text()) == (True, 0o600, True)
    assert ((kept := tmp_path / "link.1.json").read_text(), kept.stat().st_mode & 0o777) == ("old", 0o600)


@pytest.mark.parametrize("words", [["--help"], ["deck", "check"], ["simulate", "--games", "2", "--json"]])
def test_a_full_standard_output_is_an_error_with_a_message(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, *words], stdout=full, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT)
    assert (done.returncode, "Traceback" in done.stderr, "No space left" in done.stderr) == (2, False, True)


def test_an_error_keeps_its_status_if_it_cannot_be_printed():
    with Path("/dev/full").open("w") as full:
        assert subprocess.run([*COMMAND, "nonsense"], stderr=full, env=ENVIRONMENT).returncode == 2


def test_a_finished_game_keeps_who_played_it(run, tmp_path):
    run(f"{BOTS} a.json")
    saved = (tmp_path / "a.json").read_bytes()
    assert "this game is over" in run("play --resume --bots counter -o a.json").err
    assert (run("play --resume --bots random -o a.json").status, (tmp_path / "a.json").read_bytes()) == (0, saved)


def test_what_a_run_that_died_while_saving_left_goes_with_the_next(run, tmp_path):
    run(f"{BOTS} a.json")
    dying = "import os, bierspassmotor.cli; os.fsync = lambda _: os._exit(9); bierspassmotor.cli.main()"
    subprocess.run([sys.executable, "-c", dying, "play", "--resume", "-o", "a.json"], env=ENVIRONMENT)
    assert len([*tmp_path.glob("*.part")]) == 1
    assert (run("play --resume -o a.json").status, [path.name for path in tmp_path.iterdir()]) == (0, ["a.json"])
