from .errors import BotError, HallWarning, IllegalActionError, InputError, PlacementError, RecordWarning
from .formats.edition.loading import box, empty_hall, load_edition
from .formats.record.record import Record, load_record, save_record
from .formats.record.verify import resume, verify
from .formats.scenario.loading import load, shipped_scenarios
from .formats.scenario.saving import save
from .formats.scenario.scenario import Scenario
from .hall import Door, Edition, Hall, Piece, Pose
from .photo.from_photos import from_photos
from .photo.whole_hall import PhotoFit
from .physics.placement.ghosts import Spot
from .physics.shortcuts import knock_over, lean, place, push, remove
from .pictures.evidence.report import report
from .pictures.fort import draw_fort
from .pictures.hiding_map import draw_map
from .pictures.review.page import draw_review
from .pictures.tournament_plots import draw_tournament
from .pictures.views.verdict import draw
from .replay.writing import replay
from .rules.actions import Action, Draw, Move, Pass, Pick, Put, Replace, Roll, Topple, Walk
from .rules.events import (
    Acted,
    Corrected,
    Dropped,
    Ended,
    Event,
    Looked,
    Merged,
    Moved,
    NoRoom,
    Overruled,
    Placed,
    Returned,
    RoundBegan,
    RoundEnded,
    RulingsRevised,
    Undone,
    Walked,
)
from .rules.game import Game, View
from .rules.state import State
from .scene.gltf import export
from .sight import Dispute, HouseRules, Sighting, Verdict, dispute, dispute_all, look, look_all, survey
from .strategy.bots import Bot, load_bot
from .strategy.hiding.map import HidingMap, hiding_map
from .strategy.hiding.spot import HidingSpot
from .strategy.learning import environment
from .strategy.playing import new_game, play
from .strategy.review.reviewing import Advice, Review, advise, review
from .strategy.search.arrangement import Arrangement
from .strategy.search.forts import Fort, FortSearch, search_forts
from .strategy.search.furniture import FurnitureSearch, search_furniture
from .strategy.tournaments.running import tournament
from .strategy.tournaments.statistics import Tournament

__all__ = [
    "Acted", "Action", "Advice", "Arrangement", "Bot", "BotError", "Corrected", "Dispute", "Door", "Draw", "Dropped",
    "Edition", "Ended", "Event", "Fort", "FortSearch", "FurnitureSearch", "Game", "Hall", "HallWarning", "HidingMap",
    "HidingSpot", "HouseRules", "IllegalActionError", "InputError", "Looked", "Merged", "Move", "Moved", "NoRoom",
    "Overruled", "Pass", "PhotoFit", "Pick", "Piece", "Placed", "PlacementError", "Pose", "Put", "Record",
    "RecordWarning", "Replace", "Returned", "Review", "Roll", "RoundBegan", "RoundEnded", "RulingsRevised", "Scenario",
    "Sighting", "Spot", "State", "Topple", "Tournament", "Undone", "Verdict", "View", "Walk", "Walked", "advise", "box",
    "dispute", "dispute_all", "draw", "draw_fort", "draw_map", "draw_review", "draw_tournament", "empty_hall",
    "environment", "export", "from_photos", "hiding_map", "knock_over", "lean", "load", "load_bot", "load_edition",
    "load_record", "look", "look_all", "new_game", "place", "play", "push", "remove", "replay", "report", "resume",
    "review", "save", "save_record", "search_forts", "search_furniture", "shipped_scenarios", "survey", "tournament",
    "verify",
]  # fmt: skip
