"""Actions as people type them, such as "small-1 C4 in desk" or "piano 100,120 turn 90"."""

import re
from collections.abc import Mapping
from typing import Any

from geisterschreck.errors import InputError
from geisterschreck.hall.board import SIDES
from geisterschreck.hall.spelling import compass_spelling, spelling
from geisterschreck.messages import Message
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.physics.placement.request import gaps_of
from geisterschreck.rules.actions import Action, Draw, Move, Pass, Pick, Put, Replace, Roll, Topple, Walk
from geisterschreck.text.language import Language

_SPOT_WORDS = {"at": "at", "turn": "turn", "on": "on", "in": "inside", "under": "under"}
_MOVE_WORDS = {word: word for word in ("at", "turn", "tilt", "lie", "on", "lean", "anchor", "gap", "slide")}
_MOVE_WORDS |= {"in": "inside", "under": "under", "knock": "knock_over"}
_WALK_WORDS = _SPOT_WORDS | {"via": "via", "merge": "merge"}
_SPACED_GHOST = re.compile(r"\b(?:(?:red|blue|green|orange) )?(?:small|medium|large) \d+\b")


def usage(kind: type) -> Message:
    """Say how an action of this kind is typed."""
    return Message(f"usage-{kind.__name__.lower()}", spot=Message("usage-spot"))


def spell_for_people(action: Action, say: Language) -> str:
    """Spell it with the names that people read, which `parse` takes too."""
    return " ".join(map(say.name, spell(action).split()))


def spell(action: Action) -> str:
    match action:
        case Move():
            words = [action.piece, *([] if action.at is None else [_spelt(action.at)])]
            return " ".join(words + _pairs(action, {word: key for word, key in _MOVE_WORDS.items() if key != "at"}))
        case Walk():
            extras = _pairs(action, {"via": "via", "merge": "merge"})
            return " ".join([action.ghost, action.to, *_pairs(action.spot, _SPOT_WORDS), *extras])
        case Put(subject, spot) | Replace(subject, spot):
            return " ".join([subject, *_pairs(spot, _SPOT_WORDS)])
        case Topple(right):
            return " ".join(right) or "none"
        case Pick(option):
            return option
        case Roll(number):
            return str(number)
        case Draw(steps, furniture):
            return " ".join([str(steps), *furniture])
    return "pass"


def parse(text: str, kind: type, colour: str) -> Action:
    """Read an action of this kind, or a pass. The player's own colour may be left out of a ghost's name."""
    english = " ".join(re.sub(r"[^\W\d_]+", lambda word: spelling(word[0]), text).split())
    words = _SPACED_GHOST.sub(lambda name: name[0].replace(" ", "-"), re.sub(r" ?, ?", ",", english)).split()
    words = [f"{colour}-{word}" if re.fullmatch(r"(small|medium|large)-\d+", word) else word for word in words]
    if words in (["pass"], ["done"]):
        return Pass()
    try:
        return _parsed(kind, *words)
    except (ValueError, TypeError, IndexError) as error:
        key = "unreadable-because" if isinstance(error, InputError) else "unreadable-action"
        raise InputError(Message(key, cause=error, usage=usage(kind))) from None


def _parsed(kind: type, first: str, *rest: str) -> Action:
    if kind is Move:
        return Move(first, **_options(rest if rest[0] in _MOVE_WORDS else ("at", *rest), _MOVE_WORDS))
    if kind is Walk:
        options = _options(rest[1:], _WALK_WORDS)
        extras = {key: options.pop(key) for key in ("via", "merge") if key in options}
        return Walk(first, rest[0] if rest[0] == "out" else rest[0].upper(), _spot(options), **extras)
    if kind is Put:
        return Put(first.upper(), _spot(_options(rest, _SPOT_WORDS)))
    if kind is Replace:
        return Replace(first, _spot(_options(rest, _SPOT_WORDS)))
    if kind is Topple:
        return Topple(() if first == "none" else (first, *rest))
    if kind is Draw:
        return Draw(int(first), rest)
    text = " ".join((first, *rest))
    if kind is Roll:
        return Roll(int(text))
    return Pick(compass_spelling(text) if compass_spelling(text).partition("-")[0] in SIDES else text)


def _spot(options: dict[str, Any]) -> Spot | None:
    return Spot(**options) if options else None


def _options(words: tuple[str, ...], keys: dict[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for word, value in zip(words[::2], words[1::2], strict=True):
        if word not in keys:
            raise InputError(Message("unknown-keyword", word=word, keywords=keys))
        if word in ("turn", "tilt"):
            options[word] = float(value)
        elif word == "via":
            options[word] = tuple(value.upper().split(","))
        elif word == "on" and "," in value and keys is _MOVE_WORDS:
            options[word] = tuple(value.split(","))
        elif word == "gap":
            options[word] = dict(_gap(*gap.split(":")) for gap in value.split(","))
        elif word == "at":
            is_a_field = keys is _MOVE_WORDS and "," not in value
            options[word] = value.upper() if is_a_field else _point(*value.split(","))
        else:
            options[keys[word]] = value
    return options


def _point(x: str, y: str) -> tuple[float, float]:
    return float(x), float(y)


def _gap(side: str, mm: str, to: str | None = None) -> tuple[str, float | dict[str, float]]:
    return side, float(mm) if to is None else {to: float(mm)}


def _pairs(source: object, keys: dict[str, str]) -> list[str]:
    return [f"{word} {_spelt(value)}" for word, key in keys.items() if (value := getattr(source, key, None))]


def _spelt(value: object) -> str:
    if isinstance(value, Mapping):
        return ",".join(":".join(filter(None, (gap.side, f"{gap.mm:g}", gap.to))) for gap in gaps_of(value, ""))
    if isinstance(value, tuple):
        return ",".join(map(_spelt, value))
    return f"{value:g}" if isinstance(value, float) else str(value)
