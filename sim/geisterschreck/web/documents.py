"""Files that a visitor can look at or download, and the jobs that make the large ones."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import Record
from geisterschreck.pictures.review.page import draw_review
from geisterschreck.progress import Progress
from geisterschreck.replay.command import ClipCommand, clip_command
from geisterschreck.replay.options import ReplayOptions
from geisterschreck.replay.outputs.web_page import web_page
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.strategy.review.reviewing import review
from geisterschreck.text.language import Language


@dataclass(frozen=True)
class Document:
    title: str
    ending: str
    content: bytes

    @classmethod
    def drawn(cls, title: str, ending: str, draw: Callable[[Path], object]) -> "Document":
        with TemporaryDirectory() as folder:
            draw(file := Path(folder, f"document{ending}"))
            return cls(title, ending, file.read_bytes())

    @property
    def file_name(self) -> str:
        return (re.sub(r"[\W_]+", "-", self.title).strip("-").lower()[:60] or "table") + self.ending


def film_of(record: Record, say: Language, progress: Progress) -> Document:
    return Document(record.path.stem, ".html", web_page(game_timeline(record, Style(say)), say, clip_of(record, say)))


def clip_of(record: Record, say: Language) -> ClipCommand:
    """It names the record as that is downloaded."""
    return clip_command([Document(record.path.stem, ENDING, b"").file_name], ReplayOptions(), say)


def review_of(record: Record, say: Language, progress: Progress) -> Document:
    found, title = review(record, progress=progress), say("review-of", name=record.path.stem)
    return Document.drawn(title, ".html", lambda file: draw_review(found, file, lang=say.code))
