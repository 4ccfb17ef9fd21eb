"""The browser table has no public interface, so this test alone reaches into the package."""

import json

import geisterschreck as gs
from browser_user import do, running


def test_a_kept_table_is_offered_and_restored(stored, monkeypatch):
    kept = json.loads((stored / "kept-table.json").read_bytes())
    (stored / "kept-table.json").rename(stored / "table-20261225-191200-0a1b2c.json")
    (stored / "sandbox.toml").write_bytes(kept["scenario"].encode())
    (stored / "game.jsonl").write_bytes(kept["game"].encode())
    monkeypatch.setattr("platformdirs.user_state_path", lambda name, **_: {"geisterschreck": stored}[name])

    with running() as (_, app):
        go_on, _ = app.session.panel.widgets["offer"].choices.values()
        assert do(app, go_on) is None
        assert (app.session.say.code, app.screen, app.play.seats) == ("de", app.play, ("human", "human"))
        assert app.play.game.history == gs.resume(stored / "game.jsonl").history
        assert app.sandbox.scenario.hall == gs.load(stored / "sandbox.toml").hall
