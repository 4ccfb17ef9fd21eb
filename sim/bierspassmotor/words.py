"""Phrases in a language, with amounts as drinks or as points."""

import tomllib
from collections.abc import Sequence
from pathlib import Path

from bierspassmotor.deck import Card, Deck
from bierspassmotor.errors import listing
from bierspassmotor.game import POINTS_PER_SHOT
from bierspassmotor.values import read_choice


def read_language(value: object) -> str:
    names = {"english": "en", "englisch": "en", "german": "de", "deutsch": "de"}
    return read_choice(value, ("en", "de"), names, "language")


class Words:
    def __init__(self, language: str, tokens: bool) -> None:
        self._language, self._tokens = language, tokens
        self._phrases = tomllib.loads((Path(__file__).parent / "languages" / f"{language}.toml").read_text("utf-8"))

    def __call__(self, key: str, count: int = 1, /, **values: object) -> str:
        """The phrase at a dotted key. Where there are two, `count` picks the singular or the plural."""
        section, _, name = key.rpartition(".")
        phrase: str | list[str] = (self._phrases[section] if section else self._phrases)[name]
        if isinstance(phrase, list):
            phrase = phrase[0 if count == 1 else -1]
        return phrase.format(count=count, **values)

    @property
    def units(self) -> tuple[str, ...]:
        return ("points",) if self._tokens else ("beers", "shots")

    def listing(self, items: Sequence[str]) -> str:
        return listing(items, self("and"))

    def decimal(self, number: float) -> str:
        return f"{number:.2f}".replace(".", self("decimal_mark"))

    def amount(self, beers: int, shots: int) -> str:
        counts = {"beers": beers, "shots": shots, "points": beers + POINTS_PER_SHOT * shots}
        return self.listing([self(unit, counts[unit]) for unit in self.units if counts[unit]])

    def name(self, card: Card) -> str:
        return card.german if self._language == "de" else card.name

    def cause(self, cause: str, deck: Deck) -> str:
        return next((self.name(card) for card in deck.cards if card.name == cause), cause)

    def doses(self, drinkers: Sequence[tuple[str, int, int]]) -> str:
        """Takes each one's name, beers and shots, and names those together who get the same."""
        groups: dict[str, list[str]] = {}
        for name, beers, shots in drinkers:
            groups.setdefault(self.amount(beers, shots), []).append(name)
        return "; ".join(self("game.dose", len(who), dose=dose, who=self.listing(who)) for dose, who in groups.items())

    def effect(self, card: Card) -> str:
        beers, shots = dict(card.beers), dict(card.shots)
        doses = self.doses([(self(f"card.{who}"), beers.get(who, 0), shots.get(who, 0)) for who in beers | shots])
        return self(f"card.{card.when}", card.needs, needs=card.needs, effect=doses)
