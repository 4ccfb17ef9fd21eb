"""The bots, and playing a game with them. A bot is a function from a View to a bid."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, prod

from bierspassmotor.deck import DECK_SIZE, Card, Deck
from bierspassmotor.errors import InputError
from bierspassmotor.game import POINTS_PER_SHOT, ROUND_LENGTH, Game, View, dose
from bierspassmotor.values import read_choice

Bot = Callable[[View], int]

# In points. Counters that always took the best bid would keep taking the same one, and drink for each Pasch.
_WHIM = 0.4


def random(view: View) -> int:
    return view.hand[int(view.luck * len(view.hand))]


def counter(view: View) -> int:
    """Bids for the cards that would hurt it in other hands, and dodges those that would hurt it in its own.

    It does not dodge a Pasch: against random bidders, each Bollar card meets one equally often whenever it is played.
    """
    players = len(view.hands)
    stake = sum(_stake(card, view) for card in view.pot)
    usual = _usual_stakes(view.deck, players)

    def gain(bid: int) -> float:
        chances = {thumb: _chance_to_win(bid, thumb, view) for thumb in usual}
        worth_later = sum(chances[thumb] * usual[thumb] for thumb in usual)
        return stake * chances[view.pot[-1].wins] - worth_later

    gains = [gain(bid) for bid in view.hand]
    best = max(gains)
    ladder = list(accumulate(exp((each - best) / _WHIM) for each in gains))
    return view.hand[bisect_left(ladder, view.luck * ladder[-1])]


def _chance_to_win(bid: int, thumb: str, view: View) -> float:
    """Of beating all others outright, if they pick at random from what they have not played."""
    others = (hand for seat, hand in enumerate(view.hands) if seat != view.seat)
    beaten = (bisect_left(hand, bid) if thumb == "highest" else len(hand) - bisect_right(hand, bid) for hand in others)
    return prod(count / len(view.hand) for count in beaten)


def _stake(card: Card, view: View) -> float:
    players = len(view.hands)
    owned = tuple(view.held[(view.seat - steps) % players].count(card) for steps in range(players))
    return _points_saved(card, owned, card.copies - view.gone.count(card) - sum(owned), len(view.hand) - 1)


@lru_cache(maxsize=16)
def _usual_stakes(deck: Deck, players: int) -> dict[str, float]:
    """What an average auction has at stake under each thumb."""
    stakes = dict.fromkeys((card.wins for card in deck.cards), 0.0)
    for card in deck.cards:
        saved = _points_saved(card, (0,) * players, card.copies, ROUND_LENGTH // 2)
        stakes[card.wins] += saved * card.copies / DECK_SIZE
    return stakes


def _points_saved(card: Card, owned: tuple[int, ...], to_be_won: int, auctions_left: int) -> float:
    """Roughly, by winning a card that would go to any other seat. `owned` counts its copies from here to the right."""
    players = len(owned)
    prices = []
    for steps, copies in enumerate(owned):
        beers, shots = dose(card, steps, players)
        missing = max(1, card.needs - copies)
        times = auctions_left / players if card.clock else (missing <= to_be_won) / missing
        prices.append(times * (beers + POINTS_PER_SHOT * shots))
    return sum(prices[1:]) / (players - 1) - prices[0]


BOTS: dict[str, Bot] = {"random": random, "counter": counter}


def bid_of(bot: Bot, game: Game, seat: int) -> int:
    view = game.view(seat)
    # Bots that think alike could tie for the last card for ever.
    return random(view) if len(view.history) >= DECK_SIZE + ROUND_LENGTH else bot(view)


def play(game: Game, bots: Sequence[str | Bot]) -> Game:
    """To the end, with a bot's name or a function for each seat."""
    if len(bots) != game.players:
        raise InputError(f"{game.players} players need {game.players} bots, not {len(bots)}.")
    if game.seed is None:
        raise InputError("bots cannot turn a real table's cards. Use Game.turn and Game.bid.")
    seated = [bot if callable(bot) else BOTS[read_choice(bot, BOTS, what="bot")] for bot in bots]
    while not game.over:
        game = game.bid([bid_of(bot, game, seat) for seat, bot in enumerate(seated)])
    return game
