"""The table as a whole: which screen is open, and what is kept. Every browser shows the same table."""

import base64
import io
import traceback
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Self

from PIL import Image

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import Record, load_record_upload, record_bytes
from geisterschreck.formats.record.verify import resume
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Edition
from geisterschreck.text.language import Language, capitalised
from geisterschreck.web import photo
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.widgets import Widget, buttons, folder, html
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

_LANGUAGES = {"English": "en", "Deutsch": "de"}
_RULES_WITH_A_PHRASE = ("steps", "within-the-hall", "ghost-place")


class App:
    def __init__(
        self,
        server: Server,
        scenario: Scenario,
        say: Language,
        record: Record | None = None,
        edition: Edition | None = None,
    ) -> None:
        self.worker = Worker(self._run, lambda: self.screen.spare_work())
        self.desk = Session(server.viser, self.worker, self.tell, scenario.hall.board, say, self._show_panel)
        self.sandbox = Sandbox(scenario)
        self._sandbox_screen = SandboxScreen(self.desk, self.sandbox)
        self.play = PlayScreen(self.desk, self.sandbox, self._replay)
        self._files = Files(self.desk, self.sandbox, self._open, edition)
        self.replay = ReplayScreen(self.desk, self.sandbox, self._open, self._files.open)
        self._screens: dict[str, Screen] = {"sandbox": self._sandbox_screen, "play": self.play, "replay": self.replay}
        self.screen: Screen = self._sandbox_screen
        self._keeper = StateStore()
        self._offer = self._keeper.earlier()
        if record is not None:
            self._replay(record, True)
        server.on_too_large = lambda name: self.desk.submit(partial(self._files.refuse_as_too_large, name))

    def __enter__(self) -> Self:
        self.worker.start()
        self.worker.submit(lambda: None)
        return self

    def __exit__(self, *_: object) -> None:
        self.worker.stop()

    def tell(self, gesture: Callable[[GestureHandler], None]) -> None:
        self.desk.submit(lambda: gesture(self.screen))

    def _run(self, job: Job) -> bool:
        """Whatever comes of it, the page then shows the state as it is, so a refused piece goes back."""
        went_well = self._guarded(job)
        if not self._guarded(self._show):
            return False
        if not self._guarded(lambda: self._keeper.keep(self._state())):
            self._guarded(self._show_panel)
        return went_well

    def _guarded(self, job: Job) -> bool:
        try:
            job()
        except InterruptedWorkError:
            pass
        except InputError as error:
            self.desk.refusal = self._reason(error)
            return False
        except Exception as error:  # the table must outlive a fault of ours
            traceback.print_exc()
            self.desk.refusal = self.desk.say("our-fault", error=f"{type(error).__name__}: {error}")
            return False
        return True

    def _reason(self, error: InputError) -> str:
        say = self.desk.say
        if isinstance(error, IllegalActionError) and error.rule in _RULES_WITH_A_PHRASE:
            return say(f"breaks-{error.rule}")
        return capitalised(say.translate(error))[:600]

    def _show(self) -> None:
        tableau = self.screen.tableau()
        self._show_panel()
        self.desk.scene.show(tableau, self.desk.say)
        self.desk.cameras.follow(tableau.hall.board, must_stay_high=self.play.is_running)

    def _show_panel(self) -> None:
        self.desk.panel.show(self._widgets())

    def _widgets(self) -> Iterator[Widget]:
        desk, say = self.desk, self.desk.say
        # While a game runs there is no way to the sandbox or a replay, where a view could be tried.
        is_free = not self.play.is_running and self.screen in self._screens.values()
        if is_free:
            tabs = {
                ("● " if screen is self.screen else "") + say(f"tab-{key}"): screen
                for key, screen in self._screens.items()
            }
            yield buttons("tabs", {label: partial(setattr, self, "screen", screen) for label, screen in tabs.items()})
        if is_free and self._offer is not None:
            yield buttons(
                "offer", {say("go-on"): self._restore, say("start-afresh"): partial(setattr, self, "_offer", None)}
            )
        said = markup.text(desk.refusal, "refusal") if desk.refusal else markup.texts(desk.news, "news")
        yield html("status", said + markup.text(self.screen.prompt, "prompt"))
        yield from self.screen.widgets()
        record = self.play.record if self.screen is self.play else self.replay.record
        if is_free:  # nor is there a record yet, which would give away the seed and the secret plans
            yield folder("files", say("files"), self._files.widgets(record), is_open=False)
        views = {
            say(key): partial(desk.cameras.reset, from_above=key == "from-above")
            for key in ("from-the-side", "from-above")
        }
        yield buttons(
            "camera",
            views | {name: partial(self._speak, code) for name, code in _LANGUAGES.items() if code != say.code},
        )
        yield html("footer", markup.text(say("footer"), "hint"))

    def _speak(self, code: str) -> None:
        self.desk.say = Language(code)

    def _open(self, opened: Scenario | Record | Image.Image) -> None:
        if isinstance(opened, Scenario):
            self.sandbox.open(opened)
            self.screen = self._sandbox_screen
            self.desk.news = [line for line in (opened.title, *opened.warnings[:5]) if line]
        elif isinstance(opened, Record):
            self._replay(opened, True)
        else:
            self.screen = PhotoScreen(self.desk, opened, self.sandbox.hall, self._lay_photo)
            self.desk.cameras.reset(from_above=True)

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
            language=self.desk.say.code,
            screen=next((key for key, screen in self._screens.items() if screen is self.screen), "sandbox"),
            scenario=scenario_text(self.sandbox.scenario),
            floor=floor and _as_text(floor),
            game=record_bytes(game).decode() if game else self._offer and self._offer.game,
            record=record and record_bytes(record).decode(),
            record_name=record.path.name if record else "",
            moment=self.replay.moment,
        )

    def _restore(self) -> None:
        kept, self._offer = self._offer, None
        if kept is None:
            return
        self._speak(kept.language)
        if kept.floor is not None:
            self._sandbox_screen.photo = Picture(photo.read_photo("photo", base64.b64decode(kept.floor)))
        if kept.game is not None:
            record = load_record_upload(f"game{ENDING}", kept.game.encode())
            self.play.start(resume(record), record.bots)
        self.screen = self.play if self.play.is_running else self._screens.get(kept.screen, self.screen)
        self.sandbox.open(load_upload("table.toml", kept.scenario.encode()))
        if kept.record is not None:
            self.replay.open(load_record_upload(kept.record_name, kept.record.encode()), kept.moment)


@lru_cache(maxsize=1)
def _as_text(picture: Picture) -> str:
    file = io.BytesIO()
    picture.image.save(file, format="jpeg", quality=85)
    return base64.b64encode(file.getvalue()).decode()
