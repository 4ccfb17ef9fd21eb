"""What a game has to tell, as text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bierspassmotor.deck import DECK_SIZE, PASCH, Card, Deck
from bierspassmotor.deck_file import FACTS
from bierspassmotor.game import ROUND_LENGTH, Drink, Game, final_drinks
from bierspassmotor.text import columns, wrapped
from bierspassmotor.words import Words


class Narrator:
    def __init__(self, words: Words, names: Sequence[str]) -> None:
        self._words, self._names = words, names

    def heading(self, game: Game) -> str:
        rounds, auctions = divmod(len(game.history), ROUND_LENGTH)
        if len(game.history) >= DECK_SIZE:
            return "\n" + self._words("game.extra")
        return "\n" + self._words("game.auction", round=rounds + 1, number=auctions + 1)

    def offer(self, game: Game) -> str:
        words, lines = self._words, []
        for card in game.pot:
            counts = zip(self._names, (cards.count(card) for cards in game.held), strict=True)
            holders = words.listing([_times(name, count) for name, count in counts if count])
            held = f"; {words('game.held', holders=holders)}" if holders else ""
            lines.append(f"{words.name(card)} – {words.effect(card)}{held}")
        return wrapped([*lines, words("game.thumb", thumb=words(f"card.{game.pot[-1].wins}"))])

    def outcome(self, before: Game, game: Game) -> str:
        """Of the auction between the two, with the tally if it ended a round or the game."""
        parts = [wrapped(self._auction(before, game))]
        rounds, auctions = divmod(len(game.history), ROUND_LENGTH)
        if game.over:
            parts.append(self.end(game))
        elif not auctions and len(game.history) <= DECK_SIZE:
            parts += ["\n" + self._words("game.round_over", round=rounds), self.tally(game)]
        return "\n".join(parts)

    def end(self, game: Game) -> str:
        parts = ("\n" + self._words("game.end"), wrapped(self._effects(final_drinks(game), game)), self.tally(game))
        return "\n".join(filter(None, parts))

    def tally(self, game: Game) -> str:
        words, hands = self._words, len(game.hands[0]) < ROUND_LENGTH and not game.over
        rows = [[words(f"heading.{key}") for key in ("player", *words.units, "hand")]]
        for name, total, hand in zip(self._names, totals(game), game.hands, strict=True):
            rows.append([name, *(str(total[unit]) for unit in words.units), spelled(hand)])
        table = columns([row if hands else row[:-1] for row in rows], right=range(1, 1 + len(words.units)))
        holders = () if game.over else zip(self._names, game.held, strict=True)
        held = wrapped(words("game.holds", name=name, cards=self._cards(cards)) for name, cards in holders if cards)
        return f"{table}\n{held}".rstrip()

    def _auction(self, before: Game, game: Game) -> Iterator[str]:
        words, names, auction = self._words, self._names, game.history[-1]
        yield words("game.bids", bids=" | ".join(map("{}: {}".format, names, auction.bids)))
        for group in auction.pasches:
            drinkers = words.listing([names[seat] for seat in group])
            yield words("game.pasch", bid=auction.bids[group[0]], names=drinkers, amount=words.amount(1, 0))
        if auction.winner is None:
            yield words("game.carried")
        else:
            yield words("game.won", name=names[auction.winner], cards=self._cards(auction.pot))
        yield from self._effects((drink for drink in auction.drinks if drink.cause != PASCH), game)
        if not game.over and (expired := [card for card in game.gone[len(before.gone) :] if card.clock]):
            yield words("game.expired", cards=self._cards(expired))

    def _effects(self, drinks: Iterable[Drink], game: Game) -> Iterator[str]:
        words, names = self._words, self._names
        for (cause, owner), group in groupby(drinks, lambda drink: (drink.cause, drink.owner or 0)):
            sums = _sums(group)
            doses = words.doses([(names[seat], total["beers"], total["shots"]) for seat, total in sums.items()])
            yield words("game.effect", card=words.cause(cause, game.deck), owner=names[owner], drinks=doses)

    def _cards(self, cards: Iterable[Card]) -> str:
        return self._words.listing([_times(self._words.name(card), count) for card, count in Counter(cards).items()])


def seat_names(words: Words, bots: Sequence[str], names: Sequence[str] = ()) -> Sequence[str]:
    return names or [words("seat", number=seat + 1) for seat in range(len(bots))]


def spelled(hand: Sequence[int]) -> str:
    return " ".join(map(str, hand))


def totals(game: Game) -> list[Counter[str]]:
    sums = _sums(game.drinks)
    return [sums.get(seat, Counter()) for seat in range(game.players)]


def card_menu(words: Words, deck: Deck) -> str:
    return columns([[str(number), words.name(card)] for number, card in enumerate(deck.cards, 1)], right=[0])


def card_list(words: Words, deck: Deck) -> str:
    lines = []
    for number, card in enumerate(deck.cards, 1):
        facts = [f"{words('heading.copies')}: {card.copies}.", words("game.thumb", thumb=words(f"card.{card.wins}"))]
        if card.assumed:
            assumed = words("card.all_assumed") if card.assumed == FACTS else ", ".join(card.assumed)
            facts.append(f"{words('heading.assumed')}: {assumed}.")
        lines += [f"{number}. {words.name(card)}", wrapped([words.effect(card), " ".join(facts)])]
    return "\n".join(lines)


def _sums(drinks: Iterable[Drink]) -> dict[int, Counter[str]]:
    sums: dict[int, Counter[str]] = {}
    for drink in drinks:
        sums.setdefault(drink.seat, Counter()).update(beers=drink.beers, shots=drink.shots, points=drink.points)
    return sums


def _times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} (×{count})"
