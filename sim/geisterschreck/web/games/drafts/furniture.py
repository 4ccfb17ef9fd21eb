"""Setting up or moving one furniture piece."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from geisterschreck.hall import Hall
from geisterschreck.physics.placement.relations import furniture_below
from geisterschreck.physics.placement.request import turn_and_face
from geisterschreck.rules.actions import Action, Move, Pass
from geisterschreck.rules.game import Position
from geisterschreck.rules.movement_cards import UseCard
from geisterschreck.web import gestures
from geisterschreck.web.games.drafts.draft import Draft
from geisterschreck.web.gestures import FURNITURE_TOOLS, Handle


class FurnitureDraft(Draft):
    @property
    def answers(self) -> tuple[Action, ...]:
        return self.actions or ((Pass(),) if isinstance(self.decision, UseCard) else ())

    @cached_property
    def handles(self) -> dict[str, Handle]:
        hall = self.state.hall
        if isinstance(self.decision, UseCard):
            return dict.fromkeys(self.decision.movable(self.state), Handle(FURNITURE_TOOLS))
        standing = tuple(tool for tool in FURNITURE_TOOLS if tool != "knock")
        return {piece.name: Handle(standing) for piece in hall.edition.furniture if piece.name not in hall}

    def _meanings(self, gesture: gestures.Gesture) -> Iterable[Sequence[Action]]:
        if isinstance(gesture, gestures.RemoveGesture):
            return [()]
        if gesture == gestures.DropGesture(piece=gesture.piece):
            return ([move] for move in islice(self._near_the_middle(gesture.piece), 1))
        return ([move] for move in moves_for(gesture, self.state.hall, self.outcome.hall, self.actions))

    def _near_the_middle(self, piece: str) -> Iterator[Action]:
        board = self.state.hall.board

        def distance(move: Move | Pass) -> float:
            at = move.at if isinstance(move, Move) else None
            return math.dist(board.centre_of(at) if isinstance(at, str) else at or (0, 0), [board.width / 2] * 2)

        return Position(self.state).candidates(distance, lambda move: getattr(move, "piece", None) != piece)


def moves_for(gesture: gestures.Gesture, before: Hall, shown: Hall, drafted: Sequence[Action]) -> Iterator[Move]:
    """Give the moves that a gesture may mean. `shown` is the hall after what is drafted so far."""
    name = gesture.piece
    own = next((each for each in drafted if isinstance(each, Move) and each.piece == name), None)
    x, y, _ = shown[name].pose.centre if name in shown else (0, 0, 0)
    turn, lie = turn_and_face(shown[name].pose) if name in shown else (0, None)
    plain = Move(name, (round(x, 2), round(y, 2)), turn=turn, lie=lie)
    as_it_is = own if own is not None and isinstance(own.at, tuple) else _on_its_base(plain, before, shown)
    match gesture:
        case gestures.DropGesture(at=(east, north)):
            at = round(east, 2), round(north, 2)
            for base in furniture_below(before.without(name), at)[:1]:
                yield replace(plain, at=at, on=base.name)
            yield replace(plain, at=at)
        case gestures.NudgeGesture(by=(east, north)):
            assert isinstance(as_it_is.at, tuple)
            yield replace(as_it_is, at=(round(as_it_is.at[0] + east, 2), round(as_it_is.at[1] + north, 2)))
        case gestures.TurnGesture(degrees=degrees):
            yield replace(as_it_is, turn=round(as_it_is.turn + degrees, 1) % 360)
        case gestures.LayGesture(face=face):
            yield replace(as_it_is, lie=face, tilt=0, lean=None)
        case gestures.TiltGesture(degrees=degrees):
            yield replace(as_it_is, tilt=as_it_is.tilt - degrees, lean=None)
        case gestures.ExactGesture(at=at, turn=turn, tilt=tilt, face=face):
            yield replace(as_it_is, at=at, turn=turn, tilt=tilt, lie=face, lean=None)
        case gestures.RelateGesture(relation="lean", other=other):
            yield Move(name, lie=lie, lean=other)
            yield replace(plain, lean=other)
        case gestures.RelateGesture():
            on, inside, under = gesture.whereabouts
            yield Move(name, lie=lie, on=on, inside=inside, under=under)
        case gestures.KnockGesture(toward=side):
            yield Move(name, knock_over=side)


def _on_its_base(move: Move, before: Hall, shown: Hall) -> Move:
    """A piece that stands on another stays up there."""
    if move.piece not in shown or shown[move.piece].bounds[0, 2] < 1 or not isinstance(move.at, tuple):
        return move
    bases = furniture_below(before.without(move.piece), move.at)
    return replace(move, on=bases[0].name if bases else None)
