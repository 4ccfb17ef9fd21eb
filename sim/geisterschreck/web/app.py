"""The table as a whole: which screen is open, and what is kept. Every browser shows the same table."""

import base64
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Self

from PIL import Image

from geisterschreck.errors import InputError
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import Record, load_record_upload, record_bytes
from geisterschreck.formats.record.verify import resume
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Edition
from geisterschreck.messages import Message, message_of
from geisterschreck.pictures.pen import jpeg_text
from geisterschreck.text.language import LANGUAGES, Language, capitalised
from geisterschreck.web import photo
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.widgets import Widget, buttons, folder, html
from geisterschreck.web.photo_file import read_photo
from geisterschreck.web.sandbox import Sandbox
from geisterschreck.web.saved_state import SavedState, StateStore
from geisterschreck.web.screens.files import Files
from geisterschreck.web.screens.photo import PhotoScreen
from geisterschreck.web.screens.play import PlayScreen
from geisterschreck.web.screens.replay import ReplayScreen
from geisterschreck.web.screens.sandbox import SandboxScreen
from geisterschreck.web.screens.screen import Screen
from geisterschreck.web.server import Server
from geisterschreck.web.session import Session
from geisterschreck.web.viewer.content import GestureHandler, Picture
from geisterschreck.web.worker import InterruptedWorkError, Job, Worker


class App:
    def __init__(
        self,
        server: Server,
        scenario: Scenario,
        say: Language,
        record: Record | None = None,
        edition: Edition | None = None,
    ) -> None:
        self.worker = Worker(self._run, lambda: self.screen.idle_work())
        self.session = Session(server.viser, self.worker, self.send_gesture, scenario.hall.board, say, self._show_panel)
        self.sandbox = Sandbox(scenario)
        self._sandbox_screen = SandboxScreen(self.session, self.sandbox)
        self.play = PlayScreen(self.session, self.sandbox, self._replay)
        self._files = Files(self.session, self.sandbox, self._open, edition)
        self.replay = ReplayScreen(self.session, self.sandbox, self._open, self._files.open)
        self._screens: dict[str, Screen] = {"sandbox": self._sandbox_screen, "play": self.play, "replay": self.replay}
        self.screen: Screen = self._sandbox_screen
        self._store = StateStore()
        self._earlier_state = self._store.earlier()
        if record is not None:
            self._replay(record, True)
        server.on_too_large = lambda name: self.session.submit(partial(self._files.refuse_as_too_large, name))

    def __enter__(self) -> Self:
        self.worker.start()
        self.worker.submit(lambda: None)
        return self

    def __exit__(self, *_: object) -> None:
        self.worker.stop()

    def send_gesture(self, gesture: Callable[[GestureHandler], None]) -> None:
        self.session.submit(lambda: gesture(self.screen))

    def _run(self, job: Job) -> bool:
        """Whatever comes of it, the page then shows the state as it is, so a refused piece goes back."""
        went_well = self._guarded(job)
        if not self._guarded(self._show):
            return False
        if not self._guarded(lambda: self._store.keep(self._state())):
            self._guarded(self._show_panel)
        return went_well

    def _guarded(self, job: Job) -> bool:
        try:
            job()
        except InterruptedWorkError:
            pass
        except InputError as error:
            self.session.refusal = message_of(error)
            return False
        except OSError as error:
            self.session.refusal = Message("system-refused", cause=error)
            return False
        except Exception as error:  # the table must outlive a fault of ours
            traceback.print_exc()
            self.session.refusal = Message("our-fault", error=f"{type(error).__name__}: {error}")
            return False
        return True

    def _show(self) -> None:
        content = self.screen.content()
        self._show_panel()
        self.session.viewer.show(content, self.session.say)
        self.session.cameras.follow(content.hall.board, must_stay_high=self.play.is_running)

    def _show_panel(self) -> None:
        self.session.panel.show(self._widgets())

    def _widgets(self) -> Iterator[Widget]:
        session, say = self.session, self.session.say
        # While a game runs there is no way to the sandbox or a replay, where a view could be tried.
        may_leave = not self.play.is_running and self.screen in self._screens.values()
        if may_leave:
            tabs = {
                ("● " if screen is self.screen else "") + say(f"tab-{key}"): screen
                for key, screen in self._screens.items()
            }
            yield buttons("tabs", {label: partial(setattr, self, "screen", screen) for label, screen in tabs.items()})
        if may_leave and self._earlier_state is not None:
            yield buttons(
                "offer",
                {say("go-on"): self._restore, say("start-afresh"): partial(setattr, self, "_earlier_state", None)},
            )
        said = [session.refusal] if session.refusal else session.messages
        status = markup.texts((_as_sentence(each, say) for each in said), "refusal" if session.refusal else "news")
        yield html("status", status + markup.text(self.screen.prompt, "prompt"))
        yield from self.screen.widgets()
        record = self.play.record if self.screen is self.play else self.replay.record
        if may_leave:  # nor is there a record yet, which would give away the seed and the secret plans
            yield folder("files", say("files"), self._files.widgets(record), is_open=False)
        views = {
            say(key): partial(session.cameras.reset, from_above=key == "from-above")
            for key in ("from-the-side", "from-above")
        }
        languages = {Language(c)("language-name"): partial(self._set_language, c) for c in LANGUAGES if c != say.code}
        yield buttons("camera", views | languages)
        yield html("footer", markup.text(say("footer"), "hint"))

    def _set_language(self, code: str) -> None:
        self.session.say = Language(code)

    def _open(self, opened: Scenario | Record | Image.Image) -> None:
        if isinstance(opened, Scenario):
            self.sandbox.open(opened)
            self.screen = self._sandbox_screen
            self.session.messages = [opened.title] if opened.title else []
        elif isinstance(opened, Record):
            self._replay(opened, True)
        else:
            self.screen = PhotoScreen(self.session, opened, self.sandbox.hall, self._lay_photo)
            self.session.cameras.reset(from_above=True)

    def _replay(self, record: Record, show: bool) -> None:
        self.replay.open(record)
        self.screen = self.replay if show else self.screen

    def _lay_photo(self, floor: Picture | None) -> None:
        self.screen = self._sandbox_screen
        if floor is not None:
            self._sandbox_screen.photo = floor
            self.sandbox.change(tolerance_mm=max(photo.TOLERANCE_MM, self.sandbox.scenario.tolerance_mm or 0))

    def _state(self) -> SavedState:
        game, record, floor = self.play.record, self.replay.record, self._sandbox_screen.photo
        return SavedState(
            language=self.session.say.code,
            screen=next((key for key, screen in self._screens.items() if screen is self.screen), "sandbox"),
            scenario=scenario_text(self.sandbox.scenario),
            floor=floor and _as_text(floor),
            game=record_bytes(game).decode() if game else self._earlier_state and self._earlier_state.game,
            record=record and record_bytes(record).decode(),
            record_name=record.path.name if record else "",
            moment=self.replay.moment,
        )

    def _restore(self) -> None:
        kept, self._earlier_state = self._earlier_state, None
        if kept is None:
            return
        self._set_language(kept.language)
        if kept.floor is not None:
            self._sandbox_screen.photo = Picture(read_photo("photo", base64.b64decode(kept.floor)))
        if kept.game is not None:
            record = load_record_upload(f"game{ENDING}", kept.game.encode())
            self.play.start(resume(record), record.bots)
        self.screen = self.play if self.play.is_running else self._screens.get(kept.screen, self.screen)
        self.sandbox.open(load_upload("table.toml", kept.scenario.encode()))
        if kept.record is not None:
            self.replay.open(load_record_upload(kept.record_name, kept.record.encode()), kept.moment)


def _as_sentence(message: str, say: Language) -> str:
    """A message that starts with a file's name keeps its small letter."""
    text = say.translate(message)[:600]
    return text if "." in text.partition(" ")[0] else capitalised(text)


@lru_cache(maxsize=1)
def _as_text(picture: Picture) -> str:
    return jpeg_text(picture.image, quality=85)
