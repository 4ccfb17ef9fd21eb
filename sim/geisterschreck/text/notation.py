"""Actions as people type them, such as "small-1 C4 in desk" or "Klavier 100,120 drehen 90".

The keywords are the phrases "word-…", and "other-words" has more that mean the same.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.hall.board import SIDES
from geisterschreck.hall.spelling import compass_spelling, spelling
from geisterschreck.messages import Message
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.physics.placement.request import FACES, gaps_of
from geisterschreck.rules.actions import OUT, SUPPLY, Action, Draw, Move, Pass, Pick, Put, Replace, Roll, Topple, Walk
from geisterschreck.rules.midnight import CARDS
from geisterschreck.text.language import ENGLISH, LANGUAGES, Language

_SPOT_WORDS = {"at": "at", "turn": "turn", "on": "on", "in": "inside", "under": "under"}
_MOVE_WORDS = {word: word for word in ("at", "turn", "tilt", "lie", "on", "lean", "anchor", "gap", "slide")}
_MOVE_WORDS |= {"in": "inside", "under": "under", "knock": "knock_over"}
_WALK_WORDS = _SPOT_WORDS | {"via": "via", "merge": "merge"}
_COMMANDS = ("help", "map", "quit", "undo", "correct", "seen", "hidden")
_KEYWORDS = (*_MOVE_WORDS, *_WALK_WORDS, *_COMMANDS, OUT, SUPPLY, "measured", "none", "to", "pass")
_SPACED_GHOST = re.compile(r"\b(?:(?:red|blue|green|orange) )?(?:small|medium|large) \d+\b")
_COLOURLESS_GHOST = re.compile(r"(small|medium|large)-\d+")
_GHOST = re.compile(r"([a-z]+-)?(small|medium|large)-\d+")
_CORNER = re.compile(r"(\w{3,5}?)[- ]?(west|westen|east|ost|osten)")


def usage(kind: type) -> Message:
    """Say how an action of this kind is typed."""
    return Message(f"usage-{kind.__name__.lower()}")


def keyword(word: str) -> str:
    """Give the English keyword for a word of any language. Any other word stays as it is."""
    return _keywords().get(spelling(word), word)


@cache
def _keywords() -> dict[str, str]:
    keywords: dict[str, str] = {}
    for say in map(Language, LANGUAGES):
        others = dict(line.split(": ") for line in say("other-words").splitlines())
        for key in _KEYWORDS:
            keywords |= dict.fromkeys(map(spelling, [say(f"word-{key}"), *others.get(key, "").split()]), key)
    return keywords


def spell(action: Action) -> str:
    return " ".join(_spelt_words(action, None))


def spell_for_people(action: Action, say: Language) -> str:
    """Spell it with the names and keywords that people read, which `parse` takes too."""
    return " ".join(_spelt_words(action, say))


def _spelt_words(action: Action, say: Language | None) -> list[str]:
    def word(key: str) -> str:
        return (say or ENGLISH)(f"word-{key}")

    def spelt(value: object) -> str:
        if isinstance(value, Mapping):
            gaps = (filter(None, (gap.side, f"{gap.mm:g}", gap.to)) for gap in gaps_of(value, ""))
            return ",".join(":".join(map(spelt, gap)) for gap in gaps)
        if isinstance(value, tuple):
            return ",".join(map(spelt, value))
        return f"{value:g}" if isinstance(value, float) else say.name(str(value)) if say else str(value)

    def pairs(source: object, keys: dict[str, str]) -> list[str]:
        given = {key: value for key, field in keys.items() if (value := getattr(source, field, None))}
        return [f"{word(key)} {word(value) if value in FACES else spelt(value)}" for key, value in given.items()]

    match action:
        case Move():
            keys = {key: field for key, field in _MOVE_WORDS.items() if key != "at"}
            return [spelt(action.piece), *([] if action.at is None else [spelt(action.at)]), *pairs(action, keys)]
        case Walk(ghost, goal, spot):
            extras = pairs(action, {"via": "via", "merge": "merge"})
            return [spelt(ghost), word(goal) if goal in (OUT, SUPPLY) else goal, *pairs(spot, _SPOT_WORDS), *extras]
        case Put(subject, spot) | Replace(subject, spot):
            return [spelt(subject), *pairs(spot, _SPOT_WORDS)]
        case Topple(right):
            return [*map(spelt, right)] or [word("none")]
        case Pick(option) if say and option in CARDS:
            return [say(f"card-{option}")]
        case Pick(option):
            piece, to, place = option.rpartition(" to ")
            is_a_door = say is not None and place.rpartition("-")[0] in SIDES
            return [*([spelt(piece), word("to")] if to else []), say.door(place) if say and is_a_door else spelt(place)]
        case Roll(number):
            return [str(number)]
        case Draw(steps, furniture):
            return [str(steps), *map(spelt, furniture)]
    return [word("pass")]


def parse(text: str, kind: type, colour: str) -> Action:
    """Read an action of this kind, or a pass. The player's own colour may be left out of a ghost's name."""
    words = [f"{colour}-{word}" if _COLOURLESS_GHOST.fullmatch(word) else word for word in _words(text)]
    if [*map(keyword, words)] == ["pass"]:
        return Pass()
    return _read(kind, words, usage(kind))


def parse_correction(text: str) -> tuple[Move | Walk, bool]:
    """Read where a piece really is, and whether it is to be kept as measured."""
    words = _with_colours(_words(text))
    as_measured = "measured" in map(keyword, words)
    words = [word for word in words if keyword(word) != "measured"]
    is_on_a_field = len(words) > 1 and _GHOST.fullmatch(words[0]) and re.fullmatch(r"[a-z]+\d*", words[1])
    is_a_walk = is_on_a_field and keyword(words[1]) not in _MOVE_WORDS
    action = _read(Walk if is_a_walk else Move, words, Message("usage-correct"))
    assert isinstance(action, Move | Walk)
    return action, as_measured


def parse_overruling(text: str) -> tuple[str, str | None]:
    """Read a ghost's name, and the door if one follows."""
    if not (words := _with_colours(_words(text))):
        raise InputError(Message("unreadable-action", usage=Message("usage-overrule")))
    return words[0], compass_spelling(" ".join(words[1:])) or None


def _with_colours(words: list[str]) -> list[str]:
    if any(map(_COLOURLESS_GHOST.fullmatch, words)):
        raise InputError(Message("ghost-needs-a-colour"))
    return words


def _words(text: str) -> list[str]:
    english = " ".join(re.sub(r"[^\W\d_]+", lambda word: spelling(word[0]), text).split())
    return _SPACED_GHOST.sub(lambda name: name[0].replace(" ", "-"), re.sub(r" ?([,;:]) ?", r"\1", english)).split()


def _read(kind: type, words: Sequence[str], form: Message) -> Action:
    try:
        return _parsed(kind, *words)
    except (ValueError, TypeError, IndexError) as error:
        key = "unreadable-because" if isinstance(error, InputError) else "unreadable-action"
        raise InputError(Message(key, cause=error, usage=form)) from None


def _parsed(kind: type, first: str, *rest: str) -> Action:
    if kind is Move:
        return Move(first, **_options(rest if keyword(rest[0]) in _MOVE_WORDS else ("at", *rest), _MOVE_WORDS))
    if kind is Walk:
        options, goal = _options(rest[1:], _WALK_WORDS), keyword(rest[0])
        extras = {key: options.pop(key) for key in ("via", "merge") if key in options}
        return Walk(first, goal if goal in (OUT, SUPPLY) else rest[0].upper(), _spot(options), **extras)
    if kind is Put:
        return Put(first.upper(), _spot(_options(rest, _SPOT_WORDS)))
    if kind is Replace:
        return Replace(first, _spot(_options(rest, _SPOT_WORDS)))
    if kind is Topple:
        return Topple(() if keyword(first) == "none" and not rest else _listed((first, *rest)))
    if kind is Draw:
        return Draw(int(first), _listed(rest))
    if kind is Roll:
        return Roll(int(" ".join((first, *rest))))
    if rest and keyword(rest[0]) == "to":
        return Pick(f"{first} to {compass_spelling(' '.join(rest[1:]))}")
    return Pick(_option(" ".join((first, *rest))))


def _listed(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for word in words for name in word.split(",") if name)


def _option(text: str) -> str:
    if compass_spelling(text).partition("-")[0] in SIDES:
        return compass_spelling(text)
    titles = {spelling(say(f"card-{card}")): card for say in map(Language, LANGUAGES) for card in CARDS}
    return titles.get(spelling(text), spelling(text) if spelling(text) in CARDS else text)


def _spot(options: dict[str, Any]) -> Spot | None:
    return Spot(**options) if options else None


def _options(words: tuple[str, ...], keys: dict[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for typed in words[::2]:
        if keyword(typed) not in keys:
            raise InputError(Message("unknown-keyword", word=typed, keywords=[Message(f"word-{key}") for key in keys]))
    for word, value in zip(map(keyword, words[::2]), words[1::2], strict=True):
        if keys[word] in options:
            raise InputError(Message("keyword-twice", word=Message(f"word-{word}")))
        if word in ("turn", "tilt"):
            options[word] = _number(value)
        elif word == "via":
            options[word] = tuple(value.upper().split(","))
        elif word == "on" and "," in value and keys is _MOVE_WORDS:
            options[word] = tuple(value.split(","))
        elif word == "gap":
            options[word] = dict(_gap(*gap.split(":")) for gap in _parts(value))
        elif word == "anchor" and (corner := _CORNER.fullmatch(value)):
            options[word] = "-".join(map(spelling, corner.groups()))
        elif word == "at":
            is_a_field = keys is _MOVE_WORDS and len(_parts(value)) == 1
            options[word] = value.upper() if is_a_field else _point(*_parts(value))
        else:
            options[keys[word]] = value
    return options


def _parts(value: str) -> list[str]:
    """Semicolons part numbers that have a decimal comma."""
    return value.split(";" if ";" in value else ",")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _point(x: str, y: str) -> tuple[float, float]:
    return _number(x), _number(y)


def _gap(side: str, mm: str, to: str | None = None) -> tuple[str, float | dict[str, float]]:
    return side, _number(mm) if to is None else {to: _number(mm)}
