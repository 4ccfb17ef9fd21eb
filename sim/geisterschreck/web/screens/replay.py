"""A record, step by step."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from geisterschreck.errors import located
from geisterschreck.formats.record.known_names import check_event
from geisterschreck.formats.record.record import FIRST_EVENT_LINE, Record
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.replay.outputs.web_page import web_page
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.events import Looked
from geisterschreck.rules.history import state_after
from geisterschreck.rules.state import State
from geisterschreck.text.chronicle import chronicle
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.keyhole_pictures import Views, views_of
from geisterschreck.web.panel.widgets import Widget, button, buttons, html, slider, upload
from geisterschreck.web.sandbox import Sandbox
from geisterschreck.web.screens.screen import Screen
from geisterschreck.web.session import Session
from geisterschreck.web.viewer.content import ViewerContent


class ReplayScreen(Screen):
    def __init__(
        self,
        desk: Session,
        sandbox: Sandbox,
        branch: Callable[[Scenario], None],
        open_file: Callable[[str, bytes], None],
    ) -> None:
        super().__init__(desk)
        self._sandbox, self._branch, self._open_file = sandbox, branch, open_file
        self.record: Record | None = None
        self.moment = 0
        self._moments: list[tuple[State, Looked | None]] = []
        self._views: Views | None = None

    def open(self, record: Record, moment: int = 0) -> None:
        states = [record.opening.state]
        for line, event in enumerate(record.events, FIRST_EVENT_LINE):
            with located(record.path, f"line {line}"):
                check_event(event, states[-1])
            states.append(state_after(states[-1], event))
        counts = [0, *(count for count, _ in chronicle(record.events, self.say))]
        self.record, self._moments = record, [(states[count], record.looks.get(count + 1)) for count in counts]
        self._go_to(moment, glide=0)

    @property
    def prompt(self) -> str:
        if self.record is None:
            return self.say("replay-prompt")
        return [self.say("step-prompt"), *(words for _, words in chronicle(self.record.events, self.say))][self.moment]

    def tableau(self) -> ViewerContent:
        if self.record is None:
            return ViewerContent(hall=self._sandbox.hall)
        sight_lines = self._views.sight_lines if self._views else ()
        return replace(ViewerContent.of(self._moments[self.moment][0]), sight_lines=sight_lines)

    def widgets(self) -> Iterator[Widget]:
        say, record = self.say, self.record
        if record is None:
            yield upload("open-record", say("open-record"), ".jsonl", self._open_file)
            return
        (state, look), last = self._moments[self.moment], len(self._moments) - 1
        next_look = next((moment for moment in range(self.moment + 1, last) if self._moments[moment][1]), last)
        steps = {
            f"◀ {say('back')}": self.moment - 1,
            f"{say('onward')} ▶": self.moment + 1,
            say("next-look"): next_look,
        }
        yield buttons("steps", {label: partial(self._go_to, moment) for label, moment in steps.items()})
        yield slider("moment", say("moment"), self.moment, max(last, 1), partial(self._go_to, glide=0))
        scenario = Scenario(state.hall, title=record.path.stem, door=state.keyhole, rules=state.options.rules)
        yield button("branch", say("branch"), partial(self._branch, scenario), primary=True)
        if look is not None:
            headline = markup.headline(look.door, state.hall, look.ghosts, say)
            yield html("replay-look", headline + markup.look(state.hall, look.ghosts, self._views, say))
        if state.midnight is not None:
            yield html("replay-midnight", markup.midnight(state.midnight, state.foreseen, say))
        yield html("replay-scores", markup.scoreboard(state, record.bots, None, say))
        yield button("as-page", say("download-page"), partial(self._download, record))

    def _go_to(self, moment: int, glide: float = 0.35) -> None:
        self.moment, self._views = min(max(moment, 0), len(self._moments) - 1), None
        state, look = self._moments[self.moment]
        self.desk.scene.animate(state.hall, [], glide)
        if look is not None:
            seen = {ghost.name: ghost.via for ghost in look.ghosts if ghost.seen}
            self._views = views_of(state.hall, state.hall.board.door(look.door), state.options.rules, seen, self.say)

    def _download(self, record: Record) -> None:
        with self.desk.working(self.say("rendering")):
            page = web_page(game_timeline(record, "director", self.say), self.say)
        self.desk.download(record.path.stem, ".html", page)
