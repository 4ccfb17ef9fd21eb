from random import Random

import numpy as np
import pytest

import geisterschreck as gs
from browser_user import do, enter, gesture, running, upload, use, written
from games import FURNITURE, act, look_from, situation, until
from geisterschreck.formats.record.record import load_record_upload, record_bytes
from geisterschreck.rules.events import Acted, Moved
from geisterschreck.web.drafts import Draft
from helpers import hall_of
from replays import GOLDEN

pytestmark = pytest.mark.slow

NOT_MOVES = ("stop", "camera", "save-record", "any-set-up", "take-back")


def start(app, seats, seed=1, **options):
    use(app, "tabs", "Play")
    game = gs.new_game(len(seats), seed=seed, open_moves=seats.count("human") > 1, **options)
    do(app, lambda: app.play.start(game, seats))


def fumble(app, random):
    """Any click or drag that a person could make, with a leaning toward those that get on with the game."""
    widgets, shown = app.session.panel.widgets, app.screen.content()
    controls = [key for key, widget in widgets.items() if widget.on_change and key not in NOT_MOVES]
    roll, at = random.random(), (random.uniform(-10, 280), random.uniform(-10, 280))
    if roll < 0.4 and "confirm" in widgets:
        use(app, "confirm")
    elif roll < 0.6 and shown.reachable:
        gesture(app, "pick_place", app.sandbox.hall.board.centre_of(random.choice(sorted(shown.reachable))))
    elif roll < 0.7 and shown.hall.names:
        gesture(app, "drop", random.choice(shown.hall.names), at)
    else:
        key = random.choice(controls)
        use(app, key, random.choice(list(widgets[key].choices or [None])))


@pytest.mark.parametrize(("seats", "seed"), [(["human", "runner"], 4), (["human"] * 3, 5)], ids=["alone", "three"])
def test_any_clicking_plays_a_whole_legal_game_with_both_variants(app, seats, seed):
    random = Random(seed)
    start(app, seats, seed, midnight=True, merge=True, engine="pybullet")
    for _ in range(1500):
        if app.play.is_running:
            fumble(app, random)
    record = load_record_upload("game.jsonl", record_bytes(app.play.record))
    assert record.finished
    assert gs.verify(record) is None
    assert app.play.game.winners[0].title() in written(app)
    assert sum(isinstance(e, Acted) and isinstance(e.action, gs.Walk) and e.player == "red" for e in record.events) > 3


def test_the_form_starts_the_game_that_it_shows(app):
    use(app, "tabs", "Play")
    enter(app, "seat red", "runner")
    assert "at least one seat" in use(app, "start")
    for key, value in {"seat orange": "human", "with-merge": True, "with-furniture": True}.items():
        enter(app, key, value)
    use(app, "start")
    start = app.play.game.start
    assert (app.play.seats, start.options.merge, start.options.midnight) == (
        ("runner", "builder", "human"),
        True,
        False,
    )
    assert [player.colour for player in start.players] == ["red", "blue", "orange"]
    assert start.hall.pieces == app.sandbox.hall.furniture


def to_the_first_walk(app):
    use(app, "any-set-up")
    while app.play.game.decision.kind != "walk":
        use(app, "pass")


def test_the_reachable_fields_and_the_steps_left_follow_the_card(app):
    start(app, ["human", "runner"])
    to_the_first_walk(app)
    steps = app.play.game.state.steps_left("red")
    use(app, "choose", "red small 1")
    assert len(app.screen.content().reachable) == 36
    use(app, "goal", "A6")
    use(app, "confirm")
    assert f"{steps - 6} of {steps} steps left" in written(app)
    use(app, "choose", "red large 1")
    assert app.screen.content().reachable == {f"{column}{row}" for column in "ABCDEF" for row in range(1, steps - 5)}
    assert "out of reach" in gesture(app, "pick_place", (20, 260))


def test_no_view_can_be_tried_and_no_secret_plan_shows(app):
    start(app, ["runner", "human"])
    to_the_first_walk(app)
    assert any(isinstance(event, Moved) and event.planned for event in app.play.game.history)
    shown = app.screen.content()
    assert shown.hall.ghosts == ()
    assert "red-" not in "".join(written(app).split('class="gs log"')[1:])
    gesture(app, "pick_door", "north-1")
    assert (app.screen.content(), shown.doors_can_be_picked, shown.doors_seeing) == (shown, False, None)
    assert not {"tabs", "open", "example", "photo", "questions", "door", "offer", "save-record"} & set(
        app.session.panel.widgets
    )

    use(app, "stop")
    assert (app.play.game, app.screen) == (None, app.replay)


def test_a_drafted_walk_shows_its_cost_and_cannot_be_passed_over(app):
    start(app, ["human", "human"])
    to_the_first_walk(app)
    use(app, "choose", "red small 1")
    use(app, "goal", "A3")
    widgets = app.session.panel.widgets
    assert (widgets["confirm"].fixed["label"], "pass" in widgets) == ("Confirm: 3 steps", False)
    use(app, "take-back")
    handle = app.session.panel._shown["pass"][1]
    for _ in range(2):  # a double click
        do(app, lambda: app.session.panel._answer("pass", handle, True))
    assert (app.play.game.decision.kind, app.play.game.decision.player) == ("walk", "blue")


def test_a_lying_ghost_is_drawn_in_from_its_fields_edge_and_can_be_turned():
    game = act(situation(options={"midnight": True}), gs.Pick("lie-down"))
    draft = Draft(until(game, "walk").view("red"))
    draft.choose("red-small-1")
    draft.move_to((44, 44))
    assert draft.hall["red-small-1"].bounds[1, :2] == pytest.approx((45, 45), abs=0.3)
    before = np.ptp(draft.hall["red-small-1"].bounds[:, :2], axis=0)
    draft.turn(90)
    assert np.ptp(draft.hall["red-small-1"].bounds[:, :2], axis=0) == pytest.approx(before[::-1], abs=0.01)


def test_a_game_goes_on_after_a_crash(without_waiting):
    with running() as (_, app):
        start(app, ["human", "runner"])
        to_the_first_walk(app)
        left = app.play.game
    with running() as (_, app):
        gesture(app, "pick_door", "west-1")  # and the offer goes unanswered
    with running() as (_, app):
        use(app, "offer", "left off")
        assert (app.screen, app.play.game.history, app.play.seats) == (app.play, left.history, ("human", "runner"))


def test_a_record_is_stepped_through_and_branched(app):
    record = gs.load_record(GOLDEN)
    upload(app, "open", "Game.JSONL", GOLDEN.read_bytes())
    for line, look in list(record.looks.items())[:3]:
        use(app, "steps", "Next look")
        assert (app.screen.content().hall, app.screen.content().keyhole) == (record.scenario(line=line).hall, look.door)
        for ghost in look.ghosts:
            assert f'data-ghost="{ghost.name}" class="{"seen" if ghost.seen else "hidden"}"' in written(app)
    use(app, "steps", "Back")
    use(app, "steps", "Next ▶")
    use(app, "branch")
    assert (app.sandbox.hall, app.sandbox.verdict.seen) == (record.scenario(line=line).hall, look.seen)

    use(app, "tabs", "Replay")
    for moment in range(0, 400, 7):
        use(app, "moment", moment)
    assert record.events[-1].winners[0].title() in app.screen.prompt


def test_a_real_tables_record_is_stepped_through_with_its_changes(app, tmp_path):
    game = gs.new_game(2, names=["<i>Ann", "Ben"], hall=hall_of(**FURNITURE), manual=True, open_moves=True)
    game = until(game.apply(gs.Pick("west-1")), "walk").apply(gs.Walk("red-small-1", "B1")).undo()
    game = look_from(game.correct(gs.Walk("red-small-1", "A1")), "south-1").overrule("red-small-1", seen=False)
    gs.save_record(game, tmp_path / "game.jsonl")
    upload(app, "open", "game.jsonl", (tmp_path / "game.jsonl").read_bytes())
    told = {}
    for moment in range(20):
        use(app, "moment", moment)
        told[app.screen.prompt] = app.screen.content().hall.field_of("red-small-1")
    assert told['Taken back: the answer "red small 1 B1" for <i>Ann.'] is None
    assert told["Correction: red small 1 is really on A1."] == "A1"
    assert told["Back to the supply: red small 1."] is None
    assert told["The players overrule the look from south-1: red small 1 was hidden."] == "A1"
    assert ("&lt;i&gt;Ann" in written(app), "<i>Ann" in written(app)) == (True, False)


def test_a_look_shows_the_warnings_that_held_when_it_was_made(app, monkeypatch):
    monkeypatch.setattr("geisterschreck.text.events.doubts_after", lambda _, events: [type([*events][-1]).__name__])
    start(app, ["human", "runner"])
    to_the_first_walk(app)
    random = Random(0)
    while "last look 0" not in app.session.panel.widgets:
        fumble(app, random)
    assert "Caution: Looked" in written(app)
