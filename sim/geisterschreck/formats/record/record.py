"""A game's record: a header, then one event on each line."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise
from pathlib import Path

from geisterschreck.display import Drawable
from geisterschreck.errors import InputError, RecordWarning, located
from geisterschreck.filesystem import (
    PathLike,
    append_whole,
    check_output,
    decoded,
    find,
    os_errors_as,
    read_bytes,
    reserved,
    write_whole,
)
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.doubts import doubts_after
from geisterschreck.formats.record.lines import event_line, header_line, read_event, read_header
from geisterschreck.formats.scenario.scenario import Expectation, Scenario
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.rules.events import Acted, Corrected, Ended, Event, Looked, Moved, Overruled, RulingsRevised
from geisterschreck.rules.game import Game
from geisterschreck.rules.history import FIRST_EVENT_LINE, in_force, state_after
from geisterschreck.rules.outlook import outlook_after

MOST_LINES, MOST_EVENT_BYTES = 20_000, 20_000_000

_FORMAT_KEY = re.compile(rb'\A\{"type":"game","format":\d+')


@dataclass(frozen=True)
class Record(Drawable):
    """What a record says. Nothing is simulated or judged to read it."""

    path: Path
    opening: Game = field(repr=False)
    bots: tuple[str, ...]
    events: tuple[Event, ...] = field(repr=False)

    @property
    def finished(self) -> bool:
        return any(isinstance(event, Ended) for event in in_force(self.events).values())

    @property
    def looks(self) -> dict[int, Looked]:
        """The looks that were not undone, as the referee judged them, by the numbers of their lines."""
        return {n: event for n, event in in_force(self.events).items() if isinstance(event, Looked)}

    def scenario(self, *, round: int | None = None, line: int | None = None) -> Scenario:
        """Give the hall just before a round's first look, or just after a line.

        The door is that of the look, or between looks the one where the keyhole stands.
        """
        with located(self.path):
            line = self._line_of(round, line)
        start, so_far = self.opening.state, in_force(self.events[: line - 1])
        events = list(so_far.values())
        state = reduce(state_after, events, start)
        outlook = outlook_after(start, events if round is None else _before_the_keyhole_moves(events))
        scenario = Scenario(
            _with_measured_pieces(state.hall, events),
            title=Message("title-of-a-line", name=self.path.stem, line=line),
            door=state.keyhole,
            rules=start.options.rules,
            warnings=doubts_after(start, events),
            files=(self.path,),
            outlook=outlook,
        )
        last = max(so_far, default=line)
        look_line = event.look if isinstance(event := so_far.get(last), Overruled) else last
        if not isinstance(look := so_far.get(look_line), Looked):
            return scenario
        notes = [
            Message("look-was-overruled", line=at, sentence=event.sentence)
            for at, event in (so_far | in_force(self.events)).items()
            if isinstance(event, Overruled) and event.look == look_line
        ]
        scenario = replace(scenario, warnings=(*notes[-1:], *scenario.warnings))
        if last != line:  # an undo led back to the look
            return scenario
        title = Message("title-of-a-round", name=self.path.stem, round=look.round)
        hidden = tuple(ghost.name for ghost in look.ghosts if not ghost.seen)
        return replace(scenario, title=title, expect=Expectation(look.seen, hidden))

    def _line_of(self, round: int | None, line: int | None) -> int:
        if (round is None) == (line is None):
            raise InputError(Message("record-needs-a-moment"))
        if line is not None:
            if not 1 <= line <= len(self.events) + 1:
                raise InputError(Message("record-has-no-line", line=line, last=len(self.events) + 1))
            return line
        for at, look in self.looks.items():
            if look.round == round:
                return at
        rounds = max((look.round for look in self.looks.values()), default=0)
        raise InputError(Message("record-has-no-look" if rounds else "record-has-no-looks", round=round, last=rounds))


def _with_measured_pieces(hall: Hall, events: list[Event]) -> Hall:
    """Mark the pieces that were corrected as measured, and have not moved since."""
    measured: set[str] = set()
    for before, event in pairwise(events):
        if isinstance(event, Moved) and not event.planned:
            measured -= {*event.poses, *event.gone}
            measured |= {before.piece} if isinstance(before, Corrected) and before.as_measured else set()
    return hall.with_pieces(*(replace(hall[name], as_measured=True) for name in measured))


def _before_the_keyhole_moves(events: list[Event]) -> list[Event]:
    """Keep the events up to the last walk. The side and the door are found only after that."""
    walks = (count for count, event in enumerate(events, 1) if isinstance(event, Acted) and event.decision == "walk")
    return events[: max(walks, default=0)]


def record_of(game: Game) -> Record:
    """Make a record of the game so far, without a file. It does not say who plays."""
    return Record(Path("game"), Game(game.start, game.seed, game.start), ("",) * len(game.start.players), game.history)


def load_record(path: PathLike) -> Record:
    """Read a record. One that was cut off opens up to its last whole line, with a warning."""
    file = find(path)
    with located(file):
        content = read_bytes(file)
    return load_record_upload(file, content)


def load_record_upload(name: PathLike, content: bytes) -> Record:
    """Read a record from bytes, which may be somebody else's. No record can name a file; `name` is for messages."""
    with located(file := Path(name)):
        _check_the_limits(content)
        *lines, rest = decoded(content).split("\n")
    with located(file, Message("line-of-a-file", number=1)):
        opening, bots = read_header(lines[0] if lines else rest)
    while lines and not rest.strip() and not lines[-1].strip():
        lines.pop()
    events = []
    for number, line in enumerate(lines[1:], FIRST_EVENT_LINE):
        with located(file, Message("line-of-a-file", number=number)):
            events.append(read_event(line, opening.hall))
    if lines and rest.strip():
        try:
            events.append(read_event(rest, opening.hall))
        except InputError:
            warnings.warn(Message("record-cut-off", path=file, line=len(lines)), RecordWarning, stacklevel=2)
    return Record(file, opening, bots, tuple(events))


def _check_the_limits(content: bytes) -> None:
    """An event takes ten times its length in memory, so refuse what is far beyond any game before reading it."""
    if (header := re.search(rb"[\r\n]", content)) and len(content) - header.end() > MOST_EVENT_BYTES:
        raise InputError(Message("record-too-long", most=MOST_EVENT_BYTES // 1_000_000))
    if (lines := max(content.count(b"\n"), content.count(b"\r"))) > MOST_LINES:
        raise InputError(Message("record-too-many-lines", lines=lines, most=MOST_LINES))


def save_record(game: Game, path: PathLike, bots: Sequence[str] | None = None) -> None:
    """Write the game so far. `bots` names who plays each seat; by default, humans."""
    if bots is not None and len(bots) != len(game.state.players):
        raise InputError(Message("a-bot-for-each-seat", seats=len(game.state.players), bots=len(bots)))
    with reserved(output := check_output(path, [ENDING])):
        write_whole(output, game_bytes(game, ["human"] * len(game.state.players) if bots is None else bots))


def game_bytes(game: Game, bots: Sequence[str]) -> bytes:
    return header_line(game, bots, game.history) + b"".join(map(event_line, game.history))


def record_bytes(record: Record) -> bytes:
    return header_line(record.opening, record.bots, record.events) + b"".join(map(event_line, record.events))


def append_to_record(path: PathLike, events: Sequence[Event]) -> None:
    if any(isinstance(event, RulingsRevised) for event in events):  # the header must name a newer format
        record = load_record(path)
        write_whole(Path(path), record_bytes(replace(record, events=(*record.events, *events))))
        return
    with os_errors_as("cannot-append-to-record", path):
        append_whole(Path(path), b"".join(map(event_line, events)))


def holds_all_of(content: bytes, earlier: bytes) -> bool:
    """Whether a record's bytes begin with the earlier ones, apart from the number of their format."""
    return _FORMAT_KEY.sub(b"", content).startswith(_FORMAT_KEY.sub(b"", earlier)) or content.startswith(earlier)
