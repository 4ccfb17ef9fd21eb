"""The clips that `dispute` and `hide` write beside their pictures."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import geisterschreck as gs
from geisterschreck.cli.common.numbers import read_size
from geisterschreck.cli.common.terminal import warn
from geisterschreck.messages import Message
from geisterschreck.text.language import Language

CLIP_ENDINGS = (".mp4", ".gif")

VideoSizeOption = Annotated[
    str | None, typer.Option(metavar="WxH", help="Of a clip, in pixels.  [default: 1280x720; for a GIF 640x360]")
]


def is_clip(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in CLIP_ENDINGS


def clip_size(text: str | None, outputs: Iterable[Path | None]) -> tuple[int, int] | int | None:
    """Read and check it now, and not after the long work."""
    if text is None:
        return None
    from geisterschreck.replay.options import ReplayOptions

    size, clips = read_size("--video-size", text), [path for path in outputs if path and is_clip(path)]
    for path in clips:
        ReplayOptions(size=size).check(path.suffix.lower())
    if not clips:
        warn(Message("video-size-unused"))
    return size


def write_clip(
    subject: "gs.Dispute | gs.Fort",
    scenario: "gs.Scenario",
    path: Path,
    size: tuple[int, int] | int | None,
    say: Language,
) -> None:
    from geisterschreck.cli.common.progress_bar import progress_bar
    from geisterschreck.errors import printable
    from geisterschreck.replay.options import LONGEST_TITLE

    title = " ".join(printable(say.translate(scenario.title)).split())[:LONGEST_TITLE]
    with progress_bar(say("bar-rendering")) as progress:
        gs.replay(subject, path, size=size, title=title, warnings=scenario.warnings, lang=say.code, progress=progress)
