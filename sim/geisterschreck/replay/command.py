"""The command that makes a video of what a web page shows. The page adds the view and the range."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from geisterschreck.replay.options import ReplayOptions
from geisterschreck.text.language import Language


def file_word(path: Path) -> str:
    """Pages get passed on, so the folder is left out."""
    return f"./{path.name}" if path.name.startswith("-") else path.name


def clip_command(source: Sequence[str], options: ReplayOptions, say: Language) -> str:
    """`source` is the command's argument, with any options that say how to read it."""
    flags = {
        "--rounds": options.rounds and "{}-{}".format(*options.rounds),
        "--names": options.names and ",".join(map(str, options.names)),
        "--title": options.title,
        "--lang": say.code != "en" and say.code,
    }
    words = [word for flag, value in flags.items() if value for word in (flag, str(value))]
    return shlex.join(
        ["geisterschreck", "replay", *source, "-o", "clip.mp4", *["--highlights"] * options.highlights, *words]
    )
