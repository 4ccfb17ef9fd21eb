import pytest

import geisterschreck as gs
from games import FURNITURE, look_from, until
from helpers import hall_of
from replays import GOLDEN

pytestmark = pytest.mark.slow


def poses(guest):
    return {piece["name"]: tuple(piece["pose"][:3]) for piece in guest.view["stage"]["pieces"]}


def test_a_record_is_stepped_through_and_branched(guest):
    record = gs.load_record(GOLDEN)
    assert guest.uploads("Game.JSONL", GOLDEN.read_bytes()) == ""
    for moment, (line, look) in zip(guest.view["replay"]["looks"], record.looks.items(), strict=True):
        guest.does("go-to", moment=moment)
        assert poses(guest) == {piece.name: piece.pose.centre for piece in record.scenario(line=line).hall.pieces}
        shown = guest.view["look"]
        assert (shown["door"], {each["name"] for each in shown["ghosts"] if each["isSeen"]}) == (
            look.door,
            {*look.seen},
        )
    guest.does("go-to", moment=10**6)
    assert record.events[-1].winners[0].title() in guest.view["replay"]["caption"]
    guest.does("go-to", moment=moment)
    guest.does("branch")
    assert guest.hall == record.scenario(line=line).hall
    assert {each["name"] for each in guest.view["look"]["ghosts"] if each["isSeen"]} == {*look.seen}


def test_a_record_that_is_cut_off_opens_with_a_warning(guest):
    assert "Friday.jsonl" in guest.uploads("Friday.jsonl", GOLDEN.read_bytes()[:-20])
    assert guest.view["replay"]["last"] > 50


def test_a_real_tables_record_is_stepped_through_with_its_changes(guest, tmp_path):
    game = gs.new_game(2, names=["Ann", "Ben"], hall=hall_of(**FURNITURE), manual=True, open_moves=True)
    game = until(game.apply(gs.Pick("west-1")), "walk").apply(gs.Walk("red-small-1", "B1")).undo()
    game = look_from(game.correct(gs.Walk("red-small-1", "A1")), "south-1").overrule("red-small-1", seen=False)
    gs.save_record(game, tmp_path / "game.jsonl")
    guest.uploads("game.jsonl", (tmp_path / "game.jsonl").read_bytes())
    told = {}
    for moment in range(20):
        guest.does("go-to", moment=moment)
        told[guest.view["replay"]["caption"]] = poses(guest).get("red-small-1", ())[:2]
    assert told['Taken back: the answer "red small 1 B1" for Ann.'] == ()
    assert told["Correction: red small 1 is really on A1."] == (22.5, 22.5)
    assert told["Back to the supply: red small 1."] == ()
    assert told["The players overrule the look from south-1: red small 1 was hidden."] == (22.5, 22.5)

    guest.does("make-document", kind="review")
    assert guest.waits_for_the_work()["document"]["title"] == "Review: game"
    assert b"Ann" in guest.visitor.document.content
