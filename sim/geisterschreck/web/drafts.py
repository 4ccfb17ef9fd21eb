"""A person's move in the making. They shape it by clicks and drags, and the rules say whether it is legal."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall import Hall
from geisterschreck.messages import Message
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.physics.placement.relations import furniture_below
from geisterschreck.physics.placement.request import turn_and_face
from geisterschreck.rules.actions import OUT, Move, Put, Walk
from geisterschreck.rules.game import View
from geisterschreck.rules.placing_ghosts import PutGhost
from geisterschreck.rules.walking import legal_path
from geisterschreck.web.viewer.content import Place


class Draft:
    """The action that a person is preparing for one decision."""

    def __init__(self, view: View) -> None:
        assert view.decision is not None
        self.view, self.decision = view, view.decision
        self.action: Move | Walk | Put | None = None
        self.hall: Hall = view.hall
        """The hall as the action would leave it."""
        self._ghost_turn = 0.0
        self._proposals = list(self.decision.proposals(view.state))
        self.pieces = list(dict.fromkeys(filter(None, map(self._piece_of, self._proposals))))
        self.piece = self.pieces[0] if len(self.pieces) == 1 else None

    def choose(self, piece: str) -> None:
        if piece not in self.pieces or piece == self.piece:
            return
        self.piece, self.action, self.hall = piece, None, self.view.hall
        if self.decision.kind == "set-up":
            middle = self.hall.board.width / 2

            def from_the_middle(move: Move) -> float:
                return float(np.hypot(*np.subtract(self._place_of(move), middle)))

            move = next(self.view.candidates(key=from_the_middle, unless=lambda move: move.piece != piece), None)
            self._take_the_first_legal([move] if isinstance(move, Move) else [])

    @property
    def is_of_furniture(self) -> bool:
        return Move in self.decision.answers

    @property
    def shown_piece(self) -> str | None:
        """The chosen piece, or after a merge the new ghost."""
        if isinstance(self.action, Walk) and self.action.merge:
            return next((name for name in self.hall.names if name not in self.view.hall), None)
        return self.piece

    @property
    def goals(self) -> list[str]:
        """The fields that the chosen ghost's steps reach, and "out"."""
        own = (each for each in self._proposals if self._piece_of(each) == self.piece)
        return list(dict.fromkeys(filter(None, map(_goal_of, own))))

    @property
    def goal(self) -> str | None:
        return _goal_of(self.action)

    @property
    def partners(self) -> list[str]:
        walks = (each for each in self._proposals if isinstance(each, Walk) and each.ghost == self.piece)
        return [walk.merge for walk in walks if walk.merge and walk.to == self.goal]

    def go_to(self, goal: str) -> None:
        """Go to whatever spot of the field has room; if none has, go there with a merge."""
        fitting = (each for each in self._proposals if self._piece_of(each) == self.piece)
        self._take_the_first_legal([each for each in fitting if _goal_of(each) == goal])

    def move_to(self, at: Place) -> None:
        if self.is_of_furniture:
            move = replace(self._move(), at=(round(at[0], 2), round(at[1], 2)), on=None, lean=None)
            stacked = [replace(move, on=base.name) for base in furniture_below(self.view.hall.without(move.piece), at)]
            self._take_the_first_legal([*stacked[:1], move])
        elif self.piece is not None:
            field = self.hall.board.field_at(*at) or OUT
            if field not in self.goals:
                raise IllegalActionError("steps", Message("out-of-reach"))
            self._take_the_first_legal(list(self._arrivals(field, at)))

    def amend(self, **changes: Any) -> None:
        """Change some of the action's fields."""
        action = self._move() if self.is_of_furniture else self.action
        if action is not None:
            self._take_the_first_legal([replace(action, **changes)])

    def turn(self, degrees: float) -> None:
        if self.is_of_furniture:
            self.amend(turn=round(self._move().turn + degrees, 1) % 360)
        elif self.goal not in (None, OUT):
            self._ghost_turn = (self._ghost_turn + degrees) % 360
            self.move_to(self.hall[self.shown_piece or ""].pose.centre[:2])

    def take_back(self) -> None:
        self.action, self.hall = None, self.view.hall

    @property
    def can_turn(self) -> bool:
        """A ghost's turn matters only while it lies."""
        return self.is_of_furniture or (self.view.state.lying and self.action is not None)

    @property
    def steps(self) -> int | None:
        """What the drafted walk costs."""
        return (
            len(legal_path(self.view.state, self.view.colour, self.action)) if isinstance(self.action, Walk) else None
        )

    def put_on_top(self) -> None:
        """Put the ghost on top of the furniture that it is under or in."""
        at = self.hall[self.shown_piece or ""].pose.centre[:2]
        for base in furniture_below(self.hall, at)[:1]:
            self.amend(spot=Spot(at, turn=self._ghost_turn, on=base.name))

    def _arrivals(self, field: str, at: Place) -> Iterator[Walk | Put]:
        """Give the actions to try: first at that place, drawn in to lie within the field, and then anywhere on it."""
        assert self.piece is not None
        board, ghost = self.hall.board, self.hall.edition.piece(self.shown_piece or self.piece)
        plain = Put(field) if isinstance(self.decision, PutGhost) else Walk(self.piece, field)
        action = self.action if field == self.goal and isinstance(self.action, Walk) else plain
        if field != OUT:
            low, high = on_the_floor(ghost, lying=self.view.state.lying, turn=self._ghost_turn).bounds[:, :2]
            centre, half = np.array(board.centre_of(field)), board.field / 2 - 0.2
            x, y = np.clip(at, centre - half - low, centre + half - high).round(2).tolist()
            yield replace(action, spot=Spot((x, y), turn=self._ghost_turn))
        yield plain
        walks = (each for each in self._proposals if isinstance(each, Walk) and each.merge)
        yield from (walk for walk in walks if (walk.ghost, walk.to) == (self.piece, field))

    def _move(self) -> Move:
        if isinstance(self.action, Move):
            return self.action
        pose = self.view.hall[self.piece or ""].pose
        turn, lie = turn_and_face(pose)
        return Move(self.piece or "", (round(pose.centre[0], 2), round(pose.centre[1], 2)), turn=turn, lie=lie)

    def _take_the_first_legal(self, actions: list[Any]) -> None:
        """If there is none, the draft stays as it was, and the first one's fault is raised."""
        faults = []
        for action in actions:
            try:
                self.hall, self.action = self.view.hall_after(action), action
                return
            except IllegalActionError as fault:
                faults.append(fault)
        if faults:
            raise faults[0]

    def _piece_of(self, action: object) -> str | None:
        if isinstance(self.decision, PutGhost):
            return self.decision.ghost
        return action.piece if isinstance(action, Move) else action.ghost if isinstance(action, Walk) else None

    def _place_of(self, move: Move) -> Place:
        return self.hall.board.centre_of(move.at) if isinstance(move.at, str) else move.at or (0, 0)


def _goal_of(action: object) -> str | None:
    return action.to if isinstance(action, Walk) else action.field if isinstance(action, Put) else None
