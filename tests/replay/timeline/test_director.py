import math

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.formats.record.record import record_of
from geisterschreck.physics.segments import are_blocked
from geisterschreck.replay.outputs.footage import Footage
from geisterschreck.replay.timeline.builder import Style, TimelineBuilder
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.rules.events import Judged
from geisterschreck.scene.camera import Camera, Shot
from geisterschreck.text.language import Language
from replays import ENGLISH, GOLDEN, captions_of, third_of_the_cards, timeline_of_a_third, with_event

pytestmark = pytest.mark.slow

SHAPES = {"wide": (972, 640), "square": (720, 556), "upright": (720, 920)}


def timeline_of(name, size=SHAPES["wide"]):
    return scenario_timeline(gs.load(name), Style(aspect=size[0] / size[1]))


def fingers_at(timeline, time):
    return [
        each.pose
        for actor, each in timeline.transforms_at(time).items()
        if actor.name == "fingertip" and each.scale == 1
    ]


def when(timeline, piece, holds):
    return [
        time
        for time in np.arange(0, timeline.end, 0.05)
        if (now := timeline.pieces[piece].at(time)).scale and holds(now.pose)
    ]


@pytest.mark.parametrize("size", SHAPES.values(), ids=SHAPES)
def test_the_piano_falls_across_the_picture_and_fills_much_of_it(size):
    timeline, piano = timeline_of("knocked-over", size), gs.load("knocked-over").hall["piano"]
    falling = when(timeline, "piano", lambda pose: 2 < pose.slant < 80)
    assert len(falling) > 10
    for time in falling:
        shot = timeline.shot_at(time)
        pixels = Camera.of(shot, *size).pixels(piano.at(timeline.pieces["piano"].at(time).pose).hull) / size
        assert abs(shot.forward[0]) > math.cos(math.radians(35))  # it falls north
        assert 0 < pixels.min() < pixels.max() < 1
        assert np.ptp(pixels, axis=0).max() > 0.3


def test_the_fingertip_pushes_as_the_scenario_says():
    """It goes north at a height of 55 mm, in line with the piano's middle."""
    timeline = timeline_of("knocked-over")
    tips = np.array(
        [fingers_at(timeline, time)[0].centre for time in when(timeline, "piano", lambda pose: 2 < pose.slant < 20)]
    )
    assert tips[:, ::2] == pytest.approx(np.tile((112.5, 55), (len(tips), 1)), abs=0.1)
    assert (np.diff(tips[:, 1]) > 0).all()


def test_the_pushed_piece_is_named_and_not_the_one_that_falls():
    assert "A fingertip pushes the piano (slow motion)." in captions_of(timeline_of("a-lean-topples"))


def test_in_a_game_the_fingertip_touches_the_piece_that_is_knocked_over():
    hall = gs.empty_hall()
    for index, name in enumerate(("desk", "table", "mirror", "armchair", "trolley")):
        hall = gs.place(hall, name, (45 + 90 * (index % 3), 35 + 200 * (index // 3)))
    hall = gs.place(hall, "piano", "C3")
    game = gs.new_game(2, seed=1, manual=True, hall=hall)
    while game.decision.kind != "furniture":
        is_a_draw = isinstance(first := next(iter(game.candidates())), gs.Draw)
        game = game.apply(gs.Draw(8, ("piano", "desk")) if is_a_draw else first)
    game = game.apply(gs.Move("piano", knock_over="north"))
    timeline = game_timeline(record_of(game), Style())
    tipping = when(timeline, "piano", lambda pose: 3 < pose.slant < 25)
    assert tipping
    for time in tipping:
        [finger], pose = fingers_at(timeline, time), timeline.pieces["piano"].at(time).pose
        _, depth, height = pose.inverse().apply(finger.centre) / game.hall["piano"].shape.size
        assert abs(depth) < 0.55
        assert 0.1 < height < 0.5
        assert abs(timeline.shot_at(time).forward[0]) > 0.6


@pytest.mark.parametrize(
    ("name", "piece"), [("leaning-mirror", "mirror"), ("stacked", "armchair"), ("under-a-bridge", "mirror")]
)
def test_a_lean_or_a_stack_is_let_go_in_a_close_low_shot(name, piece):
    timeline, rests = timeline_of(name), gs.load(name).hall[piece]
    held = [
        time
        for time in when(timeline, piece, lambda pose: math.dist(pose.centre, rests.pose.centre) < 1)
        if fingers_at(timeline, time)
    ]
    shot = timeline.shot_at(held[0])
    assert shot.pitch > -40
    assert shot.distance * shot.spread < 4.5 * rests.shape.radius
    assert math.dist(fingers_at(timeline, held[0])[0].centre, rests.pose.centre) < 1.05 * rests.shape.radius


def passes_through_a_piece(timeline):
    times = np.arange(0, timeline.end, 1 / 24)
    eyes = [(time, timeline.shot_at(time).eye, timeline.shot_at(time + 1e-4).eye) for time in times]
    low = [
        (time, eye, (next_eye - eye) * 200 + 1e-6)
        for time, eye, next_eye in eyes
        if eye[2] < 200 and math.dist(eye, next_eye) < 1
    ]
    return any(are_blocked(timeline.pieces_at(time), eye[None], way[None])[0] for time, eye, way in low[::2])


@pytest.mark.parametrize("third", range(3))
def test_the_camera_stays_out_of_the_pieces(third):
    assert not passes_through_a_piece(timeline_of_a_third(third))


def test_a_flight_through_the_piano_becomes_a_cut():
    hall = gs.load("behind-the-piano").hall
    x, y, _ = hall["piano"].pose.centre
    for height, is_cut in ((40, True), (100, False)):
        builder = TimelineBuilder("", hall, gs.HouseRules(), Style())
        builder.stage(hall, None)
        builder.fly(Shot(x - 80, y + 158, height, 150, 90, 0, 0.5), 0)
        builder.fly(Shot(x + 80, y + 158, height, 150, 90, 0, 0.5), 1)
        assert builder.finished().shot_at(0.5).x == pytest.approx(x + 80 * is_cut)


@pytest.mark.parametrize("third", range(3))
def test_a_ghost_is_named_as_seen_only_while_it_shows(third):
    timeline = timeline_of_a_third(third)
    footage, overlays = Footage(timeline, 2, ENGLISH), timeline.overlays
    spans = zip(overlays.times, overlays.times[1:], overlays.keys, strict=False)
    named = [(start, end, each) for start, end, each in spans if each.callout or each.caption.startswith("Seen")]
    assert len(named) == sum(len(look.seen) for look in third_of_the_cards(third).looks.values())
    for start, end, overlay in named:
        assert timeline.shot_at(start) == timeline.shot_at(end - 1e-4)
        transforms, shot, _ = timeline.at(start)
        assert footage.photo(transforms, shot, footage.camera(shot, 120, 80), overlay.marked[-1:]).shows().any()


def test_a_ghost_that_only_the_table_saw_is_not_said_to_show():
    record = gs.load_record(GOLDEN)
    line, look = next((line, look) for line, look in record.looks.items() if len(look.seen) < len(look.ghosts))
    turned = tuple(Judged(ghost.name, not ghost.seen) for ghost in look.ghosts)
    captions = captions_of(game_timeline(with_event(record, line, ghosts=turned), Style(), (look.round, look.round)))
    assert not any(caption.startswith("Seen") for caption in captions)
    assert any(caption.startswith("Counts as seen") for caption in captions)


def test_the_timing_is_the_same_whatever_the_style():
    record, own = gs.load_record(GOLDEN), Shot(100, 100, 0, 500, 30, -40, 0.5)
    styles = [Style(), Style(Language("de"), "keyhole"), Style(camera="top", aspect=0.8), Style(camera=own)]
    first, *others = (game_timeline(record, style, (2, 2)) for style in styles)
    assert [other.overlays.times for other in others] == [first.overlays.times] * 3
    assert set(others[-1].shots.keys) == {own}
