import math

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.physics.placement.faults import all_faults
from geisterschreck.physics.placement.free_space import ghost_spots, on_the_floor
from geisterschreck.physics.placement.legal_spots import legal_spots, places_in
from helpers import clearance, hall_of, needs_embree, overlap_is_within, random_hall

SOUTH = tuple(f"south-{number}" for number in range(1, 7))


def quick_map(hall, ghost="small", **options):
    return gs.hiding_map(hall, ghost, **{"grid": 5, "best": 0} | options)


@pytest.fixture(scope="module")
def walled():
    """A wall along the whole south edge, higher than any line from there to a ghost."""
    return hall_of(wall={"box": (270, 4, 120), "at": (135, 2)})


@pytest.fixture(scope="module")
def furnished():
    return gs.hiding_map(gs.load("midnight-in-the-hall").hall, door="south-3", grid=5, best=4)


def test_an_empty_hall_has_the_whole_grid_and_no_cover(empty):
    spots = quick_map(empty).spots
    # A ghost 15 mm wide can move 30 mm in a field of 45: seven places each way.
    assert len(spots) == 36 * 7 * 7
    assert sorted({spot.at[0] for spot in spots if spot.field == "B1"}) == [52.5 + 5 * step for step in range(7)]
    assert {(spot.hidden_from, spot.chance, spot.chance_worst) for spot in spots} == {((), 0, 0)}


@pytest.mark.parametrize(("door", "chance"), [("north-2", 1 / 3), ("south-2", 0), (None, 1 / 4)])
def test_the_chance_leaves_out_the_keyholes_side(walled, door, chance):
    on_the_floor = {(s.hidden_from, s.chance, s.chance_worst) for s in quick_map(walled, door=door).spots}
    assert on_the_floor == {(SOUTH, chance, 0)}


def test_the_worst_side_is_that_with_most_doors_that_see():
    walls = {
        "west": {"box": (4, 270, 120), "at": (2, 135)},
        "east": {"box": (4, 270, 120), "at": (268, 135)},
        "half": {"box": (131, 4, 120), "at": (69.5, 268)},
    }
    spot = next(s for s in quick_map(hall_of(**walls), door="south-1").spots if s.at == (12.5, 7.5))
    # From north-4, at x = 157.5, the line to the ghost passes the wall's end, at x = 135, by 7 mm.
    assert [door for door in spot.hidden_from if "north" in door] == ["north-1", "north-2", "north-3"]
    assert (spot.chance, spot.chance_worst) == (15 / 18, 3 / 6)


@pytest.mark.parametrize("counts", [True, False])
def test_the_mirror_counts_unless_a_house_rule_says_otherwise(counts):
    scenario = gs.load("in-the-mirror")
    name = next(g.name for g in gs.look(scenario.hall, scenario.door).ghosts if g.via == ("mirror",))
    hiding = quick_map(scenario.hall, name, steps=0, rules=gs.HouseRules(mirror=counts))
    assert [scenario.door in spot.hidden_from for spot in hiding.spots] == [not counts]


@pytest.mark.parametrize(
    ("blocker", "rules", "hidden"),
    [("medium", {}, True), ("large", {}, False), ("medium", {"ghosts_give_cover": False}, False)],
)
def test_which_ghosts_give_cover(blocker, rules, hidden):
    hall = hall_of(**{f"blue_{blocker}_1": "C1"}, red_small_1="C6")
    (spot,) = quick_map(hall, "red-small-1", steps=0, rules=gs.HouseRules(**rules)).spots
    assert ("south-3" in spot.hidden_from) == hidden


@pytest.mark.parametrize(("least", "hidden"), [(100, False), (170, True)])
def test_a_least_area_is_respected(least, hidden):
    """The screen's edge halves the ghost, whose outline covers 230 to 330 mm²: 15 × 22 at most."""
    hall = hall_of(screen={"box": (60, 4, 80), "at": (82.5, 100)}, red_small_1="C6")
    (spot,) = quick_map(hall, "red-small-1", steps=0, rules=gs.HouseRules(least_area_mm2=least)).spots
    assert ("south-3" in spot.hidden_from) == hidden


def test_spots_on_in_and_under_furniture_are_found_at_their_heights():
    spots = quick_map(hall_of(table="B2", desk=(180, 202.5), trolley="E2")).spots
    found = {(spot.on, spot.inside, spot.under, spot.height) for spot in spots}
    assert found >= {
        ("table", None, None, 34),
        (None, None, "table", 0),
        ("desk", None, None, 42),
        (None, "desk", None, 3),
        (None, "trolley", None, 9.5),
        ("trolley", None, None, 36.5),
    }
    assert not any(
        spot.under == "table" for spot in quick_map(hall_of(table="B2"), "large").spots if spot.field == "B2"
    )


def test_no_spot_is_missed_that_the_rules_would_find(furnished):
    hall = furnished.hall
    ghost = on_the_floor(hall.edition.piece(furnished.ghost), lying=False, turn=0)
    places = places_in(hall.board, ["A2", "C2", "E1", "E3", "F3", "E6"], ghost, 5)
    ours = {tuple(centre) for centre in legal_spots(hall, ghost, places).centres.round(1).tolist()}
    theirs = {
        tuple(np.round(spot.pose.centre, 1).tolist()) for spot in ghost_spots(ghost, hall.pieces, places, (0, 0, 0))
    }
    assert len(theirs) > 150
    assert theirs <= ours


@pytest.mark.slow
def test_spots_are_legal_and_overlap_nothing():
    hiding = quick_map(random_hall(3))
    raised = [spot for spot in hiding.spots if spot.height]
    for spot in [*hiding.spots[::40], *raised[:: len(raised) // 25 + 1]]:
        hall = hiding.hall_with(spot)
        ghost = hall[hiding.ghost]
        assert not [breach for breach in all_faults(hall) if breach.startswith(ghost.name)]
        near = (p for p in hiding.hall.pieces if math.dist(p.pose.centre, ghost.pose.centre) < p.shape.radius + 15)
        assert all(overlap_is_within(ghost, piece, 0.06) for piece in near)
        assert not spot.height or clearance(ghost, hall) < 0.06


@needs_embree
@pytest.mark.slow
def test_the_mask_confirms_the_estimate(furnished):
    calls = []
    for spot in furnished.spots[::60]:
        hall = furnished.hall_with(spot)
        for door in hall.board.doors[len(calls) // 6 % 4 :: 4]:
            calls.append((door.name in spot.hidden_from, furnished.ghost not in gs.survey(hall, [door])[door.name]))
    for call in (True, False):
        verdicts = [verdict for estimate, verdict in calls if estimate == call]
        assert len(verdicts) > 30
        assert verdicts.count(not call) <= 1


def test_the_best_spots_are_the_referees_verdicts_and_beat_the_grid(furnished):
    first = furnished.best[0]
    assert [spot.chance for spot in furnished.best] == sorted((spot.chance for spot in furnished.best), reverse=True)
    assert len({(spot.field, spot.height) for spot in furnished.best}) == 4
    assert first.chance >= furnished.spots[0].chance
    seen = gs.survey(furnished.hall_with(first))
    assert first.hidden_from == tuple(door for door, names in seen.items() if furnished.ghost not in names)


def test_a_spots_words_put_a_ghost_on_it(furnished):
    kinds = {(spot.on, spot.inside, spot.under): spot for spot in furnished.spots[::-1]}
    assert len(kinds) > 6
    for spot in kinds.values():
        where = {"on": spot.on, "inside": spot.inside, "under": spot.under}
        placed = gs.place(furnished.hall, furnished.ghost, spot.at, **where)[furnished.ghost]
        assert placed.pose.centre == pytest.approx(spot.pose.centre, abs=0.1)


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({"ghost": "red-small-1", "steps": 1}, {"A2", "B1", "A1"}),
        ({"ghost": "red-small-1", "steps": 2}, {"A1", "A2", "A3", "B1", "B2", "C1"}),
        ({"ghost": "large", "steps": 1, "home": "east"}, {f"F{row}" for row in range(1, 7)}),
    ],
)
def test_only_fields_within_the_steps(options, fields):
    spots = quick_map(hall_of(red_small_1=(20, 20)), **options).spots
    assert {spot.field for spot in spots} == fields
    if "A1" in fields:  # another spot on its own field costs two steps
        assert ([spot.at for spot in spots if spot.field == "A1"] == [(20, 20)]) == (options["steps"] == 1)


def test_progress_rises_to_one_and_can_stop_the_work(walled):
    shares = []
    gs.hiding_map(walled, grid=5, best=1, progress=shares.append)
    assert (shares == sorted(shares), shares[-1], len(shares) > 3) == (True, 1, True)
    with pytest.raises(ZeroDivisionError):
        quick_map(walled, progress=lambda share: share / 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ghost": "smal"}, 'Did you mean "small"'),
        ({"ghost": "piano"}, "no size or ghost"),
        ({"grid": 6}, "grid: 6 makes no sense"),
        ({"grid": math.nan}, "grid: nan"),
        ({"steps": 3}, "the side where it enters"),
        ({"steps": -1, "home": "south"}, "steps: -1"),
        ({"home": "south"}, "Give steps too"),
        ({"door": "south-7"}, "no door"),
        ({"best_on": ["G1"]}, "no field"),
    ],
)
def test_bad_input_is_named(empty, options, message):
    with pytest.raises(gs.InputError, match=message):
        quick_map(empty, **options)
