import pytest

import geisterschreck as gs
from games import act, situation, until
from geisterschreck.text.language import ENGLISH
from geisterschreck.web import gestures
from geisterschreck.web.games.drafts.furniture import moves_for
from geisterschreck.web.games.turns import new_turn
from geisterschreck.web.views.stage import handles_json


def draft_in(game):
    return new_turn(game, game.decision.player).draft


def dropped(draft, piece, x, y):
    return draft.after(gestures.DropGesture(piece=piece, at=(x, y)))


def test_the_fields_in_reach_and_their_costs_follow_the_card():
    draft = draft_in(until(situation(), "walk", steps=7))
    assert draft.handles["red-small-1"].fields == {f"{column}{row}": row for column in "ABCDEF" for row in range(1, 7)}
    draft = dropped(draft, "red-small-1", 20, 200)
    assert set(draft.handles["red-large-1"].fields.values()) == {1, 2}
    assert max(draft.handles["red-small-1"].fields.values()) == 6
    with pytest.raises(gs.IllegalActionError, match="that takes 3 steps, and red has 2"):
        dropped(draft, "red-large-1", 70, 110)


def test_walks_can_be_changed_in_any_order_and_end_with_a_pass_only_if_steps_are_left():
    draft = dropped(
        dropped(draft_in(until(situation(), "walk", steps=7)), "red-small-1", 20, 200), "red-small-2", 70, 70
    )
    assert [type(each) for each in draft.answers] == [gs.Walk, gs.Walk]
    draft = dropped(draft, "red-small-1", 110, 25)
    assert draft.outcome.hall["red-small-1"].pose.centre[:2] == pytest.approx((110, 25))
    assert ([walk.steps for walk in draft.walks], draft.answers[-1]) == ([2, 1], gs.Pass())
    assert draft.after(gestures.RemoveGesture(piece="red-small-2")).outcome.steps_left("red") == 6


def test_a_new_spot_on_the_same_field_costs_a_step_away_and_one_back():
    draft = draft_in(until(situation(red_small_1="B2"), "walk"))
    assert draft.handles["red-small-1"].fields["B2"] == 2
    assert dropped(draft, "red-small-1", 80, 80).outcome.steps_left("red") == 8


def test_leaving_the_hall_is_a_draft_like_any_other():
    game = until(situation(red_small_1="B5"), "walk")
    for gesture in (
        gestures.LeaveGesture(piece="red-small-1"),
        gestures.DropGesture(piece="red-small-1", at=(70, 290)),
    ):
        draft = draft_in(game).after(gesture)
        assert draft.actions == (gs.Walk("red-small-1", "out"),)
    assert draft.after(gestures.RemoveGesture(piece="red-small-1")).outcome.hall == game.hall
    with pytest.raises(gs.InputError, match="no field there"):
        dropped(draft_in(game), "red-small-1", -20, 100)


def test_a_ghost_that_leaves_is_not_offered_in_the_tray():
    draft = draft_in(until(situation(red_small_1="B6"), "walk")).after(gestures.LeaveGesture(piece="red-small-1"))
    shown = draft.outcome
    small, *_ = handles_json(shown.hall, shown.options.rules, draft.handles, ENGLISH, shown.out)["tray"]
    assert (small["name"], small["count"]) == ("red-small-2", 3)
    assert [walk.to for walk in dropped(draft, small["name"], 20, 20).actions] == ["out", "A1"]


def test_a_merged_ghost_can_still_be_moved_on_its_field_or_taken_apart():
    draft = dropped(
        draft_in(until(situation(options={"merge": True}, red_small_1=(55, 55)), "walk")), "red-small-2", 80, 80
    )
    assert draft.handles["red-small-2"].partners == ("red-small-1",)
    draft = dropped(
        draft.after(gestures.MergeGesture(piece="red-small-2", other="red-small-1")), "red-medium-1", 70, 75
    )
    [ghost] = draft.outcome.hall.ghosts
    assert (ghost.name, ghost.pose.centre[:2]) == ("red-medium-1", pytest.approx((70, 75)))
    assert {ghost.size for ghost in dropped(draft, "red-medium-1", 20, 20).outcome.hall.ghosts} == {"small"}


def test_a_ghost_goes_under_the_table_unless_it_is_put_on_top():
    draft = dropped(draft_in(until(situation(), "walk")), "red-small-1", 165, 76)
    assert draft.outcome.hall["red-small-1"].bounds[0, 2] == pytest.approx(0, abs=0.1)
    draft = draft.after(gestures.RelateGesture(piece="red-small-1", relation="on", other="table"))
    assert draft.outcome.hall["red-small-1"].bounds[0, 2] == pytest.approx(34, abs=0.5)


def test_a_lying_ghost_is_drawn_in_from_its_fields_edge_and_can_be_turned():
    game = until(act(until(situation(options={"midnight": True}), "midnight"), gs.Pick("lie-down")), "walk")
    draft = dropped(draft_in(game), "red-small-1", 1, 1).after(gestures.TurnGesture(piece="red-small-1", degrees=90))
    low, high = draft.outcome.hall["red-small-1"].bounds
    assert min(low[:2]) >= 0
    assert high[1] - low[1] > high[0] - low[0]


@pytest.mark.slow
def test_a_card_moves_one_of_its_pieces_in_any_way():
    game = act(until(situation(), "card"), gs.Draw(8, ("piano", "mirror")))
    draft = dropped(dropped(draft_in(game), "piano", 60, 60), "mirror", 60, 200)
    assert draft.outcome.hall["piano"] == game.hall["piano"]
    draft = draft.after(gestures.NudgeGesture(piece="mirror", by=(0.5, 0)))
    assert draft.outcome.hall["mirror"].pose.centre[:2] == pytest.approx((60.5, 200), abs=0.05)
    for gesture, slants in (
        (gestures.LayGesture(piece="mirror", face="back"), (80, 100)),
        (gestures.KnockGesture(piece="mirror", toward="west"), (45, 100)),
        (gestures.RelateGesture(piece="mirror", relation="lean", other="piano"), (5, 70)),
    ):
        assert slants[0] < draft.after(gesture).outcome.hall["mirror"].pose.slant < slants[1]
    with pytest.raises(gs.InputError, match="you cannot move the desk now"):
        dropped(draft, "desk", 60, 60)


def test_tilting_forward_takes_a_pieces_top_toward_its_front():
    hall = situation().hall
    [move] = moves_for(gestures.TiltGesture(piece="piano", degrees=20), hall, hall, ())
    up = move.placement_of(hall["piano"]).orientation.rotation[:, 2]
    assert up == pytest.approx((0, -0.342, 0.940), abs=0.001)  # its front faces south
