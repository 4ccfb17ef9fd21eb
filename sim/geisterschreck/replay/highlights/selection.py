"""Chooses a game's highlights, and joins them in the order in which they happened."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from geisterschreck.errors import InputError
from geisterschreck.formats.record.record import Record
from geisterschreck.messages import Message
from geisterschreck.progress import Progress
from geisterschreck.replay.highlights import scenes
from geisterschreck.replay.highlights.scenes import Highlight
from geisterschreck.replay.highlights.sightings import Sightings, sightings_of
from geisterschreck.replay.timeline.cutting import Segment, cut
from geisterschreck.replay.timeline.from_game import FilmedGame
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.rules.events import Moved, RoundBegan
from geisterschreck.strategy.review.reviewing import ReviewedDecision, review

SHORTEST_SECONDS, LONGEST_SECONDS = 20, 40

_OPENING_SECONDS, _AIMED_AT_SECONDS = 1.5, 32


def highlights(film: FilmedGame, record: Record, progress: Progress) -> Timeline:
    builder, say = film.builder, film.builder.say
    if not film.looks:
        raise InputError(Message("highlights-need-a-look", path=record.path))
    ending = Segment.of(builder.timeline.result_time + 0.1, builder.now, caption=say("the-result") * film.is_over)
    sightings, turn = sightings_of(film.looks, builder.rules), _turning_point(film, record, progress)
    chosen, seconds = list[Highlight](), _OPENING_SECONDS + ending.seconds
    for is_wanted, make in _candidates(film, sightings, turn):
        if (is_wanted or seconds < _AIMED_AT_SECONDS) and seconds + (scene := make()).seconds <= LONGEST_SECONDS:
            chosen.append(scene)
            seconds += scene.seconds
    for look in film.looks:
        if seconds < SHORTEST_SECONDS:
            chosen.append(scenes.whole_look(film, look))
            seconds += chosen[-1].seconds
    chosen.sort(key=lambda scene: scene.time)

    opening = next(film.times[line] for line, event in film.events.items() if isinstance(event, RoundBegan))
    title = {"caption": say("highlights"), "caption_colour": None, "card": None}
    segments = [Segment(opening, opening, _OPENING_SECONDS, title)]
    if seconds < SHORTEST_SECONDS:  # too little stands out, so a time lapse leads up to what does
        lapse_end = chosen[0].time if chosen else builder.timeline.result_time
        segments.append(Segment(opening, lapse_end, SHORTEST_SECONDS - seconds + 0.5, title))
    segments += [each for scene in chosen for each in scene.segments]
    # Without the midnight card, the captions have more room.
    bare = [replace(each, changes={**each.changes, "midnight": None}) for each in (*segments, ending)]
    return cut(builder.finished(), bare)


def _candidates(
    film: FilmedGame, found: Sightings, turn: ReviewedDecision | None
) -> Iterator[tuple[bool, Callable[[], Highlight]]]:
    """Give first the best of each kind, which is always wanted, and then those that may fill the time."""
    narrow = [each for each in found.escapes[1:] if each.millimetres <= scenes.NARROW_MM]
    escapes = [partial(scenes.escape, film, each) for each in (*found.escapes[:1], *narrow)]
    catches = [partial(scenes.catch, film, each) for each in found.catches]
    forts = [partial(scenes.hideout, film, each) for each in found.hideouts]
    turns = [] if turn is None else [partial(scenes.turning_point, film, turn)]
    told = [make().segments[0] for make in turns]
    topples = [make for make in _topples(film) if not any(each.start <= make().time < each.end for each in told)]
    for kind in (escapes, catches, forts, topples, turns):
        yield from ((True, make) for make in kind[:1])
    for rank in range(1, 6):
        yield from ((False, make) for make in (*escapes[rank : rank + 1], *catches[rank : rank + 1]))


def _topples(film: FilmedGame) -> list[partial[Highlight]]:
    """Falls come first, then the midnight card that topples all furniture, and then leans and stacks."""
    incidents = [each for each in film.builder.incidents if each.start >= film.start]
    incidents.sort(key=lambda each: (film.builder.piece(each.piece).is_ghost, -each.millimetres))
    falls, leans, stacks = (
        [partial(scenes.incident, film, each) for each in incidents if each.kind == kind]
        for kind in ("fall", "lean", "stack")
    )
    moves = {line: event for line, event in film.events.items() if isinstance(event, Moved) and event.poses}
    cards = [partial(scenes.topple_card, film, line) for line, moved in moves.items() if moved.work == "topple"]
    return [*falls, *cards, *leans, *stacks]


def _turning_point(film: FilmedGame, record: Record, progress: Progress) -> ReviewedDecision | None:
    try:
        turns = review(record, progress=progress).turns
    except InputError as error:
        warnings.warn(Message("highlights-without-review", error=error), stacklevel=2)
        return None
    losing = [turn for turn in turns if turn.line in film.events and round(turn.loss, 1)]
    return max(losing, key=lambda turn: turn.loss, default=None)
