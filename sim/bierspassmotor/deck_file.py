"""The deck file, to a Deck and back."""

import os
import re
import tomllib
from functools import cache
from pathlib import Path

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


@cache
def _standard() -> Deck:
    return load_deck(STANDARD)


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


def from_document(document: object) -> Deck:
    cards = []
    taken = {folded(PASCH): "the drinks for equal bids"}
    for number, entry in enumerate(_entries(values.read_document(document, FORMAT)), 1):
        with located(_label(number, entry)):
            cards.append(card := _card(entry))
            for name in (card.name, card.german):
                if (user := taken.setdefault(folded(name), f"card {number}")) != f"card {number}":
                    raise InputError(f"the name {shown(name)} is taken by {user}. Choose another.")
    if (total := sum(card.copies for card in cards)) != DECK_SIZE:
        counts = ", ".join(f"{card.name} {card.copies}" for card in cards[:DECK_SIZE]) or "no [[card]] at all"
        remedy = f"Add {DECK_SIZE - total}" if total < DECK_SIZE else f"Remove {total - DECK_SIZE}"
        raise InputError(f"the copies add up to {total}, not {DECK_SIZE} ({counts}). {remedy}.")
    return Deck(tuple(cards))


def _entries(document: dict[str, object]) -> list[object]:
    """TOML keeps [[card]] and [[Card]] apart, so they are joined here."""
    entries: list[object] = []
    others = {}
    for key, value in document.items():
        if folded(key) not in ("card", "karte"):
            others[key] = value
        elif isinstance(value, list):
            entries += value
        else:
            raise InputError("cards are a list of tables. Write [[card]], with double brackets, above each.")
    values.read_table(others, ("format", "card"))
    return entries


def _label(number: int, entry: object) -> str:
    pairs = entry.items() if isinstance(entry, dict) else ()
    names = [value.strip() for key, value in pairs if folded(key) == "name" and isinstance(value, str)]
    return f"card {number}" + (f" ({names[0][: values.LONGEST_NAME]})" if any(names) else "")


def _card(entry: object) -> Card:
    table = values.read_table(entry, (*FACTS, "german", "assumed"), _GERMAN_KEYS)
    values.require(table, "name", "copies", "wins")
    with located("name"):
        name = values.read_name(table["name"])
    with located("german"):
        german = values.read_name(table.get("german", name))
    with located("copies"):
        copies = values.read_number(table["copies"], 1, DECK_SIZE)
    with located("wins"):
        wins = values.read_choice(table["wins"], THUMBS, _GERMAN_THUMBS)
    with located("needs"):
        needs = values.read_number(table.get("needs", 1), 1, MOST_NEEDED)
    with located("when"):
        when = values.read_choice(table.get("when", "at-once"), TIMES, _GERMAN_TIMES)
    with located("beers"):
        beers = _amounts(table.get("beers", {}))
    with located("shots"):
        shots = _amounts(table.get("shots", {}))
    with located("assumed"):
        assumed = _assumed(table.get("assumed", False))

    if not beers and not shots:
        raise InputError("it has no effect. Give beers or shots, such as beers = { left = 1 }.")
    if needs > copies:
        raise InputError(f"it needs {needs} cards, but has copies = {copies}, so it could never take effect.")
    if needs > 1 and when in CLOCK_TIMES:
        raise InputError(f'when = "{when}" makes it a clock card, which works alone. Give needs = 1.')
    return Card(
        name=name,
        german=german,
        copies=copies,
        wins=wins,
        needs=needs,
        when=when,
        beers=beers,
        shots=shots,
        assumed=assumed,
    )


def _amounts(value: object) -> Amounts:
    if not isinstance(value, dict):
        raise InputError(f"{shown(value)} does not say who drinks. Write, for example, {{ left = 2, right = 1 }}.")
    table = values.read_table(value, DRINKERS, _GERMAN_DRINKERS)
    amounts = []
    for who in DRINKERS:
        with located(who):
            if amount := values.read_number(table.get(who, 0), 0, MOST_DRINKS):
                amounts.append((who, amount))
    return tuple(amounts)


def _assumed(value: object) -> tuple[str, ...]:
    if isinstance(value, bool):
        return FACTS if value else ()
    if not isinstance(value, list):
        raise InputError(f'{shown(value)} does not fit. Give true or false, without quotes, or keys: ["copies"].')
    named = {values.read_choice(key, FACTS, _GERMAN_FACTS, "key") for key in value}
    return tuple(fact for fact in FACTS if fact in named)


def to_document(deck: Deck) -> dict[str, object]:
    cards = [vars(card) | {"beers": dict(card.beers), "shots": dict(card.shots)} for card in deck.cards]
    return {"format": FORMAT, "card": cards}
