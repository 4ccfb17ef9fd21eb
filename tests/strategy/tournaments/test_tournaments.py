import csv
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest
from scipy.stats import binomtest

import geisterschreck as gs
from games import FURNITURE
from geisterschreck.rules.events import Looked
from geisterschreck.rules.options import Options
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.strategy.tournaments.schedule import Schedule
from helpers import ROOT, hall_of

pytestmark = pytest.mark.slow

# Quick ones. The dasher takes its large ghost to C3 and, unless it is seen there, out.
BOTS = """
import os
import geisterschreck as gs

class Idler:
    def decide(self, view):
        return gs.Pass() if gs.Pass in view.decision.answers else next(view.candidates())

class Dasher(Idler):
    def decide(self, view):
        ghost = f"{view.colour}-large-1"
        if view.decision.kind == "walk" and ghost not in view.state.out | view.state.entered:
            return gs.Walk(ghost, "out" if ghost in view.hall else "C3")
        return super().decide(view)

class Diarist(Dasher):
    def decide(self, view):
        if not vars(self):
            self.wrote = print("a game begins")
            with open("diary.txt", "a") as diary:
                diary.write(f"{view.random.random()}\\n")
        return super().decide(view)

class Raises(Dasher):
    def decide(self, view):
        if view.colour == "red" and not os.path.exists("mended"):
            self.fail()
        return super().decide(view)

    def fail(self):
        raise ValueError("one,\\ntwo")

class Dies(Raises):
    def fail(self):
        os._exit(7)

class Quits(Raises):
    def fail(self):
        os._exit(0)
"""
DUEL = ["own_bots:Dasher", "own_bots:Idler"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own_bots.py").write_text(BOTS)
    return tmp_path


@pytest.fixture(scope="module")
def hall():
    return hall_of(**FURNITURE)


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_figures_are_those_of_the_games_played_one_by_one(folder, hall):
    played = gs.tournament(DUEL, 10, seed=3, jobs=0, hall=hall, results="r.csv")
    wins, scores, red_wins, seen, judged = 0, [], 0, Counter(), Counter()
    for number, row in enumerate(rows(folder / "r.csv")):
        assert [row["bot_1"], row["bot_2"]] == DUEL[:: -1 if number % 2 else 1]
        start = gs.new_game(seed=int(row["seed"]), hall=hall, engine=fastest_engine())
        game = gs.play(start, [row["bot_1"], row["bot_2"]])
        dasher = game.state.standings[number % 2]
        wins += (dasher.colour in game.winners) / len(game.winners)
        red_wins += ("red" in game.winners) / len(game.winners)
        scores.append(dasher.score)
        for look in (event for event in game.history if isinstance(event, Looked)):
            seen[look.door] += len(look.seen)
            judged[look.door] += len(look.ghosts)
    dasher, idler = played.bots
    assert 5 < wins < 10  # some wins are shared
    assert (played.games, dasher.win_rate, played.seats[0].win_rate) == (10, wins / 10, red_wins / 10)
    assert idler.win_rate == pytest.approx(1 - wins / 10)
    assert (dasher.mean_score, dasher.scores, idler.scores) == (sum(scores) / 10, Counter(scores), {0: 10})
    assert {door: (c.seen, c.judged) for door, c in played.catches["door"].items() if c.judged} == {
        door: (seen[door], count) for door, count in judged.items() if count
    }
    assert played.catches["size"]["large"].seen == seen.total() > 0
    assert played.catches["field"]["C3"].judged == judged.total()


def test_the_interval_is_wilsons(hall):
    first, second = gs.tournament(["own_bots:Idler"] * 2, 6, jobs=0, hall=hall).bots  # each win is shared
    assert first.interval == second.interval
    assert first.interval == pytest.approx(tuple(binomtest(3, 6).proportion_ci(method="wilson")), abs=1e-4)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_each_bot_has_each_seat_and_neighbour_equally_often(count):
    schedule = Schedule(tuple("abcd"[:count]), 0, Options(), None)
    seatings = [schedule.bots_of(number) for number in range(1, 25)]
    assert all({seating[seat] for seating in seatings[:count]} == set(schedule.bots) for seat in range(count))
    assert set(Counter(seating[:2] for seating in seatings).values()) == {24 // count // (count - 1)}


def test_any_number_of_workers_gives_the_same_results(folder, hall):
    played = [gs.tournament(DUEL, 8, jobs=jobs, hall=hall, results=f"{jobs}.csv") for jobs in (0, 2)]
    assert played[0] == played[1]
    assert (folder / "0.csv").read_bytes() == (folder / "2.csv").read_bytes()


def test_a_cluster_gives_the_same_results(folder, hall):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(folder)}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        with distributed.Client(cluster) as client:
            played = gs.tournament(DUEL, 8, scheduler=cluster.scheduler_address, hall=hall, results="cluster.csv")
            counts = client.run(lambda dask_worker: dask_worker.state.executed_count).values()
        assert (sum(counts), min(counts) > 0) == (1 + 8, True)  # the bots are first loaded once
    assert played == gs.tournament(DUEL, 8, jobs=0, hall=hall, results="here.csv")
    assert (folder / "cluster.csv").read_bytes() == (folder / "here.csv").read_bytes()


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
def test_a_killed_run_resumes_without_losing_or_repeating_a_game(folder, hall, cli):
    gs.save(hall, "hall.toml")
    bots, results, diary = "own_bots:Diarist,own_bots:Idler", folder / "r.csv", folder / "diary.txt"
    command = ["tournament", "--bots", bots, "--games", "30", "--furniture", "hall.toml", "--jobs", "1", "--json"]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "sim")}
    with subprocess.Popen(
        [sys.executable, "-m", "geisterschreck", *command, "-o", results], env=environment, stdout=subprocess.PIPE
    ) as run:
        while run.poll() is None and not (results.exists() and results.read_bytes().count(b"\n") > 3):
            time.sleep(0.01)
        run.kill()
        assert run.stdout.read() == b""  # which waits for the worker to end too
    finished = results.read_bytes().count(b"\n") - 1
    assert 3 <= finished < 30
    with results.open("ab") as file:
        file.write(b"1,t12")
    diary.unlink()

    resumed = cli(*command, "-o", results)
    assert (resumed.status, len(diary.read_text().splitlines())) == (0, 30 - finished)
    whole = gs.tournament(bots.split(","), 30, jobs=0, hall=hall, results="whole.csv")
    assert resumed.json == {"format": 1} | json.loads(json.dumps(whole.to_json()))
    assert results.read_bytes() == (folder / "whole.csv").read_bytes()


def test_more_games_add_to_the_file_and_fewer_keep_it(folder, hall):
    four = gs.tournament(DUEL, 4, jobs=0, hall=hall, results="r.csv")
    assert gs.tournament(DUEL, 6, jobs=0, hall=hall, results="r.csv") == gs.tournament(DUEL, 6, jobs=0, hall=hall)
    assert gs.tournament(DUEL, 4, jobs=0, hall=hall, results="r.csv") == four
    assert [row["game"] for row in rows(folder / "r.csv")] == list("123456")


@pytest.mark.parametrize(
    ("bot", "jobs", "error"), [("Raises", 0, "ValueError: one,\ntwo"), ("Dies", 1, "died"), ("Quits", 1, "died")]
)
def test_a_game_that_fails_is_reported_and_the_others_go_on(folder, hall, bot, jobs, error):
    bots = [f"own_bots:{bot}", "own_bots:Idler"]
    played = gs.tournament(bots, 2, jobs=jobs, hall=hall, results="r.csv")
    (failure,), (failed, finished) = played.failures, rows(folder / "r.csv")
    assert (played.games, failure.game, failure.bots, error in failure.error) == (1, 1, tuple(bots), True)
    assert (int(failed["seed"]), failed["score_1"], finished["error"]) == (failure.seed, "", "")
    (folder / "mended").touch()
    assert gs.tournament(bots, 2, jobs=0, hall=hall, results="r.csv").games == 2
    assert [row["error"] for row in rows(folder / "r.csv")] == ["", ""]


def test_results_files_of_the_first_release_still_resume():
    options = Options(merge=True, rules=gs.HouseRules(mirror=False), engine=fastest_engine())
    assert Schedule(("runner", "random"), 3, options, None).name == "t69aedf1b94a1"


@pytest.mark.parametrize("switch", ["midnight", "merge"])
def test_a_word_is_no_switch(folder, switch):
    with pytest.raises(gs.InputError, match=f"{switch}: 'no' is no switch"):
        gs.tournament(DUEL, 1, results="r.csv", **{switch: "no"})
    assert not (folder / "r.csv").exists()


def test_a_script_without_a_guard_is_told_so(folder):
    (folder / "script.py").write_text(f"import geisterschreck as gs\ngs.tournament({DUEL}, 1, jobs=1)")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "sim")}
    run = subprocess.run([sys.executable, "script.py"], env=environment, capture_output=True, text=True, timeout=120)
    assert 'call tournament under if __name__ == "__main__"' in run.stderr.splitlines()[-1]


def test_a_bots_name_is_no_formula(folder, hall):
    shutil.copy("own_bots.py", "=1+1.py")
    gs.tournament(["=1+1:Idler", "own_bots:Idler"], 1, jobs=0, hall=hall, results="r.csv")
    assert rows(folder / "r.csv")[0]["bot_1"] == "'=1+1:Idler"


@pytest.mark.parametrize(
    ("spoil", "options", "message"),
    [
        (lambda text: text, {"seed": 1}, "line 2: it is from a tournament with other bots, another seed"),
        (lambda text: text, {"merge": True}, "other options"),
        (lambda text: text.replace(",", ";"), {}, "holds no tournament's results"),
        (lambda text: "my notes", {}, "holds no tournament's results"),
        (lambda text: text.replace("\n1,", "\n3,"), {}, "format 3 is newer"),
        (lambda text: text + "1,2,3\n", {}, "line 3: this is not a game"),
    ],
)
def test_a_file_that_holds_something_else_is_left_alone(folder, hall, spoil, options, message):
    gs.tournament(DUEL, 1, jobs=0, hall=hall, results=(path := folder / "r.csv"))
    path.write_text(text := spoil(path.read_text()))
    with pytest.raises(gs.InputError, match=message):
        gs.tournament(DUEL, 2, jobs=0, hall=hall, results=path, **options)
    assert path.read_text() == text


def test_the_command_reports_figures_failures_and_plots(cli, hall, folder):
    gs.save(hall, "a hall.toml")
    bots = "own_bots:Raises,own_bots:Idler"
    run = cli("tournament", "--bots", bots, "--games", 2, "--jobs", 1, "--furniture", "a hall.toml", "-o", "r.png")
    assert (run.status, "1 more failed" in run.out, "100%" in run.err) == (0, True, True)
    assert (folder / "r.png").read_bytes().startswith(b"\x89PNG")
    command = run.err.split("To see it: geisterschreck ")[1]
    assert "ValueError" in cli(*shlex.split(command)).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "hider"], "2 to 4 players"),
        (["--bots", "hider,planer"], 'Did you mean "planner"'),
        (["--bots", "hider,human"], "is for bots"),
        (["--games", "0"], "games: 0"),
        (["--jobs", "2", "--scheduler", "tcp://127.0.0.1:1"], "contradict"),
        (["--scheduler", "nonsense://"], "Dask"),
        (["-o", "r.xlsx"], ".csv or .png"),
        (["-o", "a.csv", "-o", "b.csv"], "only one"),
    ],
)
def test_bad_input_is_named(cli, arguments, message):
    run = cli("tournament", *arguments)
    assert (run.status, run.out, message in run.err) == (2, "", True)
