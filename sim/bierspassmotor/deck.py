"""The Sprit cards, as plain data."""

from dataclasses import dataclass

from bierspassmotor.errors import InputError, shown, suggest
from bierspassmotor.text import folded

DECK_SIZE = 48
PASCH = "Pasch"  # the one cause of drinks that is not a card
CLOCK_TIMES = ("each-pasch", "each-win")

Amounts = tuple[tuple[str, int], ...]


@dataclass(frozen=True, kw_only=True)
class Card:
    """One kind of card, with the keys of a deck file. `beers` and `shots` are pairs of who and how many."""

    name: str
    german: str
    copies: int
    wins: str
    needs: int
    when: str
    beers: Amounts
    shots: Amounts
    assumed: tuple[str, ...]

    @property
    def clock(self) -> bool:
        return self.when in CLOCK_TIMES

    def __repr__(self) -> str:
        return f"<Card {self.name}>"


@dataclass(frozen=True)
class Deck:
    """Made by `load_deck`."""

    cards: tuple[Card, ...]

    def __getitem__(self, name: str) -> Card:
        for card in self.cards:
            if folded(name) in (folded(card.name), folded(card.german)):
                return card
        raise InputError(f"the deck has no card {shown(name)}. {suggest(name, (card.name for card in self.cards))}")
