"""The timeline of a scenario: its pieces are set down and let go, pushed, and looked at."""

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Pose
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.looks import add_look
from geisterschreck.replay.timeline.piece_moves import move_pieces
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.sight import look
from geisterschreck.text.events import warning_lines
from geisterschreck.text.language import Language
from geisterschreck.text.verdicts import without_proof


def scenario_timeline(scenario: Scenario, camera: str, say: Language) -> Timeline:
    hall, motions = scenario.hall, scenario.motions
    builder = TimelineBuilder(say.translate(scenario.title) or say("the-hall"), hall, scenario.rules, camera, say)
    door = None if scenario.door is None else hall.board.door(scenario.door)

    def as_held(name: str) -> Pose:
        return next((motion.poses[name][0] for motion in motions if name in motion.poses), hall[name].pose)

    builder.show(0.3, caption=say("setting-down"))
    if door is not None:
        builder.move_the_keyhole(door)
    held = sorted((piece.at(as_held(piece.name)) for piece in hall.pieces), key=lambda p: (p.is_ghost, p.bounds[0, 2]))
    for piece in held:
        keyframes.lower(builder.actor(piece.name), builder.now, 0.6, piece.pose, 50 * builder.unit)
        builder.now += min(0.35, 3 / len(held))
    builder.now += 0.7
    for index, motion in enumerate(motions):
        if motion.times[-1]:
            builder.show(0.6, caption=say("pushing" if index else "letting-go"))
            builder.now = move_pieces(builder, builder.now, [motion], {}) + 0.4
    builder.now = move_pieces(builder, builder.now, [], {piece.name: piece.pose for piece in hall.pieces})

    builder.show(warnings=warning_lines(scenario.warnings, say))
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
