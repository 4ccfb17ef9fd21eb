import json
from dataclasses import replace
from random import Random

import pytest

import geisterschreck as gs
from games import FURNITURE, act, fields, happened, look_from, until
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from helpers import ROOT, hall_of

HIDER, RUNNER = "red-large-1", "red-medium-1"


def start(**options):
    options = {"manual": True, "open_moves": True} | options
    return gs.new_game(2, seed=0, hall=hall_of(**FURNITURE), **options).apply(gs.Pick("west-1"))


def looked(**options):
    """From south-6, the piano hides the one on F6, and nothing hides the one on A1."""
    game = act(until(start(**options), "walk"), gs.Walk(HIDER, "F6"), gs.Walk(RUNNER, "A1"))
    return look_from(game, "south-6")


def stored(game, folder):
    """The game's record, which must verify and resume."""
    gs.save_record(game, path := folder / "game.jsonl")
    assert gs.verify(path) is None
    assert gs.resume(path) == game
    return gs.load_record(path)


def test_undoing_goes_back_entry_by_entry_and_only_adds_lines(tmp_path):
    games = [until(start(), "walk")]
    for action in (gs.Walk(HIDER, "F6"), gs.Pass(), gs.Pass(), gs.Roll(6), gs.Roll(1), gs.Pick("south"), gs.Roll(1)):
        games.append(games[-1].apply(action))
    game = gs.resume(stored(games[-1], tmp_path))
    for earlier in games[-2::-1]:
        game = game.undo()
        assert game.state == earlier.state
    assert game.history[:-7] == games[-1].history
    assert stored(game, tmp_path).looks == {}
    with pytest.raises(gs.IllegalActionError, match="nothing to undo"):
        start().undo().undo()


def test_a_correction_costs_nothing_and_can_be_undone(tmp_path):
    before = until(start(), "walk")
    game = before.correct(gs.Move("piano", (10, 20), anchor="south-west")).correct(gs.Walk("blue-small-1", "B4"))
    game = game.correct(gs.Move("red-small-1", gap={"west": 3, "north": 4})).correct(gs.Walk(HIDER, "out"))
    assert game.hall["piano"].bounds[0, :2] == pytest.approx((10, 20), abs=0.3)
    assert fields(game) == {"blue-small-1": "B4", "red-small-1": "A6"}
    assert replace(game.state, hall=before.hall) == replace(before.state, out={HIDER})
    assert happened(game, gs.Acted) == happened(before, gs.Acted)
    back = game.correct(gs.Walk(HIDER, "supply")).correct(gs.Walk("blue-small-1", "supply"))
    assert back.state.supply("blue") == before.state.supply("blue")
    assert not back.state.out
    assert gs.resume(stored(back, tmp_path)).undo().undo().state == game.state


def test_a_correction_may_shift_what_is_in_its_way(tmp_path):
    game = start().correct(gs.Move("table", (200, 30))).correct(gs.Move("desk", "B2"))
    assert game.hall["table"].pose.centre[:2] == pytest.approx((200, 30), abs=0.5)
    assert game.state.field_of("desk") == "B2"
    stored(game, tmp_path)


def test_a_piece_stays_as_it_was_measured(tmp_path):
    tilted = gs.Move("mirror", "B3", tilt=40)
    assert start().correct(tilted).hall["mirror"].pose.slant == pytest.approx(90, abs=2)
    game = until(start().correct(tilted, as_measured=True), "walk").apply(gs.Walk(HIDER, "F6"))
    assert game.hall["mirror"].pose.slant == pytest.approx(40)
    stored(look_from(game, "south-6"), tmp_path)


def test_a_correction_reaches_the_real_hall_while_plans_are_secret(tmp_path):
    game = act(until(start(open_moves=False), "walk"), gs.Walk(HIDER, "F6"))
    with pytest.raises(gs.IllegalActionError, match="secret plan"):
        game.correct(gs.Move("mirror", "B3"))
    game = until(game.apply(gs.Pass()).correct(gs.Move("mirror", "B3")), "side")
    assert (game.state.field_of("mirror"), fields(game)) == ("B3", {HIDER: "F6"})
    stored(game, tmp_path)


def test_an_overruled_look_has_the_peoples_consequences_and_keeps_the_referees_verdict(tmp_path):
    judged = looked()
    assert fields(judged) == {HIDER: "F6"}
    game = judged.overrule(RUNNER, seen=False).overrule(HIDER, seen=True)
    assert (fields(game), game.decision, game.state.round) == ({RUNNER: "A1"}, judged.decision, 2)
    record = stored(game, tmp_path)
    [(line, look)] = record.looks.items()
    assert look.seen == (RUNNER,)
    assert happened(game, gs.Overruled)[-1] == gs.Overruled(line, "south-6", (HIDER,), (RUNNER,))
    scenario = record.scenario(round=1)
    assert (scenario.expect.seen, len(scenario.hall.ghosts)) == ((RUNNER,), 2)
    assert "red large 1 was seen, red medium 1 was hidden" in scenario.warnings[0]
    assert record.scenario(line=len(record.events) + 1).hall == game.hall
    assert game.undo().undo().state == judged.state


def test_either_of_two_looks_can_be_overruled(tmp_path):
    game = looked(midnight=True).apply(gs.Pick("second-look"))
    game = look_from(game, "north-6")  # the first look sees it, and from south-6 the piano hides it
    assert fields(game) == {}
    game = game.overrule(HIDER, seen=False)
    assert (fields(game), game.state.keyhole) == ({HIDER: "F6"}, "south-6")
    game = game.overrule(HIDER, seen=True, door="south-6")
    assert fields(game) == {}
    assert [look.door for look in stored(game, tmp_path).looks.values()] == ["south-6", "north-6", "south-6"]


def test_the_last_look_can_be_overruled_and_undone(tmp_path):
    game = start()
    while game.state.round < 5:
        game = until(until(game, "side"), "walk")
    game = look_from(until(game.apply(gs.Walk(RUNNER, "A1")), "side"), "north-1")
    assert (game.winners, game.overrule(RUNNER, seen=False).winners) == (("red", "blue"), ("red",))
    assert stored(game.overrule(RUNNER, seen=False), tmp_path).finished
    assert not stored(game.undo(), tmp_path).finished


@pytest.mark.parametrize(
    ("amend", "message"),
    [
        (lambda game: game.overrule(RUNNER, seen=True), "counts as seen already"),
        (lambda game: game.overrule("blue-small-1", seen=True), "was not in the hall"),
        (lambda game: game.overrule(HIDER, seen=True, door="west-1"), "the look was from south-6"),
        (lambda game: act(game, gs.Draw(10), gs.Draw(10)).overrule(HIDER, seen=True), "Undo the last 2 entries"),
        (lambda game: game.correct(gs.Move("pinao", "B2")), 'Did you mean "piano"'),
        (lambda game: game.correct(gs.Walk("green-small-1", "B2")), "not in play"),
        (lambda game: game.correct(gs.Move("piano", (0, 0))), "sticks out"),
        (lambda game: game.correct(gs.Move(HIDER, (45, 45))), "ghost-place"),
        (lambda game: game.correct(gs.Walk("piano", "out")), "only a place"),
        (lambda game: game.correct(gs.Pass()), "only a place"),
    ],
)
def test_what_is_refused(amend, message):
    with pytest.raises(gs.IllegalActionError, match=message):
        amend(looked())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"type": "undo", "line": 2}, "not the last entry"),
        ({"type": "overruled", "look": 3, "door": "south-6", "seen": [], "seen_by_referee": []}, "does not fit"),
    ],
)
def test_verify_refuses_a_line_that_does_not_fit_or_whose_game_is_not_manual(tmp_path, line, message):
    for game, expected in ((looked(), message), (gs.new_game(seed=1), "only a manual game")):
        gs.save_record(game, path := tmp_path / "game.jsonl")
        path.write_text(path.read_text() + json.dumps(line) + "\n")
        assert expected in gs.verify(path).message


@pytest.mark.slow
def test_a_record_of_format_1_is_undone_in_format_2(tmp_path):
    gs.save_record(looked(), path := tmp_path / "old.jsonl")
    path.write_text(path.read_text().replace('"format":2,"rulings":2', '"format":1'))
    assert stored(gs.resume(path).undo().undo(), tmp_path).looks == {}
    assert '"format":2' in (tmp_path / "game.jsonl").read_text()
    with pytest.raises(gs.IllegalActionError, match="only a manual game"):
        gs.resume(ROOT / "tests" / "golden" / "format-1.jsonl").undo()


def muddled_game(seed, entries):
    """A game with all variants, at a table that keeps changing its mind."""
    luck, game = Random(seed), start(midnight=True, merge=seed % 2 == 0, open_moves=seed % 3 > 0)
    ghosts, cells = game.state.ghosts_of("red") + game.state.ghosts_of("blue"), [*game.hall.board.cells]
    for _ in range(entries):
        try:
            for ghost in [ghost for ghost in ghosts if luck.random() < 0.2]:
                if isinstance(game.history[-1], gs.RoundBegan | gs.Ended | gs.Returned):
                    game = game.overrule(ghost, seen=ghost in game.hall)
        except gs.IllegalActionError:
            pass
        try:
            if (chance := luck.random()) < 0.1:
                game = game.undo()
            elif chance < 0.15:
                move = gs.Move(luck.choice([*FURNITURE]), luck.choice(cells), turn=luck.uniform(0, 90))
                game = game.correct(move, as_measured=luck.random() < 0.3)
            elif chance < 0.25:
                game = game.correct(gs.Walk(luck.choice(ghosts), luck.choice([*cells, *["out", "supply"] * 4])))
            elif game.decision:
                game = game.apply(next(game.candidates(key=lambda _: luck.random())))
        except gs.IllegalActionError:
            pass
    return game


@pytest.mark.slow
def test_a_muddled_game_verifies_and_replays(tmp_path):
    game = muddled_game(2, 70)
    assert all(happened(game, kind) for kind in (gs.Undone, gs.Corrected, gs.Overruled))
    record = stored(game, tmp_path)
    assert record.scenario(line=len(record.events) + 1).hall == (game.state.before_plan or game.state).hall
    assert len(game_timeline(record, Style(camera="top")).looks) == len(record.looks)
