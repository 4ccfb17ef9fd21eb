"""The script of a scenario: its pieces are set down and let go, pushed, and looked at."""

from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall, Pose
from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.looks import add_look
from geisterschreck.replay.timeline.piece_moves import handle
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.scene.objects import Transform
from geisterschreck.sight import HouseRules, look
from geisterschreck.text.language import Language


def scenario_timeline(scenario: Scenario, camera: str, say: Language) -> Timeline:
    hall, motions = scenario.hall, scenario.motions
    stage = TimelineBuilder(scenario.title or say("the-hall"), hall, scenario.rules, camera, say)
    door = None if scenario.door is None else hall.board.door(scenario.door)

    def as_held(name: str) -> Pose:
        return next((motion.poses[name][0] for motion in motions if name in motion.poses), hall[name].pose)

    stage.show(0.3, caption=say("setting-down"))
    if door is not None:
        stage.move_the_keyhole(door)
    held = sorted((piece.at(as_held(piece.name)) for piece in hall.pieces), key=lambda p: (p.is_ghost, p.bounds[0, 2]))
    for piece in held:
        keyframes.lower(stage.actor(piece.name), stage.now, 0.6, piece.pose, 50 * stage.unit)
        stage.now += min(0.35, 3 / len(held))
    stage.now += 0.7
    for index, motion in enumerate(motions):
        if motion.times[-1]:
            stage.show(0.6, caption=say("pushing" if index else "letting-go"))
            stage.now = handle(stage, stage.now, [motion], {}) + 0.4
    stage.now = handle(stage, stage.now, [], {piece.name: piece.pose for piece in hall.pieces})

    if door is None:
        stage.show(caption=say("at-rest"))
    else:
        verdict = look(hall, door, rules=scenario.rules)
        add_look(stage, hall, door, {name: verdict[name].via for name in verdict.seen}, verdict.hidden)
    stage.script.closing = stage.now
    stage.now += 2
    return stage.finished()


def still_timeline(hall: Hall, say: Language) -> Timeline:
    """A hall in which nothing happens."""
    stage = TimelineBuilder(say("the-hall"), hall, HouseRules(), "overview", say)
    for piece in hall.pieces:
        stage.actor(piece.name).track.add(0, Transform(piece.pose))
    return stage.finished()
