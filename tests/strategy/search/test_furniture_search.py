import math
from dataclasses import replace

import pytest

import geisterschreck as gs
from games import FURNITURE, situation, until
from geisterschreck import physics
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.physics.placement.trying import lifted, set_down_cleanly
from helpers import hall_of


def search(hall, piece, **options):
    return gs.search_furniture(hall, piece, **{"door": "south-3", "budget": 60, "best": 1} | options)


def chance(hall, ghost):
    return sum(ghost not in seen for door, seen in gs.survey(hall).items() if "south" not in door) / 18


@pytest.fixture(scope="module")
def in_a_niche():
    """Walls hide the ghost from the west and the east. It shows through an opening to the north, 52 mm wide."""
    wall = (4, 70, 80)
    return hall_of(left={"box": wall, "at": (84.5, 36)}, right={"box": wall, "at": (140.5, 36)}, red_small_1="C1")


def test_it_closes_the_only_opening(in_a_niche):
    found = search(in_a_niche, "piano", cover="red-small-1", budget=150)
    best = found.best[0]
    assert found.score_before <= 15 / 18
    assert best.score == best.chances["red-small-1"] == chance(best.hall, "red-small-1") == 1
    assert (found.tried, best.slip_stays) == (150, 1)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_moves(in_a_niche):
    first, again, other = (search(in_a_niche, "desk", seed=seed, budget=12) for seed in (1, 1, 2))
    assert first == again
    assert first.best[0].move != other.best[0].move


@pytest.mark.slow
def test_the_mirror_exposes_a_ghost_that_no_door_sees_directly():
    hall = hall_of(wall={"box": (170, 4, 80), "at": (86, 100)}, red_small_1="C2")
    north = [f"north-{number}" for number in range(1, 5)]
    assert set(gs.survey(hall, north).values()) == {()}
    found = search(hall, "mirror", expose="red-small-1", budget=120)
    assert found.best[0].score > found.score_before
    assert ("mirror",) in [verdict["red-small-1"].via for verdict in gs.look_all(found.best[0].hall, engine="pybullet")]


def test_exposing_takes_the_cover_away():
    hall = hall_of(piano="C2", red_small_1="C1")
    found = search(hall, "piano", expose="red-small-1")
    assert found.score_before == pytest.approx(1 - chance(hall, "red-small-1"))
    assert found.best[0].score > max(found.score_before, 15 / 18)


def test_a_field_is_judged_by_its_best_spot(empty):
    found = search(empty, "piano", cover="c1", size="large")
    hiding = gs.hiding_map(found.best[0].hall, "large", door="south-3", best=1, best_on=["C1"])
    assert (found.cover, found.score_before) == (("C1",), 0)
    assert hiding.best[0].chance >= found.best[0].score >= 6 / 18


@pytest.mark.parametrize("kind", ["upright", "flat", "leaned", "stacked"])
@pytest.mark.slow
def test_each_kind_is_at_rest_legal_and_a_move_that_a_game_accepts(kind):
    game = until(situation(red_small_1="C3"), "card").apply(gs.Draw(7, ("mirror", "desk")))
    best = search(game.hall, "mirror", kinds=kind, budget=6).best[0]
    mirror = best.hall["mirror"]
    assert (best.kind, all_faults(best.hall)) == (kind, [])
    assert {
        "upright": mirror.pose.slant < 0.1 and mirror.bounds[0, 2] < 0.1,
        "flat": mirror.pose.slant > 89.9 and mirror.bounds[0, 2] < 0.1,
        "leaned": abs(mirror.pose.rotation[2]).max() < math.cos(math.radians(1)),  # it may lean on any edge
        "stacked": mirror.bounds[0, 2] > 5,
    }[kind]
    for name in (*FURNITURE, "red-small-1"):
        rested = physics.settle(best.hall, [name]).hall[name]
        assert rested.pose.centre == pytest.approx(best.hall[name].pose.centre, abs=0.2)
    assert game.apply(best.move).hall["mirror"].pose.centre == pytest.approx(mirror.pose.centre, abs=0.01)


def test_a_slip_can_bring_a_stack_down():
    """A block stays on a post 1.6 mm wide only while its middle is over it. Every slip of 1 mm can be too much."""
    hall = hall_of(post={"box": (1.6, 60, 20), "at": "C3"}, block={"box": (4, 4, 4), "at": "F6"}, red_small_1="A1")
    best = search(hall, "block", kinds="stacked", budget=8).best[0]
    assert 0 < best.slip_stays < 1


def test_a_placement_that_falls_or_pushes_another_piece_is_no_result():
    rest, mirror = hall_of(table="C3"), gs.load_edition().piece("mirror")
    move = gs.Move("mirror", (112.5, 112.5), on="table")
    assert set_down_cleanly(rest, move.placement_of(mirror))["mirror"].bounds[0, 2] == pytest.approx(34, abs=0.05)
    assert set_down_cleanly(rest, replace(move, at=(150, 112.5)).placement_of(mirror)) is None


def test_a_ghost_on_the_piece_is_put_back_on_its_field():
    ghost = lifted(hall_of(table="C3", red_small_1={"on": "table"}), "table")["red-small-1"]
    assert ghost.pose.centre == pytest.approx((112.5, 112.5, 11), abs=0.05)


def test_nothing_to_stack_on_gives_no_result():
    assert search(hall_of(red_small_1="C3"), "piano", kinds="stacked").best == ()


def test_progress_rises_to_one(in_a_niche):
    shares = []
    search(in_a_niche, "table", budget=5, progress=shares.append)
    assert (shares == sorted(shares), shares[-1], len(shares) > 5) == (True, 1, True)


@pytest.mark.parametrize(
    ("piece", "options", "message"),
    [
        ("pinao", {}, 'Did you mean "piano"'),
        ("red-small-1", {}, "no furniture"),
        ("piano", {"cover": "G7"}, "neither a ghost in the hall nor a field"),
        ("piano", {"expose": "C3"}, "no ghost"),
        ("piano", {"cover": "red-small-1", "expose": "red-small-1"}, "both covered and exposed"),
        ("piano", {"kinds": "leaning"}, 'Did you mean "leaned"'),
        ("piano", {"budget": 0}, "budget: 0"),
        ("piano", {"seed": 1.5}, "seed: 1.5"),
    ],
)
def test_bad_input_is_named(in_a_niche, piece, options, message):
    with pytest.raises(gs.InputError, match=message):
        search(in_a_niche, piece, **options)


@pytest.mark.slow
def test_a_carried_ghost_beyond_the_halls_edge_goes_on_the_nearest_field():
    hall = gs.place(gs.place(gs.empty_hall(), "desk", (5, 100)), "red-small-1", (-4, 100), on="desk")
    (best,) = search(hall, "desk", budget=8, kinds="upright").best
    assert (best.hall.field_of("red-small-1"), all_faults(best.hall)) == ("A3", [])
