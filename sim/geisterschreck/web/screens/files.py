"""Opening and downloading scenarios, records and photos."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from PIL import Image

from geisterschreck.errors import InputError, RecordWarning
from geisterschreck.filesystem import shipped
from geisterschreck.formats.record import ENDING, is_record
from geisterschreck.formats.record.record import Record, load_record_upload, record_bytes
from geisterschreck.formats.scenario.loading import load, load_upload, shipped_scenarios
from geisterschreck.formats.scenario.saving import scenario_text
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Edition, Hall
from geisterschreck.messages import Message, message_of
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.widgets import Widget, button, dropdown, html, upload
from geisterschreck.web.photo_file import FILE_TYPES, read_photo
from geisterschreck.web.sandbox import Sandbox
from geisterschreck.web.server import LARGEST_UPLOAD_BYTES
from geisterschreck.web.session import Session

_MEGABYTES, _LONGEST_NAME = LARGEST_UPLOAD_BYTES // 10**6, 100


@dataclass(frozen=True)
class Files:
    session: Session
    sandbox: Sandbox
    show: Callable[[Scenario | Record | Image.Image], None]
    edition: Edition | None
    """Every scenario that is opened gets this edition in place of its own."""

    def widgets(self, record: Record | None) -> Iterator[Widget]:
        say = self.session.say
        examples = {"…": None, say("empty-hall"): ""} | {name: name for name in shipped_scenarios()}
        yield dropdown("example", say("examples"), examples, None, self._open_example)
        yield upload("open", say("open-file"), f".toml,{ENDING}", self.open)
        yield upload("photo", say("open-photo"), FILE_TYPES, self._open_photo)
        yield html("limit", markup.text(say("upload-limit", megabytes=_MEGABYTES), "hint"))
        yield button("save", say("download-scenario"), self._download_scenario)
        if record is not None:
            yield button("save-record", say("download-record"), partial(self._download_record, record))

    def open(self, name: str, content: bytes) -> None:
        read = load_record_upload if is_record(name) else partial(load_upload, edition=self.edition)
        with (
            self.session.working(self.session.say("opening")),
            warnings.catch_warnings(record=True, action="always") as caught,
        ):
            opened = read(name[-_LONGEST_NAME:], content)
        self.show(opened)
        self.session.messages += [message_of(w.message) for w in caught if isinstance(w.message, RecordWarning)]

    def refuse_as_too_large(self, name: str) -> None:
        raise InputError(Message("too-large", name=name[-_LONGEST_NAME:], megabytes=_MEGABYTES))

    def _open_example(self, name: str | None) -> None:
        if name:
            self.show(load(shipped("scenarios") / f"{name}.toml", edition=self.edition))
        elif name is not None:
            self.show(Scenario(Hall(self.sandbox.hall.edition), tolerance_mm=self.sandbox.scenario.tolerance_mm))

    def _open_photo(self, name: str, content: bytes) -> None:
        self.show(read_photo(name[-_LONGEST_NAME:], content))

    def _download_scenario(self) -> None:
        self.session.download(self.sandbox.scenario.title, ".toml", scenario_text(self.sandbox.scenario).encode())

    def _download_record(self, record: Record) -> None:
        self.session.download(record.path.stem, ENDING, record_bytes(record))
