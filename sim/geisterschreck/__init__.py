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
    from geisterschreck.render.picture import draw
    from geisterschreck.render.replay.output import replay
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
    from geisterschreck.strategy.playing import play

__all__ = [
    "BotError",
    "Dispute",
    "Draw",
    "Edition",
    "Game",
    "Hall",
    "HallWarning",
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
    "Verdict",
    "View",
    "Walk",
    "box",
    "dispute",
    "dispute_all",
    "draw",
    "empty_hall",
    "export",
    "lean",
    "load",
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
    "shipped_scenarios",
    "survey",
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
