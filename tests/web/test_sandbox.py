from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.physics.placement import dragging
from geisterschreck.physics.placement.request import FACES, Placement, tilt_of, turn_and_face
from helpers import hall_of
from tables import Guest, running


@pytest.mark.parametrize(
    ("start", "at", "height"),
    [("F6", (112.5, 112.5), 0), ({"on": "table"}, (120, 120), 34), ({"on": "table"}, (200, 200), 0)],
    ids=["under the table", "along its top", "off it"],
)
def test_a_dragged_ghost_keeps_its_level_while_it_can(start, at, height):
    ghost = dragging.drop(hall_of(table="C3", red_small_1=start), "red-small-1", at).hall["red-small-1"]
    assert (*ghost.pose.centre[:2], ghost.bounds[0, 2]) == pytest.approx((*at, height), abs=0.5)


@pytest.mark.parametrize("face", [None, *FACES])
def test_a_pose_gives_back_its_turn_and_face(face):
    assert turn_and_face(hall_of(book={"box": (30, 40, 50), "at": "C3", "turn": 40, "lie": face})["book"].pose) == (
        40,
        face,
    )


@pytest.mark.parametrize("face", [None, "back", "left"])
@pytest.mark.parametrize("tilt", [-25, 30])
def test_a_pose_gives_back_its_tilt(empty, face, tilt):
    assert tilt_of(Placement(empty.edition.piece("piano"), "C3", turn=40, tilt=tilt, lie=face).orientation) == tilt


def verdicts(guest):
    return {ghost["name"]: ghost["isSeen"] for ghost in guest.view["look"]["ghosts"]}


def test_a_piece_from_the_tray_goes_where_it_is_dropped_and_another_is_stacked_on_it(guest):
    assert guest.moves("table", "drop", at=(200, 40)) is None
    assert guest.moves("mirror", "drop", at=(200, 40)) is None
    assert guest.hall["table"].pose.centre == pytest.approx((200, 40, 17), abs=0.1)
    assert guest.hall["mirror"].bounds[0, 2] == pytest.approx(34, abs=0.5)
    assert "table" not in [piece["name"] for piece in guest.view["stage"]["tray"]]


def test_a_refusal_says_why_in_the_visitors_language(server):
    english, german = Guest(server), Guest(server, language="de")
    before = english.hall
    assert english.moves("blue-medium-1", "drop", at=(112.5, 170)) == "No room there: red small 1 is in the way."
    assert german.moves("piano", "drop", at=(900, 0)) == "Das ist zu weit außerhalb der Halle."
    assert (english.hall, english.view["canUndo"]) == (before, False)


def test_a_full_disk_is_named_and_prints_no_traceback(guest, monkeypatch, capsys):
    def refuse(*arguments, **options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(dragging, "drop", refuse)
    assert "No space left on device. Check that" in guest.moves("piano", "drop", at=(100, 100))
    assert "Traceback" not in capsys.readouterr().err


def test_a_preview_shows_what_the_move_then_does(guest):
    before, gesture = guest.hall, {"kind": "knock", "piece": "piano", "toward": "south"}
    [shown] = guest.does("preview", gesture=gesture)["pieces"]
    assert guest.hall is before
    guest.does("move", gesture=gesture)
    assert shown["pose"][:3] == guest.hall["piano"].pose.centre
    assert guest.hall["piano"].pose.slant > 60
    assert len({round(key[2], 1) for key in guest.view["stage"]["motion"]["piano"]["keys"]}) > 3


@pytest.mark.slow
def test_a_worker_prepares_a_lean_unless_it_is_cancelled(host):
    gesture = {"kind": "relate", "piece": "mirror", "relation": "lean", "other": "piano"}
    with host.visitor.lock:
        host.does("prepare", gesture=gesture)
        host.does("cancel")
    assert host.tries("preview", gesture=gesture, is_prepared=True) == "That was cancelled."
    host.does("prepare", gesture=gesture)
    host.waits_for_the_work()
    [shown] = host.does("preview", gesture=gesture, is_prepared=True)["pieces"]
    host.does("move", gesture=gesture)
    assert (shown["pose"][:3], 5 < host.hall["mirror"].pose.slant < 70) == (host.hall["mirror"].pose.centre, True)


@pytest.mark.slow
def test_one_undo_takes_back_moves_doors_rules_and_new_halls(guest):
    def seen_so_far():
        return guest.visitor.sandbox.scenario, guest.view["sandbox"]["id"]

    steps = [
        lambda: guest.does("new-hall"),
        lambda: guest.moves("piano", "drop"),
        lambda: guest.moves("piano", "turn", degrees=90),
        lambda: guest.moves("piano", "lay", face="back"),
        lambda: guest.moves("piano", "lay", face=None),
        lambda: [guest.does("look-from", door=door) for door in ("west-1", "west-2")] and None,
        lambda: guest.does("set-rules", mirror=False, ghosts_give_cover=True, eye="middle"),
        lambda: guest.moves("piano", "knock", toward="west"),
        lambda: guest.moves("piano", "remove"),
    ]
    states = [seen_so_far()]
    for step in steps:
        assert step() is None
        states.append(seen_so_far())
    poses = [scenario.hall["piano"].pose for scenario, _ in states[3:-1]]
    assert [pose.slant for pose in poses] == pytest.approx([0, 90, 0, 0, 0, 90], abs=12)
    assert poses[0].turn == pytest.approx(90)
    assert "the mirror does not count" in guest.view["box"]["houseRules"]
    for state in states[-2::-1]:
        guest.does("undo")
        assert seen_so_far() == state
    for state in states[1:]:
        guest.does("redo")
        assert seen_so_far() == state


def test_exact_numbers_and_half_a_millimetre(guest):
    assert guest.moves("mirror", "exact", at=(40.5, 50), turn=30, tilt=0, face=None) is None
    assert guest.moves("mirror", "nudge", by=(0.5, -0.5)) is None
    pose = guest.hall["mirror"].pose
    assert (*pose.centre, pose.turn) == pytest.approx((41, 49.5, 34, 30), abs=0.01)
    assert guest.does("describe", quaternion=pose.quaternion) == {"turn": 30, "tilt": 0, "face": None}
    assert "gesture.nudge.by.0" in guest.moves("mirror", "nudge", by=(float("nan"), 0))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("piece", "relation", "other", "height"),
    [("mirror", "on", "desk", 40), ("red-small-1", "inside", "armchair", 5), ("red-small-1", "under", "table", 0)],
)
def test_a_piece_is_put_by_another(host, piece, relation, other, height):
    assert piece in host.hall or host.moves(piece, "drop") is None
    assert host.moves(piece, "relate", relation=relation, other=other) is None
    low, high = host.hall[other].bounds[:, :2]
    assert (low < host.hall[piece].pose.centre[:2]).all()
    assert (high > host.hall[piece].pose.centre[:2]).all()
    assert host.hall[piece].bounds[0, 2] > height - 10 if height else host.hall[piece].bounds[0, 2] < 0.1


@pytest.mark.slow
def test_the_quick_verdict_and_each_doors_are_the_referees(guest):
    guest.does("new-hall", example="midnight-in-the-hall")
    looks = gs.look_all(guest.hall)
    for look in looks[::3]:
        guest.does("look-from", door=look.door.name)
        assert verdicts(guest) == {ghost.name: ghost.seen for ghost in look.ghosts}
    guest.table.fill_in(guest.visitor)
    assert guest.view["sandbox"]["seenByDoor"] == {look.door.name: list(look.seen) for look in looks}
    assert all(ghost["reason"] for ghost in guest.view["look"]["ghosts"])


@pytest.mark.slow
def test_visitors_who_move_at_the_same_time_get_what_each_would_alone(server):
    def play(number):
        guest, random, seen = Guest(server), np.random.default_rng(number), []
        guest.does("new-hall", example="midnight-in-the-hall")
        for _ in range(6):
            guest.moves(str(random.choice(guest.hall.names)), "drop", at=random.uniform(20, 250, 2).tolist())
            guest.table.fill_in(guest.visitor)
            seen.append((guest.hall, guest.view["look"]))
        return seen

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(play, range(4))) == [play(number) for number in range(4)]


def test_a_moved_eye_sees_round_an_edge(workers):
    """The wall ends 1 mm east of the middle sight line, and the ghost's east side is just within its shadow."""
    hall = hall_of(wall={"box": (61, 4, 80), "at": (83, 5)}, red_small_1=(100, 200))
    with running(workers, gs.Scenario(hall, door="south-3")) as server:
        guest = Guest(server)
        assert guest.does("peek", shift=(-4, 0)) == "With the eye 4 mm left, it sees no ghost."
        assert guest.does("peek", shift=(4, 0)) == "With the eye 4 mm right, it sees red small 1."
        assert guest.tries("peek", shift=(6, 0))


def test_a_warning_stays_with_the_verdict_until_its_piece_moves(guest):
    def cautions():
        return " ".join(guest.view["look"]["cautions"])

    toppling = (
        'format = 1\n[[furniture]]\nname = "mirror"\nat = "C2"\ntilt = 40\n[[ghost]]\nname = "red-small-1"\nat = "C5"'
    )
    assert guest.uploads("toppling.toml", toppling.encode()) == ""
    guest.moves("red-small-1", "drop", at=(200, 200))
    assert "Caution: the mirror falls. It ends" in cautions()
    guest.moves("mirror", "drop", at=(50, 150))
    assert cautions() == ""
    guest.moves("red-small-1", "drop", at=(180, 180))
    assert "not allowed in a game: red small 1 is not wholly within one field" in cautions()
