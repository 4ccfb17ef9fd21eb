"""Writes the replay of a game, a scenario, a dispute or a fort to a file."""

from collections.abc import Iterable, Sequence
from warnings import warn

from geisterschreck.filesystem import PathLike, check_not_read, check_output, drafting
from geisterschreck.formats.record.record import Record, record_of
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.messages import Message
from geisterschreck.pictures.pen import missing_letters, png
from geisterschreck.progress import Progress, no_progress, part_of
from geisterschreck.replay import assembling
from geisterschreck.replay.command import clip_command, words_for
from geisterschreck.replay.options import ENDINGS, QUALITIES, QualityName, ReplayOptions
from geisterschreck.replay.outputs import video
from geisterschreck.replay.outputs.frames import Frames
from geisterschreck.replay.outputs.glb import animated_glb
from geisterschreck.replay.outputs.layout import layout_of
from geisterschreck.replay.outputs.storyboard import storyboard
from geisterschreck.replay.outputs.web_page import web_page
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.director import CameraName
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.rules.game import Game
from geisterschreck.sight import Dispute
from geisterschreck.strategy.search.forts import Fort
from geisterschreck.text.language import Language, LanguageCode


def replay(
    source: Record | Game | Scenario | Dispute | Fort,
    path: PathLike,
    *,
    camera: CameraName | Sequence[float] = "director",
    size: tuple[int, int] | int | None = None,
    fps: int | None = None,
    rounds: int | tuple[int, int] | None = None,
    quality: QualityName = "normal",
    names: Sequence[str] | None = None,
    title: str = "",
    start: float | None = None,
    end: float | None = None,
    speed: float = 1,
    still: float | None = None,
    highlights: bool = False,
    warnings: Iterable[str] = (),
    lang: LanguageCode = "en",
    progress: Progress = no_progress,
) -> float:
    """Write a .mp4, .gif, .html, .glb or .png, and give the replay's length in seconds.

    `start`, `end` and `still` are seconds at normal speed. `camera` is a name, or an eye's and a target's x, y and z
    and perhaps a lens in degrees. A storyboard's `size` is its width. `warnings` are shown with a dispute or a fort.
    """
    span = (rounds, rounds) if isinstance(rounds, int) else rounds
    options = ReplayOptions(
        camera=camera, size=size, fps=fps, rounds=span, quality=quality, names=names, title=title,
        start=start, end=end, speed=speed, still=still, highlights=highlights,
    )  # fmt: skip
    return write_replay(source, path, options, Language(lang), progress, warnings=tuple(warnings))


def write_replay(
    source: Record | Game | Scenario | Dispute | Fort,
    path: PathLike,
    options: ReplayOptions,
    say: Language,
    progress: Progress,
    *,
    warnings: Sequence[str] = (),
    named_by: Sequence[str] = (),
) -> float:
    """`named_by` are the words by which a command names the source, if they are more than its file's name."""
    output = check_output(path, ENDINGS)
    options.check(ending := output.suffix.lower())
    subject = assembling.checked(record_of(source) if isinstance(source, Game) else source, options, warnings)
    read = subject.files if isinstance(subject, Scenario) else (source.path,) if isinstance(source, Record) else ()
    check_not_read([output], read)

    is_video = ending in (".mp4", ".gif")
    is_a_frame = is_video or options.still is not None
    size = options.size if is_a_frame and options.size else (640, 360) if ending == ".gif" else (1280, 720)
    assert not isinstance(size, int)
    hall, seats = (subject.opening.hall, len(subject.bots)) if isinstance(subject, Record) else (subject.hall, 0)
    layout = layout_of((size[0], size[1]), seats, has_a_title=bool(options.title) or not seats)
    style = Style(say, options.shot(hall.board), layout.aspect, say.translate(options.title))
    samples, loss = QUALITIES[options.quality]
    is_storyboard = ending == ".png" and not is_a_frame
    choosing = (options.highlights and not is_storyboard) * (0.5 if is_video else 1)  # its share of the work
    rendering = part_of(progress, choosing, 1)

    with drafting(output) as draft:
        whole = assembling.timeline_of(
            subject, options, style, warnings, part_of(progress, 0, choosing) if choosing else None
        )
        timeline = assembling.trimmed(whole, options, 1 if ending == ".png" else options.speed)
        if ending not in (".html", ".glb"):
            _check_the_letters(timeline)
        if ending == ".mp4":
            video.write_mp4(Frames(timeline, layout, samples, say), draft, options.fps or 24, loss, rendering)
        elif ending == ".gif":
            video.write_gif(Frames(timeline, layout, samples, say), draft, options.fps or 10, rendering)
        elif ending == ".html":
            words = named_by or words_for(source)
            draft.write(web_page(timeline, say, clip_command(words, options, say) if words else None))
        elif ending == ".glb":
            draft.write(animated_glb(timeline, say))
        elif options.still is not None:
            draft.write(
                png(Frames(timeline, layout, samples, say).picture(assembling.within(whole, "still", options.still)))
            )
        else:
            width = options.size if isinstance(options.size, int) else (options.size or (1600,))[0]
            draft.write(png(storyboard(timeline, samples, say, width)))
    return timeline.end


def _check_the_letters(timeline: Timeline) -> None:
    last = timeline.overlay_at(timeline.end)
    if letters := missing_letters("".join([last.title, *(seat.name for seat in last.seats)])):
        warn(Message("replay-letters-missing", letters=letters[:10]), stacklevel=4)
