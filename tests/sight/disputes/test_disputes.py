import math
import sys
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import binomtest

import geisterschreck as gs
from geisterschreck.hall.glass import glass_of
from geisterschreck.physics.contact import gap
from geisterschreck.sight.disputes.margin import find_flip
from geisterschreck.sight.disputes.sampling import PoseSampler, Tolerance
from geisterschreck.sight.disputes.uncertainty import wilson
from helpers import hall_of

EYE = np.array([112.5, -25, 30])
GHOST = "red-small-1"
SCREEN = {"box": (80, 6, 60), "at": (112.5, 100)}
SCREENS_CORNER = (152.5, 97)


def flip_of(hall, name=GHOST):
    is_seen = gs.look(hall, "south-3")[name].seen
    flip = find_flip(hall, hall.board.door("south-3"), name, gs.HouseRules(), is_seen=is_seen)
    if flip is not None:
        assert gs.look(hall.with_pieces(hall[name].shifted(*flip, 0)), "south-3")[name].seen != is_seen
    return flip


def beyond(ghost, eye, edge):
    """How far the ghost reaches to the right of the line from the eye past an upright edge; and that way."""
    along = np.subtract(edge[:2], eye[:2]) / math.dist(edge[:2], eye[:2])
    right = np.array([along[1], -along[0]])
    return (ghost.hull[:, :2] - eye[:2]) @ right, right


@pytest.mark.parametrize("x", [150, 168, 175.5, 178, 183, 205])
@pytest.mark.slow
def test_the_margin_at_a_screens_edge(x):
    hall = hall_of(screen=SCREEN, red_small_1=(x, 200))
    reach, right = beyond(hall[GHOST], EYE, SCREENS_CORNER)
    flip = flip_of(hall)
    assert math.hypot(*flip) == pytest.approx(abs(reach.max()), abs=0.25)
    assert flip @ right == pytest.approx(-reach.max(), abs=0.25)


@pytest.mark.parametrize("x", [114, 119, 126])
@pytest.mark.slow
def test_the_margin_at_a_slit(x):
    screens = {"a": {"box": (60, 6, 60), "at": (82, 100)}, "b": {"box": (60, 6, 60), "at": (143, 100)}}
    hall = hall_of(**screens, red_small_1=(x, 200))
    reach, _ = beyond(hall[GHOST], EYE, (113, 103))
    assert math.hypot(*flip_of(hall)) == pytest.approx(abs(reach.min()), abs=0.25)


@pytest.mark.parametrize("y", [170, 184, 192])
@pytest.mark.slow
def test_the_margin_at_the_mirrors_edge(y):
    hall = hall_of(
        screen={"box": (40, 6, 60), "at": (112.5, 60)}, mirror={"at": (190, 150), "turn": -58}, red_small_1=(112.5, y)
    )
    glass = glass_of(hall)
    # The beam leaves toward the pane's left, where the frame stands 0.8 mm proud of it.
    lip = glass.corners[0] + glass.normal * 0.8
    reach, _ = beyond(hall[GHOST], glass.reflect(EYE), lip)
    assert math.hypot(*flip_of(hall)) == pytest.approx(abs(reach.min()), abs=0.25)


@pytest.mark.slow
def test_no_margin_in_the_open_or_deep_in_cover():
    assert flip_of(hall_of(red_small_1="C3")) is None
    assert flip_of(hall_of(screen={"box": (200, 6, 60), "at": (112.5, 60)}, red_small_1="C5")) is None


@pytest.mark.slow
def test_the_ghost_must_be_able_to_stand_there():
    free = hall_of(screen=SCREEN, red_small_1=(170, 200))
    walled = gs.place(free, gs.box("kerb", 30, 120, 2), (192.6, 200))
    assert math.hypot(*flip_of(free)) < 10
    slid = walled[GHOST].shifted(*flip_of(walled), 0)
    assert math.hypot(*flip_of(walled)) > 15
    assert gap(slid, walled["kerb"]) > -0.05


def test_a_ghost_on_furniture_is_not_slid_off_it():
    hall = hall_of(screen=SCREEN, post={"box": (16, 16, 10), "at": (160, 200)}, red_small_1={"on": "post"})
    assert flip_of(hall) is None


def test_a_ghost_is_not_slid_to_where_it_slowly_tips_off():
    hall = hall_of(
        screen={"box": (23, 6, 70), "at": (112.5, 100)},
        plinth={"box": (14, 30, 10), "at": (112.5, 130)},
        red_small_1={"on": "plinth"},
    )
    at = np.add((112.5, 130), flip_of(hall) or (0, 0)).tolist()
    assert gs.place(hall, GHOST, at, on="plinth")[GHOST].bounds[0, 2] == pytest.approx(10, abs=0.05)


def at_the_edge(reach):
    """A hall in which the ghost reaches so far past the screen's edge."""
    hall = hall_of(screen=SCREEN, red_small_1=(175, 200))
    now, right = beyond(hall[GHOST], EYE, SCREENS_CORNER)
    return gs.place(hall, GHOST, (np.array([175, 200]) + right * (reach - now.max())).tolist())


@pytest.mark.parametrize(
    ("reach", "low", "high", "call"), [(0.1, 0.42, 0.58, "too-close"), (-12, 0, 0, "hidden"), (12, 1, 1, "seen")]
)
@pytest.mark.slow
def test_the_chance_is_a_half_on_a_boundary_and_certain_far_from_it(reach, low, high, call):
    case = gs.dispute(at_the_edge(reach), "south-3", GHOST)
    assert low <= case.chance_seen <= high
    assert case.chance_interval[0] <= case.chance_seen <= case.chance_interval[1]
    # The screen is nearer to the eye, so its error counts almost twice.
    assert (case.call, case.measure_again) == (call, "screen" if call == "too-close" else None)


@pytest.mark.slow
def test_each_reason_for_too_close_stands_alone():
    def reasons(reach, **options):
        return gs.dispute(at_the_edge(reach), "south-3", GHOST, samples=100, size_error=0, **options).too_close_because

    assert reasons(-3, tolerance=0.1, degrees=0) == ("eye",)
    assert reasons(1.3) == ("chance",)
    assert reasons(0.7) == ("margin", "chance")
    assert reasons(0.7, tolerance=0, degrees=0) == ()


def test_moving_the_head_looks_around_the_edge():
    # Across the line of sight, the eye's shift moves the edge by 0.8 times as much at the ghost.
    case = gs.dispute(at_the_edge(-1.9), "south-3", GHOST, samples=20)
    assert {sample.seen for sample in case.peeps if sample.right >= 3} == {True}
    assert {sample.seen for sample in case.peeps if sample.right <= 2} == {False}
    assert (case.eye_share, case.best_eye.right) == (17 / 81, 5)


@pytest.mark.slow
def test_the_same_seed_gives_the_same_dispute():
    first, again, other = (gs.dispute(at_the_edge(0), "south-3", GHOST, samples=200, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.chance_seen != other.chance_seen


def test_the_interval_is_wilsons():
    for count in (0, 7, 200, 400):
        assert wilson(count / 400, 400) == pytest.approx(binomtest(count, 400).proportion_ci(method="wilson"), abs=1e-4)


def test_samples_keep_groups_together_and_overlap_nowhere():
    hall = hall_of(piano="C3", red_small_1={"on": "piano"}, desk=(187.6, 112.5), blue_small_1=(112.5, 138.1))
    hall = gs.lean(hall, "mirror", "piano", at=(112.5, 78))
    jolter = PoseSampler(hall, Tolerance(1, 2), np.random.default_rng(0))
    assert sorted(len(group) for group in jolter.groups) == [1, 1, 3]
    for errors in jolter.draw(40):
        jolted = hall.with_pieces(*(jolter.displaced(p, row, errors) for row, g in enumerate(jolter.groups) for p in g))
        assert all(gap(one, other) > -0.05 for one, other in combinations(jolted.pieces, 2))
        assert gap(jolted["mirror"], jolted["piano"]) == pytest.approx(0, abs=0.05)
        assert 0 < math.dist(jolted["desk"].pose.centre, hall["desk"].pose.centre) <= 1
        assert np.abs(errors[:, 2]).max() <= 2


@pytest.mark.parametrize(
    ("scenario", "ghost", "rules", "rule"),
    [
        ("dispute-behind-a-large-ghost", "green-small-1", {}, "large-ghost"),
        ("dispute-behind-a-friend", "blue-small-1", {"ghosts_give_cover": False}, "ghosts_give_cover"),
        ("in-the-mirror", GHOST, {"mirror": False}, "mirror"),
        ("a-sliver", GHOST, {"least_area_mm2": 60}, "least_area_mm2"),
        ("behind-the-piano", "blue-medium-1", {"mirror": False}, None),
    ],
)
@pytest.mark.slow
def test_it_says_when_a_rule_decides(scenario, ghost, rules, rule):
    case = gs.dispute(gs.load(scenario).hall, "south-3", ghost, rules=gs.HouseRules(**rules), samples=20)
    assert case.deciding_rule == rule


@pytest.mark.slow
def test_without_embreex_the_figures_are_the_same(monkeypatch):
    hall = gs.load("dispute-in-the-mirror").hall
    quick = gs.dispute(hall, "south-3", GHOST, samples=20)
    monkeypatch.setitem(sys.modules, "embreex", None)
    monkeypatch.setitem(sys.modules, "embreex.rtcore_scene", None)
    alone = gs.dispute(hall, "south-3", GHOST, samples=20)
    assert (alone.chance_seen, alone.eye_share) == (quick.chance_seen, quick.eye_share)
    assert alone.margin_mm == pytest.approx(quick.margin_mm, abs=0.1)
