"""Writes the replay of a game or a scenario to a file."""

import warnings
from typing import Literal, NamedTuple

from geisterschreck.errors import InputError, check_choice
from geisterschreck.filesystem import PathLike, check_not_read, check_output, drafting
from geisterschreck.formats.record.record import Record, record_of
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.messages import Message
from geisterschreck.pictures.pen import png
from geisterschreck.progress import Progress, no_progress
from geisterschreck.replay.outputs import storyboard, video
from geisterschreck.replay.outputs.frames import Frames
from geisterschreck.replay.outputs.glb import animated_glb
from geisterschreck.replay.outputs.web_page import web_page
from geisterschreck.replay.timeline.builder import CameraName
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.rules.game import Game
from geisterschreck.text.language import Language, LanguageCode

QualityName = Literal["draft", "normal", "best"]

_OF_A_VIDEO = ("camera", "size", "fps", "quality")
_OPTIONS = {".mp4": _OF_A_VIDEO, ".gif": _OF_A_VIDEO, ".html": ("camera",), ".glb": (), ".png": ("size", "quality")}
"""The options that have an effect on each kind of file."""

ENDINGS = tuple(_OPTIONS)
FEWEST_PIXELS, MOST_PIXELS = 90, 3840


class _Quality(NamedTuple):
    samples: int
    """Each pixel is the mean of this many samples each way."""
    loss: int
    """x264's constant rate factor."""


_QUALITIES = {"draft": _Quality(1, 27), "normal": _Quality(2, 21), "best": _Quality(3, 17)}


def replay(
    source: Record | Game | Scenario,
    path: PathLike,
    *,
    camera: CameraName = "director",
    size: tuple[int, int] | int | None = None,
    fps: int | None = None,
    rounds: int | tuple[int, int] | None = None,
    quality: QualityName = "normal",
    lang: LanguageCode = "en",
    progress: Progress = no_progress,
) -> float:
    """Write a .mp4, .gif, .html, .glb or .png, and give the replay's length in seconds.

    A storyboard's `size` is its width. `progress` is told the share of a video's frames that is done.
    """
    output, say = check_output(path, ENDINGS), Language(lang)
    ending = output.suffix.lower()
    check_choice("quality", quality, _QUALITIES)
    samples, loss = _QUALITIES[quality]
    pixels = _checked_size(size, ending)
    _check_rate(fps, ending)
    given = {"camera": camera != "director", "size": size is not None, "fps": fps is not None}
    given |= {"quality": quality != "normal"}
    if unused := [name for name, is_given in given.items() if is_given and name not in _OPTIONS[ending]]:
        warnings.warn(Message("replay-options-unused", options=unused, ending=ending), stacklevel=2)
    if ending == ".png" and not isinstance(size, int | None):
        warnings.warn(Message("replay-height-unused"), stacklevel=2)
    read = source.files if isinstance(source, Scenario) else (source.path,) if isinstance(source, Record) else ()
    check_not_read([output], read)

    with drafting(output) as draft:
        timeline = _timeline(source, camera, say, (rounds, rounds) if isinstance(rounds, int) else rounds)
        if ending == ".mp4":
            video.write_mp4(Frames(timeline, pixels or (1280, 720), samples, say), draft, fps or 24, loss, progress)
        elif ending == ".gif":
            video.write_gif(Frames(timeline, pixels or (640, 360), samples, say), draft, fps or 10, progress)
        elif ending == ".html":
            draft.write(web_page(timeline, say))
        elif ending == ".glb":
            draft.write(animated_glb(timeline))
        else:
            draft.write(png(storyboard.storyboard(timeline, samples, say, pixels[0] if pixels else 1600)))
    return timeline.end - timeline.start


def _timeline(source: object, camera: str, say: Language, rounds: tuple[int, int] | None) -> Timeline:
    if isinstance(source, Record | Game):
        return game_timeline(source if isinstance(source, Record) else record_of(source), camera, say, rounds)
    if not isinstance(source, Scenario):
        raise InputError(Message("replay-bad-source"))
    if rounds is not None:
        raise InputError(Message("replay-rounds-of-scenario"))
    return scenario_timeline(source, camera, say)


def _checked_size(given: tuple[int, int] | int | None, ending: str) -> tuple[int, int] | None:
    if given is None:
        return None
    if isinstance(given, int) and ending in (".mp4", ".gif"):
        raise InputError(Message("replay-needs-a-height", width=given))
    width, height = size = (given, given) if isinstance(given, int) else given
    if not all(isinstance(pixels, int) and FEWEST_PIXELS <= pixels <= MOST_PIXELS for pixels in size):
        raise InputError(Message("replay-bad-size", width=width, height=height, low=FEWEST_PIXELS, high=MOST_PIXELS))
    if ending == ".mp4" and (width % 2 or height % 2):
        raise InputError(Message("replay-odd-size", width=width + width % 2, height=height + height % 2))
    return size


def _check_rate(fps: int | None, ending: str) -> None:
    most = 50 if ending == ".gif" else 120  # browsers slow a quicker GIF down
    if fps is not None and not (isinstance(fps, int) and 1 <= fps <= most):
        raise InputError(Message("replay-bad-fps", fps=fps, most=most))
