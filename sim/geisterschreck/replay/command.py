"""The command that makes a video of what a web page shows. The page adds the view and the range."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from geisterschreck.formats.record import is_record
from geisterschreck.formats.record.record import Record
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.replay.options import ReplayOptions
from geisterschreck.text.language import Language


class ClipCommand(NamedTuple):
    """The page may itself be a part of a replay, at another speed and through another camera."""

    words: str
    start: float
    end: float | None
    speed: float
    camera: str


def clip_command(source: Sequence[str], options: ReplayOptions, say: Language) -> ClipCommand:
    """`source` is the command's argument, with any options that say how to read it."""
    flags = {
        "--rounds": options.rounds and "{}-{}".format(*options.rounds),
        "--names": options.names and ",".join(map(str, options.names)),
        "--title": options.title,
        "--lang": say.code != "en" and say.code,
    }
    words = ["geisterschreck", "replay", *source, "-o", "clip.mp4", *["--highlights"] * options.highlights]
    words += [word for flag, value in flags.items() if value for word in (flag, str(value))]
    parts = options.camera.split(",") if isinstance(options.camera, str) else options.camera
    camera = ",".join(str(part).strip() for part in parts)
    return ClipCommand(shlex.join(words), options.start or 0, options.end, options.speed, camera)


def words_for(source: object) -> list[str]:
    """A moment of a record does not know its line, and what was made in Python has no file."""
    if isinstance(source, Scenario) and source.files and not is_record(str(source.files[0])):
        return [file_word(source.files[0])]
    return [file_word(source.path)] if isinstance(source, Record) else []


def file_word(path: Path) -> str:
    """Pages get passed on, so the folder is left out."""
    return f"./{path.name}" if path.name.startswith("-") else path.name
