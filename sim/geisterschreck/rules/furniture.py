"""Setting up the furniture, drawing movement cards, and moving furniture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from geisterschreck.errors import IllegalActionError, listing, suggest
from geisterschreck.hall import Card, Hall, Piece
from geisterschreck.physics import Placement
from geisterschreck.physics.contact import overlapping
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.setting_down import leaning_spots
from geisterschreck.rules.actions import Draw, Move, Pass
from geisterschreck.rules.flow import Decision, Flow
from geisterschreck.rules.physical_actions import MoveFurniture
from geisterschreck.rules.state import DrawnCard, State

_MOST_STEPS = 20


@dataclass(frozen=True)
class SetUpFurniture(Decision[Move]):
    kind = "set-up"
    answers = (Move,)

    def question(self, state: State) -> str:
        return f"put {listing(self._missing(state), 'or')} into the hall"

    def proposals(self, state: State) -> Iterable[Move]:
        return (move for name in self._missing(state) for move in _on_the_floor(state.hall, name, [None]))

    def allows(self, state: State, proposal: Move) -> bool:
        return _is_clear(state, proposal)

    def answer(self, flow: Flow, action: Move) -> None:
        if action.piece not in self._missing(flow.state):
            raise IllegalActionError("set-up", f"{self.player} must {self.question(flow.state)}.")
        flow.attempt(MoveFurniture(action))

    @staticmethod
    def _missing(state: State) -> list[str]:
        return [piece.name for piece in state.hall.edition.furniture if piece.name not in state.hall]


@dataclass(frozen=True)
class DrawCard(Decision[Draw]):
    kind = "card"
    answers = (Draw,)
    by_chance = True

    def question(self, state: State) -> str:
        return "draw a movement card"

    def proposals(self, state: State) -> Iterable[Draw]:
        # Nobody sees the cards that are put aside, so the top card is equally likely any unseen one.
        return (Draw(card.steps, card.furniture) for card in state.unseen_cards)

    def answer(self, flow: Flow, action: Draw) -> None:
        state, cards = flow.state, list(flow.state.unseen_cards)
        known = [piece.name for piece in state.hall.furniture]
        for name in (name for name in action.furniture if name not in known):
            raise IllegalActionError("cards", f'there is no furniture "{name}". {suggest(name, known)}')
        same = [card for card in cards if (card.steps, {*card.furniture}) == (action.steps, {*action.furniture})]
        if same:
            cards.remove(card := same[0])
        elif _could_be_real(state.hall, action):
            card = Card(action.steps, action.furniture)
        else:
            shown = listing(action.furniture) if action.furniture else "no furniture"
            raise IllegalActionError("cards", f"the deck has no card left with {action.steps} steps and {shown}.")
        flow.update(unseen_cards=tuple(cards), hands=(*state.hands, DrawnCard(self.player, card, card.steps)))
        if card.furniture:
            flow.then(UseCard(self.player, card))


def _could_be_real(hall: Hall, card: Draw) -> bool:
    """While the deck is only assumed, a real table may well have a card that it lacks."""
    is_assumed = dict(hall.edition.provenance)["deck.cards"] == "assumed"
    return is_assumed and 1 <= card.steps <= _MOST_STEPS and len(card.furniture) == len(set(card.furniture)) in (0, 2)


@dataclass(frozen=True)
class UseCard(Decision[Move | Pass]):
    card: Card
    kind = "furniture"
    answers = (Move, Pass)

    def movable(self, state: State) -> list[str]:
        unmoved = [piece.name for piece in state.hall.furniture if piece.name not in state.moved_furniture]
        return [name for name in self.card.furniture if name in unmoved] or unmoved

    def question(self, state: State) -> str:
        return f"move {listing(self.movable(state), 'or')}, or pass"

    def proposals(self, state: State) -> Iterator[Move | Pass]:
        yield Pass()
        for name in self.movable(state):
            yield from _on_the_floor(state.hall, name, [None, "back"])
            yield from _propped(state.hall, state.hall[name])

    def allows(self, state: State, proposal: Move | Pass) -> bool:
        return isinstance(proposal, Pass) or _is_clear(state, proposal)

    def answer(self, flow: Flow, action: Move | Pass) -> None:
        state = flow.state
        if isinstance(action, Pass):
            return
        if action.piece in state.moved_furniture:
            raise IllegalActionError("once-a-round", f"{action.piece} has already been moved in this round.")
        if action.piece not in self.movable(state):
            allowed = listing(self.movable(state), "or")
            raise IllegalActionError(
                "furniture-card", f'the card lets {self.player} move {allowed}, not "{action.piece}".'
            )
        flow.attempt(MoveFurniture(action))
        flow.update(moved_furniture=state.moved_furniture | {action.piece})


def _on_the_floor(hall: Hall, name: str, faces: list[str | None]) -> Iterator[Move]:
    """Over each field, squared to the hall, and drawn in from the edge as far as needed."""
    board = hall.board
    for face in faces:
        for turn in (0.0, 90.0, 180.0, 270.0):
            _, (east, north, _) = hold(hall, Placement(hall.edition.piece(name), (0, 0), turn=turn, lie=face)).bounds
            for field in board.cells:
                x, y = board.centre_of(field)
                at = (_clamped(x, east, board.width), _clamped(y, north, board.width))
                yield Move(name, field if at == (x, y) else at, turn=turn, lie=face)


def _clamped(centre: float, half_size: float, width: float) -> float:
    return round(float(min(max(centre, half_size), width - half_size)), 2)


def _propped(hall: Hall, piece: Piece) -> Iterator[Move]:
    rest = hall.without(piece.name)
    for support in rest.pieces:
        if not support.is_ghost:
            yield Move(piece.name, turn=round(support.pose.turn, 1), on=support.name)
        for (x, y), turn in leaning_spots(rest, piece, support, shares=[0.15]):
            yield Move(piece.name, (round(x, 1), round(y, 1)), turn=round(turn, 1), lean=support.name)


def _is_clear(state: State, move: Move) -> bool:
    """Legal, and with no furniture to lift out of its way."""
    try:
        return not overlapping(MoveFurniture(move).held(state), state.hall.furniture)
    except IllegalActionError:
        return False
