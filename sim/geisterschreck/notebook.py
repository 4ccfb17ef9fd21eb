"""The picture that each kind of value shows in a notebook."""

from geisterschreck.formats.record.record import Record, record_of
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.hall import Hall
from geisterschreck.photo.whole_hall import PhotoFit
from geisterschreck.pictures.fort import fort_png
from geisterschreck.pictures.hiding_map import hiding_map_png
from geisterschreck.pictures.pen import png
from geisterschreck.pictures.photo_overlay import overlays_png
from geisterschreck.pictures.tournament_plots import tournament_png
from geisterschreck.pictures.views.verdict import verdicts_png
from geisterschreck.replay.outputs.frames import Frames
from geisterschreck.replay.outputs.layout import layout_of
from geisterschreck.replay.outputs.storyboard import storyboard
from geisterschreck.replay.timeline.builder import Style
from geisterschreck.replay.timeline.from_game import game_timeline
from geisterschreck.rules.game import Game
from geisterschreck.scene.camera import Camera, overview
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.sight import HouseRules, Verdict
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.strategy.search.forts import Fort
from geisterschreck.strategy.tournaments.statistics import Tournament
from geisterschreck.text.language import ENGLISH


def png_of(thing: object) -> bytes:
    match thing:
        case Verdict():
            return verdicts_png([thing], ENGLISH)
        case Scenario():
            return png_of(thing.hall)
        case PhotoFit():
            return overlays_png(thing.scenario)
        case Hall():
            renderer = Renderer(scene_of(thing, HouseRules(), ENGLISH))
            return png(renderer.render(Camera.of(overview(thing.board), 720, 540), see_covered=True).image())
        case HidingMap():
            return hiding_map_png(thing, ENGLISH)
        case Fort():
            return fort_png(thing, ENGLISH)
        case Tournament():
            return tournament_png(thing, ENGLISH)
        case Game():
            return png_of(record_of(thing))
        case Record(finished=True):
            return png(storyboard(game_timeline(thing, Style(camera="overview")), 2, ENGLISH, width=1200))
        case Record():
            timeline = game_timeline(thing, Style(camera="overview"))
            return png(
                Frames(timeline, layout_of((960, 540), len(thing.bots), has_a_title=False), 2, ENGLISH).picture(
                    timeline.result_time
                )
            )
    raise TypeError(f"there is no picture of {type(thing).__name__}")
