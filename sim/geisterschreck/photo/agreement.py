"""Refuses photos that do not show the same hall, and names the cause."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from geisterschreck.errors import InputError
from geisterschreck.hall import Board, Piece, Pose
from geisterschreck.messages import Message
from geisterschreck.photo.camera.plate import Plate
from geisterschreck.photo.poses.cues import Cues
from geisterschreck.photo.poses.hypothesis import Hypothesis, support_of
from geisterschreck.photo.poses.judge import SLACK_MM
from geisterschreck.photo.poses.refining import compare
from geisterschreck.photo.poses.search import Taps

_SLIP_MM = 8
_FITS = 0.4


class OtherFirstCornerError(InputError):
    """The photos would agree if A1 moved on by so many `corners`, anticlockwise, in this `photo`."""

    def __init__(self, message: str, photo: int = 0, corners: int = 0) -> None:
        super().__init__(message)
        self.photo, self.corners = photo, corners


def check_taps(plates: Sequence[Plate], tapped: Mapping[Piece, Taps], board: Board) -> None:
    """Two taps on one piece give lines of sight that pass within its size of each other."""
    for first, second in combinations(range(len(plates)), 2):
        both = {piece: taps for piece, taps in tapped.items() if first in taps and second in taps}
        meeting = [
            sum(_can_meet(piece, plates, taps, first, second, board.turning(quarters)) for piece, taps in both.items())
            for quarters in range(4)
        ]
        if len(both) > 2 and meeting[0] < 0.6 * len(both):
            quarters = int(np.argmax(meeting)) if max(meeting) >= 0.9 * len(both) else 0
            raise _refusal(plates, first, second, quarters)


def check_fits(cues: Cues, found: Iterable[Hypothesis]) -> None:
    """A few pieces may have been moved between two photos. If most were, the photos are of no use together."""
    hypotheses, plates = list(found), cues.plates
    for first, second in combinations(range(len(plates)), 2):
        absences = [set(each.absent_from) & {first, second} for each in hypotheses]
        agreeing = sum((support_of(each.tallies)[[first, second]] > _FITS).all() for each in hypotheses)
        if (disagreeing := sum(map(bool, absences))) > max(agreeing, 1):
            in_the_first = [each for each, absent in zip(hypotheses, absences, strict=True) if absent == {second}]
            in_the_second = [each for each, absent in zip(hypotheses, absences, strict=True) if absent == {first}]
            fitting = [
                _fit_count(cues, in_the_first, second, -quarters) + _fit_count(cues, in_the_second, first, quarters)
                for quarters in range(4)
            ]
            quarters = int(np.argmax(fitting)) if max(fitting) >= 0.4 * disagreeing else 0
            raise _refusal(plates, first, second, quarters)


def _refusal(plates: Sequence[Plate], first: int, second: int, quarters: int) -> InputError:
    """The second photo's hall is the first's once it is turned anticlockwise by so many quarters."""
    names = {"first": plates[first].photo.name, "second": plates[second].photo.name}
    if quarters:
        return OtherFirstCornerError(Message("photos-differ-in-a1", corner=5 - quarters, **names), second, 4 - quarters)
    return InputError(Message("photos-disagree", **names))


def _can_meet(piece: Piece, plates: Sequence[Plate], taps: Taps, first: int, second: int, turning: Pose) -> bool:
    heights = np.arange(0, 130, 2.0)
    one, other = (
        plates[number].camera.places(np.tile(taps[number], (len(heights), 1)), heights) for number in (first, second)
    )
    return bool(np.linalg.norm(one[:, None] - turning.apply(other), axis=2).min() < 2 * piece.shape.radius + _SLIP_MM)


def _fit_count(cues: Cues, found: list[Hypothesis], plate: int, quarters: int) -> int:
    """Count the pieces that a plate shows once they are turned about the hall's middle."""
    count = 0
    for each in found:
        turned = each.piece.at(cues.board.turning(quarters) @ each.piece.pose)
        tallies, _ = compare(cues.maps_for(turned, {}, []), *cues.exactly(turned), 2 * SLACK_MM)
        count += bool(support_of(tallies[0, plate]) > _FITS)
    return count
