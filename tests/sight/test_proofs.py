"""Each opening is placed where none of a dispute's 81 eyes and none of the usual pixels finds it."""

import math
from dataclasses import replace

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.hall.glass import glass_of
from geisterschreck.hall.shape import OwnMesh
from geisterschreck.sight import proof as proofs
from geisterschreck.sight.aiming import shifted_eye
from geisterschreck.sight.disputes.eye_grid import eye_samples
from geisterschreck.sight.visibility import Visibility
from geisterschreck.text.disputes import certainty, findings
from geisterschreck.text.language import ENGLISH
from helpers import ROOT, hall_of, needs_embree, random_hall

GHOST = "red-small-1"
EMPTY = gs.empty_hall()
DOOR = EMPTY.board.door("south-3")
EYE = np.array(DOOR.eye)


def prove(hall, name=GHOST, door=DOOR, **rules):
    return Visibility(hall, gs.HouseRules(**rules)).prove(door, hall[name])


def grid_sees(hall):
    visibility = Visibility(hall)
    return any(sample.seen for sample in eye_samples(visibility, DOOR, visibility.measure(EYE, hall[GHOST])))


def as_own(hall, *names):
    return hall.with_pieces(*(replace(hall[n], shape=replace(hall[n].shape, source=OwnMesh(0))) for n in names))


def past(ghost, eye, first, second):
    """How far the ghost reaches past the plane through an eye and an edge, to the right of it; and that way."""
    normal = np.cross(first - eye, second - eye)
    normal *= np.sign(normal[0]) / np.linalg.norm(normal)
    return ((ghost.hull - eye) @ normal).max(), normal


def behind_a_slanted_edge(reach, degrees):
    """The eye that sees farthest around the screen's right edge is on the rim, square to that edge."""
    screen = gs.box("screen", 120, 1, 200).at(gs.Pose((100, 100, 30)).rotated((0, 1, 0), degrees))
    best = 5 * math.cos(math.radians(degrees)), -5 * math.sin(math.radians(degrees))
    ghost, edge = hall_of(red_small_1=(150, 200))[GHOST], screen.pose.apply(np.array([(60, -0.5, 0), (60, -0.5, 50)]))
    now, way = past(ghost, shifted_eye(DOOR, *best), *edge)
    return EMPTY.with_pieces(screen, ghost.shifted((reach - now) / way[0], 0, 0)), best


@pytest.mark.parametrize("degrees", [18, -18, 27])
@pytest.mark.parametrize("own", [(), ("screen",), ("screen", GHOST)])
def test_the_rim_sees_around_an_edge_by_a_twentieth_of_a_millimetre(degrees, own):
    hall, best = behind_a_slanted_edge(0.055, degrees)
    assert not grid_sees(hall)
    witness = prove(as_own(hall, *own)).witness
    assert witness.via == "direct"
    assert math.hypot(*witness.eye) <= 5
    assert math.dist(witness.eye, best) < 1
    assert prove(as_own(behind_a_slanted_edge(-0.002, degrees)[0], *own)).outcome == "hidden"


def behind_a_slit(width, right=2.5):
    """The slit is 60 mm deep, so only eyes within 2.6 times its width of `right` look through it."""
    x = EYE[0] + right
    walls = [
        gs.box(name, 50, 60, 70).shifted(x + side * (25 + width / 2), 130, 35) for name, side in (("a", -1), ("b", 1))
    ]
    return EMPTY.with_pieces(*walls, hall_of(red_small_1=(x, 200))[GHOST])


@pytest.mark.parametrize("right", [2.5, -3.47, 4.6])
@pytest.mark.parametrize("own", [(), ("a", "b")])
def test_one_narrow_band_of_eyes_looks_through_a_deep_slit(right, own):
    hall = behind_a_slit(0.055, right)
    assert not grid_sees(hall)
    assert prove(as_own(hall, *own)).witness.eye[0] == pytest.approx(right, abs=0.15)


@pytest.mark.parametrize("width", [0, -0.02, 0.01])
@pytest.mark.parametrize("own", [(), ("a", "b")])
def test_pieces_that_touch_leave_no_opening(width, own):
    assert prove(as_own(behind_a_slit(width), *own)).outcome == "hidden"


def test_a_slit_beyond_the_keyhole_shows_nothing():
    assert prove(behind_a_slit(0.2, right=5.6)).outcome == "hidden"


def beside_the_mirrors_beam(reach):
    """The beam leaves toward the pane's left, where the frame stands 0.8 mm proud of it."""
    mirror = {"at": (190, 150), "turn": -58}
    hall = hall_of(screen={"box": (40, 6, 60), "at": (112.5, 60)}, mirror=mirror, red_small_1=(112.5, 190))
    glass = glass_of(hall)
    lip = glass.corners[0] + glass.normal * 0.8
    reaches = []
    for right in (-5, 5):
        along = (lip - glass.reflect(shifted_eye(DOOR, right, 0)))[:2]
        inward = np.array([-along[1], along[0]]) / np.linalg.norm(along)
        reaches.append((((hall[GHOST].hull[:, :2] - lip[:2]) @ inward).max(), tuple(inward)))
    now, inward = max(reaches)
    return hall.with_pieces(hall[GHOST].shifted(*np.multiply(inward, reach - now), 0))


def test_the_rim_sees_a_sliver_in_the_mirror():
    hall = beside_the_mirrors_beam(0.055)
    witness = prove(hall).witness
    assert (witness.via, abs(witness.eye[0])) == ("mirror", pytest.approx(5, abs=0.15))
    assert prove(hall, mirror=False).outcome == "hidden"
    assert prove(beside_the_mirrors_beam(-0.002)).outcome == "hidden"


@pytest.mark.slow
@pytest.mark.parametrize(("least", "outcome"), [(40, "seen"), (48, "hidden")])
def test_a_least_area_holds_for_the_best_eye(least, outcome):
    """From the rim, a strip of 2 mm by 22 mm of a box shows past the edge."""
    ghost = replace(gs.box("slab", 20, 0.5, 22), name=GHOST, colour="red", size="small")
    screen = gs.box("screen", 60, 0.5, 90).shifted(EYE[0] + 5 - 30, 100, 45)
    hall = EMPTY.with_pieces(screen, ghost.shifted(EYE[0] + 5 + 2 - 10, 200, 30))
    assert prove(hall, least_area_mm2=least).outcome == outcome


def test_without_budget_it_is_undecided_and_flagged(monkeypatch):
    monkeypatch.setattr(proofs, "BUDGET", 10)
    hall = hall_of(screen={"box": (200, 6, 60), "at": (112.5, 60)}, red_small_1="C5")
    verdict = gs.look(hall, DOOR, rules=gs.HouseRules(eye="any"))
    assert verdict.hidden == verdict.undecided == (GHOST,)
    assert verdict.to_json()["ghosts"][0]["undecided"]
    case = gs.dispute(hall, DOOR, GHOST, samples=20)
    assert (case.proof, case.call, case.too_close_because) == ("undecided", "too-close", ("undecided",))
    assert not any(
        words in " ".join([certainty(case, ENGLISH), *findings(case, ENGLISH)]) for words in ("But", "Hidden")
    )


def test_a_line_that_the_mask_denies_is_no_witness(monkeypatch):
    monkeypatch.setattr(proofs.WholeKeyhole, "_mask_confirms", lambda *_: False)
    assert prove(behind_a_slit(0.3)).outcome == "undecided"


@pytest.mark.filterwarnings("ignore::geisterschreck.errors.HallWarning")
def test_a_hairline_between_the_pixels_is_measured():
    scenario = gs.load(ROOT / "tests/sight/halls/hairline.toml")
    proof = prove(scenario.hall, "red-medium-1", scenario.hall.board.door(scenario.door))
    assert not gs.look(scenario.hall, scenario.door)["red-medium-1"].seen
    assert (proof.witness.eye, proof.best_view.area_mm2) == ((0, 0), pytest.approx(0.11, abs=0.015))


def test_the_rim_sees_what_the_grid_of_eyes_misses():
    scenario = gs.load(ROOT / "tests/sight/halls/rim-of-the-keyhole.toml")
    case = gs.dispute(scenario.hall, scenario.door, "orange-large-1", samples=20)
    assert (case.eye_share, case.proof, case.call) == (0, "seen", "too-close")
    assert 4.8 < math.hypot(*case.witness.eye) <= 5


@needs_embree
@pytest.mark.slow
def test_dense_sampling_agrees_in_a_heaped_hall():
    from dense_sampling import DenseSampler

    hall, random, outcomes = random_hall(2), np.random.default_rng(0), []
    seen = gs.survey(hall)
    for door, ghost in [(d, g) for d in hall.board.doors for g in hall.ghosts if g.name not in seen[d.name]][::2]:
        proof, sampler = prove(hall, ghost.name, door), DenseSampler(hall, ghost.name, door, random)
        outcomes.append(proof.outcome)
        if proof.best_view is None:
            assert sampler.open_lines(10_000)[1] == 0
        else:
            assert any(sampler.sees_along(glimpse.path) for glimpse in proof.best_view.glimpses)
    assert set(outcomes) == {"hidden", "seen"}
