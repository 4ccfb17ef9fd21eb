"""A person at the terminal, as a player or as the dealer of a real table's cards and dice."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import islice

from geisterschreck.cli.common.terminal import print_line
from geisterschreck.cli.printing.game import print_hall
from geisterschreck.errors import InputError
from geisterschreck.hall.spelling import spelling
from geisterschreck.messages import Message
from geisterschreck.physics.placement.setting_down import disagreements
from geisterschreck.rules import corrections
from geisterschreck.rules.actions import OUT, Action, Draw, Move, Pass, Pick, Put, Replace, Walk
from geisterschreck.rules.events import Acted, Looked
from geisterschreck.rules.game import Game, View
from geisterschreck.rules.history import in_force
from geisterschreck.text import notation
from geisterschreck.text.language import Language, capitalised

_KINDS_WITH_EXAMPLES = (Move, Walk, Put, Replace, Draw)
_MOST_OFFERS = 12


class Stopped(KeyboardInterrupt):
    """The person has left: by "quit", or because their input ended."""

    def __init__(self, *, on_purpose: bool) -> None:
        self.on_purpose = on_purpose


class Human:
    seat_name = "human"

    def __init__(self, say: Language, colours: Collection[str]) -> None:
        """`colours` are those that people play."""
        self._say, self._colours = say, colours
        self.remarks: list[Message] = []
        """What is left to say once the last answer has been narrated."""

    def is_asked(self, game: Game) -> bool:
        """A real table is asked once more at the end, since its last look may have been different."""
        if game.decision is None:
            return game.state.options.manual
        return game.decision.by_chance or game.decision.player in self._colours

    def turn(self, game: Game) -> Game | None:
        """Ask until a line changes the game. Gives None if it is over, and the people agree."""
        say, decision = self._say, game.decision
        while self.remarks:
            print_line("    " + capitalised(say.translate(self.remarks.pop(0))))
        if decision is None:
            print_line(say("last-question"))
            try:
                return self._ask(game, "", self._finish)
            except Stopped:
                print_line()
                return None
        view, kind = game.view(decision.player), decision.answers[0]
        offers = _offers(view) if decision.kind == "midnight" or not decision.by_chance else []
        self._print_question(game, view, kind, offers)
        prompt, colour = say.name(view.colour), Language(say.code).name(view.colour)
        return self._ask(
            game, prompt if prompt == colour else f"{prompt} ({colour})", partial(self._answer, game, offers)
        )

    def _print_question(self, game: Game, view: View, kind: type, offers: list[Action]) -> None:
        say, manual = self._say, game.state.options.manual
        if manual and _has_just_looked(game):
            print_line("  " + say("look-can-be-overruled"))
        if kind in (Move, Walk):
            print_line()
            print_hall(view.state, say)
        question = say.translate(view.question)
        is_named = any(player.name for player in view.state.players)
        print_line(f"{question if is_named else capitalised(question)}.")
        for number, offer in enumerate(offers, start=1):
            print_line(f"  {number:>2}  {notation.spell_for_people(offer, say)}")
        words = [say(f"word-{word}") for word in ("help", *(("undo", "correct") if manual else ()), "map", "quit")]
        form = say("type-a-number" if offers else "type-this", usage=notation.usage(kind))
        print_line(f"  {form} {say('also-type', words=words)}")

    def _ask(self, game: Game, prompt: str, answer: Callable[[str], Game | None]) -> Game | None:
        while True:
            try:
                text = input(f"{prompt}> ").strip()
            except EOFError:
                raise Stopped(on_purpose=False) from None
            first, _, rest = text.partition(" ")
            try:
                match "" if _is_furniture(game, first) and rest else notation.keyword(first), rest:
                    case "quit", "":
                        raise Stopped(on_purpose=True)
                    case "map", "":
                        print_hall((game.view(game.decision.player) if game.decision else game).state, self._say)
                    case "help", "":
                        self._print_help(game)
                    case "undo", "":
                        return self._undo(game)
                    case "quit" | "map" | "help" | "undo", _:
                        raise InputError(Message("type-it-alone", word=first))
                    case "correct", _:
                        return self._correct(game, rest)
                    case "seen" | "hidden" as verdict, _:
                        ghost, door = notation.parse_overruling(rest)
                        return game.overrule(ghost, seen=verdict == "seen", door=door)
                    case _:
                        return answer(text)
            except InputError as error:
                print_line("  " + self._say("answer-refused", error=error))

    def _answer(self, game: Game, offers: list[Action], text: str) -> Game:
        assert game.decision is not None
        kinds, numbered = game.decision.answers, {str(number): offer for number, offer in enumerate(offers, start=1)}
        action = numbered.get(text) or notation.parse(text, kinds[0], game.decision.player)
        if kinds == (Pick,) and offers and action not in game.candidates():
            choices = [notation.spell_for_people(offer, self._say) for offer in offers]
            raise InputError(Message("choose-from", names=choices))
        if not isinstance(action, kinds):
            raise InputError(Message("cannot-pass", usage=notation.usage(kinds[0])))
        return game.apply(action)

    @staticmethod
    def _finish(text: str) -> None:
        if text and notation.keyword(text) != "pass":
            raise InputError(Message("last-question"))

    def _undo(self, game: Game) -> Game:
        """Take back the people's last entry, and with it what bots have answered since."""
        while True:
            entry = next(reversed(corrections.entries(game.history).values()), None)
            game = game.undo()
            if not isinstance(entry, Acted) or entry.by_chance or entry.player in self._colours:
                return game

    def _correct(self, game: Game, text: str) -> Game:
        place, as_measured = notation.parse_correction(text)
        game = game.correct(place, as_measured=as_measured)
        if as_measured:
            name = place.piece if isinstance(place, Move) else place.ghost
            self.remarks += disagreements(game.hall, frozenset([name]))
        return game

    def _print_help(self, game: Game) -> None:
        kind = game.decision.answers[0] if game.decision else None
        topics = [kind.__name__.lower()] if kind in _KINDS_WITH_EXAMPLES else []
        topics += ["manual", "always"] if game.state.options.manual else ["always"]
        rows = [line.split(" | ") for topic in topics for line in self._say(f"help-{topic}").splitlines()]
        width = max(len(example) for example, _ in rows)
        for example, meaning in rows:
            print_line(f"    {example:<{width}}  {meaning}")


def _is_furniture(game: Game, word: str) -> bool:
    """A piece of somebody's own box may be called like one of our words."""
    return any(spelling(piece.name) == spelling(word) for piece in game.hall.edition.furniture)


def _has_just_looked(game: Game) -> bool:
    last_entry = max(corrections.entries(game.history), default=0)
    since = (event for line, event in in_force(game.history).items() if line > last_entry)
    return any(isinstance(event, Looked) and event.ghosts for event in since)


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
