"""A record, step by step."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from geisterschreck.files.reading import located
from geisterschreck.files.record import FIRST_EVENT_LINE, Record
from geisterschreck.files.scenario import Scenario
from geisterschreck.render.replay.checking import check_event
from geisterschreck.render.replay.game_script import game_script
from geisterschreck.render.replay.page import web_page
from geisterschreck.rules import events
from geisterschreck.rules.actions import Pick
from geisterschreck.rules.options import ROUNDS
from geisterschreck.table import markup
from geisterschreck.table.chronicle import chronicle
from geisterschreck.table.desk import Desk
from geisterschreck.table.sandbox import Sandbox
from geisterschreck.table.screens.screen import Screen
from geisterschreck.table.tableau import Tableau
from geisterschreck.table.views import Views, views_of
from geisterschreck.table.widgets import Widget, button, buttons, html, slider, upload

Kind = TypeVar("Kind")


class ReplayScreen(Screen):
    def __init__(
        self, desk: Desk, sandbox: Sandbox, branch: Callable[[Scenario], None], open_file: Callable[[str, bytes], None]
    ) -> None:
        super().__init__(desk)
        self._sandbox, self._branch, self._open_file = sandbox, branch, open_file
        self.record: Record | None = None
        self.moment = 0
        self._counts = [0]  # for each moment, how many events have happened
        self._views: Views | None = None

    def open(self, record: Record, moment: int = 0) -> None:
        state = record.opening.state
        for line, event in enumerate(record.events, FIRST_EVENT_LINE):
            with located(record.path, f"line {line}"):
                check_event(event, state)
            if isinstance(event, events.Moved) and not event.planned:
                state = replace(state, hall=event.applied_to(state.hall))
        self.record, self.moment = record, 0
        self._counts = [0, *(count for count, _ in chronicle(record.events, self.say))]
        self._go_to(moment, glide=0)

    @property
    def _past(self) -> tuple[events.Event, ...]:
        return self.record.events[: self._counts[self.moment]] if self.record else ()

    @property
    def _look(self) -> events.Looked | None:
        return next((event for event in self._past[-1:] if isinstance(event, events.Looked)), None)

    def _latest(self, kind: type[Kind]) -> Kind | None:
        return next((event for event in self._past[::-1] if isinstance(event, kind)), None)

    def _scenario(self) -> Scenario:
        assert self.record is not None
        return self.record.scenario(line=len(self._past) + 1)

    def _standings(self) -> tuple[events.Standing, ...]:
        assert self.record is not None
        ended = self._latest(events.RoundEnded)
        return ended.players if ended else self.record.opening.state.standings

    @property
    def prompt(self) -> str:
        if self.record is None:
            return self.say("replay-prompt")
        return [self.say("step-prompt"), *(words for _, words in chronicle(self.record.events, self.say))][self.moment]

    def tableau(self) -> Tableau:
        if self.record is None:
            return Tableau(hall=self._sandbox.hall)
        scenario, looked = self._scenario(), self._latest(events.Looked)
        return Tableau(
            hall=scenario.hall,
            rules=scenario.rules,
            keyhole=looked.door if looked else self._picked("keyhole", self._past),
            homes=tuple((player.colour, player.home) for player in self._standings()),
            sight_lines=self._views.sight_lines if self._views else (),
        )

    def widgets(self) -> Iterator[Widget]:
        say, record = self.say, self.record
        if record is None:
            yield upload("open-record", say("open-record"), ".jsonl", self._open_file)
            return
        steps = {
            f"◀ {say('back')}": self.moment - 1,
            f"{say('onward')} ▶": self.moment + 1,
            say("next-look"): self._next_look(),
        }
        yield buttons("steps", {label: partial(self._go_to, moment) for label, moment in steps.items()})
        yield slider("moment", say("moment"), self.moment, max(len(self._counts) - 1, 1), partial(self._go_to, glide=0))
        yield button("branch", say("branch"), lambda: self._branch(self._scenario()), primary=True)
        hall, began = self._scenario().hall, self._latest(events.RoundBegan)
        if (look := self._look) is not None:
            headline = markup.headline(look.door, hall, look.ghosts, say)
            yield html("replay-look", headline + markup.look(hall, look.ghosts, self._views, say))
        if began and (card := self._picked("midnight", self._past[self._past.index(began) :])):
            yield html("replay-midnight", markup.midnight(card, say))
        heading = say("round-of", round=began.round, rounds=ROUNDS) if began else say("set-up")
        scores = markup.scoreboard(self._standings(), record.bots, None, hall, say)
        yield html(
            "replay-scores", markup.text(heading, "title") + scores + markup.text(say("as-of-the-last-round"), "hint")
        )
        yield button("as-page", say("download-page"), partial(self._download, record))

    def _go_to(self, moment: int, glide: float = 0.35) -> None:
        self.moment, self._views = min(max(moment, 0), len(self._counts) - 1), None
        scenario = self._scenario()
        self.desk.scene.animate(scenario.hall, [], glide)
        if (look := self._look) is not None:
            seen = {ghost.name: ghost.via for ghost in look.ghosts if ghost.seen}
            self._views = views_of(scenario.hall, scenario.hall.board.door(look.door), scenario.rules, seen, self.say)

    def _next_look(self) -> int:
        assert self.record is not None
        later = (line - 1 for line in self.record.looks if line - 1 > len(self._past))
        return self._counts.index(next(later, self._counts[-1]))

    @staticmethod
    def _picked(decision: str, among: tuple[events.Event, ...]) -> str | None:
        acts = (event.action for event in among if isinstance(event, events.Acted) and event.decision == decision)
        return next((action.option for action in acts if isinstance(action, Pick)), None)

    def _download(self, record: Record) -> None:
        with self.desk.working(self.say("rendering")):
            page = web_page(game_script(record, "director", self.say), self.say)
        self.desk.download(record.path.stem, ".html", page)
