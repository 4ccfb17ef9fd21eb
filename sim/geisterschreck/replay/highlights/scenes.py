"""Each highlight as a scene. Those of looks are filmed anew, after the game's end; the others are cut from the game."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from geisterschreck.hall import Pose
from geisterschreck.pictures.views.framing import framing_of
from geisterschreck.replay.highlights.sightings import Catch, Escape, Hideout
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.animator import FilmedLook
from geisterschreck.replay.timeline.builder import Incident
from geisterschreck.replay.timeline.cutting import Segment
from geisterschreck.replay.timeline.from_game import FilmedGame
from geisterschreck.replay.timeline.looks import (
    callout_for,
    enter_the_keyhole,
    from_above,
    ring_around,
    toward_the_hidden,
)
from geisterschreck.replay.timeline.overlay import Callout
from geisterschreck.replay.timeline.shots import framing, heading_of, padded
from geisterschreck.rules.actions import Pass
from geisterschreck.rules.events import Acted, Walked
from geisterschreck.scene import props
from geisterschreck.scene.colours import BLOCKED, ghost_colour
from geisterschreck.strategy.review.reviewing import ReviewedDecision
from geisterschreck.text.events import seen_ghost
from geisterschreck.text.reviews import played_and_better
from geisterschreck.text.verdicts import share_of_outline

NARROW_MM, _NARROW_SHARE = 5, 0.2
_LONGEST_SECONDS = 4


class Highlight(NamedTuple):
    time: float
    """When it happens in the whole game."""
    segments: list[Segment]

    @property
    def seconds(self) -> float:
        return sum(segment.seconds for segment in self.segments)


def escape(film: FilmedGame, found: Escape) -> Highlight:
    """Look through the keyhole at what covers the ghost, and then rise over it."""
    builder, say, door, ghost = film.builder, film.builder.say, found.look.door, found.look.hall[found.ghost]
    path = np.array([door.eye, ghost.pose.centre])
    with _staged(film, found.look) as scene:
        builder.fly(toward_the_hidden(builder, door, [ghost]), 0)
        builder.show(1.2, caption=say("anyone-there", door=door.name), callout=ring_around(ghost))
        line = builder.prop("line of sight", props.beam(path, builder.board, BLOCKED), obstructs=True)
        keyframes.appear(line, builder.now, Pose(door.eye), 0.5)
        key = "narrow-escape" if found.millimetres <= NARROW_MM else "escape"
        millimetres = say.number(math.ceil(10 * found.millimetres - 1e-6) / 10, ".1f")
        builder.show(
            caption=say(key, ghost=ghost.name, mm=millimetres), caption_colour=ghost_colour(ghost), callout=None
        )
        builder.fly(from_above(builder, ghost, heading_of(np.subtract(ghost.pose.centre, door.eye)) + 100), 1.2)
        builder.show(2, callout=Callout(say("label-hidden"), ghost.pose.centre, is_seen=False))
        keyframes.vanish(line, builder.now)
    return scene


def catch(film: FilmedGame, found: Catch) -> Highlight:
    builder, say, door, ghost = film.builder, film.builder.say, found.look.door, found.look.hall[found.ghost]
    view = framing_of(ghost, door, [found.glimpse], None)
    with _staged(film, found.look) as scene:
        builder.show(caption=say("looks-from", door=say.door(door.name)))
        enter_the_keyhole(builder, 1.4)
        builder.fly(view.shot, 0.8)
        key = "narrow-catch" if found.glimpse.share < _NARROW_SHARE else "catch"
        label = seen_ghost(ghost.name, view.by_mirror, say)
        builder.show(
            2.2,
            caption=say(key, ghost=label, share=share_of_outline(found.glimpse.share, say)),
            caption_colour=ghost_colour(ghost),
            marked=(ghost.name,),
            callout=callout_for(builder, view),
        )
    return scene


def hideout(film: FilmedGame, found: Hideout) -> Highlight:
    """Circle the ghost, starting from the keyhole's side."""
    builder, say, ghost = film.builder, film.builder.say, found.look.hall[found.ghost]
    heading = heading_of(np.subtract(ghost.pose.centre, found.look.door.eye))
    around = np.vstack([padded(ghost.hull, 60 * builder.unit), found.look.hall[found.cover[0]].hull])
    frame = np.vstack([around, around * (-1, -1, 1) + np.multiply(ghost.pose.centre, (2, 2, 0))])
    with _staged(film, found.look) as scene:
        builder.fly(framing(builder.board, frame, heading, -48, builder.director.aspect), 0)
        key = "best-fort" if 2 * found.doors >= len(builder.board.doors) else "best-hiding-place"
        caption = say(key, ghost=ghost.name, hidden=found.doors, doors=len(builder.board.doors))
        builder.show(caption=caption, caption_colour=ghost_colour(ghost))
        builder.fly(framing(builder.board, frame, heading + 130, -48, builder.director.aspect), 2.8)
        builder.show(1, callout=Callout(say("label-hidden"), ghost.pose.centre, is_seen=False))
    return scene._replace(time=scene.time - 0.01)


def incident(film: FilmedGame, found: Incident) -> Highlight:
    caption = film.builder.say(f"incident-{found.kind}", piece=found.piece)
    return Highlight(found.start, [_at_most(found.start, found.end, caption)])


def topple_card(film: FilmedGame, line: int) -> Highlight:
    start, end = film.span_of(line, line)
    return Highlight(start, [_at_most(start, end, film.builder.say("topple"))])


def whole_look(film: FilmedGame, look: FilmedLook) -> Highlight:
    """Show a look as the game's own replay does, until the seen ghosts have fled."""
    end = next(each.scored for each in film.builder.timeline.looks if each.time > look.time)
    return Highlight(look.time, [Segment(look.time, end, min(end - look.time, 2 * _LONGEST_SECONDS))])


def turning_point(film: FilmedGame, turn: ReviewedDecision) -> Highlight:
    """Show what was played, and stop on it to say what would have been better."""
    say, lines = film.builder.say, _lines_showing(film, turn)
    start, end = film.span_of(lines[0], lines[-1])
    colour = film.colour(turn.player)
    caption = say("turning-point" if turn.is_mistake else "small-turning-point", who=turn.player, loss=turn.loss)
    if sum(not isinstance(action, Pass) for action in turn.best.actions) > 2:  # too much to read in passing
        better = say("better-walks", who=turn.player)
    else:
        better = say("would-be-better", better=played_and_better(turn, say)[1])
    played = Segment(
        start, end, min(max(end - start, 2.4), 3), {"caption": caption, "caption_colour": colour, "card": None}
    )
    last = max(end - 1e-3, start)
    advice = {**played.changes, "caption": better}
    return Highlight(start, [played, Segment(last, last, 2.8, advice)])


def _lines_showing(film: FilmedGame, turn: ReviewedDecision) -> list[int]:
    """A walk that is planned in secret shows only when the plans are carried out."""
    later = {
        line: event for line, event in film.events.items() if line >= turn.line and film.rounds[line] == turn.round
    }
    if turn.kind == "walk":
        own = (
            line
            for line, event in later.items()
            if isinstance(event, Walked) and film.owner(event.ghost) == turn.player
        )
        return [*own] or [turn.line]
    following = next((line for line, event in later.items() if line > turn.line and isinstance(event, Acted)), None)
    return [line for line in later if following is None or line < following][:2]


def _at_most(start: float, end: float, caption: str) -> Segment:
    return Segment(start, end, min(max(end - start, 2.5), _LONGEST_SECONDS), {"caption": caption, "card": None})


@contextmanager
def _staged(film: FilmedGame, look: FilmedLook) -> Iterator[Highlight]:
    """Go back to the hall and the scoreboard of a look, for whatever is filmed within."""
    builder, scene = film.builder, Highlight(look.time, [])
    start = builder.now = builder.now + 1
    builder.stage(look.hall, look.door)
    builder.director.heading = look.heading
    builder.fly_back(0)
    for prop in film.strips:
        prop.track.jump(start, prop.at(look.time))
    builder.show(**vars(builder.timeline.overlay_at(look.time)))
    yield scene
    scene.segments.append(Segment.of(start, builder.now))
