"""The timeline of a dispute, like a line call: the line of sight, the eye's positions, what shows, and the call."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from geisterschreck.hall import Point, Pose
from geisterschreck.hall.pose import as_point
from geisterschreck.pictures.views.closeup import best_glimpse
from geisterschreck.pictures.views.framing import Framing, framing_of
from geisterschreck.replay.timeline import keyframes, shots
from geisterschreck.replay.timeline.builder import Style, TimelineBuilder
from geisterschreck.replay.timeline.looks import callout_for, enter_the_keyhole, from_above, ring_around
from geisterschreck.replay.timeline.overlay import Banner, Callout, Dot, DotMap
from geisterschreck.replay.timeline.shots import heading_of, padded
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.scene import camera, props
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.colours import BLOCKED, SEEN, ghost_colour
from geisterschreck.scene.scene import Transform
from geisterschreck.sight import Dispute
from geisterschreck.sight.aiming import shifted_eye
from geisterschreck.sight.disputes.eye_grid import EyeSample
from geisterschreck.sight.verdict import MIDDLE, Shift
from geisterschreck.text import disputes
from geisterschreck.text.events import warning_lines
from geisterschreck.text.language import Language, capitalised
from geisterschreck.text.verdicts import eye_shift, house_rules

_STOPS_ON_THE_RIM, _SECONDS_PER_STOP = 12, 0.28
_CLOSEST_MM = 1.5


def dispute_timeline(case: Dispute, style: Style, warnings: Sequence[str] = ()) -> Timeline:
    builder = TimelineBuilder(style.say("title"), case.hall, case.rules, style)
    say, ghost, view = builder.say, case.hall[case.name], case.witness_view or case.sighting
    glimpse = best_glimpse(view.glimpses) if view.seen else None
    framing = framing_of(ghost, case.door, [glimpse] if glimpse else [], None, _CLOSEST_MM)

    builder.stage(case.hall, case.door)
    question = say("line-call-question", ghost=case.name, door=case.door.name)
    builder.show(
        2.6,
        caption=question,
        caption_colour=ghost_colour(ghost),
        callout=ring_around(ghost),
        warnings=warning_lines(warnings, style.say),
    )
    builder.show(2 * bool(warnings))
    builder.show(caption=say("along-the-line"), caption_colour=None, callout=None)
    _follow_the_line(builder, framing)
    _move_the_eye(builder, case, framing)
    _close_in(builder, case, framing, view.eye)

    answer = " ".join([question, disputes.reply(case, say), disputes.sureness(case, say)])
    builder.show(callout=None, caption=answer.strip(), card=_call(case, say))
    builder.timeline.result_time = builder.now
    builder.now += 2.2
    frame, heading = padded([*ghost.hull, *framing.path], 30 * builder.unit), _heading_along(framing) - 60
    builder.fly(shots.framing(builder.board, frame, heading, -44, builder.director.aspect), 1.2)
    for number, caption in enumerate(_doubts(case, say), 1):
        builder.show(caption=caption)
        shot = shots.framing(builder.board, frame, heading - 9 * number, -44, builder.director.aspect)
        builder.fly(shot, 3, is_steady=True)
    return builder.finished()


def _heading_along(framing: Framing) -> float:
    return heading_of(np.subtract(framing.path[1], framing.path[0]))


def _follow_the_line(builder: TimelineBuilder, framing: Framing) -> None:
    """Draw the line of sight from the ghost back to the eye, with the camera above its tip."""
    path, colour = framing.path[::-1], SEEN if framing.shows else BLOCKED
    above = from_above(builder, framing.ghost, _heading_along(framing) - 55)
    builder.fly(above._replace(x=path[0][0], y=path[0][1], z=path[0][2]), 1.2)
    builder.now += 0.4
    for start, end in pairwise(path):
        seconds = 2.2 / (len(path) - 1)
        beam = builder.prop("line of sight", props.beam(np.array([start, end]), builder.board, colour), obstructs=True)
        beam.track.add(builder.now, Transform(Pose(start), 0))
        keyframes.slide(beam, builder.now, seconds, Pose(start))
        builder.fly(above._replace(x=end[0], y=end[1], z=end[2]), seconds)


def _move_the_eye(builder: TimelineBuilder, case: Dispute, framing: Framing) -> None:
    """The ghost is outlined at those positions from which the referee sees it."""
    reach = max(case.hall.board.eye_shift, 1e-9)
    dots = tuple(Dot(sample.right / reach, sample.up / reach, sample.seen) for sample in case.peeps)
    seeing = sum(sample.seen for sample in case.peeps)
    card = DotMap(builder.say("eyes-that-see", seeing=seeing, eyes=len(dots)), dots)
    spread = min(6 * framing.ghost.shape.radius / sum(math.dist(*leg) for leg in pairwise(framing.path)), 1.7)
    enter_the_keyhole(builder, 1.5)
    builder.fly(_from(case, MIDDLE, framing.path[1], spread), 0.6)
    builder.show(caption=builder.say("eye-moves"))
    for number, sample in enumerate(_tour(case.peeps, reach)):
        shot = _from(case, (sample.right, sample.up), framing.path[1], spread)
        if not sample.seen:
            builder.show(marked=())
        builder.fly(shot, 0.6 if number == 1 else _SECONDS_PER_STOP, is_steady=True)
        marked = (case.name,) * sample.seen
        builder.show(0.7 * (not number), card=replace(card, ringed=case.peeps.index(sample)), marked=marked)
    builder.show(card=card)


def _tour(samples: Sequence[EyeSample], reach: float) -> Iterator[EyeSample]:
    """Go from the middle to the rim, and once around."""
    angles = np.linspace(np.pi, -np.pi, _STOPS_ON_THE_RIM + 1).tolist()
    for stop in (MIDDLE, *((reach * math.cos(angle), reach * math.sin(angle)) for angle in angles)):
        yield min(samples, key=lambda sample: math.dist((sample.right, sample.up), stop))


def _close_in(builder: TimelineBuilder, case: Dispute, framing: Framing, eye: Shift) -> None:
    say, ghost = builder.say, framing.ghost
    builder.show(marked=())
    builder.fly(framing.shot._replace(spread=max(framing.shot.spread, 0.3)), 0.7)
    caption = say("from-a-shifted-eye", shift=shift) if (shift := eye_shift(eye, say)) else say("from-the-middle")
    builder.show(marked=(ghost.name,) * framing.shows, caption=caption)
    builder.fly(framing.shot, 1.3)
    callout = (
        callout_for(builder, framing)
        if framing.shows
        else Callout(say("behind-this"), ghost.pose.centre, is_seen=False)
    )
    builder.show(
        3.6,
        caption=f"{disputes.evidence(case, say)} {disputes.deciding_rule(case, say)}".strip(),
        callout=callout,
        card=None,
    )


def _from(case: Dispute, shift: Shift, point: Point, spread: float) -> Shot:
    return camera.at_the_keyhole(replace(case.door, eye=as_point(shifted_eye(case.door, *shift)))).aimed_at(
        point, spread
    )


def _call(case: Dispute, say: Language) -> Banner:
    if case.proof != "undecided" and not disputes.is_sure(case):
        headline = say("call-too-close")
    else:
        headline = capitalised(say(case.proof))
    doubt = say("call-chance", chance=case.chance_any_eye, samples=case.samples)
    return Banner(headline, doubt if case.piece_in_doubt is None else say("call-in-doubt", piece=case.piece_in_doubt))


def _doubts(case: Dispute, say: Language) -> Iterator[str]:
    if case.rules.eye == "middle" and case.proof != "hidden":
        yield disputes.middle_call(case, say)
    if case.flip is not None:
        yield disputes.flipping(case, say)
    if advice := disputes.advice(case, say):
        yield advice
    if rules := house_rules(case.rules, say):
        yield rules
    if disputes.rests_on_assumed_sizes(case):
        yield say("assumed")
