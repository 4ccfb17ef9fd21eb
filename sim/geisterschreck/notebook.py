"""The picture that each kind of value shows in a notebook."""

from geisterschreck.formats.record.record import Record, record_of
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall
from geisterschreck.pictures.hiding_map import heat_map_png
from geisterschreck.pictures.tournament_plots import plots_png
from geisterschreck.pictures.views.verdict import page_of
from geisterschreck.replay.outputs.footage import Footage
from geisterschreck.replay.outputs.frames import Frames
from geisterschreck.replay.outputs.storyboard import png, storyboard
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.replay.timeline.from_scenario import still_timeline
from geisterschreck.rules.game import Game
from geisterschreck.scene.camera import Camera
from geisterschreck.sight import Verdict
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.strategy.tournaments.statistics import Tournament
from geisterschreck.text.language import Language


def png_of(thing: object) -> bytes:
    say = Language("en")
    match thing:
        case Verdict():
            return page_of([thing])
        case Scenario():
            return png_of(thing.hall)
        case Hall():
            script = still_timeline(thing, say)
            shot = script.shot_at(0)
            return png(Footage(script, 2).picture(0, shot, Camera.of(shot, 720, 540), (), 0))
        case HidingMap():
            return heat_map_png(thing)
        case Tournament():
            return plots_png(thing)
        case Game():
            return png_of(record_of(thing))
        case Record(finished=True):
            return png(storyboard(game_timeline(thing, "overview", say), 2, say, width=1200))
        case Record():
            script = game_timeline(thing, "overview", say)
            return png(Frames(script, (960, 540), 2, say).at(script.closing))
    raise TypeError(f"there is no picture of {type(thing).__name__}")
