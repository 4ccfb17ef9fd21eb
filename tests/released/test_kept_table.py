"""The browser table has no public interface, so this test alone reaches into the package."""

import base64
import json

import pytest

import geisterschreck as gs
from tables import Guest, running

OLD_NAME = "table-20261225-191200-0a1b2c.json"


@pytest.fixture
def kept(stored, monkeypatch):
    monkeypatch.setattr("platformdirs.user_state_path", lambda name, **_: {"geisterschreck": stored}[name])
    return json.loads((stored / "kept-table.json").read_bytes())


def test_a_kept_table_is_restored(stored, kept, workers):
    (stored / "kept-table.json").rename(stored / OLD_NAME)
    (stored / "sandbox.toml").write_bytes(kept["scenario"].encode())
    (stored / "game.jsonl").write_bytes(kept["game"].encode())

    with running(workers) as server:
        guest = Guest(server)
        hosted = guest.visitor.game
        assert (guest.visitor.say.code, guest.view["notices"]) == ("de", [])
        assert [seat.holder for seat in hosted.kept.seats.values()] == [guest.id, guest.id]
        assert hosted.game.history == gs.resume(stored / "game.jsonl").history
        assert guest.turn["kind"] == hosted.game.decision.kind
        assert guest.hall == gs.load(stored / "sandbox.toml").hall
        assert server.table.visitor("0" * 16, is_local=False).game is None
    assert json.loads((stored / OLD_NAME).read_bytes()) == kept


def test_its_photo_and_its_place_in_a_record_are_restored(stored, kept, workers):
    record = {"record": (stored / "vanity.jsonl").read_text("utf-8"), "record_name": "vanity.jsonl", "moment": 9}
    floor = {"floor": base64.b64encode(b"a JPEG").decode(), "screen": "replay", "game": None}
    (stored / OLD_NAME).write_text(json.dumps(kept | record | floor), "utf-8")

    with running(workers) as server:
        guest = Guest(server)
        assert (guest.view["replay"]["title"], guest.view["replay"]["moment"]) == ("vanity", 9)
        assert (
            server.table.hosting.folder.photo(guest.id, guest.visitor.sandbox.present.photo).read_bytes() == b"a JPEG"
        )
