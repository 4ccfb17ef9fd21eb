"""The rules. A Game is immutable: bidding gives a new one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bierspassmotor.chance import given_or_new, luck
from bierspassmotor.deck import DECK_SIZE, PASCH, Card, Deck
from bierspassmotor.deck_file import from_document, load_deck, to_document
from bierspassmotor.errors import InputError, shown

FEWEST_PLAYERS, MOST_PLAYERS = 3, 6
ROUND_LENGTH = 12
FULL_HAND = tuple(range(1, ROUND_LENGTH + 1))
POINTS_PER_SHOT = 2

Cards = tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Drink:
    """`cause` is "Pasch" or a card's name; `owner` is that card's seat."""

    seat: int
    beers: int
    shots: int
    cause: str
    owner: int | None = None

    @property
    def points(self) -> int:
        return self.beers + POINTS_PER_SHOT * self.shots


@dataclass(frozen=True, slots=True)
class Auction:
    """What was bid for `pot`, and what came of it. `pasches` holds the seats of each group of equal bids."""

    pot: Cards
    bids: tuple[int, ...]
    pasches: tuple[tuple[int, ...], ...]
    winner: int | None
    drinks: tuple[Drink, ...]


@dataclass(frozen=True, slots=True)
class View:
    """What a bidder may know: every hand, as played cards lie open. `luck` is its random number, from 0 to 1."""

    seat: int
    hands: tuple[tuple[int, ...], ...]
    held: tuple[Cards, ...]
    pot: Cards
    gone: Cards
    history: tuple[Auction, ...]
    deck: Deck
    luck: float

    @property
    def hand(self) -> tuple[int, ...]:
        return self.hands[self.seat]


@dataclass(frozen=True, kw_only=True, repr=False)
class Game:
    """Made by `new_game`. Seats count from 0, clockwise. Each card is in `pile`, `pot`, `held` or `gone`."""

    deck: Deck
    seed: int | None
    pile: Cards
    pot: Cards = ()
    held: tuple[Cards, ...]
    gone: Cards = ()
    hands: tuple[tuple[int, ...], ...]
    history: tuple[Auction, ...] = ()

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def over(self) -> bool:
        return not self.pile and not self.pot

    @property
    def wants_card(self) -> bool:
        """Whether a card has to be turned before the next bids. In a shuffled game, that happens by itself."""
        return len(self.pile) + len(self.history) == DECK_SIZE and bool(self.pile)

    @property
    def drinks(self) -> tuple[Drink, ...]:
        """All so far. Those of the end's cards are in no auction, and come last."""
        return (*(drink for auction in self.history for drink in auction.drinks), *final_drinks(self))

    def turn(self, name: str) -> "Game":
        """Turn up the card that a real table turned."""
        if not self.wants_card:
            raise InputError("no card is to be turned now.")
        card = self.deck[name]
        if card not in self.pile:
            raise InputError(f"every {card.name} is turned already: the deck has {card.copies}.")
        return self._turned(self.pile.index(card))

    def bid(self, bids: Sequence[int]) -> "Game":
        """One auction, with a bid for each seat."""
        bids = tuple(bids)
        self._check(bids)
        valid = [bid for bid in bids if bids.count(bid) == 1]
        void = sorted(set(bids).difference(valid))
        pasches = tuple(tuple(seat for seat, bid in enumerate(bids) if bid == value) for value in void)
        winner = bids.index((max if self.pot[-1].wins == "highest" else min)(valid)) if valid else None

        drinks = [Drink(seat, 1, 0, PASCH) for group in pasches for seat in group]
        drinks += self._clock_drinks(pasches, winner)
        held, gone = list(self.held), self.gone
        if winner is not None:
            for card in self.pot:
                held[winner] += (card,)
                if card.when == "at-once" and held[winner].count(card) == card.needs:
                    held[winner] = tuple(other for other in held[winner] if other != card)
                    gone += (card,) * card.needs
                    drinks += _pour(card, winner, self.players)

        hands = tuple(tuple(card for card in hand if card != bids[seat]) for seat, hand in enumerate(self.hands))
        if not hands[0] or not self.pile:  # a round's end, or after the last round
            gone += tuple(card for cards in held for card in cards if card.clock)
            held = [tuple(card for card in cards if not card.clock) for cards in held]
        game = replace(
            self,
            pot=self.pot if winner is None else (),
            held=tuple(held),
            gone=gone,
            hands=hands if hands[0] else (FULL_HAND,) * self.players,
            history=(*self.history, Auction(self.pot, bids, pasches, winner, tuple(drinks))),
        )
        return game._turned(0) if game.wants_card and self.seed is not None else game

    def undo(self) -> "Game":
        """The game before the last auction's bids; at a real table, before its card was turned."""
        if not self.history:
            raise InputError("there is no auction to undo.")
        return self._recounted(self.deck, self.history[:-1])

    def define(self, card: Card) -> "Game":
        """Count a real table's game again with this card, which can then be turned. It replaces one of its name.

        If no copy of it is left, it takes the place of the unturned card of which most is assumed.
        """
        if self.seed is not None or not self.wants_card:
            raise InputError("a card can be defined only when a real table turns one.")
        cards = {each.name: each for each in self.deck.cards}
        cards[card.name] = replace(card, copies=cards[card.name].copies if card.name in cards else 0)
        if all(each.name != card.name for each in self.pile):
            spare = max(self.pile, key=lambda each: (len(each.assumed), self.pile.count(each)))
            for name, more in ((spare.name, -1), (card.name, 1)):
                cards[name] = replace(cards[name], copies=cards[name].copies + more)
        return self._recounted(from_document(to_document(Deck(tuple(cards.values()))), is_guessed=True), self.history)

    def _recounted(self, deck: Deck, auctions: Sequence[Auction]) -> "Game":
        game = new_game(self.players, seed=self.seed, deck=deck, manual=self.seed is None)
        for auction in auctions:
            game = replayed(game, auction.pot[-1].name, auction.bids)
        return game

    def view(self, seat: int) -> View:
        check_seat(seat, self.players)
        chance = luck(self.seed or 0, f"bid {len(self.history) + 1} {seat}")
        return View(seat, self.hands, self.held, self.pot, self.gone, self.history, self.deck, chance)

    def _turned(self, index: int) -> "Game":
        return replace(self, pile=self.pile[:index] + self.pile[index + 1 :], pot=(*self.pot, self.pile[index]))

    def _check(self, bids: Sequence[int]) -> None:
        if self.over:
            raise InputError("the game is over.")
        if self.wants_card:
            raise InputError("a card has to be turned before the bids.")
        if len(bids) != self.players:
            raise InputError(f"{self.players} players need {self.players} bids, not {len(bids)}.")
        for seat, (hand, bid) in enumerate(zip(self.hands, bids, strict=True)):
            if type(bid) is not int or bid not in hand:
                raise InputError(f"bid {seat + 1} is {shown(bid)}, but that hand holds {', '.join(map(str, hand))}.")

    def _clock_drinks(self, pasches: tuple[tuple[int, ...], ...], winner: int | None) -> Iterator[Drink]:
        for owner, cards in enumerate(self.held):
            times = {"each-pasch": sum(owner not in group for group in pasches), "each-win": int(owner == winner)}
            for card in cards:
                yield from _pour(card, owner, self.players, times.get(card.when, 0))

    def __repr__(self) -> str:
        return f"<Game of {self.players}: {'over' if self.over else f'auction {len(self.history) + 1}'}>"


def new_game(players: int, *, seed: int | None = None, deck: Deck | None = None, manual: bool = False) -> Game:
    """With `manual`, nothing is shuffled: `Game.turn` takes the cards of a real table."""
    check_players(players)
    deck = deck or load_deck()
    # By name, so that the order of a deck file's entries does not change a seed's game.
    pile = [card for card in sorted(deck.cards, key=lambda card: card.name.casefold()) for _ in range(card.copies)]
    game = Game(deck=deck, seed=None, pile=tuple(pile), held=((),) * players, hands=(FULL_HAND,) * players)
    if manual:
        if seed is not None:
            raise InputError("a real table's game is not shuffled here, so it takes no seed.")
        return game
    chosen = given_or_new(seed)
    order = sorted(range(DECK_SIZE), key=lambda index: luck(chosen, f"card {index}"))
    return replace(game, seed=chosen, pile=tuple(pile[index] for index in order))._turned(0)


def check_players(players: int) -> None:
    if type(players) is not int or not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise InputError(f"the game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {shown(players)}.")


def check_seat(seat: int, players: int) -> None:
    if type(seat) is not int or not 0 <= seat < players:
        raise InputError(f"there is no seat {shown(seat)}. They count from 0 to {players - 1}.")


def replayed(game: Game, card: str, bids: Sequence[int]) -> Game:
    """After an auction that is known by its deciding card and its bids."""
    if game.wants_card:
        game = game.turn(card)
    elif game.pot and game.pot[-1] != game.deck[card]:
        raise InputError(f"its card is {game.pot[-1].name}, not {shown(card)}.")
    return game.bid(bids)


def final_drinks(game: Game) -> Iterator[Drink]:
    for owner, cards in enumerate(game.held if game.over else ()):
        for card in dict.fromkeys(card for card in cards if card.when == "game-end"):
            yield from _pour(card, owner, game.players, cards.count(card) - card.needs + 1)


def dose(card: Card, steps: int, players: int) -> tuple[int, int]:
    """The beers and shots for the seat that is so many steps clockwise, which is to the left, of the card's owner."""
    hit = {"owner": steps == 0, "left": steps == 1, "right": steps == players - 1, "others": steps > 0}
    return sum(count for who, count in card.beers if hit[who]), sum(count for who, count in card.shots if hit[who])


def _pour(card: Card, owner: int, players: int, times: int = 1) -> Iterator[Drink]:
    for steps in range(players if times > 0 else 0):
        beers, shots = dose(card, steps, players)
        if beers or shots:
            yield Drink((owner + steps) % players, times * beers, times * shots, card.name, owner)
