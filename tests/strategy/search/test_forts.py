import os
import subprocess
import time
from functools import partial

import pytest

import geisterschreck as gs
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.strategy.search import arrangement, cores
from geisterschreck.strategy.search.layout import Site
from geisterschreck.strategy.search.planned_piece import PlannedPiece
from helpers import hall_of


def search(hall, pieces, **options):
    return gs.search_forts(hall, pieces, **{"budget": 40, "best": 1} | options)


def doors_hiding(hall, ghost, **rules):
    return sum(ghost not in seen for seen in gs.survey(hall, rules=gs.HouseRules(**rules)).values())


def played(hall, *moves):
    for move in moves:
        MoveFurniture(move).carry_out(editor := HallEditor(hall))
        hall = editor.hall
    return hall


@pytest.fixture(scope="module")
def lane():
    """Two long walls leave a ghost open to the west and the east. Each block can close one end."""
    wall, block = (270, 4, 90), (44, 12, 90)
    walls = {"front": {"box": wall, "at": (135, 86)}, "back": {"box": wall, "at": (135, 139)}}
    return hall_of(**walls, one={"box": block, "at": "A6"}, two={"box": block, "at": "F1"}, red_small_1="C3")


@pytest.fixture(scope="module")
def closed_lane(lane):
    return search(lane, ["one", "two"], budget=300)


def test_two_blocks_close_both_ends_of_a_lane(lane, closed_lane):
    (fort,) = closed_lane.best
    assert closed_lane.score_before == doors_hiding(lane, "red-small-1") / 24 < fort.moves[0].score < fort.score == 1
    assert (doors_hiding(fort.hall, "red-small-1"), all_faults(fort.hall)) == (24, [])
    assert fort.score_any_eye == doors_hiding(fort.hall, "red-small-1", eye="any") / 24


def test_the_moves_give_the_fort_in_a_game(lane, closed_lane):
    (fort,) = closed_lane.best
    assert played(lane, *(each.move for each in fort.moves)) == fort.hall


def test_a_search_in_a_finished_fort_finds_nothing_worse(closed_lane):
    again = search(closed_lane.best[0].hall, ["one", "two"], budget=12)
    assert again.score_before == again.best[0].score == 1


def test_the_attack_takes_a_wall_away(closed_lane):
    (fort,) = closed_lane.best
    after = played(fort.hall, fort.attack.move)
    assert fort.attack_score == doors_hiding(after, "red-small-1") / 24 <= 18 / 24


def test_a_small_ghost_stands_in_the_desks_tub_and_the_search_stops_there(empty):
    found = gs.search_forts(empty, ["desk", "mirror"], cover="C3", best=1)
    ((ghost, spot),) = found.best[0].ghosts.items()
    assert (doors_hiding(found.best[0].hall, ghost), len(spot.hidden_from), spot.field) == (24, 24, "C3")
    assert found.tried < 800


def test_each_field_gets_a_ghost_and_they_are_judged_together(empty):
    (fort,) = search(empty, ["piano", "table"], cover=["C3", "C4"], size="medium").best
    assert [spot.field for spot in fort.ghosts.values()] == ["C3", "C4"]
    assert list(fort.chances.values()) == [doors_hiding(fort.hall, ghost) / 24 for ghost in fort.ghosts]
    assert all_faults(fort.hall) == []


def test_a_piece_leaves_before_another_takes_its_place():
    hall = hall_of(piano="B2", desk="E5")
    site = Site(hall, [hall["piano"], hall["desk"]])
    piano, desk = PlannedPiece(hall["piano"].shifted(135, 135, 0)), PlannedPiece(hall["desk"])
    assert site.order({"piano": piano, "desk": desk.moved(0, -135)}) == ["desk", "piano"]
    assert site.order({"piano": piano, "desk": desk.moved(-135, -135)}) is None


@pytest.mark.slow
def test_the_cores_do_not_change_the_result(lane, monkeypatch):
    monkeypatch.setattr(arrangement, "_LONGEST_RUN", 10)
    found, shares = [], []
    for count in (1, 2):
        monkeypatch.setattr(cores, "usable_cores", partial(int, count))
        found.append(search(lane, ["one", "two"], budget=37, best=2, progress=(shares := []).append))
    assert (found[0] == found[1], found[0].tried) == (True, 37)
    assert (shares == sorted(shares), shares[-1]) == (True, 1)


def process_id(_):
    return os.getpid()


@pytest.mark.slow
def test_a_worker_does_its_share_and_one_that_fails_is_stood_in_for(monkeypatch):
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    ours, theirs, again = cores.on_all_cores([process_id] * 3, print)
    assert os.getpid() == ours == again != theirs
    monkeypatch.setattr("sys.executable", "no-such-python")
    assert cores.on_all_cores([process_id] * 2, print) == [os.getpid()] * 2


def for_ever(progress):
    progress(0)
    time.sleep(600)


def test_an_interruption_ends_the_workers(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    started, start = [], subprocess.Popen
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    monkeypatch.setattr(subprocess, "Popen", lambda *args, **keys: started.append(start(*args, **keys)) or started[-1])
    with pytest.raises(KeyboardInterrupt):
        cores.on_all_cores([for_ever] * 2, interrupt)
    assert [process.poll() is None for process in started] == [False]


@pytest.mark.parametrize(
    ("pieces", "options", "message"),
    [
        ([], {}, "at least one"),
        (["one", "one"], {}, "given twice"),
        (["one", "pinao"], {}, 'Did you mean "piano"'),
        (["one", "two"], {"budget": 0}, "budget: 0"),
        (["one", "two"], {"cover": "A1", "size": "red-small-1"}, "in the hall already"),
        (["one", "two"], {"cover": [f"{c}{n}" for c in "BCDE" for n in (1, 5, 6)], "size": "large"}, "large"),
    ],
)
def test_bad_input_is_named(lane, pieces, options, message):
    with pytest.raises(gs.InputError, match=message):
        search(lane, pieces, **options)
