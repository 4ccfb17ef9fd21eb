"""A record, step by step."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from geisterschreck.errors import located
from geisterschreck.formats.record.known_names import check_event
from geisterschreck.formats.record.record import Record
from geisterschreck.formats.scenario.scenario import Expectation, Scenario
from geisterschreck.messages import Message
from geisterschreck.replay.outputs.web_page import web_page
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.actions import Move
from geisterschreck.rules.events import Acted, Event, Looked, Overruled
from geisterschreck.rules.history import FIRST_EVENT_LINE
from geisterschreck.rules.state import State
from geisterschreck.text.events import Narrator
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
        session: Session,
        sandbox: Sandbox,
        branch: Callable[[Scenario], None],
        open_file: Callable[[str, bytes], None],
    ) -> None:
        super().__init__(session)
        self._sandbox, self._branch, self._open_file = sandbox, branch, open_file
        self.record: Record | None = None
        self.moment = 0
        self._moments: list[tuple[State, Looked | None]] = []
        self._lines: list[int] = []
        self._views: Views | None = None

    def open(self, record: Record, moment: int = 0) -> None:
        narrator, states, counts = Narrator(record.opening.state, self.say), [record.opening.state], [0]
        for line, event in enumerate(record.events, FIRST_EVENT_LINE):
            with located(record.path, Message("line-of-a-file", number=line)):
                check_event(event, narrator.state)
            if _caption(narrator, event):  # a furniture move is shown with its result, which is the next event
                is_a_move = isinstance(event, Acted) and isinstance(event.action, Move)
                counts.append(min(len(states) + is_a_move, len(record.events)))
            states.append(narrator.state)
        looks = _looks_shown(record)
        self.record, self._moments = record, [(states[count], looks.get(count + 1)) for count in counts]
        self._lines = [count + 1 for count in counts]
        self._go_to(moment, glide=0)

    @property
    def prompt(self) -> str:
        if self.record is None:
            return self.say("replay-prompt")
        sentences = filter(
            None, map(partial(_caption, Narrator(self.record.opening.state, self.say)), self.record.events)
        )
        return [self.say("step-prompt"), *sentences][self.moment]

    def content(self) -> ViewerContent:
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
        scenario = replace(record.scenario(line=self._lines[self.moment]), title=record.path.stem, expect=Expectation())
        yield button("branch", say("branch"), partial(self._branch, scenario), primary=True)
        if look is not None:
            headline = markup.headline(look.door, look.ghosts, say) + markup.cautions(scenario.warnings, say)
            yield html("replay-look", headline + markup.look(state.hall, look.ghosts, self._views, say))
        if state.midnight is not None:
            yield html("replay-midnight", markup.midnight(state.midnight, state.foreseen, say))
        yield html("replay-scores", markup.scoreboard(state, record.bots, None, say))
        yield button("as-page", say("download-page"), partial(self._download, record))

    def _go_to(self, moment: int, glide: float = 0.35) -> None:
        self.moment, self._views = min(max(moment, 0), len(self._moments) - 1), None
        state, look = self._moments[self.moment]
        self.session.viewer.animate(state.hall, [], glide)
        if look is not None:
            seen = {ghost.name: ghost.via for ghost in look.ghosts if ghost.seen}
            self._views = views_of(state.hall, state.hall.board.door(look.door), state.options.rules, seen, self.say)

    def _download(self, record: Record) -> None:
        with self.session.working(self.say("rendering")):
            page = web_page(game_timeline(record, "director", self.say), self.say)
        self.session.download(record.path.stem, ".html", page)


def _looks_shown(record: Record) -> dict[int, Looked]:
    """Each look by its line, and at the line of an overruling as the real table saw it."""
    looks: dict[int, Looked] = {}
    for line, event in enumerate(record.events, FIRST_EVENT_LINE):
        if isinstance(event, Looked):
            looks[line] = event
        elif isinstance(event, Overruled) and event.look in looks:
            looks[line] = event.applied_to(looks[event.look])
    return looks


def _caption(narrator: Narrator, event: Event) -> str:
    """An event without one is no moment. A saved state counts moments, so which events are one must not change."""
    caption = narrator.tell(event)
    return "" if isinstance(event, Acted) and event.decision in ("keyhole", "tie", "topple") else caption
