"""What people type. Whatever does not fit raises an InputError, in the game's language, that says what to type."""

import re
from contextlib import suppress
from typing import Any

from bierspassmotor.deck import PASCH, Card
from bierspassmotor.deck_file import READERS
from bierspassmotor.errors import InputError
from bierspassmotor.game import FULL_HAND, Game
from bierspassmotor.narration import spelled
from bierspassmotor.text import folded
from bierspassmotor.words import Words


def read_bid(answer: str, words: Words, name: str, hand: tuple[int, ...]) -> int:
    """The errors do not repeat the answer, which would give a hidden bid away."""
    if (bid := _number(answer)) not in FULL_HAND:
        raise InputError(words("again.no_bid"))
    if bid not in hand:
        raise InputError(words("again.used", name=name, hand=spelled(hand)))
    return bid


def read_bids(answer: str, words: Words, names: list[str], game: Game) -> list[int]:
    parts = answer.replace(",", " ").replace(";", " ").split()
    if len(parts) != game.players or any(_number(part) not in FULL_HAND for part in parts):
        raise InputError(words("again.count", players=game.players))
    return [read_bid(part, words, name, hand) for part, name, hand in zip(parts, names, game.hands, strict=True)]


def read_card(answer: str, words: Words, game: Game) -> Card | None:
    """By its number, its name in either language, or the start of a name in the game's language. None is a new one."""
    cards, typed = game.deck.cards, folded(answer)
    if typed in ("new", "neu"):
        return None
    matches = (
        [card for number, card in enumerate(cards, 1) if number == _number(answer)]
        or [card for card in cards if typed in (folded(card.name), folded(card.german))]
        or [card for card in cards if typed and folded(words.name(card)).startswith(typed)]
    )
    if not matches:
        raise InputError(words("again.no_card"))
    if len(matches) > 1:
        raise InputError(words("again.which_card", cards=", ".join(map(words.name, matches))))
    if matches[0] not in game.pile and matches[0].assumed != ("copies",):  # else only our count is wrong
        raise InputError(words("again.all_turned", card=words.name(matches[0]), copies=matches[0].copies))
    return matches[0]


def read_fact(answer: str, words: Words, key: str) -> Any:
    """One value of a new card, in a deck file's words. Drinks are typed as "left 2 right 1"."""
    parts = re.findall(r"\d+|[^\d\s,=:]+", answer)
    with suppress(ValueError):
        if key in ("beers", "shots") and len(set(parts[::2])) == len(parts[::2]):
            return READERS[key](dict(zip(parts[::2], parts[1::2], strict=True)))
        if folded(answer) != folded(PASCH):
            return READERS[key](answer)
    raise InputError(words("again.unfit"))


def _number(answer: str) -> int:
    """0 if it is none."""
    digits = answer.strip()
    return int(digits) if digits.isdecimal() and len(digits) < 4 else 0
