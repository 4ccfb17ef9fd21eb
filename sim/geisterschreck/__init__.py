"""An unofficial simulator of the board game Hotel Geisterschreck. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from geisterschreck.display import Drawable as _Drawable
from geisterschreck.errors import BotError, HallWarning, IllegalActionError, InputError, PlacementError, RecordWarning

if TYPE_CHECKING:
    from geisterschreck.files.edition import load_edition
    from geisterschreck.files.gltf import export
    from geisterschreck.files.loading import load, shipped_scenarios
    from geisterschreck.files.record import Record, load_record, save_record
    from geisterschreck.files.retracing import resume, verify
    from geisterschreck.files.saving import save
    from geisterschreck.files.scenario import Scenario
    from geisterschreck.hall import Edition, Hall, Piece, Pose
    from geisterschreck.moves import box, empty_hall, lean, new_game, place, push, remove
    from geisterschreck.render.evidence import report
    from geisterschreck.render.heat_map import draw_map
    from geisterschreck.render.picture import draw
    from geisterschreck.render.replay.output import replay
    from geisterschreck.render.tournament_plots import draw_tournament
    from geisterschreck.rules.actions import Draw, Move, Pass, Pick, Put, Replace, Roll, Spot, Topple, Walk
    from geisterschreck.rules.game import Game, View
    from geisterschreck.sight import (
        Dispute,
        HouseRules,
        Sighting,
        Verdict,
        dispute,
        dispute_all,
        look,
        look_all,
        survey,
    )
    from geisterschreck.strategy.bots import load_bot
    from geisterschreck.strategy.hiding.map import HidingMap, HidingSpot, hiding_map
    from geisterschreck.strategy.learning import environment
    from geisterschreck.strategy.playing import play
    from geisterschreck.strategy.search.furniture import Arrangement, FurnitureSearch, search_furniture
    from geisterschreck.strategy.tournaments.running import tournament
    from geisterschreck.strategy.tournaments.tally import Tournament

__all__ = [
    "Arrangement",
    "BotError",
    "Dispute",
    "Draw",
    "Edition",
    "FurnitureSearch",
    "Game",
    "Hall",
    "HallWarning",
    "HidingMap",
    "HidingSpot",
    "HouseRules",
    "IllegalActionError",
    "InputError",
    "Move",
    "Pass",
    "Pick",
    "Piece",
    "PlacementError",
    "Pose",
    "Put",
    "Record",
    "RecordWarning",
    "Replace",
    "Roll",
    "Scenario",
    "Sighting",
    "Spot",
    "Topple",
    "Tournament",
    "Verdict",
    "View",
    "Walk",
    "box",
    "dispute",
    "dispute_all",
    "draw",
    "draw_map",
    "draw_tournament",
    "empty_hall",
    "environment",
    "export",
    "hiding_map",
    "lean",
    "load",
    "load_bot",
    "load_edition",
    "load_record",
    "look",
    "look_all",
    "new_game",
    "place",
    "play",
    "push",
    "remove",
    "replay",
    "report",
    "resume",
    "save",
    "save_record",
    "search_furniture",
    "shipped_scenarios",
    "survey",
    "tournament",
    "verify",
]

# Imported on first use, so that `geisterschreck --help` loads no engine.
_HOMES = {
    "files.edition": ("load_edition",),
    "files.gltf": ("export",),
    "files.record": ("Record", "load_record", "save_record"),
    "files.retracing": ("resume", "verify"),
    "files.saving": ("save",),
    "files.loading": ("load", "shipped_scenarios"),
    "files.scenario": ("Scenario",),
    "hall": ("Edition", "Hall", "Piece", "Pose"),
    "moves": ("box", "empty_hall", "lean", "new_game", "place", "push", "remove"),
    "rules.actions": ("Draw", "Move", "Pass", "Pick", "Put", "Replace", "Roll", "Spot", "Topple", "Walk"),
    "rules.game": ("Game", "View"),
    "strategy.hiding.map": ("HidingMap", "HidingSpot", "hiding_map"),
    "strategy.search.furniture": ("Arrangement", "FurnitureSearch", "search_furniture"),
    "render.heat_map": ("draw_map",),
    "strategy.tournaments.running": ("tournament",),
    "strategy.tournaments.tally": ("Tournament",),
    "render.tournament_plots": ("draw_tournament",),
    "strategy.learning": ("environment",),
    "strategy.bots": ("load_bot",),
    "strategy.playing": ("play",),
    "render.picture": ("draw",),
    "render.replay.output": ("replay",),
    "render.evidence": ("report",),
    "sight": ("Dispute", "dispute", "dispute_all", "HouseRules", "Sighting", "Verdict", "look", "look_all", "survey"),
}

_Drawable.painter = lambda thing: import_module(f"{__name__}.render.notebook").png_of(thing)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
