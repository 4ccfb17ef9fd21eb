"""An unofficial simulator of the card game Bierspassmotor. The names below are the whole public interface."""

from bierspassmotor.bots import play
from bierspassmotor.deck import Card, Deck
from bierspassmotor.deck_file import load_deck
from bierspassmotor.errors import InputError
from bierspassmotor.game import Auction, Drink, Game, View, new_game
from bierspassmotor.simulation import Estimate, Simulation, simulate

__all__ = [
    "Auction",
    "Card",
    "Deck",
    "Drink",
    "Estimate",
    "Game",
    "InputError",
    "Simulation",
    "View",
    "load_deck",
    "new_game",
    "play",
    "simulate",
]
