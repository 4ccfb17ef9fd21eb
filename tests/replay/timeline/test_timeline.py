import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.physics import Motion
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.replay.timeline.overlay import Banner, MidnightCard, MovementCard
from geisterschreck.rules import events
from geisterschreck.text.language import Language
from geisterschreck.text.spoken import SpokenLanguage
from replays import ENGLISH, GOLDEN, third_of_the_cards, timeline_of_a_third, with_event

pytestmark = pytest.mark.slow


@pytest.fixture(params=range(3))
def replayed(request):
    return third_of_the_cards(request.param), timeline_of_a_third(request.param)


def of_kind(record, kind):
    return [event for event in record.events if isinstance(event, kind)]


def pieces_at(timeline, time):
    return {
        actor.name: transform
        for actor, transform in timeline.transforms_at(time).items()
        if actor not in timeline.props
    }


def as_stored(hall):
    return {piece.name: (piece.pose, 1) for piece in hall.pieces}


def in_order(values):
    return [value for value, before in zip(values, [None, *values], strict=False) if value != before]


def test_each_look_shows_the_stored_poses_and_verdict(replayed):
    record, timeline = replayed
    for (line, stored), look in zip(record.looks.items(), timeline.looks, strict=True):
        hall = record.scenario(line=line).hall
        for time in (look.time, *(closeup.time for closeup in look.closeups)):
            assert pieces_at(timeline, time) == as_stored(hall)
        assert sorted(timeline.overlay_at(look.time).marked) == sorted(stored.seen)
        assert sorted(closeup.ghost for closeup in look.closeups) == sorted(stored.seen)
        for closeup in look.closeups:
            assert timeline.shot_at(closeup.time).eye == pytest.approx(hall.board.door(stored.door).eye)


def test_it_ends_on_the_stored_hall_and_result(replayed):
    record, timeline = replayed
    overlay, standings = timeline.overlay_at(timeline.end), of_kind(record, events.RoundEnded)[-1].players
    assert pieces_at(timeline, timeline.end) == as_stored(record.scenario(line=len(record.events) + 1).hall)
    assert [seat.score for seat in overlay.seats] == [player.score for player in standings]
    assert [p.colour for p in standings if p.colour.title() in overlay.card.headline] == list(record.events[-1].winners)


def test_the_running_score_arrives_at_each_rounds_stored_one(replayed):
    _, timeline = replayed
    ends = [(before, after) for before, after in pairwise(timeline.overlays.keys) if "After round" in after.caption]
    assert len(ends) == 5
    for before, after in ends:
        assert [replace(seat, is_active=False) for seat in before.seats] == list(after.seats)


def test_every_card_is_shown_and_the_midnight_card_stays_for_its_round(replayed):
    record, timeline = replayed
    acts, cards = of_kind(record, events.Acted), in_order([overlay.card for overlay in timeline.overlays.keys])
    fresh = [card for card in cards if isinstance(card, MovementCard) and not card.steps_used]
    drawn = [act.action for act in acts if isinstance(act.action, gs.Draw)]
    assert [gs.Draw(card.steps, tuple(dict(card.furniture))) for card in fresh] == drawn
    titles = [ENGLISH(f"card-{act.action.option}") for act in acts if act.decision == "midnight"]
    assert [card.title for card in cards if isinstance(card, MidnightCard)] == titles
    for stored, look in zip(record.looks.values(), timeline.looks, strict=True):
        overlay = timeline.overlay_at(look.time)
        assert overlay.heading == f"Round {stored.round} of 5"
        assert (overlay.midnight and overlay.midnight.title) == [None, *titles][stored.round - 1]


def test_every_merge_is_told():
    merges = [(merge, third) for third in range(3) for merge in of_kind(third_of_the_cards(third), events.Merged)]
    assert merges
    for merge, third in merges:
        captions = [overlay.caption for overlay in timeline_of_a_third(third).overlays.keys]
        colour, size, _ = merge.into.split("-")
        assert any(caption.endswith(f"merge into the {size} {colour} ghost.") for caption in captions)


def test_a_ghost_glides_over_the_fields_of_its_walk(replayed):
    record, timeline = replayed
    overlays = zip(timeline.overlays.times, timeline.overlays.keys, timeline.overlays.times[1:], strict=False)
    told = [
        (start, end)
        for start, overlay, end in overlays
        if " step" in overlay.caption and "draws" not in overlay.caption
    ]
    spans = iter(told)
    for walk in of_kind(record, events.Walked):
        actor, fields = timeline.pieces[walk.ghost], [field for field in walk.path if field != "out"]
        start, end = next(
            span
            for span in spans
            if timeline.overlay_at(span[0]).caption.startswith(SpokenLanguage("en").label(walk.ghost))
            and span[1] - span[0] > 0.4
        )
        passed = iter(
            [timeline.board.field_at(*actor.at(time).pose.centre[:2]) for time in np.arange(start, end, 0.01)]
        )
        assert all(field in passed for field in fields), walk


def test_no_piece_jumps(replayed):
    _, timeline = replayed
    for actor in timeline.pieces.values():
        for (start, before), (end, after) in pairwise(zip(actor.track.times, actor.track.keys, strict=True)):
            assert end > start
            if before.scale and after.scale:
                assert math.dist(before.pose.centre, after.pose.centre) < 1 + 1500 * min(end - start, 0.04), actor.name


def test_a_fall_passes_through_every_recorded_pose():
    scenario = gs.load("knocked-over")
    keys = [transform.pose for transform in scenario_timeline(scenario, Style()).pieces["piano"].track.keys]
    recorded, shown = scenario.motions[1].poses["piano"][1:], iter(keys)
    assert len(recorded) > 50
    assert all(pose in shown for pose in recorded)
    assert keys[-1] == scenario.hall["piano"].pose


def test_a_stored_verdict_is_shown_even_if_sight_would_differ():
    record = gs.load_record(GOLDEN)
    line, look = next((line, look) for line, look in record.looks.items() if len(look.seen) < len(look.ghosts))
    turned = tuple(events.Judged(ghost.name, not ghost.seen) for ghost in look.ghosts)
    timeline = game_timeline(with_event(record, line, ghosts=turned), Style(), (look.round, look.round))
    assert {closeup.ghost for closeup in timeline.looks[0].closeups} == {g.name for g in look.ghosts if not g.seen}


def test_a_range_of_rounds_starts_on_the_hall_as_it_was_and_ends_on_the_score_so_far():
    record = third_of_the_cards(0)
    timeline = game_timeline(record, Style(camera="top"), (2, 3))
    line = record.events.index(of_kind(record, events.RoundBegan)[1]) + 2
    assert pieces_at(timeline, 0) == as_stored(record.scenario(line=line).hall)
    assert len(timeline.looks) == sum(look.round in (2, 3) for look in record.looks.values())
    red, blue = of_kind(record, events.RoundEnded)[2].players
    assert timeline.overlay_at(timeline.end).card == Banner("The score so far", f"Red {red.score}, Blue {blue.score}")


def test_a_record_that_is_cut_off_anywhere_can_be_replayed():
    record = gs.load_record(GOLDEN)
    for count in range(0, 40, 3):
        cut = replace(record, events=record.events[:count])
        timeline = game_timeline(cut, Style(Language("de"), "keyhole"))
        assert pieces_at(timeline, timeline.end) == as_stored(cut.scenario(line=count + 1).hall)
        assert timeline.overlay_at(timeline.end).card.headline == "Zwischenstand"


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        (events.Walked, {"ghost": "piano"}, 'no ghost "piano"'),
        (events.Walked, {"path": ("Z9",)}, 'no field "Z9"'),
        (events.Acted, {"player": "purple"}, 'no player "purple"'),
        (events.Moved, {"gone": ("sofa",)}, 'no piece "sofa"'),
        (events.Moved, {"motions": (Motion((1.0,), {}),)}, "makes no sense"),
        (events.Looked, {"ghosts": (events.Judged("red-large-1", True),)}, 'no ghost "red-large-1" in the hall'),
        (events.RoundBegan, {"round": 9}, 'no round "9"'),
        (events.Ended, {"winners": ()}, "no player"),
    ],
)
def test_nonsense_is_refused_with_its_line(kind, changes, message):
    record = gs.load_record(GOLDEN)
    line = record.events.index(of_kind(record, kind)[0]) + 2
    with pytest.raises(gs.InputError, match=f"format-1.jsonl, line {line}: .*{message}"):
        game_timeline(with_event(record, line, **changes), Style())
