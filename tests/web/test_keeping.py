"""A second server on the same state folder stands for one that was killed, since nothing is written at the end."""

import json

import pytest

import geisterschreck as gs
from replays import GOLDEN
from tables import Guest, running, to_the_walks


def listed(guest):
    return {(entry["kind"], entry["title"]): entry["id"] for entry in guest.does("library")}


def test_looking_in_writes_nothing(guest, state_folder):
    assert guest.view["look"]["door"] == "south-3"
    assert not state_folder.exists()


def test_each_visitor_comes_back_to_their_own_hall_door_warning_and_language(server, workers):
    ann, ben = Guest(server), Guest(server)
    ann.moves("red-small-1", "drop", at=(45, 45))
    ann.does("look-from", door="east-2")
    ben.does("speak", language="de")
    assert ben.hall == gs.load("behind-the-piano").hall
    with running(workers, "stacked") as later:
        for guest in (Guest(later, ann.id), Guest(server, ann.id)):
            assert (guest.hall, guest.view["look"]["door"], guest.visitor.say.code) == (ann.hall, "east-2", "en")
            assert guest.view["look"]["cautions"] == ann.view["look"]["cautions"] != []
        assert Guest(later, ben.id, "en").visitor.say.code == "de"


def test_a_new_hall_displaces_no_earlier_one(guest):
    halls = {}
    for number in range(25):
        guest.does("new-hall", example="behind-the-piano")
        guest.moves("red-small-1", "nudge", by=(number / 10, 0))
        guest.does("rename", title=f"Hall {number}")
        halls[f"Hall {number}"] = guest.hall
    ids = listed(guest)
    assert len(ids) == 25
    for title in ("Hall 0", "Hall 13"):
        guest.does("reopen", kind="hall", id=ids["hall", title])
        assert guest.hall == halls[title]
    assert "is open" in guest.tries("delete", kind="hall", id=ids["hall", "Hall 13"])
    guest.does("delete", kind="hall", id=ids["hall", "Hall 0"])
    assert len(listed(guest)) == 24


def test_an_example_that_is_opened_twice_is_listed_once(guest):
    for example in ("stacked", "nested", "stacked"):
        guest.does("new-hall", example=example)
    assert len(guest.does("library")) == 2


def test_a_named_file_is_shown_once_to_somebody_who_comes_back(guest, workers):
    guest.moves("red-small-1", "drop", at=(30, 30))
    with running(workers, "stacked", digest="a") as later:
        back = Guest(later, guest.id)
        assert back.hall == gs.load("stacked").hall
        back.does("reopen", kind="hall", id=listed(back)["hall", "Behind the piano"])
    with running(workers, "stacked", digest="a") as later:
        assert Guest(later, guest.id).hall == guest.hall


@pytest.mark.slow
def test_a_game_goes_on_with_its_seats_drafts_and_waiting_plans(host, game_server, workers):
    host.starts("here", "phone")
    ben = Guest(game_server).joins(host)
    to_the_walks(host, ben)
    host.moves("red-small-1", "drop", at=(20, 70))
    host.confirms()
    ben.moves("blue-large-1", "drop", at=(70, 250))
    with running(workers) as later:
        host_again, ben_again = Guest(later, host.id), Guest(later, ben.id)
        assert [host_again.view["game"], ben_again.view["game"]] == [host.view["game"], ben.view["game"]]
        ben_again.confirms()
        log = str(host_again.view["game"]["log"])
        assert "Red small 1 comes in and goes to A2" in log
        assert "Blue large 1 comes in and goes to B6" in log


def test_a_game_that_is_put_aside_is_listed_and_goes_on(host):
    host.starts("here", "here")
    first = host.view["game"]
    host.does("go-to-the-sandbox")
    host.starts("here", "here", "here")
    host.does("reopen", kind="game", id=listed(host)["game", "Red and Blue"])
    assert (host.view["game"], len(listed(host))) == (first, 2)


def test_a_replay_comes_back_to_its_moment(guest, workers):
    guest.uploads("Friday.jsonl", GOLDEN.read_bytes())
    guest.does("go-to", moment=17)
    with running(workers) as later:
        assert Guest(later, guest.id).view["replay"] == guest.view["replay"]
    assert guest.view["replay"]["moment"] == 17


@pytest.mark.parametrize("damage", [b"{", json.dumps({"format": 3}).encode()], ids=["cut off", "newer"])
@pytest.mark.parametrize("pattern", ["visitors/*.json", "visitors/*/halls/*.json"])
def test_a_file_that_cannot_be_read_is_named_and_stays(guest, workers, state_folder, pattern, damage):
    guest.moves("red-small-1", "drop", at=(30, 30))
    [file] = state_folder.glob(pattern)
    file.write_bytes(damage)
    with running(workers) as later:
        back = Guest(later, guest.id)
        assert f"{file.name}: this file is damaged" in back.view["notices"][0]
        assert back.moves("red-small-1", "drop", at=(200, 30)) is None
    assert damage in [each.read_bytes() for each in file.parent.glob("*.json")]


def test_a_state_that_cannot_be_kept_is_said_and_the_table_goes_on(guest, state_folder):
    state_folder.write_text("in the way")
    assert "cannot make this folder" in guest.tries("look-from", door="west-2")
    assert guest.view["look"]["door"] == "west-2"
    state_folder.unlink()
    guest.does("cancel")
    assert len(guest.does("library")) == 1
