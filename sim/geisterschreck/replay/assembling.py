"""Makes the timeline of whatever can be replayed, and trims it as the options ask."""

from collections.abc import Sequence
from numbers import Real
from warnings import warn

from geisterschreck.errors import InputError
from geisterschreck.formats.record.record import Record
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.messages import Message
from geisterschreck.progress import Progress
from geisterschreck.replay.highlights.selection import highlights
from geisterschreck.replay.options import ReplayOptions
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.cutting import Segment, cut
from geisterschreck.replay.timeline.from_dispute import dispute_timeline
from geisterschreck.replay.timeline.from_fort import fort_timeline
from geisterschreck.replay.timeline.from_game import FilmedGame
from geisterschreck.replay.timeline.from_scenario import scenario_timeline
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.sight import Dispute
from geisterschreck.strategy.search.forts import Fort

Filmable = Record | Scenario | Dispute | Fort

_ROUNDING_SECONDS = 0.051  # people give times as they were shown, to a tenth of a second


def checked(source: object, options: ReplayOptions, warnings: Sequence[str]) -> Filmable:
    if not isinstance(source, Filmable):
        raise InputError(Message("replay-bad-source"))
    if isinstance(source, Scenario) and options.rounds is not None:
        raise InputError(Message("replay-rounds-of-scenario"))
    of_a_game = [name for name in ("rounds", "names", "highlights") if getattr(options, name) not in (None, False)]
    if of_a_game and not isinstance(source, Record):
        raise InputError(Message("replay-only-of-a-game", options=of_a_game))
    if warnings and isinstance(source, Record | Scenario):
        warn(Message("replay-warnings-unused"), stacklevel=4)
    return source


def timeline_of(
    source: Filmable,
    options: ReplayOptions,
    style: Style,
    warnings: Sequence[str],
    choosing: Progress | None,
) -> Timeline:
    """With `choosing`, these are the highlights."""
    match source:
        case Record():
            film = FilmedGame(source, style, options.rounds, options.names)
            return film.timeline() if choosing is None else highlights(film, source, choosing)
        case Scenario():
            return scenario_timeline(source, style)
        case Dispute():
            return dispute_timeline(source, style, warnings)
        case Fort():
            return fort_timeline(source, style, warnings)


def trimmed(timeline: Timeline, options: ReplayOptions, speed: float) -> Timeline:
    start, end = within(timeline, "from", options.start or 0), timeline.end if options.end is None else options.end
    if isinstance(end, Real) and end > timeline.end + _ROUNDING_SECONDS:
        warn(Message("replay-ends-sooner", end=timeline.end), stacklevel=4)
        end = timeline.end
    if (end := within(timeline, "to", end)) <= start:
        raise InputError(Message("replay-empty-range", start=start, end=end))
    return timeline if (start, end, speed) == (0, timeline.end, 1) else cut(timeline, [Segment.of(start, end, speed)])


def within(timeline: Timeline, key: str, time: float) -> float:
    if isinstance(time, bool) or not (isinstance(time, Real) and 0 <= time <= timeline.end + _ROUNDING_SECONDS):
        value = f"{time:g}" if isinstance(time, float) else repr(time)[:40]
        raise InputError(Message("replay-bad-time", key=key, value=value, end=timeline.end))
    return min(float(time), timeline.end)
