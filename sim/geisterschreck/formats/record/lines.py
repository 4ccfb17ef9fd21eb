"""One line of a record: the header or an event, as JSON. docs/records.md lists the keys."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from geisterschreck.errors import InputError, check_choice, located
from geisterschreck.formats.edition.loading import edition_from
from geisterschreck.formats.edition.schema import MARKS
from geisterschreck.formats.validation import check_format, complaint
from geisterschreck.hall import Hall, Pose
from geisterschreck.hall.board import SIDES
from geisterschreck.hall.spelling import compass_spelling, spelling
from geisterschreck.messages import Message
from geisterschreck.rules import events
from geisterschreck.rules.actions import ACTIONS, Action, Move, Storable, adapter
from geisterschreck.rules.events import Acted, Corrected, Event, Looked, Moved, RulingsRevised
from geisterschreck.rules.game import Game
from geisterschreck.rules.options import FIRST_RULINGS, NEWEST_RULINGS, Options, seat
from geisterschreck.rules.setup import opening

FORMAT = 2
_NEWER_MOVE_KEYS = ("inside", "under", "anchor", "gap", "slide", "knock_over")  # format 1 has none of them

_EVENTS: dict[str, type[Event]] = {
    "action": Acted,
    "rulings": RulingsRevised,
    "round": events.RoundBegan,
    "moved": Moved,
    "no-room": events.NoRoom,
    "walked": events.Walked,
    "merged": events.Merged,
    "dropped": events.Dropped,
    "placed": events.Placed,
    "returned": events.Returned,
    "look": Looked,
    "score": events.RoundEnded,
    "end": events.Ended,
    "undo": events.Undone,
    "correction": Corrected,
    "overruled": events.Overruled,
}
TYPES = {kind: name for name, kind in _EVENTS.items()}


@dataclass(frozen=True)
class _SeatEntry(Storable):
    colour: str
    home: str
    bot: str
    name: str | None = None


@dataclass(frozen=True)
class _Header(Storable):
    format: int
    seed: int
    options: Options
    players: tuple[_SeatEntry, ...]
    furniture: dict[str, Pose]
    edition: dict[str, Any]
    rulings: int = FIRST_RULINGS
    as_measured: tuple[str, ...] = ()


def lowest_format(event: Event) -> int:
    """Whatever else is newer than format 1 happens only under later rulings, which the record has named by then."""
    match event:
        case Acted(action=Move() as move) if isinstance(move.on, tuple) or _used(move, _NEWER_MOVE_KEYS):
            return 2
        case RulingsRevised() | events.Undone() | Corrected() | events.Overruled():
            return 2
    return 1


def _used(move: Move, keys: Iterable[str]) -> set[str]:
    return {key for key in keys if getattr(move, key) is not None}


def header_line(game: Game, bots: Sequence[str], following: Iterable[Event]) -> bytes:
    """It names the lowest format that holds the game's start and the `following` events."""
    start = game.start
    seats = tuple(
        _SeatEntry(each.colour, each.home, bot, each.name) for each, bot in zip(start.players, bots, strict=True)
    )
    furniture = {piece.name: piece.pose for piece in start.hall.pieces}
    version = max(map(lowest_format, following), default=1) if start.rulings == FIRST_RULINGS else 2
    header = _Header(version, game.seed, start.options, seats, furniture, json.loads(start.hall.edition.figures))
    fields = _fields(header)
    del fields["rulings"], fields["as_measured"]
    if measured := [piece.name for piece in start.hall.pieces if piece.as_measured]:
        fields["as_measured"] = measured
    if start.options.rules.eye == "middle":  # format 1 has no such key
        del fields["options"]["rules"]["eye"]
    fields["players"] = [{key: each[key] for key in each if each[key] is not None} for each in fields["players"]]
    rulings = {} if start.rulings == FIRST_RULINGS else {"rulings": start.rulings}
    return _line({"type": "game", "format": version} | rulings | fields)


def event_line(event: Event) -> bytes:
    fields = _fields(event)
    if isinstance(event, Acted | Corrected):
        fields["action"] = action_fields(event.action)
    return _line({"type": TYPES[type(event)]} | fields)


def action_fields(action: Action) -> dict[str, Any]:
    """Give an action as a record holds it."""
    fields = {"do": type(action).__name__.lower()} | _fields(action)
    unused = set(_NEWER_MOVE_KEYS) - _used(action, _NEWER_MOVE_KEYS) if isinstance(action, Move) else ()
    return {key: value for key, value in fields.items() if key not in unused}


def read_action(fields: Mapping[str, Any], kinds: dict[str, type[Action]] = ACTIONS) -> Action:
    rest = dict(fields)
    action: Action = _validated(_class_named(rest.pop("do", None), kinds, "action"), rest)
    return action


def read_header(line: str) -> tuple[Game, tuple[str, ...]]:
    """Give the game before anything happened, and who plays it."""
    fields = _object(line)
    if fields.pop("type", None) != "game":
        raise InputError(Message("not-a-record"))
    check_format(fields.get("format"), FORMAT)
    header: _Header = _validated(_Header, fields)
    with located("edition"):
        empty = Hall(edition_from(header.edition))
    _check_poses(empty, header.furniture)
    hall = Moved("", None, header.furniture).applied_to(empty)
    hall = hall.with_pieces(*(replace(hall[name], as_measured=True) for name in set(header.as_measured)))
    names = [player.name for player in header.players if player.name is not None]
    players = seat({player.colour: player.home for player in header.players}, hall.edition, names or None)
    if [player.colour for player in players] != [player.colour for player in header.players]:
        raise InputError(Message("record-bad-players"))
    _check_revision(header.rulings)
    start = replace(opening(hall, players, header.options), rulings=header.rulings)
    return Game(start, header.seed, start), tuple(player.bot.strip() for player in header.players)


def read_event(line: str, hall: Hall) -> Event:
    fields = _object(line)
    kind = _class_named(fields.pop("type", None), _EVENTS, "type")
    if kind in (Acted, Corrected):
        action = fields.get("action")
        if not isinstance(action, dict):
            raise InputError(Message("record-action-missing"))
        actions = ACTIONS if kind is Acted else {name: ACTIONS[name] for name in ("move", "walk")}
        entry = _validated(kind, fields | {"action": Move("")})
        answered: Acted | Corrected = replace(entry, action=read_action(action, actions))
        return answered
    event: Event = _validated(kind, fields)
    if isinstance(event, Moved):
        _check_poses(hall, event.poses)
        if any(len(track) != len(m.times) or not track for m in event.motions for track in m.poses.values()):
            raise InputError(Message("record-uneven-motion"))
    if isinstance(event, Looked | events.Overruled):
        hall.board.door(event.door)
    if isinstance(event, RulingsRevised):
        _check_revision(event.revision)
    return event


def _check_revision(revision: int) -> None:
    if not FIRST_RULINGS <= revision <= NEWEST_RULINGS:
        raise InputError(Message("record-unknown-rulings", revision=revision, newest=NEWEST_RULINGS))


def _check_poses(hall: Hall, poses: dict[str, Pose]) -> None:
    for name, pose in poses.items():
        hall.edition.piece(name)
        if abs(math.hypot(*pose.quaternion) - 1) > 1e-6 or max(map(abs, pose.centre)) > 10 * hall.board.width:
            raise InputError(Message("record-bad-pose", piece=name))


def _fields(value: object) -> dict[str, Any]:
    return dict(adapter(type(value)).dump_python(value, mode="json", exclude_none=isinstance(value, Looked)))


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":"), allow_nan=False).encode() + b"\n"


def _object(line: str) -> dict[str, Any]:
    if not line.strip():
        raise InputError(Message("record-empty-line"))
    try:
        fields = json.loads(line, object_pairs_hook=_tidied)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        if line.lstrip().startswith("{") and isinstance(error, json.JSONDecodeError):
            raise InputError(Message("record-bad-json", cause=error.msg, column=error.colno)) from None
        fields = None
    if not isinstance(fields, dict):
        raise InputError(Message("record-line-no-object"))
    return fields


def _tidied(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Put a line that somebody has edited into our own spelling again."""
    table = {_key(key): value for key, value in pairs}
    if len(table) < len(pairs):
        raise InputError(Message("record-key-twice"))
    for key, value in table.items():
        if _is_free_text(key, table):
            continue
        if isinstance(value, str):
            table[key] = _word(value, key)
        elif isinstance(value, list) and value and isinstance(value[0], str):
            table[key] = [_word(entry, key) if isinstance(entry, str) else entry for entry in value]
    return table


def _is_free_text(key: str, table: dict[str, Any]) -> bool:
    """A bot's or a player's name stays as it is, and the edition reads its own figures."""
    return key in ("bot", *MARKS) or key.startswith("mesh") or (key == "name" and "seen" not in table)


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return key.strip().lower() if "_" in key else spelling(key)


def _word(text: str, key: str) -> str:
    if key == "option" and len(halves := re.split(r"\sto\s", text, flags=re.IGNORECASE)) == 2:
        return " to ".join(_word(half, key) for half in halves)  # a piece and its door
    if key in ("door", "option", "home") and compass_spelling(text).partition("-")[0] in SIDES:
        return compass_spelling(text)
    return text.strip().upper() if re.fullmatch(r"\s*[a-zA-Z]\d+\s*", text) else spelling(text)


def _class_named(name: object, classes: dict[str, Any], kind: str) -> Any:
    check_choice(f"recorded-{kind}", str(name), classes)
    return classes[str(name)]


def _validated(kind: type, fields: dict[str, Any]) -> Any:
    try:
        return adapter(kind).validate_python(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(Message("record-bad-value", place=fault["loc"], complaint=complaint(fault))) from None
