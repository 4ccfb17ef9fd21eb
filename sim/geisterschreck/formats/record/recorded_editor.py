"""A hand's work in the hall, done again. Geometry decides all that it can, and the record only says how things fell."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from geisterschreck.errors import PlacementError
from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.messages import Message
from geisterschreck.physics.balance import must_rest
from geisterschreck.physics.contact import displacement
from geisterschreck.physics.falls import STORED_MM, loose_heaps, objections, ran_out_of_time
from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.editor import HallEditor
from geisterschreck.physics.placement.holding import hold, holds
from geisterschreck.physics.placement.refusals import refuse_overlap
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import MOST_LEAN_TRIALS, disturbed_by_lifting
from geisterschreck.rules.events import Moved

_TIE_MM = 0.02


class NotAsRecordedError(Exception):
    """Its argument says what the record has wrong."""


class MayFallError(Exception):
    """Only a simulation could tell what happens next."""


class StillEditor(HallEditor):
    """It works without simulating, and raises MayFallError as soon as something might fall."""

    def take_away(self, names: Iterable[str]) -> None:
        present = [name for name in names if name in self.hall]
        self._release(self.hall.without(*present), disturbed_by_lifting(self.hall, present))

    def let_go(self, held: Piece, removing: Collection[str] = (), *, as_measured: bool = False) -> None:
        lifted = [held.name, *removing]
        loose = [held.name, *disturbed_by_lifting(self.hall, lifted)]
        self._release(self.hall.without(*lifted).with_pieces(held), loose)

    def stays(self, hall: Hall, held: Piece) -> bool:
        raise MayFallError

    def settle_alone(self, hall: Hall, name: str) -> Outcome:
        """A ghost may not stay on a spot that was chosen for it, which only costs it that spot."""
        raise PlacementError(Message("finds-no-rest", piece=name), name)

    def _release(self, hall: Hall, loose: Collection[str]) -> None:
        if not all(must_rest(hall, heap) for heap in loose_heaps(hall, loose, _measured(hall))):
            raise MayFallError
        self.hall = hall


class RecordedEditor(HallEditor):
    """It takes the motions of a `moved` line one by one, and raises NotAsRecordedError where one does not fit.

    A piece that is put back may take any of the places that are equally near to where it was, or to its point in
    `aims`, since rounding decides between them.
    """

    def follow(self, moved: Moved, aims: Mapping[str, tuple[float, float] | None]) -> None:
        self._moved, self._before, self._after = moved, self.hall, moved.applied_to(self.hall)
        self._aims = {piece.name: piece.pose.centre[:2] for piece in self.hall.pieces} | dict(aims)

    def finish(self) -> None:
        """Check that the line holds nothing but the work that was done."""
        moved = self._moved
        for motion in moved.motions[len(self.motions) :]:
            raise NotAsRecordedError(Message("fall-without-cause", piece=next(iter(motion.poses))))
        for name in sorted({*self.hall, *self._after}):
            if name not in self._after:
                raise NotAsRecordedError(Message("stored-cannot-leave", piece=name))
            if name not in self.hall or not _is_at(self.hall[name], self._after[name].pose):
                raise _elsewhere(name)
        for name in (name for name in moved.still_moving if name not in self.still_moving):
            raise NotAsRecordedError(Message("stored-not-frozen", piece=name))

    def take_away(self, names: Iterable[str]) -> None:
        present = [name for name in names if name in self.hall]
        hall, loose = self.hall.without(*present), disturbed_by_lifting(self.hall, present)
        # If nothing fell, there is no motion. The next one may then belong to a later step.
        motion, fault = self._next, None
        if loose and len(motion.times) > 1 and all(_begins_at(motion, hall, name) for name in motion.poses):
            fault = next(objections(hall, motion, loose, _measured(hall)), None)
            if fault is None:
                self._take(hall)
                return
        for objection in objections(hall, Motion(), loose, _measured(hall)):
            raise NotAsRecordedError(fault or objection)
        self.hall = hall

    def let_go(self, held: Piece, removing: Collection[str] = (), *, as_measured: bool = False) -> None:
        lifted, held = [held.name, *removing], self._as_recorded(held)
        rest = self.hall.without(*lifted)
        loose = [held.name, *disturbed_by_lifting(self.hall, lifted)]
        if as_measured:
            refuse_overlap(rest, Placement(held), held, frozenset())
        hall = rest.with_pieces(replace(held, as_measured=as_measured))
        self._check_fall(hall, loose, _measured(hall))
        self._take(hall)

    def set_ghost(self, ghost: Piece, motion: Motion | None = None) -> None:
        if motion is None and len(self._next.times) > 1:
            raise _elsewhere(ghost.name)
        if list(self._next.poses) != [ghost.name]:
            raise self._lacks(ghost.name)
        self._take(self.hall.with_pieces(ghost if motion else self._as_recorded(ghost)))
        self._last_good[ghost.name] = self.hall[ghost.name]

    def stays(self, hall: Hall, held: Piece) -> bool:
        return self._is_let_go_at(held)

    def hold(self, hall: Hall, placement: Placement) -> Piece:
        poses = islice(holds(hall, placement), MOST_LEAN_TRIALS)
        return next(filter(self._is_let_go_at, poses), None) or hold(hall, placement)

    def settle_alone(self, hall: Hall, name: str) -> Outcome:
        if not self._is_let_go_at(hall[name]):
            raise PlacementError(Message("stored-piece-elsewhere", piece=name), name)
        self._check_fall(hall, [name], hall.without(name).names)
        return Outcome(hall.with_pieces(self._ended(hall[name])), self._next)

    def do_if_ghosts_keep_their_fields(self, work: Callable[[HallEditor], None]) -> bool:
        """A try that failed left no motions, so it counts as failed unless statics shows that it succeeds."""
        try:
            return super().do_if_ghosts_keep_their_fields(work)
        except NotAsRecordedError:
            with suppress(MayFallError):
                if StillEditor(self.hall, lying=self.lying, side_of=self._side_of).do_if_ghosts_keep_their_fields(work):
                    raise
            return False

    def _hold_still(self, held: Piece) -> None:
        if len(self._next.times) > 1 or list(self._next.poses) != [held.name] or not self._is_let_go_at(held):
            raise _elsewhere(held.name)
        super()._hold_still(held)

    @property
    def _next(self) -> Motion:
        return next(iter(self._moved.motions[len(self.motions) :]), Motion())

    def _is_let_go_at(self, held: Piece) -> bool:
        return held.name in self._next.poses and _is_at(held, self._next.poses[held.name][0])

    def _as_recorded(self, held: Piece) -> Piece:
        """Give the piece where the next motion begins, if that is where it is held or just as near to its aim."""
        if self._is_let_go_at(held):
            return held
        if held.name not in self._next.poses:
            raise self._lacks(held.name)
        (x, y, _), (east, north, _) = held.pose.centre, (start := self._next.poses[held.name][0]).centre
        other, aim = held.shifted(east - x, north - y, 0), self._aims.get(held.name)
        if aim is None or abs(math.dist(aim, (x, y)) - math.dist(aim, (east, north))) > _TIE_MM:
            raise _elsewhere(held.name)
        if not _is_at(other, start):
            raise _elsewhere(held.name)
        return other

    def _lacks(self, name: str) -> NotAsRecordedError:
        key = "stored-piece-elsewhere" if name in self._after else "stored-cannot-leave"
        return NotAsRecordedError(Message(key, piece=name))

    def _check_fall(self, hall: Hall, loose: Collection[str], fixed: Collection[str]) -> None:
        for name in (name for name in self._next.poses if name not in hall):
            raise _elsewhere(name)
        for objection in objections(hall, self._next, loose, fixed):
            raise NotAsRecordedError(objection)

    def _take(self, hall: Hall) -> None:
        """Let the next motion happen in this hall."""
        motion = self._next
        ended = [self._ended(hall[name]) for name in motion.poses]
        frozen = tuple(motion.poses) if ran_out_of_time(motion) else ()
        self._follow(Outcome(hall.with_pieces(*ended), motion, frozen))

    def _ended(self, piece: Piece) -> Piece:
        """Give the piece after the next motion. Keyframes are rounded, so an exact pose is taken where there is one."""
        end = self._next.poses[piece.name][-1]
        is_last = not any(piece.name in later.poses for later in self._moved.motions[len(self.motions) + 1 :])
        if is_last and piece.name in self._after and _is_at(piece.at(end), exact := self._after[piece.name].pose):
            return piece if piece.pose == exact else piece.at(exact)
        if displacement(piece, piece.pose, end) < _TIE_MM:
            return piece
        x, y, z, w = (component / math.hypot(*end.quaternion) for component in end.quaternion)
        return piece.at(Pose(end.centre, (x, y, z, w)))


def _measured(hall: Hall) -> list[str]:
    return [piece.name for piece in hall.pieces if piece.as_measured]


def _is_at(piece: Piece, pose: Pose) -> bool:
    return displacement(piece, piece.pose, pose) <= STORED_MM


def _begins_at(motion: Motion, hall: Hall, name: str) -> bool:
    return name in hall and _is_at(hall[name], motion.poses[name][0])


def _elsewhere(name: str) -> NotAsRecordedError:
    return NotAsRecordedError(Message("stored-piece-elsewhere", piece=name))
