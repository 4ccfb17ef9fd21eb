"""The script of a scenario: its pieces are set down and let go, pushed, and looked at."""

from geisterschreck.files.scenario import Scenario
from geisterschreck.hall import Hall, Pose
from geisterschreck.render.language import Language
from geisterschreck.render.replay import movements
from geisterschreck.render.replay.handling import handle
from geisterschreck.render.replay.looking import stage_look
from geisterschreck.render.replay.production import Production
from geisterschreck.render.replay.script import Placing, Script
from geisterschreck.sight import HouseRules, look


def scenario_script(scenario: Scenario, camera: str, say: Language) -> Script:
    hall, motions = scenario.hall, scenario.motions
    stage = Production(scenario.title or say("the-hall"), hall, scenario.rules, camera, say)
    door = None if scenario.door is None else hall.board.door(scenario.door)

    def as_held(name: str) -> Pose:
        return next((motion.poses[name][0] for motion in motions if name in motion.poses), hall[name].pose)

    stage.show(0.3, caption=say("setting-down"))
    if door is not None:
        stage.move_the_keyhole(door)
    held = sorted((piece.at(as_held(piece.name)) for piece in hall.pieces), key=lambda p: (p.is_ghost, p.bounds[0, 2]))
    for piece in held:
        movements.lower(stage.actor(piece.name), stage.now, 0.6, piece.pose, 50 * stage.unit)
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
        stage_look(stage, hall, door, {name: verdict[name].via for name in verdict.seen}, verdict.hidden)
    stage.script.closing = stage.now
    stage.now += 2
    return stage.finished()


def still_script(hall: Hall, say: Language) -> Script:
    """A hall in which nothing happens."""
    stage = Production(say("the-hall"), hall, HouseRules(), "overview", say)
    for piece in hall.pieces:
        stage.actor(piece.name).track.add(0, Placing(piece.pose))
    return stage.finished()
