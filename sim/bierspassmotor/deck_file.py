"""The deck file, to a Deck and back."""

import os
import re
import tomllib
from functools import cache, partial
from pathlib import Path
from typing import Any

from bierspassmotor import values
from bierspassmotor.deck import CLOCK_TIMES, DECK_SIZE, PASCH, Amounts, Card, Deck
from bierspassmotor.errors import InputError, located, shown
from bierspassmotor.files import read_text
from bierspassmotor.text import folded

FORMAT = 1
STANDARD = Path(__file__).with_name("standard.toml")
LARGEST_FILE_BYTES = 100_000
LONGEST_LINE = 1000  # tomllib's memory grows with the square of a dotted key's length
MOST_DRINKS = 20
MOST_NEEDED = 3

THUMBS = ("highest", "lowest")
TIMES = ("at-once", *CLOCK_TIMES, "game-end")
DRINKERS = ("owner", "left", "right", "others")
FACTS = ("name", "copies", "wins", "needs", "when", "beers", "shots")

_GERMAN_FACTS = dict(zip(("name", "anzahl", "gewinnt", "braucht", "wann", "bier", "kurze"), FACTS, strict=True))
_GERMAN_KEYS = _GERMAN_FACTS | {"deutsch": "german", "angenommen": "assumed"}
_GERMAN_THUMBS = {
    **dict.fromkeys(("hoechste", "hoechstes", "hoch"), "highest"),
    **dict.fromkeys(("niedrigste", "niedrigstes", "runter"), "lowest"),
}
_GERMAN_TIMES = {"sofort": "at-once", "jeder pasch": "each-pasch", "jeder gewinn": "each-win", "spielende": "game-end"}
_GERMAN_DRINKERS = {"besitzer": "owner", "links": "left", "rechts": "right", "andere": "others"}


def load_deck(path: str | os.PathLike[str] | None = None) -> Deck:
    """The deck in a file, or the standard one."""
    if path is None:
        return _standard()
    with located(path):
        return from_document(_parse(read_text(Path(path), LARGEST_FILE_BYTES)))


_standard = cache(partial(load_deck, STANDARD))


def _parse(text: str) -> object:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise InputError(f"line {number} is longer than the limit of {LONGEST_LINE} characters. Break it up.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("it is nested too deeply. A deck needs no brackets within brackets.") from None
    except ValueError as error:
        place = _place_of(str(error), text)
        raise InputError(f'{place}not valid TOML: {error}. Put text in "quotes", and give each key once.') from None


def _place_of(error: str, text: str) -> str:
    """The card and the words of the line that tomllib complains of. It gives the line in its message only."""
    found = re.search(r"at line (\d+), column \d+\)$", error)
    if not found:
        return ""
    *above, line = text.split("\n")[: int(found[1])]
    cards = re.split(r"(?im)^[ \t]*\[\[.*", "\n".join([*above, line]))[1:]
    if not cards:
        return f"{shown(line)}: "
    name = re.search(r"""(?im)^[ \t]*name *= *["'](.*?)["']""", cards[-1])
    return f"{_label(len(cards), {'name': name and name[1]})}: {shown(line)}: "


def from_document(document: Any, *, is_guessed: bool = False) -> Deck:
    """If the counts are only guessed, a card may have too few copies for a set, or none."""
    values.read_format(document, FORMAT)
    cards = []
    taken = {folded(PASCH): "the drinks for equal bids"}
    for number, entry in enumerate(_entries(document), 1):
        with located(_label(number, entry)):
            cards.append(card := _card(entry, is_guessed))
            for name in (card.name, card.german):
                if (user := taken.setdefault(folded(name), f"card {number}")) != f"card {number}":
                    raise InputError(f"the name {shown(name)} is taken by {user}. Choose another.")
    if (total := sum(card.copies for card in cards)) != DECK_SIZE:
        counts = ", ".join(f"{card.name} {card.copies}" for card in cards[:DECK_SIZE]) or "no [[card]] at all"
        remedy = f"Add {DECK_SIZE - total}" if total < DECK_SIZE else f"Remove {total - DECK_SIZE}"
        raise InputError(f"the copies add up to {total}, not {DECK_SIZE} ({counts}). {remedy}.")
    return Deck(tuple(cards))


def _entries(document: dict[str, Any]) -> list[object]:
    """TOML keeps [[card]] and [[Card]] apart, so they are joined here."""
    lists = {key: value for key, value in document.items() if folded(key) in ("card", "karte")}
    others = {key: value for key, value in document.items() if key not in lists}
    values.read_table(others, {"format": str, "card": str}, defaults={"card": ""})
    if not all(isinstance(value, list) for value in lists.values()):
        raise InputError("cards are a list of tables. Write [[card]], with double brackets, above each.")
    return [entry for entries in lists.values() for entry in entries]


def _label(number: int, entry: object) -> str:
    pairs = entry.items() if isinstance(entry, dict) else ()
    names = [value.strip() for key, value in pairs if folded(key) == "name" and isinstance(value, str)]
    return f"card {number}" + (f" ({names[0][: values.LONGEST_NAME]})" if any(names) else "")


def _card(entry: object, is_guessed: bool) -> Card:
    readers: values.Readers = {
        **READERS,
        "copies": partial(values.read_number, least=0 if is_guessed else 1, most=DECK_SIZE),
    }
    table = values.read_table(entry, readers, _GERMAN_KEYS, _DEFAULTS)
    card = Card(**table | {"german": table["german"] or table["name"]})
    if not card.beers and not card.shots:
        raise InputError("it has no effect. Give beers or shots, such as beers = { left = 1 }.")
    if card.needs > card.copies and not is_guessed:
        raise InputError(f"it needs {card.needs} cards, but has copies = {card.copies}, so it could never take effect.")
    if card.needs > 1 and card.clock:
        raise InputError(f'when = "{card.when}" makes it a clock card, which works alone. Give needs = 1.')
    return card


def _amounts(value: object) -> Amounts:
    if not isinstance(value, dict):
        raise InputError(f"{shown(value)} does not say who drinks. Write, for example, {{ left = 2, right = 1 }}.")
    readers = dict.fromkeys(DRINKERS, partial(values.read_number, least=0, most=MOST_DRINKS))
    table = values.read_table(value, readers, _GERMAN_DRINKERS, dict.fromkeys(DRINKERS, 0))
    return tuple((who, amount) for who, amount in table.items() if amount)


def _assumed(value: object) -> tuple[str, ...]:
    if isinstance(value, bool):
        return FACTS if value else ()
    if not isinstance(value, list | tuple):
        raise InputError(f'{shown(value)} does not fit. Give true or false, without quotes, or keys: ["copies"].')
    named = {values.read_choice(key, FACTS, _GERMAN_FACTS, "key") for key in value}
    return tuple(fact for fact in FACTS if fact in named)


READERS: values.Readers = {
    "name": values.read_name,
    "german": values.read_name,
    "wins": partial(values.read_choice, options=THUMBS, aliases=_GERMAN_THUMBS),
    "needs": partial(values.read_number, least=1, most=MOST_NEEDED),
    "when": partial(values.read_choice, options=TIMES, aliases=_GERMAN_TIMES),
    "beers": _amounts,
    "shots": _amounts,
    "assumed": _assumed,
}
_DEFAULTS = {"german": "", "needs": 1, "when": "at-once", "beers": (), "shots": (), "assumed": ()}


def to_document(deck: Deck) -> dict[str, object]:
    cards = [vars(card) | {"beers": dict(card.beers), "shots": dict(card.shots)} for card in deck.cards]
    return {"format": FORMAT, "card": cards}
