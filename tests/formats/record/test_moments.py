"""A moment of a record knows nothing of later lines, and carries the warnings that bear on its verdict."""

from dataclasses import replace

import pytest

import geisterschreck as gs
from games import FURNITURE, act, look_from, until
from geisterschreck.formats.record.record import record_of
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.text.events import Narrator
from geisterschreck.text.language import Language
from helpers import ROOT, hall_of

GOLDEN = ROOT / "tests" / "golden" / "format-1.jsonl"
QUICK = ["--grid", "5", "--top", "1", "--json"]


def start(**options):
    return gs.new_game(seed=0, manual=True, hall=hall_of(**FURNITURE), **options).apply(gs.Pick("west-1"))


def now(game):
    return record_of(game).scenario(line=len(game.history) + 1)


def doors(side):
    return [f"{side}-{number}" for number in range(1, 7)]


def test_a_moment_is_the_same_if_the_record_ends_there():
    record = gs.load_record(GOLDEN)
    for line in range(1, len(record.events) + 2, 3):
        whole, cut = (each.scenario(line=line) for each in (record, replace(record, events=record.events[: line - 1])))
        assert (whole, whole.outlook, whole.warnings) == (cut, cut.outlook, cut.warnings)


def test_between_looks_the_keyhole_stays_and_a_replay_shows_no_look():
    game = look_from(start(), "south-3")
    record = record_of(look_from(game, "north-6"))
    between = record.scenario(line=len(game.history) + 1)
    assert (between.door, record.scenario(round=2).door) == ("south-3", "north-6")
    moments = (between, record.scenario(round=2))
    assert [len(scenario_timeline(each, Style()).looks) for each in moments] == [0, 1]


def test_advice_for_a_round_counts_the_side_that_is_about_to_look(cli):
    gs.save_record(look_from(start(), "south-3"), "game.jsonl")
    run = cli("hide", "game.jsonl", "--round", 1, *QUICK).json
    (spot,) = run["spots"]
    coming = [door for door in spot["hidden_from"] if not door.startswith("west")]
    assert (run["door"], spot["chance"]) == ("west-1", len(coming) / 18)


@pytest.mark.parametrize(
    ("card", "actions", "looks"),
    [
        ("dizzy", [], []),
        ("same-side", [], [(door,) for door in doors("south")]),
        ("foresight", [gs.Roll(2)], [("west-2",), ("north-2",), ("east-2",)]),
    ],
)
def test_a_midnight_card_narrows_the_coming_doors(card, actions, looks):
    game = act(look_from(start(midnight=True), "south-3"), gs.Pick(card), *actions)
    assert sorted(now(game).outlook.looks) == sorted(looks)


def test_with_a_second_look_a_spot_must_be_hidden_from_both_doors():
    game = until(look_from(start(midnight=True), "south-3").apply(gs.Pick("second-look")), "side")
    moment = now(game.apply(gs.Pick("east")))
    (spot,) = gs.hiding_map(moment.hall, door=moment.outlook, grid=5, best=1).best
    pairs = zip(doors("east"), doors("west"), strict=True)
    assert spot.chance == sum({*pair} <= {*spot.hidden_from} for pair in pairs) / 6 > 0


def test_a_piece_that_fell_is_named_with_each_look_until_it_is_moved(cli):
    game = look_from(act(start(), gs.Draw(9, ("mirror", "piano")), gs.Move("mirror", (60, 200), tilt=40)), "south-3")
    game = look_from(game.correct(gs.Move("mirror", (60, 200))), "north-1")
    record, say = record_of(game), Language("en")
    (warning,), later = record.scenario(round=1).warnings, record.scenario(round=2).warnings
    assert (warning.startswith("the mirror falls"), later) == (True, ())

    timeline = game_timeline(record, Style(say))
    assert [len(timeline.overlay_at(look.time).warnings) for look in timeline.looks] == [1, 0]
    narrator = Narrator(record.opening.state, say)
    assert sum(warning in narrator.tell(event) for event in record.events) == 1
    gs.save_record(game, "game.jsonl")
    assert cli("replay", "game.jsonl", "-o", "game.glb", "--json").json["warnings"] == [warning]
    assert cli("hide", "game.jsonl", "--round", 1, *QUICK).json["warnings"] == [warning]
