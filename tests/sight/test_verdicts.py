"""Verdicts that follow from geometry. Each test runs with both engines."""

import math

import numpy as np
import pytest
from manifold3d import Manifold

import geisterschreck as gs
from geisterschreck.hall import Shape
from helpers import ROOT, hall_of, solid, threshold

SCREEN = {"box": (80, 6, 60), "at": (112.5, 100)}
MIRRORED = {"screen": {"box": (40, 6, 60), "at": (112.5, 100)}, "mirror": {"at": (180, 220), "turn": -26}}


@pytest.mark.parametrize("case", sorted((ROOT / "tests" / "cases").glob("*.toml")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_the_geometric_cases(case, engine):
    scenario = gs.load(case)
    verdict = gs.look(scenario.hall, scenario.door, engine=engine)
    assert (set(verdict.seen), set(verdict.hidden)) == (
        set(scenario.expect.seen),
        set(scenario.expect.hidden),
    )


@pytest.mark.parametrize("name", gs.shipped_scenarios())
def test_the_shipped_scenarios(name, engine):
    scenario = gs.load(name)
    verdict = gs.look(scenario.hall, scenario.door, rules=scenario.rules, engine=engine)
    assert (set(verdict.seen), set(verdict.hidden)) == (
        set(scenario.expect.seen),
        set(scenario.expect.hidden),
    )


@pytest.mark.slow
def test_no_door_has_a_blind_corner(engine):
    for field in ("A1", "F1", "A6", "F6"):
        for verdict in gs.look_all(hall_of(red_small_1=field), engine=engine):
            assert verdict["red-small-1"].share == 1, (field, verdict.door)


def test_the_area_is_that_of_the_ghosts_outline(engine):
    hall = hall_of(green_large_1="C6")
    outline = solid(hall["green-large-1"]).rotate((90, 0, 0)).project().area()
    sighting = gs.look(hall, "south-3", engine=engine)["green-large-1"]
    assert sighting.area_mm2 == pytest.approx(outline, rel=0.03)  # the eye also sees a little from above
    assert sighting.area_mm2 / sighting.pixels <= 0.25**2
    assert (sighting.via, sighting.covered_by) == (("direct",), ())


def test_a_screen_up_to_the_middle_covers_half(engine):
    hall = hall_of(screen={"box": (40, 6, 60), "at": (92.5, 100)}, red_small_1="C5")
    sighting = gs.look(hall, "south-3", engine=engine)["red-small-1"]
    assert sighting.share == pytest.approx(0.5, abs=0.02)
    assert sighting.covered_by == ("screen",)
    assert sighting.glimpses[0].path[-1][0] > 112.5


def test_what_covers_most_comes_first(engine):
    hall = hall_of(
        a={"box": (20, 6, 60), "at": (100.5, 100)},
        b={"box": (20, 6, 60), "at": (120.5, 100)},
        red_small_1="C5",
    )
    assert gs.look(hall, "south-3", engine=engine)["red-small-1"].covered_by == ("b", "a")


def test_a_ghost_shows_within_a_pixel_of_where_it_clears_the_edge(engine):
    screened = hall_of(screen=SCREEN)

    def hall(x):
        return gs.place(screened, "red-small-1", (x, 200))

    def clears(x):  # the screen's near corner is 40 mm aside and 122 mm ahead
        aside, ahead, _ = (hall(x)["red-small-1"].hull - (112.5, -25, 30)).T
        return (aside / ahead).max() > 40 / 122

    shows = threshold(lambda x: bool(gs.look(hall(x), "south-3", engine=engine).seen), 170, 190)
    assert 0 <= shows - threshold(clears, 170, 190) < 0.25


@pytest.mark.parametrize("stacked", [False, True])
@pytest.mark.slow
def test_no_ray_passes_between_pieces_that_touch(engine, stacked):
    if stacked:  # the joint is at the eye's own height
        pieces = {"a": {"box": (80, 6, 30), "at": (112.5, 100)}, "b": {"box": (80, 6, 30), "on": "a"}}
    else:
        pieces = {"a": {"box": (40, 6, 60), "at": (92.5, 100)}, "b": {"box": (40, 6, 60), "at": (132.5, 100)}}
    hall = hall_of(**pieces)
    for y in range(125, 255, 9):
        assert gs.look(gs.place(hall, "green-large-1", (112.5, y)), "south-3", engine=engine).seen == ()


def test_a_ghost_lying_down_gets_below_a_low_screen(engine):
    # Over the screen the eye sees down to 30 - 7 * 175 / 128 = 20.4 mm at the ghost.
    hall = hall_of(screen={"box": (80, 6, 23), "at": (112.5, 100)})
    assert gs.look(gs.place(hall, "red-small-1", (112.5, 150)), "south-3", engine=engine).seen
    assert not gs.look(gs.place(hall, "red-small-1", (112.5, 150), lie="left"), "south-3", engine=engine).seen


def test_a_ghost_lying_down_sticks_out_beside_a_narrow_screen(engine):
    hall = hall_of(screen={"box": (24, 6, 60), "at": (112.5, 100)})  # covers 34 mm at the ghost
    assert not gs.look(gs.place(hall, "green-large-1", (112.5, 150)), "south-3", engine=engine).seen
    assert gs.look(gs.place(hall, "green-large-1", (112.5, 150), lie="left"), "south-3", engine=engine).seen


@pytest.mark.parametrize("at", [(112.5, 13), (112.5, -11), (125.6, -25), (112.5, -39), (112.5, -25)])
@pytest.mark.slow
def test_a_ghost_right_at_the_keyhole_or_around_it_is_seen_whole(engine, at):
    sighting = gs.look(hall_of(green_large_1=at), "south-3", engine=engine)["green-large-1"]
    assert (sighting.seen, sighting.share) == (True, 1)


@pytest.mark.slow
def test_only_the_hem_of_a_ghost_at_the_keyhole_shows(engine):
    """A shelf 2 mm above the floor and a wall on it leave a view almost straight down."""
    ghost = hall_of(green_large_1=(112.5, -9))
    wall = gs.Piece("wall", Shape.box(200, 1, 100), gs.Pose((112.5, -23.5, 52)))
    assert not gs.look(ghost.with_pieces(wall.shifted(0, 0, -2)), "south-3", engine=engine).seen
    # The ray under the wall's far edge falls 30 - 14 = 16 mm in 2 mm, and meets the hem 3.4 mm ahead.
    sighting = gs.look(ghost.with_pieces(wall.shifted(0, 0, 22)), "south-3", engine=engine)["green-large-1"]
    assert sighting.seen
    assert sighting.share < 0.1


def test_an_eye_inside_furniture_sees_nothing(engine):
    hall = hall_of(crate={"box": (40, 40, 60), "at": (112.5, -25)}, red_small_1="C3")
    assert gs.look(hall, "south-3", engine=engine)["red-small-1"].covered_by == ("crate",)


def test_a_large_ghost_hides_not_even_a_large_one(engine):
    verdict = gs.look(hall_of(green_large_1="C1", red_large_1="C6"), "south-3", engine=engine)
    assert (verdict["red-large-1"].share, verdict["red-large-1"].covered_by) == (1, ())


def test_a_large_ghost_can_hide_behind_a_medium_one(engine):
    # The medium ghost is 2 mm above the eye at 35 mm; the large one 12 mm at 272 mm.
    assert gs.look(hall_of(blue_medium_1=(112.5, 10), red_large_1="C6"), "south-3", engine=engine).hidden == (
        "red-large-1",
    )


def test_the_sight_line_obeys_the_law_of_reflection(engine):
    hall = hall_of(**MIRRORED, red_small_1=(112.5, 130))
    sighting = gs.look(hall, "south-3", engine=engine)["red-small-1"]
    assert (sighting.via, sighting.covered_by) == (("mirror",), ("screen",))
    eye, glass, ghost = np.array(sighting.glimpses[0].path)
    halfway = (eye - glass) / math.dist(eye, glass) + (ghost - glass) / math.dist(ghost, glass)
    assert halfway / np.linalg.norm(halfway) == pytest.approx(hall["mirror"].pose.rotation @ (0, -1, 0), abs=1e-3)
    assert not (solid(hall["red-small-1"]) ^ Manifold.sphere(1).translate(ghost)).is_empty()


@pytest.mark.parametrize("at", [(124, 18), (146, 175)], ids=["before the glass", "after the glass"])
def test_medium_ghosts_block_the_mirror_and_large_ones_do_not(engine, at):
    def share(**blocker):
        return gs.look(hall_of(**MIRRORED, red_small_1=(112.5, 130), **blocker), "south-3", engine=engine)[
            "red-small-1"
        ].share

    assert share(green_large_1=at) == share() > 0.5
    assert share(blue_medium_1=at) < 0.05


def test_a_ghost_behind_the_glass_is_not_in_the_mirror(engine):
    hall = hall_of(mirror="C3", red_small_1="C4")
    assert gs.look(hall, "south-3", engine=engine)["red-small-1"].glimpses == ()


@pytest.mark.parametrize(("tilt", "seen"), [(0, False), (-10, True), (10, False)])
def test_a_mirror_tipped_forward_looks_over_a_screen(engine, tilt, seen):
    """The screen is as high as the eye, so only rays that rise pass over it, and only a tilt sends them down."""
    hall = hall_of(screen={"box": (80, 6, 30), "at": (112.5, 100)}, red_small_1=(112.5, 120), mirror=(112.5, 200))
    mirror = hall["mirror"]
    hall = hall.with_pieces(mirror.at(mirror.pose.rotated((1, 0, 0), -tilt)))
    assert gs.look(hall, "south-3", engine=engine)["red-small-1"].via == (("mirror",) if seen else ())


def test_the_house_rule_without_the_mirror(engine):
    hall = hall_of(**MIRRORED, red_small_1=(112.5, 130))
    assert gs.look(hall, "south-3", rules=gs.HouseRules(mirror=False), engine=engine).seen == ()


def test_the_house_rule_that_no_ghost_gives_cover(engine):
    hall, rules = hall_of(blue_medium_1=(112.5, 30), red_small_1="C6"), gs.HouseRules(ghosts_give_cover=False)
    assert gs.look(hall, "south-3", rules=rules, engine=engine)["red-small-1"].share == 1


@pytest.mark.parametrize(("least", "seen"), [(5, True), (25, False)])
def test_the_house_rule_of_a_least_area(engine, least, seen):
    # The slit shows a strip of 0.4 * 225 / 128 = 0.7 mm by 22 mm: 15 mm².
    hall = gs.load(ROOT / "tests" / "cases" / "through-a-slit.toml").hall
    sighting = gs.look(hall, "south-3", rules=gs.HouseRules(least_area_mm2=least), engine=engine)["red-small-1"]
    assert (sighting.seen, sighting.via) == (seen, ("direct",) if seen else ())
    assert sighting.area_mm2 == pytest.approx(15, abs=5.5)  # a column of pixels more or less


def test_an_empty_hall_has_an_empty_verdict(empty, engine):
    assert gs.look(empty, "east-1", engine=engine).ghosts == ()
    assert set(gs.survey(empty, engine=engine).values()) == {()}
