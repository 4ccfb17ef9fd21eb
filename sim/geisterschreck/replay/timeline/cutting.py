"""Makes a new timeline from parts of another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from geisterschreck.replay.timeline.overlay import Overlay
from geisterschreck.replay.timeline.timeline import Actor, Key, TimedLook, Timeline, Track

_JUST_BEFORE = 1e-6


@dataclass(frozen=True)
class Segment:
    start: float
    end: float
    seconds: float
    """How long it lasts in the new timeline."""
    changes: Mapping[str, Any] = field(default_factory=dict)
    """These fields of the overlay are replaced throughout."""

    @classmethod
    def of(cls, start: float, end: float, speed: float = 1, **changes: Any) -> "Segment":
        return cls(start, end, (end - start) / speed, changes)

    def since_its_start(self, time: float) -> float:
        return self.seconds * min(max((time - self.start) / max(self.end - self.start, _JUST_BEFORE), 0), 1)


def cut(timeline: Timeline, segments: Sequence[Segment]) -> Timeline:
    *starts, end = accumulate((segment.seconds for segment in segments), initial=0.0)
    placed = list(zip(starts, segments, strict=True))

    def spliced(track: Track[Key], at: Callable[[float], Key]) -> Track[Key]:
        keyframes = [(start + time, key) for start, each in placed for time, key in _keyframes(track, at, each)]
        return Track([time for time, _ in keyframes], [key for _, key in keyframes])

    def moved(actor: Actor) -> Actor:
        return replace(actor, track=spliced(actor.track, actor.at))

    overlays = Track[Overlay]()
    for start, segment in placed:
        for time, overlay in _keyframes(timeline.overlays, timeline.overlay_at, segment):
            overlays.add(start + time, replace(overlay, **segment.changes))
    props = map(moved, timeline.props)
    return replace(
        timeline,
        pieces={name: moved(actor) for name, actor in timeline.pieces.items()},
        props=[prop for prop in props if any(transform.scale for transform in prop.track.keys)],
        shots=spliced(timeline.shots, timeline.shot_at),
        overlays=overlays,
        looks=[look for start, segment in placed for look in _looks(timeline, segment, start)],
        result_time=starts[-1] + segments[-1].since_its_start(timeline.result_time),
        end=end,
    )


def _keyframes(track: Track[Key], at: Callable[[float], Key], segment: Segment) -> Iterator[tuple[float, Key]]:
    yield 0, at(segment.start)
    for time, key in zip(track.times, track.keys, strict=True):
        if segment.start < time < segment.end - _JUST_BEFORE:
            yield segment.since_its_start(time), key
    yield segment.seconds, at(max(segment.end - _JUST_BEFORE, segment.start))


def _looks(timeline: Timeline, segment: Segment, start: float) -> Iterator[TimedLook]:
    def moved(time: float) -> float:
        return start + segment.since_its_start(time)

    for look in (look for look in timeline.looks if segment.start <= look.time < segment.end):
        closeups = tuple(closeup._replace(time=moved(closeup.time)) for closeup in look.closeups)
        yield TimedLook(moved(look.time), closeups, moved(look.scored))
