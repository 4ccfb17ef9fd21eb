"""An unofficial simulator of the board game Hotel Geisterschreck. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from geisterschreck.errors import HallWarning, InputError, PlacementError

if TYPE_CHECKING:
    from geisterschreck.files.edition import load_edition
    from geisterschreck.files.gltf import export
    from geisterschreck.files.loading import load, shipped_scenarios
    from geisterschreck.files.saving import save
    from geisterschreck.files.scenario import Scenario
    from geisterschreck.hall import Edition, Hall, Piece, Pose
    from geisterschreck.moves import box, empty_hall, lean, place, push, remove
    from geisterschreck.render.picture import draw
    from geisterschreck.sight import HouseRules, Sighting, Verdict, look, look_all, survey

__all__ = [
    "Edition",
    "Hall",
    "HallWarning",
    "HouseRules",
    "InputError",
    "Piece",
    "PlacementError",
    "Pose",
    "Scenario",
    "Sighting",
    "Verdict",
    "box",
    "draw",
    "empty_hall",
    "export",
    "lean",
    "load",
    "load_edition",
    "look",
    "look_all",
    "place",
    "push",
    "remove",
    "save",
    "shipped_scenarios",
    "survey",
]

# Imported on first use, so that `geisterschreck --help` loads no engine.
_HOMES = {
    "files.edition": ("load_edition",),
    "files.gltf": ("export",),
    "files.saving": ("save",),
    "files.loading": ("load", "shipped_scenarios"),
    "files.scenario": ("Scenario",),
    "hall": ("Edition", "Hall", "Piece", "Pose"),
    "moves": ("box", "empty_hall", "lean", "place", "push", "remove"),
    "render.picture": ("draw",),
    "sight": ("HouseRules", "Sighting", "Verdict", "look", "look_all", "survey"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
