import pytest
import trimesh

import geisterschreck as gs
from games import act, fields, happened, look_from, refused, situation, until
from geisterschreck.rules import events
from helpers import hall_of, solid

PIANO_OR_TABLE = gs.Draw(9, ("piano", "table"))
MIRROR_OR_TABLE = gs.Draw(9, ("mirror", "table"))


def centre(game, name):
    return game.hall[name].pose.centre


def test_one_of_the_cards_two_pieces_may_be_moved():
    game = situation().apply(PIANO_OR_TABLE)
    moves = game.candidates(unless=lambda action: getattr(action, "at", None) != "B2")
    assert {move.piece for move in moves} == {"piano", "table"}
    refused(game, gs.Move("desk", "B2"), "furniture-card")
    game = game.apply(gs.Move("piano", (60, 70), turn=33))
    assert centre(game, "piano") == pytest.approx((60, 70, 30))
    assert (game.decision.player, game.decision.kind) == ("blue", "card")


def test_a_card_without_furniture_moves_none():
    assert situation().apply(gs.Draw(10)).decision.kind == "card"


def test_a_piece_moves_once_a_round():
    game = act(situation(), PIANO_OR_TABLE, gs.Move("table", "B2"), MIRROR_OR_TABLE)
    refused(game, gs.Move("table", "B5"), "once-a-round")
    refused(game, gs.Move("desk", "B5"), "furniture-card")
    next_round = until(game.apply(gs.Pass()), "card")
    assert centre(act(next_round, PIANO_OR_TABLE, gs.Move("table", "B5")), "table")[1] == 202.5


def test_with_both_already_moved_any_other_may_be_taken():
    game = act(situation(3), PIANO_OR_TABLE, gs.Move("piano", "B1"), MIRROR_OR_TABLE, gs.Move("table", "B3"))
    game = game.apply(PIANO_OR_TABLE)
    assert game.decision.movable(game.state) == ["armchair", "desk", "mirror", "trolley"]
    assert centre(game.apply(gs.Move("desk", "B5")), "desk")[1] == 202.5


def test_no_part_may_stick_out():
    game = situation().apply(PIANO_OR_TABLE)
    refused(game, gs.Move("piano", (35, 100)), "within-the-hall")
    refused(game, gs.Move("piano", "B2", lean="mirror"), "furniture-place")
    assert centre(game.apply(gs.Move("piano", (36, 100))), "piano")[0] == 36


def test_furniture_may_lie_stack_and_lean_on_a_ghost():
    game = situation(blue_large_1="B4").apply(MIRROR_OR_TABLE)
    assert centre(game.apply(gs.Move("mirror", "B2", lie="back")), "mirror")[2] == pytest.approx(8)
    assert centre(game.apply(gs.Move("mirror", on="table")), "mirror")[2] == pytest.approx(34 + 34, abs=0.05)
    hall = game.apply(gs.Move("mirror", (67.5, 131), lean="blue-large-1")).hall
    assert solid(hall["mirror"]).min_gap(solid(hall["blue-large-1"]), 1) < 0.05


def test_a_ghost_in_the_way_is_put_back_as_near_as_possible():
    # The piano reaches y = 108, so the ghost must give way to 115.5.
    game = act(situation(blue_small_1="B3"), PIANO_OR_TABLE, gs.Move("piano", (67.5, 90)))
    assert centre(game, "blue-small-1") == pytest.approx((67.5, 115.5, 11), abs=1.5)


@pytest.mark.parametrize("depth", [2, 7, 9])
def test_furniture_in_the_way_is_put_back_as_near_as_possible(depth):
    # The piano's back is 18 mm from its centre, and the armchair's 22.
    game = situation(armchair={"at": (67.5, 110 - depth), "turn": 180})
    game = act(game, PIANO_OR_TABLE, gs.Move("piano", (67.5, 70)))
    assert centre(game, "piano") == pytest.approx((67.5, 70, 30))
    assert centre(game, "armchair") == pytest.approx((67.5, 110, 26), abs=0.6)


def test_one_card_cannot_shove_a_second_piece():
    # The armchair would have to give way by 15 mm, and its centre is beside the piano.
    game = situation(armchair={"at": (67.5, 95), "turn": 180}).apply(PIANO_OR_TABLE)
    refused(game, gs.Move("piano", (67.5, 70)), "one-piece")
    with pytest.raises(gs.IllegalActionError, match=r"armchair .* within 10 mm .* Choose a place farther"):
        game.check(gs.Move("piano", (67.5, 70)))


def test_furniture_in_the_way_may_end_on_the_moved_piece():
    game = act(situation(mirror="B3"), PIANO_OR_TABLE, gs.Move("table", "B3"))
    assert centre(game, "mirror") == pytest.approx((67.5, 112.5, 34 + 34), abs=0.05)


def test_a_ghost_in_the_way_may_end_on_the_moved_piece():
    game = act(situation(red_large_1="B3"), PIANO_OR_TABLE, gs.Move("table", "B3"))
    assert centre(game, "red-large-1") == pytest.approx((67.5, 112.5, 34 + 21), abs=0.05)


def test_what_the_moved_piece_carried_is_set_down_as_it_was():
    game = situation(table="B3", mirror={"on": "table", "turn": 20}).apply(PIANO_OR_TABLE)
    after = game.apply(gs.Move("table", "B5"))
    assert centre(after, "mirror") == pytest.approx((67.5, 112.5, 34))
    assert (after.hall["mirror"].pose.slant, after.hall["mirror"].pose.turn) == pytest.approx((0, 20), abs=0.1)
    assert all(motion.times == (0,) for motion in happened(after, events.Moved)[-1].motions)  # nothing fell
    turned = game.apply(gs.Move("table", "B3", turn=15))
    assert centre(turned, "mirror") == pytest.approx((67.5, 112.5, 34 + 34), abs=0.05)


def test_a_carried_piece_that_cannot_stay_as_it_was_goes_on_its_nearest_firm_face():
    bridge = {"on": ["table", "desk"], "lie": "back"}
    game = situation(table=(67.5, 60), desk=(67.5, 130), mirror=bridge).apply(PIANO_OR_TABLE)
    assert abs(game.hall["mirror"].pose.slant - 90) > 3
    mirror = game.apply(gs.Move("table", (67.5, 235))).hall["mirror"]
    assert mirror.pose.rotation[2, 1] == pytest.approx(-1, abs=1e-3)  # on its back


def test_furniture_and_ghosts_go_under_a_bridge(tmp_path):
    # The desk and the trolley stand 40 mm apart, and carry the table 42 mm up.
    hall = hall_of(desk=(67.5, 40), trolley=(67.5, 116), table={"on": ["desk", "trolley"], "lie": "top"})
    hall = hall.with_pieces(*hall_of(piano="E5", armchair="E3", mirror="E1").pieces)
    game = until(gs.new_game(hall=hall, manual=True, open_moves=True), "card").apply(gs.Draw(10)).apply(gs.Draw(10))
    game = game.apply(gs.Walk("red-small-1", "B2", gs.Spot((67.5, 79), under="table")))
    assert centre(game, "red-small-1") == pytest.approx((67.5, 79, 11), abs=0.05)
    gs.save_record(game, tmp_path / "game.jsonl")
    assert gs.verify(tmp_path / "game.jsonl") is None

    game = situation(
        piano=(67.5, 40), armchair={"at": (67.5, 108), "turn": 180}, table={"on": ["piano", "armchair"], "lie": "top"}
    )
    game = act(game, MIRROR_OR_TABLE, gs.Move("mirror", (67.5, 72), under="table", lie="left"))
    assert centre(game, "mirror") == pytest.approx((67.5, 72, 24), abs=0.05)


def test_a_piece_is_never_set_on_its_own_load():
    game = situation(mirror={"on": "table"}).apply(PIANO_OR_TABLE)
    refused(game, gs.Move("table", on="mirror"), "furniture-place")
    refused(game, gs.Move("table", lean="mirror"), "furniture-place")


def test_what_a_move_names_is_not_lifted_away():
    # The trolley would have to lift the table, and with it the mirror.
    game = situation(table="B3", mirror={"on": "table"}).apply(gs.Draw(7, ("trolley", "desk")))
    refused(game, gs.Move("trolley", gap={"west": 38.5, "north": {"mirror": 5}}), "furniture-place")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("move", "touches"),
    [
        (gs.Move("mirror", lean="piano"), ["piano"]),
        (gs.Move("table", lean="armchair"), ["armchair"]),
        (gs.Move("mirror", (220, 203), turn=0, lean="piano"), ["piano"]),
        (gs.Move("mirror", on=["desk", "trolley"], lie="back"), ["desk", "trolley"]),
        (gs.Move("mirror", (110, 60), turn=90, slide="west"), ["desk"]),
        (gs.Move("mirror", inside="armchair", lie="left"), ["armchair"]),
        (gs.Move("mirror", gap={"west": 5, "north": 3}), []),
        (gs.Move("table", knock_over="south"), []),
    ],
)
def test_each_kind_of_move_is_played_verified_and_replayed(move, touches, tmp_path):
    hall = hall_of(
        desk=(45, 60), trolley=(45, 120), table=(180, 100), piano=(220, 240), armchair=(140, 190), mirror=(240, 20)
    )
    game = until(gs.new_game(hall=hall, manual=True), "card").apply(MIRROR_OR_TABLE).apply(move)
    piece = game.hall[move.piece]
    assert piece.pose != hall[move.piece].pose
    for other in hall.without(move.piece).pieces:
        assert centre(game, other.name) == pytest.approx(other.pose.centre, abs=2)
    for name in touches:
        assert solid(piece).min_gap(solid(game.hall[name]), 1) < 0.06
    gs.save_record(game, path := tmp_path / "game.jsonl")
    assert gs.resume(path) == game
    gs.replay(gs.load_record(path), tmp_path / "game.glb")
    assert move.piece in trimesh.load(tmp_path / "game.glb").graph.nodes


@pytest.mark.parametrize("manner", ["on", "inside"])
def test_a_ghost_on_or_in_the_moved_piece_stays_on_its_field(manner):
    game = situation(trolley="B3", blue_small_1={manner: "trolley"})
    game = act(game, gs.Draw(7, ("trolley", "desk")), gs.Move("trolley", "B5"))
    assert centre(game, "blue-small-1") == pytest.approx((67.5, 112.5, 11))


def test_one_card_cannot_take_a_ghosts_field_away():
    # The mirror halves the field, and its top is narrower than a large ghost's foot.
    game = situation(red_large_1="B3").apply(MIRROR_OR_TABLE)
    refused(game, gs.Move("mirror", "B3"), "one-piece")
    assert gs.Move("mirror", "B3") not in game.candidates(unless=lambda move: getattr(move, "at", None) != "B3")


def test_what_falls_over_the_edge_is_slid_back_in():
    game = act(situation(), MIRROR_OR_TABLE, gs.Move("mirror", (60, 240), tilt=30))
    mirror = game.hall["mirror"]
    assert mirror.pose.slant == pytest.approx(90, abs=0.1)
    assert mirror.bounds[1, 1] == pytest.approx(270, abs=0.05)
    assert mirror.pose.centre[0] == pytest.approx(60, abs=2)


def test_a_ghost_that_is_knocked_over_is_stood_on_its_field_again():
    game = act(situation(red_small_1=(67.5, 145)), PIANO_OR_TABLE, gs.Move("piano", (67.5, 90), tilt=45))
    assert fields(game) == {"red-small-1": "B4"}
    assert game.hall["red-small-1"].pose.slant <= 15


def test_furniture_falls_when_the_ghost_that_propped_it_is_caught():
    game = act(situation(blue_large_1="B4"), MIRROR_OR_TABLE, gs.Move("mirror", (67.5, 131), lean="blue-large-1"))
    assert look_from(game, "north-2").hall["mirror"].pose.slant == pytest.approx(90, abs=0.1)


@pytest.mark.slow
def test_every_candidate_is_legal():
    game = situation(red_large_1="B4").apply(MIRROR_OR_TABLE)
    candidates = list(game.candidates())
    propped = [move for move in candidates[1:] if move.on or move.lean]
    assert {bool(move.on) for move in propped} == {True, False}
    assert {"piano", "red-large-1"} <= {move.lean for move in propped}
    for move in propped + candidates[1::25]:
        after = game.apply(move)
        assert after.state.moved_furniture == {move.piece}
        if move.lean:
            assert solid(after.hall[move.piece]).min_gap(solid(after.hall[move.lean]), 1) < 0.06
            assert abs(after.hall[move.piece].pose.rotation[2]).max() < 0.9999  # no face is level


@pytest.mark.slow
def test_the_search_gives_legal_moves_for_a_loaded_piece():
    game = situation(table="B3", mirror={"on": "table"}, red_large_1="B5", blue_small_1={"under": "table"})
    game = game.apply(PIANO_OR_TABLE)
    found = gs.search_furniture(game.hall, "table", cover="red-large-1", budget=30).best
    assert [game.apply(each.move).hall for each in found] == [each.hall for each in found] != []
