"""A person at the terminal, as a player or as the dealer of a real table's cards and dice."""

from itertools import islice

from geisterschreck.cli.common.terminal import print_line
from geisterschreck.cli.printing.game import print_hall
from geisterschreck.errors import InputError
from geisterschreck.rules.actions import OUT, Action, Move, Pass, Walk
from geisterschreck.rules.game import View
from geisterschreck.text.language import Language, capitalised
from geisterschreck.text.notation import parse, spell, spell_for_people, usage

_MOST_OFFERS = 12


class Stopped(KeyboardInterrupt):
    """The person has left: by "quit", or because their input ended."""

    def __init__(self, *, on_purpose: bool) -> None:
        self.on_purpose = on_purpose


class Human:
    seat_name = "human"

    def __init__(self, say: Language) -> None:
        self._say = say

    def decide(self, view: View) -> Action:
        assert view.decision is not None
        say, kind, by_chance = self._say, view.decision.answers[0], view.decision.by_chance
        offers = [] if by_chance else _offers(view)
        form = say.listing(map(spell, view.candidates()), "or") if view.decision.kind == "midnight" else usage(kind)
        if kind in (Move, Walk):
            print_line()
            print_hall(view.state, say)
        print_line(f"{capitalised(say.translate(view.question))}.")
        for number, offer in enumerate(offers, start=1):
            print_line(f"  {number:>2}  {spell_for_people(offer, say)}")
        print_line("  " + say("type-this" if by_chance else "type-a-number", usage=form))
        while True:
            try:
                if (action := self._read(view, kind, offers)) is not None:
                    view.check(action)
                    return action
            except InputError as error:
                print_line("  " + say("answer-refused", error=error))

    def _read(self, view: View, kind: type, offers: list[Action]) -> Action | None:
        try:
            text = input(f"{self._say.name(view.colour)}> ").strip()
        except EOFError:
            raise Stopped(on_purpose=False) from None
        if text.lower() == "quit":
            raise Stopped(on_purpose=True)
        if text.lower() == "map":
            print_hall(view.state, self._say)
            return None
        numbered = {str(number): offer for number, offer in enumerate(offers, start=1)}
        return numbered.get(text) or parse(text, kind, view.colour)


def _offers(view: View) -> list[Action]:
    """Offer all candidates if they are few, and otherwise passing and the longest move for each piece."""
    offers: dict[object, Action] = {}
    for action in view.candidates(key=lambda action: _offer_order(view, action), unless=lambda a: _topic(a) in offers):
        offers[_topic(action)] = action
    return list(islice(offers.values(), _MOST_OFFERS))


def _topic(action: Action) -> object:
    match action:
        case Walk():
            return action.ghost, action.merge is None
        case Move():
            return action.piece, action.lie, action.on is None, action.lean is None
    return action


def _offer_order(view: View, action: Action) -> tuple[float, ...]:
    if isinstance(action, Walk):
        state, board = view.state, view.hall.board
        far = board.fields + 1 if action.to == OUT else board.depth(action.to, state.home(view.colour))
        return 1, view.state.ghosts_of(view.colour).index(action.ghost), -far, view.random.random()
    return (1, view.random.random()) if isinstance(action, Move) else (0,) if isinstance(action, Pass) else (1,)
