"""Opening a visitor's file. It is read by a worker, since a large one takes long."""

import warnings
from functools import partial

from geisterschreck.errors import RecordWarning
from geisterschreck.formats.record import is_record
from geisterschreck.formats.record.record import Record, load_record_upload
from geisterschreck.formats.scenario.loading import load_upload
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import MOST_PHOTOS
from geisterschreck.hall import Edition
from geisterschreck.messages import Message, message_of
from geisterschreck.progress import Progress
from geisterschreck.web.kept.formats import KeptUnmarked
from geisterschreck.web.sandbox import photos
from geisterschreck.web.visitor import Visitor

LARGEST_UPLOAD_BYTES = 25_000_000
LONGEST_NAME = 100

Opened = tuple[Scenario | Record, list[str]]


def open_file(visitor: Visitor, name: str, content: bytes) -> None:
    def show(opened: Opened) -> None:
        visitor.open(opened[0])
        visitor.notices += opened[1]

    visitor.begin(Message("opening", name=name), partial(_read, name, content, visitor.hosting.start.edition), show)


def open_photo(visitor: Visitor, name: str, content: bytes, *, is_further: bool = False) -> None:
    """A further photo is for the open hall, and any other for a new one."""
    scenario = visitor.sandbox.scenario
    earlier = scenario.photos if is_further else ()
    edition = scenario.hall.edition if earlier else visitor.hosting.start.edition or scenario.hall.edition
    if len(earlier) >= MOST_PHOTOS:
        visitor.notices.append(Message("too-many-photos", most=MOST_PHOTOS))
        return

    def show(photo: photos.Unmarked) -> None:
        visitor.show("sandbox")
        visitor.kept.unmarked_photo = KeptUnmarked(
            id=visitor.hosting.folder.add_photo(visitor.id, photo.jpeg),
            size=photo.size,
            focal_mm=photo.focal_mm,
            corners=photo.corners,
            are_found=photo.are_found,
            is_further=bool(earlier),
        )

    job = partial(photos.opened, name, content, edition.board, next(iter(earlier), None))
    visitor.begin(Message("opening", name=name), job, show)


def _read(name: str, content: bytes, edition: Edition | None, progress: Progress) -> Opened:
    with warnings.catch_warnings(record=True, action="always") as caught:
        opened = load_record_upload(name, content) if is_record(name) else load_upload(name, content, edition=edition)
    return opened, [message_of(each.message) for each in caught if isinstance(each.message, RecordWarning)]
