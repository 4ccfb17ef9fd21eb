"""The picture that each kind of value shows in a notebook."""

from geisterschreck.files.record import Record, record_of
from geisterschreck.files.scenario import Scenario
from geisterschreck.hall import Hall
from geisterschreck.render.heat_map import heat_map_png
from geisterschreck.render.language import Language
from geisterschreck.render.picture import page_of
from geisterschreck.render.replay.camera import Lens
from geisterschreck.render.replay.footage import Footage
from geisterschreck.render.replay.frames import Frames
from geisterschreck.render.replay.game_script import game_script
from geisterschreck.render.replay.scenario_script import still_script
from geisterschreck.render.replay.storyboard import png, storyboard
from geisterschreck.render.tournament_plots import plots_png
from geisterschreck.rules.game import Game
from geisterschreck.sight import Verdict
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.strategy.tournaments.tally import Tournament


def png_of(thing: object) -> bytes:
    say = Language("en")
    match thing:
        case Verdict():
            return page_of([thing])
        case Scenario():
            return png_of(thing.hall)
        case Hall():
            script = still_script(thing, say)
            shot = script.shot_at(0)
            return png(Footage(script, 2).picture(0, shot, Lens.of(shot, 720, 540), (), 0))
        case HidingMap():
            return heat_map_png(thing)
        case Tournament():
            return plots_png(thing)
        case Game():
            return png_of(record_of(thing))
        case Record(finished=True):
            return png(storyboard(game_script(thing, "overview", say), 2, say, width=1200))
        case Record():
            script = game_script(thing, "overview", say)
            return png(Frames(script, (960, 540), 2, say).at(script.closing))
    raise TypeError(f"there is no picture of {type(thing).__name__}")
