"""A running table, and visitors who give it commands as a page would."""

import json
import threading
from contextlib import contextmanager
from unittest.mock import patch

import geisterschreck as gs
from geisterschreck.web import uploads
from geisterschreck.web.kept.formats import new_id
from geisterschreck.web.server import serving
from geisterschreck.web.visitor import Start

PATIENCE_S = 180


@contextmanager
def running(workers, scenario="behind-the-piano", host="127.0.0.1", port=0, **start):
    opened = gs.load(scenario) if isinstance(scenario, str) else scenario
    with serving(Start(opened, **start), host, port, workers) as server:
        yield server


class Guest:
    def __init__(self, server, id=None, language="en"):
        self.table = server.table
        self.visitor = self.table.visitor(id or new_id(), language, is_local=True)
        self.id = self.visitor.id

    def tries(self, name, /, **arguments):
        """Give the refusal, if there is one."""
        refusal = self.table.answer(self.visitor, name, json.loads(json.dumps(arguments))).get("refusal")
        assert "went wrong" not in (refusal or "")
        return refusal

    def does(self, name, /, **arguments):
        answer = self.table.answer(self.visitor, name, json.loads(json.dumps(arguments)))
        assert "result" in answer, answer
        return answer["result"]

    def moves(self, piece, kind, **rest):
        """Make a gesture, and give its refusal if there is one."""
        gesture = {"piece": piece, "kind": kind} | rest
        if self.visitor.game is None:
            return self.tries("move", gesture=gesture)
        return self.tries("draft", turn=self.turn["name"], gesture=gesture)

    def confirms(self):
        self.does("confirm", turn=self.turn["name"])

    @property
    def view(self):
        """As the page gets it, with the assets' ids in their place."""
        return json.loads(json.dumps(self.table.view(self.visitor), default=lambda asset: asset.id))

    @property
    def turn(self):
        return self.view["game"]["turn"]

    @property
    def hall(self):
        return self.visitor.sandbox.hall

    def starts(self, *players, seed=1, **form):
        """Start a game with the sandbox's furniture, unless the form says otherwise."""
        places = zip(("red", "blue", "green", "orange"), ("south", "north", "west", "east"), players, strict=False)
        seats = [{"colour": colour, "side": side, "player": player} for colour, side, player in places]
        with patch("geisterschreck.strategy.playing.secrets.randbelow", return_value=seed):
            self.does("start-game", form={"seats": seats, "furniture": True} | form)

    def joins(self, host):
        game = host.view["game"]
        secret = next(each["open"]["secret"] for each in game["invitations"] if each["open"])
        self.does("join", game=game["id"], invitation=secret)
        return self

    def uploads(self, name, content, open_it=uploads.open_file):
        """Give what is said about the file."""
        with self.visitor.lock:
            self.visitor.notices.clear()
            open_it(self.visitor, name, content)
        return " ".join(self.waits_for_the_work()["notices"])

    def waits_for(self, condition):
        """Wait until the view meets a condition, and give that view."""
        news = threading.Event()
        self.table.listeners.add(listener := lambda _: news.set())
        try:
            while not condition(view := self.view):
                assert news.wait(PATIENCE_S), view.get("game") or view["notices"]
                news.clear()
            return view
        finally:
            self.table.listeners.discard(listener)

    def waits_for_the_work(self):
        return self.waits_for(lambda view: view["work"] is None)


def to_the_walks(*guests):
    """Leave the furniture alone until everybody plans their walks."""
    while True:
        guests[0].waits_for(lambda _: any(guest.turn for guest in guests))
        deciding = next(guest for guest in guests if guest.turn)
        if deciding.turn["kind"] == "walk":
            return
        deciding.confirms()


def never_ending(*_):
    """A job that never reports its progress either."""
    threading.Event().wait()
