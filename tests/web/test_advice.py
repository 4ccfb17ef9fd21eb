import pytest

import geisterschreck as gs
from geisterschreck.web.sandbox import advice
from helpers import hall_of
from tables import Guest, never_ending, running

pytestmark = pytest.mark.slow


def doors_that_see(guest, ghost):
    return [door for door, seen in gs.survey(guest.hall).items() if ghost in seen and "south" not in door]


def answer_to(guest, name, **arguments):
    before = guest.hall
    guest.does(name, **arguments)
    view = guest.waits_for_the_work()
    assert (view["notices"], guest.hall) == ([], before)
    return view["sandbox"]["answer"]


def test_the_map_names_its_ghost_and_the_doors_that_still_see_it(guest):
    in_the_open = doors_that_see(guest, "blue-medium-1")
    answer = answer_to(guest, "ask", question="map", selected="blue-medium-1")
    assert answer["title"] == "Where blue medium 1 can hide"
    assert "from any door in the west, north or east" in answer["lines"][0]
    guest.does("take", offer=0)
    doors, [offer, *_] = doors_that_see(guest, "blue-medium-1"), answer["offers"]
    assert len(doors) < len(in_the_open)
    assert f"{1 - len(doors) / 18:.0%}" in offer["label"]
    assert all(door in offer["lines"][0] or f"every door in the {door[:-2]}" in offer["lines"][0] for door in doors)
    assert (offer["lines"][-1], guest.view["sandbox"]["answer"]) == ("Nothing else moves.", None)


def test_a_suggestion_says_what_else_it_moves(workers):
    hall = hall_of(piano="E5", blue_small_1={"on": "piano"}, red_small_1="A1")
    with running(workers, gs.Scenario(hall)) as server:
        guest = Guest(server)
        answer = answer_to(guest, "ask", question="move", selected="red-small-1")
        assert answer["title"] == "Moving the piano to hide red small 1"
        assert answer["offers"][0]["lines"][-1] == "That shifts blue small 1."
        guest.does("take", offer=0)
        assert len(doors_that_see(guest, "red-small-1")) < 18
        assert guest.hall["blue-small-1"].bounds[0, 2] < 0.1


def test_a_fort_brings_its_pieces_and_its_ghost(guest):
    guest.does("new-hall")
    answer = answer_to(guest, "ask-for-a-fort", pieces=["piano", "desk"], cover=["A6"])
    guest.does("open-the-report")
    assert guest.visitor.document.content.startswith(b"\x89PNG")
    guest.does("take", offer=0)
    [ghost] = guest.hall.ghosts
    assert (guest.hall.field_of(ghost.name), len(guest.hall.furniture)) == ("A6", 2)
    assert f"{1 - len(doors_that_see(guest, ghost.name)) / 18:.0%}" in answer["offers"][0]["label"]


def test_a_question_that_has_no_answer_says_why(guest):
    guest.does("new-hall")
    guest.does("ask", question="dispute")
    assert guest.waits_for_the_work()["notices"] == ["Add a ghost first."]


@pytest.mark.parametrize("ending", [("cancel", {}), ("look-from", {"door": "west-1"})], ids=["cancelled", "outdated"])
def test_long_work_blocks_nobody_and_can_be_ended(server, monkeypatch, ending):
    stuck, other = Guest(server), Guest(server)
    with monkeypatch.context() as patch:
        patch.setattr(advice, "mapped", never_ending)
        stuck.does("ask", question="map")
    process = stuck.visitor.work[1].worker.process
    assert other.moves("red-small-1", "drop", at=(30, 30)) is None
    assert answer_to(other, "ask", question="map")["offers"]
    assert stuck.view["work"]["label"] == "Trying every spot…"
    stuck.does(ending[0], **ending[1])
    process.join(60)
    assert (process.is_alive(), stuck.view["work"], stuck.view["notices"]) == (False, None, [])


def test_a_worker_that_dies_is_reported_and_replaced(guest):
    guest.does("ask-for-a-fort", pieces=["piano", "desk", "table"], cover=[])
    guest.visitor.work[1].worker.process.kill()
    assert "broke off" in guest.waits_for_the_work()["notices"][0]
    assert guest.uploads("a.toml", b"format = 1") == ""
