"""The timeline of a scenario: its pieces are set down and let go, pushed, and looked at."""

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Piece
from geisterschreck.physics import Motion
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import Style, TimelineBuilder
from geisterschreck.replay.timeline.incidents import movers_in
from geisterschreck.replay.timeline.looks import add_look
from geisterschreck.replay.timeline.piece_moves import move_pieces
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.sight import look
from geisterschreck.text.events import warning_lines
from geisterschreck.text.verdicts import without_proof


def scenario_timeline(scenario: Scenario, style: Style) -> Timeline:
    hall, plain = scenario.hall, style.say
    builder = TimelineBuilder(plain.translate(scenario.title) or plain("the-hall"), hall, scenario.rules, style)
    say, door = builder.say, None if scenario.door is None else hall.board.door(scenario.door)
    builder.show(0.3, caption=say("setting-down"))
    if door is not None:
        builder.move_the_keyhole(door)
    _set_down(builder, scenario)
    for push, (piece, path) in zip(scenario.motions[1:], scenario.pushes, strict=False):
        if push.times[-1]:
            builder.show(caption=say("pushing", piece=piece))
            builder.now = move_pieces(builder, builder.now, [push], {}, pushed=piece, path=path)
    builder.now = move_pieces(builder, builder.now, [], {piece.name: piece.pose for piece in hall.pieces})

    builder.show(warnings=warning_lines(scenario.warnings, plain))
    if door is None:
        builder.show(caption=say("at-rest"))
    elif scenario.is_between_looks:
        builder.show(caption=say("keyhole-is-at", door=door.name))
    else:
        verdict = look(hall, door, rules=scenario.rules)
        ways = {name: verdict[name].via for name in verdict.seen}
        add_look(builder, hall, door, ways, verdict.hidden, without_proof(verdict.undecided, say))
    builder.timeline.result_time = builder.now
    builder.now += 2
    return builder.finished()


def _set_down(builder: TimelineBuilder, scenario: Scenario) -> None:
    """What leans, is stacked or falls comes last, with the ghosts that it may carry."""

    def as_held(piece: Piece) -> Piece:
        return piece.at(next((m.poses[piece.name][0] for m in scenario.motions if piece.name in m.poses), piece.pose))

    held = sorted(map(as_held, scenario.hall.pieces), key=lambda piece: (piece.is_ghost, piece.bounds[0, 2]))
    first = scenario.motions[0] if scenario.motions else Motion()
    at_rest = {piece.name: (piece.pose,) * len(first.times) for piece in held}
    letting_go = Motion(first.times, at_rest | dict(first.poses))
    last = {mover.piece.name for mover in movers_in(builder, letting_go)}
    last |= {piece.name for piece in held if last and piece.bounds[0, 2] > TOLERANCE_MM}
    for piece in (piece for piece in held if piece.name not in last):
        keyframes.lower(builder.actor(piece.name), builder.now, 0.6, piece.pose, 50 * builder.unit)
        builder.now += min(0.3, 3 / len(held))
    builder.now += 0.5
    if last:
        builder.show(caption=builder.say("letting-go"))
    moving = {name: poses for name, poses in letting_go.poses.items() if name in last or name in first.poses}
    if moving:
        builder.now = move_pieces(builder, builder.now, [Motion(first.times, moving)], {})
