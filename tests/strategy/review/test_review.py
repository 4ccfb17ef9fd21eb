"""Reviews and advice, in games whose mistakes and luck are plain from the rules."""

import json
import re
from dataclasses import replace

import pytest

import geisterschreck as gs
from games import FURNITURE, act, situation, until
from geisterschreck.formats.record.record import record_of
from geisterschreck.formats.record.verify import actions_in_force
from geisterschreck.strategy.review.luck import moments_of
from geisterschreck.strategy.review.options import options_in
from geisterschreck.strategy.review.reasons import reasons_for
from geisterschreck.text import reviews as words
from geisterschreck.text.language import ENGLISH
from helpers import hall_of, needs_embree

pytestmark = [needs_embree, pytest.mark.slow]


def opening(**options):
    """Red has the die and 8 steps, and is to walk."""
    game = gs.new_game(2, seed=0, hall=hall_of(**FURNITURE), manual=True, engine="embree", **options)
    return until(game.apply(gs.Pick("west-1")), "walk", steps=8)


def look(game, side, door):
    return act(until(game, "side"), gs.Pick(side), gs.Roll(door))


@pytest.fixture(scope="module")
def dawdling():
    """Only red's large ghost enters, behind the piano. From round 2 on it could leave, but stays there."""
    game = act(opening(names=["<b>Anna</b>", "Ben"]), gs.Walk("red-large-1", "F4", gs.Spot((245, 149))), gs.Pass())
    return act(until(look(game, "south", 6), "walk", steps=7), gs.Pass(), gs.Pass())


@pytest.fixture(scope="module")
def reviewed(dawdling):
    return gs.review(dawdling)


def test_each_decision_of_a_player_is_judged_and_no_loss_is_negative(dawdling, reviewed):
    acts = [(n, e) for n, e in enumerate(dawdling.history, 2) if isinstance(e, gs.Acted) and not e.by_chance]
    assert [(d.line, d.player, d.played.actions[0]) for d in reviewed.decisions] == [
        (line, acted.player, acted.action) for line, acted in acts
    ]
    assert min(decision.loss for decision in reviewed.decisions) >= 0
    for player in reviewed.players:
        assert player.loss == pytest.approx(sum(d.loss for d in reviewed.decisions if d.player == player.colour))


def test_not_leaving_with_the_large_ghost_is_a_mistake_with_that_reason(reviewed):
    [turn] = [turn for turn in reviewed.turns if (turn.round, turn.player) == (2, "red")]
    assert turn.is_mistake
    assert gs.Walk("red-large-1", "out") in turn.best.actions
    assert "Red large 1 could have left the hall, with its points safe." in reasons_for(turn)


def test_furniture_is_not_blamed_for_a_ghost_that_stays_and_its_walks_are_only_supposed(reviewed):
    [turn] = [turn for turn in reviewed.turns if (turn.round, turn.player) == (2, "red")]
    assert not turn.supposes_walks
    keys = [reason.key for reason in reasons_for(replace(turn, kind="furniture", supposes_walks=True))]
    assert (keys[0], "why-leave" in keys) == ("why-after-the-walks", False)


def test_a_ghost_that_left_is_not_said_to_be_nearer_to_the_way_out_if_it_stays(reviewed):
    def option(out, **places):
        return replace(reviewed.turns[0].played, hall=hall_of(**places), chances={}, out=frozenset(out))

    played = option({"red-medium-1"}, red_medium_2="A1")
    best = option((), red_medium_1="A6", red_medium_2="A1")
    turn = replace(reviewed.turns[0], played=played, best=best)
    assert [reason.key for reason in reasons_for(turn)] == ["why-later"]
    assert [reason.key for reason in reasons_for(replace(turn, round=5))] == ["why-together"]


def test_a_loss_that_prints_as_nothing_is_no_turning_point(reviewed):
    decisions = tuple(replace(decision, loss=0.01) for decision in reviewed.decisions)
    assert replace(reviewed, decisions=decisions).turning_points == ()


def test_a_better_spot_on_the_same_field_does_not_read_like_the_played_one(reviewed):
    turn = reviewed.turns[0]
    assert words.played_and_better(replace(turn, best=turn.played), ENGLISH) == (
        "Red large 1 to F4",
        "Red large 1 to F4, but placed differently",
    )


def test_a_plan_under_way_scores_nothing_and_the_rest_of_it_is_only_supposed():
    review = gs.review(opening().apply(gs.Walk("red-large-1", "A1")))
    assert [standing.score for standing in review.end.standings] == [0, 0]
    assert review.turns[0].supposes_walks


def test_a_merge_has_the_bigger_ghosts_chance_and_is_not_called_its_walk():
    game = opening(merge=True)
    best = gs.advise(game).options[0]
    rows = zip(best.actions, words.to_type(best, ENGLISH), strict=True)
    with_a_chance = [action for action, (_, chance) in rows if chance]
    assert any(action.merge for action in with_a_chance)
    assert len(with_a_chance) == len(act(game, *best.actions, gs.Pass()).hall.ghosts)
    reasons = reasons_for(gs.review(game.apply(gs.Pass())).turns[0])
    assert "why-merge" in [reason.key for reason in reasons]


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("topple", "All furniture falls to the left"),
        ("big-brother", "Replacing red small 1"),
        ("draught", "Red small 1 to A3"),
    ],
)
def test_a_midnight_cards_choice_is_said_in_words(card, said):
    game = situation(options={"midnight": True}, red_small_1="A2").apply(gs.Pick(card))
    kind = game.decision.kind
    assert said in [words.briefly(option, kind, ENGLISH) for option in options_in(game.view("red"))]


def test_the_luck_of_a_foreseen_door_adds_up_to_nothing():
    game = act(opening(midnight=True), gs.Walk("red-large-1", "F4", gs.Spot((245, 149))), gs.Pass())
    game = look(game, "south", 6).apply(gs.Pick("foresight"))
    rolls = (actions_in_force(record_of(game.apply(gs.Roll(number))))[0][-1:] for number in range(1, 7))
    luck = [moment.luck["red"] for actions in rolls for moment in moments_of(actions)]
    assert (len(luck), sum(luck)) == (6, pytest.approx(0, abs=1e-6))
    assert max(luck) > 0


def test_the_course_shows_the_walks_that_a_game_was_left_after(reviewed):
    *_, before, after = reviewed.course
    assert (after.line, after.luck) == (reviewed.decisions[-1].line, {})
    assert after.leads != before.leads


def test_a_short_card_is_bad_luck_and_one_players_luck_is_the_others_loss(reviewed):
    red, blue = reviewed.players
    assert red.luck == pytest.approx(-blue.luck)
    first_card_of_round_2 = next(moment for moment in reviewed.course if moment.round == 2)
    assert first_card_of_round_2.luck["blue"] < 0  # blue has the die, and draws 7 of 7 to 10


def test_the_luck_of_the_six_doors_adds_up_to_nothing():
    game = act(opening(), gs.Walk("red-large-1", "F4", gs.Spot((245, 149))), gs.Pass())
    game = act(until(game, "side"), gs.Pick("south"))
    rolls = [game.apply(gs.Roll(number)) for number in range(1, 7)]
    luck = [[*moments_of(actions_in_force(record_of(each))[0][1:])][-1].luck["red"] for each in rolls]
    assert sum(luck) == pytest.approx(0, abs=1e-6)
    assert [value > 0 for value in luck] == ["red-large-1" in each.hall for each in rolls]


def test_advice_can_be_played_and_loses_nothing():
    game = opening()
    options = gs.advise(game).options
    assert [option.value for option in options] == sorted((option.value for option in options), reverse=True)
    game = act(game, *options[0].actions)
    assert game.decision.player == "blue"
    assert gs.review(game).players[0].loss < 0.1


def test_advice_on_a_card_has_the_move_and_the_walks():
    game = gs.new_game(2, seed=0, hall=hall_of(**FURNITURE), manual=True)
    game = act(game, gs.Pick("west-1"), gs.Draw(8, ("desk", "piano")))
    move, *walks = gs.advise(game).options[0].actions
    assert isinstance(move, gs.Move)
    assert act(game, move, gs.Draw(10), *walks).decision.player == "blue"


def test_advice_knows_neither_the_secret_plan_nor_the_future(dawdling):
    one, other = (act(opening(), gs.Walk("red-large-1", field), gs.Pass()) for field in ("A1", "B5"))
    advice = gs.advise(one).options
    assert advice == gs.advise(other).options == gs.advise(look(one, "north", 2), len(one.history) + 1).options


def test_what_was_undone_is_not_judged():
    game = opening().apply(gs.Walk("red-small-1", "A6")).undo().apply(gs.Walk("red-small-1", "A1"))
    assert [decision.played.actions[0].to for decision in gs.review(game).decisions] == ["A1"]


@pytest.mark.parametrize(("lang", "heading"), [("en", "Turning points"), ("de", "Wendepunkte")])
def test_the_page_has_the_graph_and_two_pictures_for_each_turning_point(reviewed, tmp_path, lang, heading):
    gs.draw_review(reviewed, tmp_path / "review.html", lang=lang)
    page = (tmp_path / "review.html").read_text("utf-8")
    assert (heading in page, page.count("<polyline"), page.count("<img")) == (True, 2, 6)
    assert "<b>Anna" not in page
    assert "&lt;b&gt;Anna" in page
    assert not re.search(r"https?:", page)


def test_the_command_gives_the_documented_keys_and_names_bad_lines(cli, tmp_path):
    game = opening().apply(gs.Pass())
    gs.save_record(game, tmp_path / "game.jsonl")
    document = json.loads(cli("review", "game.jsonl", "--json").out)
    assert {"line", "round", "player", "kind", "played", "best", "loss"} <= document["decisions"][0].keys()
    assert (document["decisions"][0]["played"], document["decisions"][0]["best"]["do"]) == ({"do": "pass"}, "walk")
    assert [player["colour"] for player in document["players"]] == ["red", "blue"]
    advice = json.loads(cli("review", "game.jsonl", "--line", str(len(game.history) + 1), "--json", "-o", "a.html").out)
    assert (advice["player"], {"actions", "value"} <= advice["options"][0].keys()) == ("blue", True)
    assert (tmp_path / "a.html").read_text("utf-8").count("<img") == len(advice["options"])
    assert f"open decision: --line {len(game.history) + 1}" in cli("review", "game.jsonl").out
    with pytest.raises(gs.InputError, match="line"):
        gs.advise(game, "3")
    for line, cause in (("99", "has no line 99"), ("1", "up to chance")):
        result = cli("review", "game.jsonl", "--line", line)
        assert (result.status, cause in result.err) == (2, True)
