import math

import numpy as np
import pytest
from PIL import Image

import geisterschreck as gs
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_dispute import dispute_timeline
from geisterschreck.replay.timeline.from_fort import fort_timeline
from geisterschreck.replay.timeline.overlay import Banner, DotMap
from geisterschreck.text.language import Language
from replays import Film, captions_of, showing

pytestmark = pytest.mark.slow


def case_of(name, ghost="red-small-1"):
    scenario = gs.load(name)
    return gs.dispute(scenario.hall, scenario.door, ghost, samples=40)


def shown(timeline, holds):
    return [
        (time, each) for time, each in zip(timeline.overlays.times, timeline.overlays.keys, strict=True) if holds(each)
    ]


def test_at_the_corner_the_ghost_shows_only_to_the_shifted_eye(tmp_path):
    case = case_of("dispute-at-the-corner")
    gs.replay(case, tmp_path / "a.mp4", size=(360, 640), fps=2, lang="de")
    film, timeline = Film(tmp_path / "a.mp4"), dispute_timeline(case, Style(Language("de")))
    [(middle, _), *_] = shown(timeline, lambda each: isinstance(each.card, DotMap))
    [(sliver, _)] = shown(timeline, lambda each: each.callout and each.callout.is_seen)
    assert not showing("red", film.in_the_keyhole(math.ceil(2 * middle))).any()
    assert showing("red", film.in_the_keyhole(math.ceil(2 * sliver))).sum() > 20
    assert timeline.shot_at(middle).eye == pytest.approx(case.door.eye)
    assert timeline.shot_at(sliver).eye == pytest.approx(
        np.add(case.door.eye, (5, 0, 0))
    )  # from the south, right is east
    assert timeline.overlay_at(timeline.end).card.headline == "Zu knapp für ein Urteil"


@pytest.mark.parametrize(("ghost", "call"), [("red-small-1", "Hidden"), ("blue-medium-1", "Seen")])
def test_a_clear_case_gets_a_clear_call(ghost, call):
    timeline = dispute_timeline(case_of("behind-the-piano", ghost), Style())
    assert timeline.overlay_at(timeline.end).card.headline == call
    assert any(overlay.marked for overlay in timeline.overlays.keys) == (call == "Seen")


def test_the_eye_is_where_the_card_rings_it_and_outlines_what_it_sees():
    case = case_of("dispute-in-the-mirror")
    timeline = dispute_timeline(case, Style())
    stops = shown(timeline, lambda each: isinstance(each.card, DotMap) and each.card.ringed is not None and each.marked)
    assert len(stops) > 5
    for time, overlay in stops:
        dot = overlay.card.dots[overlay.card.ringed]
        assert dot.is_lit
        assert timeline.shot_at(time).eye == pytest.approx(np.add(case.door.eye, (5 * dot.x, 0, 5 * dot.y)))


def test_the_dispute_command_writes_a_clip_beside_its_report(cli):
    run = cli("dispute", "a-sliver", "--samples", 20, "-o", "a.gif", "-o", "a.html", "--video-size", "160x90")
    assert (run.status, Image.open("a.gif").size, "a.html" in run.out) == (0, (160, 90), True)


@pytest.fixture(scope="module")
def fort():
    return gs.search_forts(gs.empty_hall(), ["piano", "desk"], cover="C3", budget=60, best=1).best[0]


def test_a_fort_is_built_in_its_order_and_ends_as_it_was_found(fort):
    timeline = fort_timeline(fort, Style())
    names = [piece.name for time in np.arange(0, timeline.end, 0.2) for piece in timeline.pieces_at(time)]
    assert list(dict.fromkeys(names)) == [*(each.move.piece for each in fort.moves), *fort.ghosts]
    assert {piece.name: piece.pose for piece in timeline.pieces_at(timeline.end)} == {
        p.name: p.pose for p in fort.hall.pieces
    }
    assert timeline.overlay_at(timeline.end).card == Banner(f"Score: {fort.score:.0%}", "All doors count.")
    assert any(caption.startswith("If one piece slips") for caption in captions_of(timeline))


def test_each_door_of_a_forts_clip_shows_what_the_referee_sees(fort, tmp_path):
    gs.replay(fort, tmp_path / "a.mp4", size=(480, 270), fps=2)
    film, timeline, [name] = Film(tmp_path / "a.mp4"), fort_timeline(fort, Style()), fort.ghosts
    tried = shown(timeline, lambda each: isinstance(each.card, DotMap))
    assert len(tried) >= 6
    for time, overlay in tried:
        door = fort.hall.board.doors[overlay.card.ringed]
        is_seen = gs.look(fort.hall, door)[name].seen
        assert overlay.caption.startswith(f"{'Seen' if is_seen else 'Hidden'} from {door.name}")
        assert showing("red", film.in_the_keyhole(math.ceil(2 * time))).any() == is_seen


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("hide", "stacked", "-o", "a.mp4"), "Give --move two or more times"),
        (("dispute", "a-sliver", "-o", "a.mp4", "--video-size", "161x90"), "Give 162x90"),
    ],
)
def test_bad_input_is_refused_before_the_work(cli, tmp_path, arguments, message):
    run = cli(*arguments)
    assert (run.status, run.out, list(tmp_path.iterdir()), message in run.err) == (2, "", [], True)
