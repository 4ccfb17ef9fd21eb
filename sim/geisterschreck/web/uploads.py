"""Opening a visitor's file. It is read by a worker, since a large one takes long."""

import warnings
from functools import partial

from geisterschreck.errors import RecordWarning
from geisterschreck.formats.record import is_record
from geisterschreck.formats.record.record import Record, load_record_upload
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Edition
from geisterschreck.messages import Message, message_of
from geisterschreck.progress import Progress
from geisterschreck.web.sandbox.photo import as_jpeg
from geisterschreck.web.visitor import Visitor

LARGEST_UPLOAD_BYTES = 25_000_000
LONGEST_NAME = 100

Opened = tuple[Scenario | Record, list[str]]


def open_file(visitor: Visitor, name: str, content: bytes) -> None:
    def show(opened: Opened) -> None:
        visitor.open(opened[0])
        visitor.notices += opened[1]

    visitor.begin(Message("opening", name=name), partial(_read, name, content, visitor.hosting.start.edition), show)


def open_photo(visitor: Visitor, name: str, content: bytes) -> None:
    def show(jpeg: bytes) -> None:
        visitor.show("sandbox")
        visitor.kept.unmarked_photo = visitor.hosting.folder.add_photo(visitor.id, jpeg)

    visitor.begin(Message("opening", name=name), partial(as_jpeg, name, content), show)


def _read(name: str, content: bytes, edition: Edition | None, progress: Progress) -> Opened:
    with warnings.catch_warnings(record=True, action="always") as caught:
        opened = load_record_upload(name, content) if is_record(name) else load_upload(name, content, edition=edition)
    return opened, [message_of(each.message) for each in caught if isinstance(each.message, RecordWarning)]
