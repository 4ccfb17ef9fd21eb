"""The results file: CSV with one game on each line. It is written as games end, and a run resumes from it."""

import csv
import io
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from geisterschreck.errors import InputError, located, printable
from geisterschreck.filesystem import append_whole, drafting, os_errors_as, write_whole
from geisterschreck.formats.validation import check_format
from geisterschreck.messages import Message
from geisterschreck.strategy.tournaments.schedule import GameResult, GhostInLook, Schedule

FORMAT = 2
"""The newest. It adds the column `undecided`, and is written only under the house rule `eye = "any"`."""
MOST_GAMES = 10_000_000

_FIRST_COLUMNS = ("format", "tournament", "game", "seed")
_LONGEST_LINE = 100_000
_LONGEST_ERROR = 2_000
_FORMULA_STARTS = ("=", "+", "-", "@")


class ResultsCsv:
    def __init__(self, path: Path, schedule: Schedule) -> None:
        self._path, self._schedule, self._name = path, schedule, schedule.name
        seats = range(1, len(schedule.bots) + 1)
        by_seat = [f"{key}_{seat}" for seat in seats for key in ("bot", "score", "win")]
        self._format = 1 if schedule.options.rules.eye == "middle" else 2
        newer = ["undecided"] * (self._format > 1)
        self._columns = [*_FIRST_COLUMNS, *by_seat, "out", "seen", "hidden", *newer, "error"]
        self._offsets = array("q")  # of each game's latest line; 0 if it has none

    def resume(self) -> Iterator[GameResult]:
        """Yield each finished game once. A line that a killed run left half written is dropped."""
        with os_errors_as("cannot-use-results", self._path):
            if not self._path.exists() or not self._path.stat().st_size:
                write_whole(self._path, _line(self._columns))
            with self._path.open("r+b") as file:
                header = file.readline(_LONGEST_LINE)
                with located(self._path):
                    self._check_header(header, file.readline(_LONGEST_LINE))
                offset, line_number = file.seek(len(header)), 1
                while (line := file.readline(_LONGEST_LINE)).endswith(b"\n") or len(line) == _LONGEST_LINE:
                    line_number += 1
                    with located(self._path, Message("line-of-a-file", number=line_number)):
                        result = self._parsed(line)
                    if not result.error and not self.has(result.number):
                        self._note(result.number, offset)
                        yield result
                    offset += len(line)
                file.truncate(offset)

    def has(self, number: int) -> bool:
        return number < len(self._offsets) and self._offsets[number] > 0

    def add(self, result: GameResult) -> None:
        with os_errors_as("cannot-use-results", self._path):
            self._note(result.number, append_whole(self._path, _line(self._cells(result))))

    def sort(self) -> None:
        """Sort by game, so that the file is the same whichever worker was quicker."""
        with drafting(self._path) as new, self._path.open("rb") as old:
            for offset in chain([0], filter(None, self._offsets)):
                old.seek(offset)
                new.write(old.readline())

    def _note(self, number: int, offset: int) -> None:
        self._offsets.extend([0] * (number + 1 - len(self._offsets)))
        self._offsets[number] = offset

    def _check_header(self, header: bytes, first_line: bytes) -> None:
        columns, version = _cells_of(header), first_line.partition(b",")[0]
        if columns[:1] == ["format"] and version.isdigit():
            check_format(int(version[:9]), FORMAT)
        if tuple(columns[: len(_FIRST_COLUMNS)]) != _FIRST_COLUMNS or not header.endswith(b"\n"):
            raise InputError(Message("results-not-ours"))
        if set(columns) ^ set(self._columns) == {"undecided"}:
            raise InputError(Message("results-other-tournament"))
        if columns != self._columns:
            raise InputError(Message("results-other-seats"))

    def _cells(self, result: GameResult) -> list[object]:
        cells: list[object] = [self._format, self._name, result.number, self._schedule.seed_of(result.number)]
        for seat, bot in enumerate(self._schedule.bots_of(result.number)):
            win = f"{(seat in result.winners) / len(result.winners):.4g}" if result.winners else ""
            cells += [_as_text(bot), "" if result.error else result.scores[seat], win]
        looks = (" ".join("/".join(map(str, ghost)) for ghost in each) for each in (result.seen, result.hidden))
        newer = [result.undecided] * (self._format > 1)
        return [*cells, " ".join(result.out), *looks, *newer, _as_text(result.error[:_LONGEST_ERROR])]

    def _parsed(self, line: bytes) -> GameResult:
        seats = range(len(self._schedule.bots))
        try:
            row = dict(zip(self._columns, _cells_of(line), strict=True))
            number = int(row["game"])
            if row["tournament"] == self._name and 1 <= number <= MOST_GAMES:
                if row["error"]:
                    return GameResult(number, error=row["error"])
                scores = tuple(int(row[f"score_{seat + 1}"]) for seat in seats)
                first_winner, *others = (seat for seat in seats if float(row[f"win_{seat + 1}"]) > 0)
                seen, hidden = (tuple(map(_ghost_in_look, row[key].split())) for key in ("seen", "hidden"))
                out, undecided = tuple(row["out"].split()), int(row.get("undecided", 0))
                return GameResult(number, scores, (first_winner, *others), out, seen, hidden, undecided=undecided)
        except ValueError:
            raise InputError(Message("results-bad-line")) from None
        raise InputError(Message("results-other-tournament"))


def _ghost_in_look(text: str) -> GhostInLook:
    round, door, ghost, field = text.split("/")
    _colour, _size, _number = ghost.split("-")
    return GhostInLook(int(round), door, ghost, field)


def _as_text(text: str) -> str:
    """Keep a text on one line, and keep a spreadsheet from taking it for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _line(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue().encode()


def _cells_of(line: bytes) -> list[str]:
    try:
        return next(csv.reader([line.decode("utf-8-sig", errors="replace")]), [])
    except csv.Error:
        return []
