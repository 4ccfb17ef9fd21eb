"""Fits the tapped pieces together. The clear ones come first, and explain away what would mislead the others."""

import math
from collections.abc import Mapping, Sequence

from geisterschreck.hall import Piece
from geisterschreck.photo.agreement import check_fits
from geisterschreck.photo.poses.cues import Cues
from geisterschreck.photo.poses.hypothesis import Hypothesis, best_first
from geisterschreck.photo.poses.judge import Judge
from geisterschreck.photo.poses.model import model_of
from geisterschreck.photo.poses.search import Taps
from geisterschreck.progress import Progress, part_of

# Shares of a piece's outline that the plates show.
_CLEAR, _LIKELY, _FOUND = 0.64, 0.5, 0.3
_RIVALS_KEPT, _TRIED_IN_OTHER_SIZES = 5, 3
_NEAR_MM, _MOVED_MM = 25, 2


class Fitter:
    def __init__(self, cues: Cues, fixed: Sequence[Piece] = ()) -> None:
        self.cues, self.fixed = cues, fixed
        self.taps: dict[Piece, Taps] = {}
        self._starts: dict[Piece, Taps] = {}
        self.ranked: dict[Piece, list[Hypothesis]] = {}
        """Each of the edition's pieces has its hypotheses, the best first."""
        self._searched_among: dict[Piece, dict[str, Piece]] = {}

    def best(self, piece: Piece) -> Hypothesis:
        return self.ranked[piece][0]

    def others(self, piece: Piece | None, least_support: float = 0) -> list[Piece]:
        found = (self.best(other) for other in self.ranked if other != piece)
        return [*self.fixed, *(each.piece for each in found if each.support >= least_support)]

    def fit(self, tapped: Mapping[Piece, Taps], untapped: Mapping[Piece, Taps], progress: Progress) -> None:
        """The `untapped` pieces are only looked for near their points."""
        self.taps |= {piece: {} for piece in untapped} | {**tapped}
        pieces = self._starts = {**untapped, **tapped}
        for done, piece in enumerate(sorted(pieces, key=lambda piece: (not piece.is_ghost, -piece.shape.radius))):
            progress(0.5 * done / len(pieces))
            judge = Judge(self.cues, piece, self.taps[piece], self.others(piece, _LIKELY + 0.1))
            self.ranked[piece] = best_first(judge.search(pieces[piece], tilted=False))
        self.learn_the_floor()
        self._improve(list(pieces), part_of(progress, 0.5, 0.85))
        unclear = [piece for piece in pieces if not self._is_clear(piece) and not self._was_moved(piece)]
        check_fits(self.cues, map(self.best, pieces))
        self._improve(unclear, part_of(progress, 0.85, 1))

    def learn_the_floor(self) -> None:
        self.cues.learn_the_floor_around(self.others(None, _LIKELY - 0.1))

    def review(self) -> None:
        """Weigh each piece's hypotheses once more, among all the others."""
        for piece in self.ranked:
            self._review(piece, judge := Judge(self.cues, piece, self.taps[piece], self.others(piece, _FOUND)))
            if not piece.is_ghost:
                self.ranked[piece] = best_first(self.ranked[piece] + judge.turned_over(self.best(piece)))

    def _improve(self, pieces: list[Piece], progress: Progress) -> None:
        """A piece yields only to those that fit about as well as it does."""
        for done, piece in enumerate(sorted(pieces, key=lambda piece: (piece.is_ghost, -self.best(piece).support))):
            progress(done / len(pieces))
            others = self.others(piece, min(self.best(piece).support, _LIKELY - 0.1 * piece.is_ghost))
            judge = Judge(self.cues, piece, self.taps[piece], others)
            self._review(piece, judge)
            if not self._is_clear(piece) and self._has_news(piece, others):
                self.ranked[piece] = best_first(self.ranked[piece] + judge.search(self._starts[piece], tilted=True))
                self.ranked[piece] = best_first(self.ranked[piece] + judge.near(self.best(piece).piece))
            if not self._is_clear(piece):
                self.ranked[piece] = in_any_size(judge, self.ranked[piece])

    def _was_moved(self, piece: Piece) -> bool:
        """A piece that fits nowhere in all plates may fit clearly in one. Then that is where it is put."""
        if self.best(piece).support < _LIKELY and len(self.cues.plates) > 1:
            judge = Judge(self.cues, piece, self.taps[piece], self.others(piece, _LIKELY))
            if (alone := judge.by_one_plate(*next(iter(self._starts[piece].items())))).absent_from:
                self.ranked[piece] = [alone]
        return bool(self.best(piece).absent_from)

    def _review(self, piece: Piece, judge: Judge) -> None:
        """Hypotheses that are far behind the best cannot catch up."""
        best = self.best(piece)
        close = [each for each in self.ranked[piece][:_RIVALS_KEPT] if each.score > 0.5 * best.score - 100] or [best]
        again = [judge.again(each) for each in close]
        again += [landed for each in again if (landed := judge.landed(each))]
        is_plain = best.piece.pose.slant < 1 and best.guess.levels[0] == 0
        if best.guess.is_square[0] and not (is_plain or best.is_stretched):
            again.append(judge.released(best))
        self.ranked[piece] = best_first(again)

    def _is_clear(self, piece: Piece) -> bool:
        return self.best(piece).support >= _CLEAR and self.best(piece).is_plausible

    def _has_news(self, piece: Piece, others: list[Piece]) -> bool:
        """Whether a full search could find more than the last one, since something near has changed."""
        own = self.best(piece).piece
        apart = {each: math.dist(each.pose.centre, own.pose.centre) - each.shape.radius for each in others}
        near = {each.name: each for each in others if apart[each] < own.shape.radius + _NEAR_MM}
        before, self._searched_among[piece] = self._searched_among.get(piece), near
        if before is None or before.keys() != near.keys():
            return True
        return any(model_of(now.shape).distance(before[name].pose, now.pose) > _MOVED_MM for name, now in near.items())


def in_any_size(judge: Judge, ranked: list[Hypothesis]) -> list[Hypothesis]:
    """Add the best hypotheses in the size that suits them, since a real box's pieces are not the edition's."""
    plain = [each for each in ranked if not each.is_stretched][:_TRIED_IN_OTHER_SIZES]
    return best_first(ranked + [resized for each in plain if (resized := judge.with_its_own_size(each))])
