"""Drawing a movement card, and moving the furniture that it shows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from geisterschreck.errors import IllegalActionError, suggest
from geisterschreck.hall import Card, Hall, Piece
from geisterschreck.messages import Message
from geisterschreck.physics import Placement
from geisterschreck.physics.placement.free_space import over_each_field
from geisterschreck.physics.placement.holding import hold
from geisterschreck.physics.placement.leaning import places_before
from geisterschreck.physics.placement.request import Face
from geisterschreck.rules.actions import Draw, Move, Pass
from geisterschreck.rules.flow import Decision, Flow, succeeds
from geisterschreck.rules.moving_furniture import MoveFurniture
from geisterschreck.rules.state import DrawnCard, State

_MOST_STEPS = 20


@dataclass(frozen=True)
class DrawCard(Decision[Draw]):
    kind = "card"
    answers = (Draw,)
    by_chance = True

    def question(self, state: State) -> Message:
        return Message("must-draw", who=self.player)

    def proposals(self, state: State) -> Iterable[Draw]:
        # Nobody sees the cards that are put aside, so the top card is equally likely any unseen one.
        return (Draw(card.steps, card.furniture) for card in state.unseen_cards)

    def answer(self, flow: Flow, action: Draw) -> None:
        state, cards = flow.state, list(flow.state.unseen_cards)
        known = [piece.name for piece in state.hall.furniture]
        for name in (name for name in action.furniture if name not in known):
            raise IllegalActionError("cards", Message("no-such-furniture", name=name, hint=suggest(name, known)))
        same = [card for card in cards if (card.steps, {*card.furniture}) == (action.steps, {*action.furniture})]
        if same:
            cards.remove(card := same[0])
        elif _could_be_real(state.hall, action):
            card = Card(action.steps, action.furniture)
        else:
            key = "card-not-in-deck" if action.furniture else "plain-card-not-in-deck"
            raise IllegalActionError("cards", Message(key, steps=action.steps, pieces=action.furniture))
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

    def question(self, state: State) -> Message:
        return Message("must-move-furniture", who=self.player, pieces=self.movable(state))

    def proposals(self, state: State) -> Iterator[Move | Pass]:
        yield Pass()
        for name in self.movable(state):
            yield from floor_moves(state.hall, name, [None, "back"])
            yield from _propped_moves(state.hall, state.hall[name])

    def allows(self, state: State, proposal: Move | Pass) -> bool:
        if isinstance(proposal, Pass):
            return True
        return MoveFurniture(proposal).is_straightforward(state.hall) and succeeds(self, state, proposal)

    def answer(self, flow: Flow, action: Move | Pass) -> None:
        state = flow.state
        if isinstance(action, Pass):
            return
        if action.piece in state.moved_furniture:
            raise IllegalActionError("once-a-round", Message("moved-already", piece=action.piece))
        if action.piece not in self.movable(state):
            reason = Message("not-on-the-card", who=self.player, pieces=self.movable(state), name=action.piece)
            raise IllegalActionError("furniture-card", reason)
        flow.attempt(MoveFurniture(action, state.rulings))
        flow.update(moved_furniture=state.moved_furniture | {action.piece})


def floor_moves(hall: Hall, name: str, faces: list[Face | None]) -> Iterator[Move]:
    """Offer the piece over each field, squared to the hall, on each of these faces."""
    for face, turn in product(faces, (0.0, 90.0, 180.0, 270.0)):
        held = hold(hall, Placement(hall.edition.piece(name), (0, 0), turn=turn, lie=face))
        yield from (Move(name, at, turn=turn, lie=face) for at in over_each_field(hall.board, held))


def _propped_moves(hall: Hall, piece: Piece) -> Iterator[Move]:
    rest = hall.without(piece.name)
    for support in rest.pieces:
        if not support.is_ghost:
            yield Move(piece.name, turn=round(support.pose.turn, 1), on=support.name)
        for (x, y), turn in places_before(piece, support):
            yield Move(piece.name, (round(x, 1), round(y, 1)), turn=round(turn, 1), lean=support.name)
