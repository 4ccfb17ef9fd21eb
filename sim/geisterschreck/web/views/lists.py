"""The lists that a page asks for when it shows them."""

from geisterschreck.formats.scenario.loading import shipped_scenarios
from geisterschreck.rules.options import ROUNDS
from geisterschreck.text.language import Language
from geisterschreck.web.kept.formats import KeptGame
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.visitor import Visitor


def examples_json(say: Language) -> list[JsonObject]:
    return [{"name": name, "title": say(f"example-{name}")} for name in shipped_scenarios()]


def library_json(visitor: Visitor) -> list[JsonObject]:
    """List the visitor's halls, games and records, the latest first."""
    say, entries, are_open = visitor.say, list[JsonObject](), open_ones(visitor)

    def add(kind: str, id: str, time: float, title: str, detail: str = "", *, is_running: bool = False) -> None:
        entry = {"kind": kind, "id": id, "time": time, "title": title, "detail": detail}
        entries.append(entry | {"isOpen": (kind, id) in are_open, "isRunning": is_running})

    for id, hall, time in visitor.halls.entries():
        add("hall", id, time, hall.title, say("piece-count", count=hall.pieces))
    for id, game, time in visitor.hosting.lobby.shelf.entries(list(visitor.kept.games)):
        is_running = not (game.is_over or game.is_stopped)
        add("game", id, time, game.title(say), _stand_of(game, say), is_running=is_running)
    for id, record, time in visitor.records.entries():
        add("record", id, time, record.title)
    return sorted(entries, key=lambda entry: -entry["time"])


def open_ones(visitor: Visitor) -> set[tuple[str, str | None]]:
    """The sandbox is always open, behind a game or a replay too."""
    on_the_screen = {"game": ("game", visitor.kept.game), "replay": ("record", visitor.kept.record)}
    return {("hall", visitor.sandbox.present.id), on_the_screen.get(visitor.kept.screen, ("", None))}


def _stand_of(game: KeptGame, say: Language) -> str:
    if game.is_over or game.is_stopped:
        return say("list-over" if game.is_over else "list-stopped")
    return say("round-of", round=game.round, rounds=ROUNDS) if game.round else say("set-up")
