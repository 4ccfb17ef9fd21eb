import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.hall import Pose
from geisterschreck.replay.outputs.footage import Footage
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.scene import camera
from geisterschreck.scene.camera import Camera, Shot
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.scene.mesh import block, rectangle
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import Scene, SceneObject, Transform
from geisterschreck.scene.scenery import film_set
from helpers import ROOT
from replays import ENGLISH, timeline_of_a_third

CUBE = SceneObject("cube", block((-10, -10, -10), (10, 10, 10), (200, 0, 0)))


def renderer_of(timeline, objects):
    return Renderer(Scene(objects, lamps_for(timeline.board), film_set(timeline.board, ENGLISH, 0)))


def test_a_cube_covers_the_area_that_perspective_gives_with_smooth_edges(empty):
    # Its near face is 20 mm wide at a depth of 100 mm, in a picture whose 300 pixels span 0.7 at a depth of one.
    view = Camera.of(Shot(0, 0, 0, 110, 90, 0, 0.7), 400, 300)
    pose = Pose().rotated((0, 1, 0), 20)
    shown = Renderer(Scene({CUBE: Transform(pose)}, lamps_for(empty.board))).render(view, ["cube"]).pixels[..., 3] / 255
    assert shown.sum() == pytest.approx((0.2 / 0.7 * 300) ** 2, rel=0.002)
    assert ((shown > 0.2) & (shown < 0.8)).sum() > 150


def test_a_shadow_lies_in_line_with_the_lamp(empty):
    floor, place = rectangle(0, 0, 270, 270, (150, 150, 150)), np.array([135, 135, 60])
    view, lamp = Camera.of(camera.from_above(empty.board), 400, 400), lamps_for(empty.board)[0].shot.eye
    renderer = Renderer(Scene({}, lamps_for(empty.board), floor), 1)
    lit = renderer.render(view).pixels.astype(int)
    renderer.objects = {CUBE: Transform(Pose(tuple(place)))}
    shaded = renderer.render(view).pixels
    rows, columns = np.nonzero((lit[..., 1] - shaded[..., 1] > 30) & (shaded[..., 1] > 0))
    expected = view.pixels(lamp + (place - lamp) * lamp[2] / (lamp[2] - place[2]))
    assert (columns.mean(), rows.mean()) == pytest.approx(expected, abs=2)


@pytest.mark.slow
def test_drawing_only_what_changed_gives_the_same_picture():
    timeline = timeline_of_a_third(2)
    view = Camera.of(camera.overview(timeline.board), 320, 240)
    reusing = renderer_of(timeline, {})
    for time in np.arange(0, timeline.end, 6.1):
        reusing.objects = timeline.transforms_at(time)
        marked = timeline.overlay_at(time).marked
        fresh = renderer_of(timeline, reusing.objects).render(view, marked, see_covered=True).pixels
        difference = np.abs(reusing.render(view, marked, see_covered=True).pixels.astype(int) - fresh)
        assert (difference > 1).any(axis=2).sum() <= 2, time  # a sample exactly on an edge may go either way


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "cases").glob("*.toml")), ids=lambda path: path.stem)
def test_the_keyhole_camera_shows_what_geometry_says(path):
    scenario = gs.load(path)
    timeline = scenario_timeline(scenario, Style())
    [look], door = timeline.looks, scenario.hall.board.door(scenario.door)
    closeups = {closeup.ghost: closeup.shot for closeup in look.closeups}
    objects = {actor: placing for actor, placing in timeline.transforms_at(look.time).items() if not actor.obstructs}
    renderer = renderer_of(timeline, objects)
    assert set(scenario.expect.seen or ()) <= set(closeups)
    for name in [*closeups, *(scenario.expect.hidden or ())]:
        shot = closeups.get(name) or camera.at_the_keyhole(door).aimed_at(scenario.hall[name].pose.centre, 1)
        photo = renderer.render(Camera.of(shot, 240, 180), [name])
        assert photo.shows().any() == (name in closeups), name


def test_a_covered_ghost_shows_faintly_from_above_but_never_from_the_keyhole():
    timeline = scenario_timeline(gs.load("inside-the-desk"), Style())
    name = "blue-small-1"
    footage, ghost = Footage(timeline, 1, ENGLISH), timeline.pieces.pop(name)
    at_the_door = camera.at_the_keyhole(timeline.board.door(gs.load("inside-the-desk").door))

    def differs(shot):
        view, pictures = Camera.of(shot, 320, 240), []
        for pieces in ({name: ghost}, {}):
            timeline.pieces.pop(name, None)
            timeline.pieces |= pieces
            pictures.append(footage.photo(timeline.transforms_at(timeline.end), shot, view, ()).pixels.astype(int))
        return (np.abs(pictures[0] - pictures[1]).max(axis=2) > 12).sum()

    assert differs(camera.from_above(timeline.board)) > 20
    assert differs(at_the_door) == 0
