import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import geisterschreck as gs
from geisterschreck.physics import Motion
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.replay.timeline.overlay import FinalScore, MidnightCard, MovementCard
from geisterschreck.rules import events
from geisterschreck.text.language import Language
from replays import ENGLISH, GOLDEN, script_of_a_third, third_of_the_cards, with_event


@pytest.fixture(params=range(3))
def replayed(request):
    return third_of_the_cards(request.param), script_of_a_third(request.param)


def of_kind(record, kind):
    return [event for event in record.events if isinstance(event, kind)]


def pieces_at(script, time):
    return {actor.name: placing for actor, placing in script.cast_at(time).items() if actor not in script.props}


def as_stored(hall):
    return {piece.name: (piece.pose, 1) for piece in hall.pieces}


def in_order(values):
    return [value for value, before in zip(values, [None, *values], strict=False) if value != before]


def test_each_look_shows_the_stored_poses_and_verdict(replayed):
    record, script = replayed
    for (line, stored), look in zip(record.looks.items(), script.looks, strict=True):
        hall = record.scenario(line=line).hall
        for time in (look.time, *(glance.time for glance in look.glances)):
            assert pieces_at(script, time) == as_stored(hall)
        assert sorted(script.notice_at(look.time).marked) == sorted(stored.seen)
        assert sorted(glance.ghost for glance in look.glances) == sorted(stored.seen)
        for glance in look.glances:
            assert script.shot_at(glance.time).eye == pytest.approx(hall.board.door(stored.door).eye)


def test_it_ends_on_the_stored_hall_and_result(replayed):
    record, script = replayed
    notice, standings = script.notice_at(script.end), of_kind(record, events.RoundEnded)[-1].players
    assert pieces_at(script, script.end) == as_stored(record.scenario(line=len(record.events) + 1).hall)
    assert [seat.score for seat in notice.seats] == [player.score for player in standings]
    assert [p.colour for p in standings if p.colour.title() in notice.exhibit.headline] == list(
        record.events[-1].winners
    )


def test_the_running_score_arrives_at_each_rounds_stored_one(replayed):
    _, script = replayed
    ends = [(before, after) for before, after in pairwise(script.notices.keys) if "After round" in after.caption]
    assert len(ends) == 5
    for before, after in ends:
        assert [replace(seat, is_active=False) for seat in before.seats] == list(after.seats)


def test_every_card_is_shown_and_the_midnight_card_stays_for_its_round(replayed):
    record, script = replayed
    acts, exhibits = of_kind(record, events.Acted), in_order([notice.exhibit for notice in script.notices.keys])
    fresh = [card for card in exhibits if isinstance(card, MovementCard) and not card.steps_used]
    drawn = [act.action for act in acts if isinstance(act.action, gs.Draw)]
    assert [gs.Draw(card.steps, tuple(dict(card.furniture))) for card in fresh] == drawn
    titles = [ENGLISH(f"card-{act.action.option}") for act in acts if act.decision == "midnight"]
    assert [card.title for card in exhibits if isinstance(card, MidnightCard)] == titles
    for stored, look in zip(record.looks.values(), script.looks, strict=True):
        notice = script.notice_at(look.time)
        assert notice.heading == f"Round {stored.round} of 5"
        assert (notice.midnight and notice.midnight.title) == [None, *titles][stored.round - 1]


def test_every_merge_is_told():
    merges = [(merge, third) for third in range(3) for merge in of_kind(third_of_the_cards(third), events.Merged)]
    assert merges
    for merge, third in merges:
        captions = [notice.caption for notice in script_of_a_third(third).notices.keys]
        assert (
            f"{merge.ghosts[0]} and {merge.ghosts[1]} merge into {merge.into}.".replace("-", " ").capitalize()
            in captions
        )


def test_a_ghost_glides_over_the_fields_of_its_walk(replayed):
    record, script = replayed
    notices = zip(script.notices.times, script.notices.keys, script.notices.times[1:], strict=False)
    told = [
        (start, end) for start, notice, end in notices if " step" in notice.caption and "draws" not in notice.caption
    ]
    spans = iter(told)
    for walk in of_kind(record, events.Walked):
        actor, fields = script.pieces[walk.ghost], [field for field in walk.path if field != "out"]
        start, end = next(
            span
            for span in spans
            if script.notice_at(span[0]).caption.startswith(walk.ghost.replace("-", " ").capitalize())
            and span[1] - span[0] > 0.4
        )
        passed = iter([script.board.field_at(*actor.at(time).pose.centre[:2]) for time in np.arange(start, end, 0.01)])
        assert all(field in passed for field in fields), walk


def test_no_piece_jumps(replayed):
    _, script = replayed
    for actor in script.pieces.values():
        for (start, before), (end, after) in pairwise(zip(actor.track.times, actor.track.keys, strict=True)):
            assert end > start
            if before.scale and after.scale:
                assert math.dist(before.pose.centre, after.pose.centre) < 1 + 1500 * min(end - start, 0.04), actor.name


def test_a_fall_passes_through_every_recorded_pose():
    scenario = gs.load("knocked-over")
    keys = [placing.pose for placing in scenario_timeline(scenario, "director", ENGLISH).pieces["piano"].track.keys]
    recorded, shown = scenario.motions[1].poses["piano"][1:], iter(keys)
    assert len(recorded) > 50
    assert all(pose in shown for pose in recorded)
    assert keys[-1] == scenario.hall["piano"].pose


def test_a_stored_verdict_is_shown_even_if_sight_would_differ():
    record = gs.load_record(GOLDEN)
    line, look = next((line, look) for line, look in record.looks.items() if len(look.seen) < len(look.ghosts))
    turned = tuple(events.Judged(ghost.name, not ghost.seen) for ghost in look.ghosts)
    script = game_timeline(with_event(record, line, ghosts=turned), "director", ENGLISH, (look.round, look.round))
    assert {glance.ghost for glance in script.looks[0].glances} == {g.name for g in look.ghosts if not g.seen}


def test_a_range_of_rounds_starts_on_the_hall_as_it_was_and_ends_on_the_score_so_far():
    record = third_of_the_cards(0)
    script = game_timeline(record, "top", ENGLISH, (2, 3))
    line = record.events.index(of_kind(record, events.RoundBegan)[1]) + 2
    assert pieces_at(script, script.start) == as_stored(record.scenario(line=line).hall)
    assert len(script.looks) == sum(look.round in (2, 3) for look in record.looks.values())
    red, blue = of_kind(record, events.RoundEnded)[2].players
    assert script.notice_at(script.end).exhibit == FinalScore("The score so far", f"Red {red.score}, Blue {blue.score}")


def test_a_record_that_is_cut_off_anywhere_can_be_replayed():
    record = gs.load_record(GOLDEN)
    for count in range(0, 40, 3):
        cut = replace(record, events=record.events[:count])
        script = game_timeline(cut, "keyhole", Language("de"))
        assert pieces_at(script, script.end) == as_stored(cut.scenario(line=count + 1).hall)
        assert script.notice_at(script.end).exhibit.headline == "Zwischenstand"


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        (events.Walked, {"ghost": "piano"}, 'no ghost "piano"'),
        (events.Walked, {"path": ("Z9",)}, 'no field "Z9"'),
        (events.Acted, {"player": "purple"}, 'no player "purple"'),
        (events.Moved, {"gone": ("sofa",)}, 'no piece "sofa"'),
        (events.Moved, {"motions": (Motion((1.0,), {}),)}, "makes no sense"),
        (events.Looked, {"ghosts": (events.Judged("red-large-1", True),)}, 'no ghost in the hall "red-large-1"'),
        (events.RoundBegan, {"round": 9}, 'no round "9"'),
        (events.Ended, {"winners": ()}, "no player"),
    ],
)
def test_nonsense_is_refused_with_its_line(kind, changes, message):
    record = gs.load_record(GOLDEN)
    line = record.events.index(of_kind(record, kind)[0]) + 2
    with pytest.raises(gs.InputError, match=f"format-1.jsonl, line {line}: .*{message}"):
        game_timeline(with_event(record, line, **changes), "director", ENGLISH)
