import json
from random import Random

import pytest

import geisterschreck as gs
from geisterschreck.formats.record.record import load_record_upload
from geisterschreck.rules.events import Acted, Moved
from geisterschreck.web.downloads import download
from tables import Guest, to_the_walks

pytestmark = pytest.mark.slow

SEED = 987654321012345


def fumble(guest, random):
    """Anything that a person could do, with a leaning toward what gets on with the game."""
    view = guest.view
    turn, handles, roll = view["game"]["turn"], view["stage"]["handles"], random.random()
    if view["game"]["lookLine"]:
        guest.does("close-look", line=view["game"]["lookLine"])
    elif turn is None or turn["isHandedIn"]:
        return
    elif roll < (0.35 if turn["drafted"] else 0.1) and turn["confirm"]:
        guest.confirms()
    elif roll > 0.95:
        guest.does("undo")
    elif turn["options"] or turn["kind"] == "topple":
        answers = [option["answer"] for option in turn["options"]] or [{"do": "topple", "right": ["piano"]}]
        guest.does("choose", turn=turn["name"], answer=random.choice(answers))
    elif handles:
        piece = random.choice(sorted(handles))
        fields, partners = sorted(handles[piece]["fields"]), handles[piece]["partners"]
        x, y = guest.hall.board.centre_of(random.choice(fields or ["B2", "C4", "E5", "A6"]))
        drop = {"kind": "drop", "at": (x + random.uniform(-25, 25), y + random.uniform(-25, 25))}
        others = [
            {"kind": "nudge", "by": (5, 0)},
            {"kind": "turn", "degrees": 15},
            {"kind": "relate", "relation": "on", "other": "table"},
            {"kind": random.choice(["leave", "remove", "drop"])},
        ]
        merge = partners and {"kind": "merge", "other": partners[0]}
        guest.moves(piece, **(merge or (drop if roll < 0.8 else random.choice(others))))


@pytest.mark.parametrize(
    ("players", "seed"), [(["here", "runner"], 4), (["here"] * 3, 5), (["phone", "random", "here"], 6)], ids=str
)
def test_any_tapping_plays_a_whole_legal_game_with_both_variants(host, game_server, players, seed):
    host.starts(*players, seed=seed, midnight=True, merge=True, furniture=seed > 4)
    guests, random = [host, *(Guest(game_server).joins(host) for each in players if each == "phone")], Random(seed)

    def has_something_to_do(guest):
        game = guest.view["game"]
        return game["lookLine"] or not game["isRunning"] or (game["turn"] and not game["turn"]["isHandedIn"])

    while host.waits_for(lambda _: any(map(has_something_to_do, guests)))["game"]["isRunning"]:
        fumble(random.choice(guests), random)
    record = load_record_upload("game.jsonl", download(host.visitor, "record").content)
    assert (record.finished, gs.verify(record)) == (True, None)
    assert record.events[-1].winners[0].title() in host.view["game"]["status"]
    assert sum(isinstance(e, Acted) and isinstance(e.action, gs.Walk) and e.player == "red" for e in record.events) > 3


def test_the_form_starts_the_game_that_it_shows(host):
    seats = [
        {"colour": "orange", "side": "east", "player": "runner"},
        {"colour": "blue", "side": "north", "player": "here", "name": " Ann "},
        {"colour": "red", "side": "south", "player": "phone"},
    ]
    assert "at least one seat" in host.tries("start-game", form={"seats": [seats[0], seats[0] | {"colour": "red"}]})
    assert "colour of their own" in host.tries("start-game", form={"seats": [seats[1], seats[1] | {"side": "west"}]})
    assert "no kind of player" in host.tries(
        "start-game", form={"seats": [seats[1], seats[0] | {"player": "os:abort"}]}
    )
    host.does("set-rules", mirror=True, ghosts_give_cover=True, eye="any")
    host.does("start-game", form={"seats": seats, "merge": True, "furniture": True})
    start = host.visitor.game.game.start
    assert [(each.colour, each.home, each.name) for each in start.players] == [
        ("orange", "east", "Orange"),
        ("red", "south", "Red"),
        ("blue", "north", "Ann"),
    ]
    options = start.options
    assert (options.merge, options.midnight, options.open_moves, options.rules.eye) == (True, False, False, "any")
    assert (start.hall, host.view["game"]["side"]) == (host.hall, "north")


def test_people_plan_at_the_same_time_and_nobody_is_sent_a_secret(host, game_server):
    host.starts("here", "phone", "runner", seed=SEED)
    ben = Guest(game_server).joins(host)
    to_the_walks(host, ben)
    assert (host.turn["kind"], ben.turn["kind"]) == ("walk", "walk")
    bens_view, hosts_view = ben.view, host.view

    ben.moves("blue-small-1", "drop", at=(23.45, 234.56))
    assert host.view == hosts_view
    ben.confirms()
    assert host.view["stage"] == hosts_view["stage"]
    assert (host.view["game"]["status"], ben.turn["isHandedIn"]) == ("Waiting for Red…", True)
    ben.does("undo")
    ben.does("undo")
    host.moves("red-small-1", "drop", at=(67.89, 67.89))
    host.confirms()

    # Red's plan and the bot's may be in the record by now, and still Ben's view is as it was.
    assert ben.view["stage"] == bens_view["stage"]
    for secret in ("67.89", str(SEED), "unseen", host.id):
        assert secret not in json.dumps(ben.view) + json.dumps(ben.does("library"))
    with pytest.raises(gs.InputError, match="holds the seed"):
        download(ben.visitor, "record")
    for command in ("replay-the-game", "dispute-the-look", "stop-game", "branch"):
        assert ben.tries(command)
    assert ben.tries("make-document", kind="review")
    assert ben.tries("peek", shift=(0, 0))
    assert ben.tries("draft", turn=ben.turn["name"], gesture={"kind": "drop", "piece": "red-small-2", "at": (9, 9)})

    ben.confirms()
    view = ben.waits_for(lambda view: any("Red small 1 comes in" in line["text"] for line in view["game"]["log"]))
    assert {"text": "Red small 1 comes in and goes to B2: 2 steps.", "isUndone": False} in view["game"]["log"]


def test_a_bots_plan_stays_secret(host):
    host.starts("runner", "here")
    to_the_walks(host)
    host.waits_for(lambda _: host.visitor.game.game.decision.player == "blue")
    assert any(isinstance(event, Moved) and event.planned for event in host.visitor.game.game.history)
    assert "red-" not in json.dumps(host.view)
    assert host.view["scores"]["players"][0]["ghosts"]["hall"] == []


def test_a_seat_needs_its_own_secret_which_works_once(host, game_server):
    host.starts("here", "phone")
    game = host.view["game"]
    ben, eve = Guest(game_server), Guest(game_server)
    secret = game["invitations"][1]["open"]["secret"]
    assert "invitation" in eve.tries("join", game=game["id"], invitation="guess")
    assert "no seat" in eve.tries("reopen", kind="game", id=game["id"])
    for guest in (ben, ben):
        guest.does("join", game=game["id"], invitation=secret)
    assert "has been used" in eve.tries("join", game=game["id"], invitation=secret)
    assert (ben.view["game"]["invitations"], host.view["game"]["invitations"][1]["open"]) == ([], None)

    to_the_walks(host, ben)
    ben.moves("blue-small-1", "drop", at=(20, 250))
    assert "only the host" in ben.tries("invite-again", colour="red").lower()
    host.does("invite-again", colour="blue")
    assert (eve.joins(host).turn["walks"], ben.turn) == ([], None)


def test_a_second_tap_does_not_answer_the_next_decision(host):
    host.starts("here", "here")
    turn = host.turn["name"]
    host.confirms()
    history = host.visitor.game.game.history
    assert "moved on" in host.tries("confirm", turn=turn)
    assert host.visitor.game.game.history == history


def test_a_stopped_game_gives_its_record_to_everybody(host, game_server):
    host.starts("here", "phone", seed=SEED)
    ben = Guest(game_server).joins(host)
    host.does("stop-game")
    assert (ben.turn, ben.view["game"]["status"]) == (None, "The game was stopped.")
    assert gs.resume(load_record_upload("a.jsonl", download(ben.visitor, "record").content)).seed == SEED
    ben.does("replay-the-game")
    assert ben.view["replay"]["title"] == "Red and Blue"


def enters(guest, **answer):
    guest.does("choose", turn=guest.turn["name"], answer=answer)
    guest.confirms()


def test_a_real_table_keeps_cards_dice_corrections_and_overrulings(host):
    host.starts("here", "runner", real=True)
    enters(host, do="pick", option="west-1")
    assert "no furniture" in host.tries(
        "choose", turn=host.turn["name"], answer={"do": "draw", "steps": 8, "furniture": ["a"]}
    )
    for steps in (3, 4):
        enters(host, do="draw", steps=steps)
    host.moves("red-small-1", "drop", at=(60, 20))
    host.confirms()
    host.waits_for(lambda view: view["game"]["turn"])
    host.does("undo")
    assert (host.turn["kind"], [ghost.name for ghost in host.visitor.game.game.hall.ghosts]) == (
        "walk",
        ["red-small-1"],
    )
    host.confirms()
    host.waits_for(lambda view: view["game"]["turn"])

    host.does("correct", is_on=True)
    host.moves("red-small-1", "drop", at=(20, 20))
    assert "correction of red small 1 first" in host.moves("piano", "nudge", by=(1, 0))
    host.confirms()
    for number in (6, 1):
        enters(host, do="roll", number=number)
    enters(host, do="pick", option="south")
    enters(host, do="roll", number=1)
    assert host.view["look"]["ghosts"][0]["isSeen"]
    host.does("overrule", ghost="red-small-1", seen=False, door="south-1")
    assert {ghost["name"]: ghost["isSeen"] for ghost in host.view["look"]["ghosts"]}["red-small-1"] is False
    game = host.visitor.game.game
    assert (game.hall.field_of("red-small-1"), game.state.standings[0].score) == ("A1", 1)

    host.does("dispute-the-look")
    assert (host.hall.field_of("red-small-1"), host.view["look"]["door"]) == ("A1", "south-1")


def test_a_draft_outlasts_a_correction_that_leaves_it_legal(host):
    host.starts("here", "here", real=True)
    enters(host, do="pick", option="west-1")
    for steps in (3, 4):
        enters(host, do="draw", steps=steps)
    host.moves("red-small-1", "drop", at=(60, 110))
    host.does("correct", is_on=True)
    host.moves("mirror", "drop", at=(100, 250))
    host.confirms()
    assert host.turn["walks"] == [{"piece": "red-small-1", "label": "Red small 1 to B3: 3 steps"}]
    host.does("correct", is_on=True)
    host.moves("red-large-1", "drop", at=(62, 110))
    assert "no longer fits" in host.tries("confirm", turn=host.turn["name"])
    assert (host.turn["walks"], host.visitor.game.game.hall.field_of("red-large-1")) == ([], "B3")


def test_a_seat_without_a_name_is_called_by_its_colour_in_each_language(host):
    seats = [{"colour": "red", "side": "south", "name": "Ann"}, {"colour": "blue", "side": "north"}]
    host.does("start-game", form={"seats": [seat | {"player": "here"} for seat in seats]})
    host.does("speak", language="de")
    assert [player["name"] for player in host.view["scores"]["players"]] == ["Ann", "Blau"]


def test_a_look_shows_the_warnings_that_held_when_it_was_made(host, monkeypatch):
    monkeypatch.setattr("geisterschreck.text.events.doubts_after", lambda _, events: [type([*events][-1]).__name__])
    host.starts("here", "here")
    random = Random(0)
    while not host.view["look"]:
        fumble(host, random)
    assert host.view["look"]["cautions"] == ["Caution: Looked"]
