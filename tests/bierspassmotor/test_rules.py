from collections import Counter

import pytest

import bierspassmotor as bm

TRUZI, ANNE, MOTOR, PRESSURE, HEKTOR = "Truzi von Trani", "Anne Tehke", "Bierspassmotor", "Gruppenzwang", "Hektor"


def table(players, *auctions):
    return after(bm.new_game(players, manual=True), *auctions)


def after(game, *auctions):
    for card, *bids in auctions:
        game = game.turn(card).bid(bids)
    return game


def tally(game, cause=None):
    drinks = [drink for drink in game.drinks if cause in (None, drink.cause)]
    own = ([drink for drink in drinks if drink.seat == seat] for seat in range(game.players))
    return [(sum(drink.beers for drink in mine), sum(drink.shots for drink in mine)) for mine in own]


def names(cards):
    return [card.name for card in cards]


def filler(game, *spared):
    return next(card.name for card in game.pile if card.name not in spared)


def tied(game, times, *spared):
    """For equal hands."""
    for _ in range(times):
        game = game.turn(filler(game, *spared)) if game.wants_card else game
        game = game.bid([game.hands[0][0]] * game.players)
    return game


def test_four_twelves_lose_to_a_one():
    game = table(5, (TRUZI, 12, 12, 12, 12, 1))
    assert game.history[0].winner == 4
    assert tally(game) == [(1, 0)] * 4 + [(0, 0)]


def test_after_three_sevens_and_two_eights_the_next_winner_takes_both():
    game = table(5, (TRUZI, 7, 7, 7, 8, 8))
    assert (game.history[0].winner, game.history[0].pasches) == (None, ((0, 1, 2), (3, 4)))
    assert tally(game) == [(1, 0)] * 5
    game = after(game, (ANNE, 1, 2, 9, 4, 5))
    assert (names(game.held[2]), game.pot) == ([TRUZI, ANNE], ())


@pytest.mark.parametrize(("card", "winner"), [(TRUZI, 1), (ANNE, 1), (MOTOR, 1), (PRESSURE, 2), (HEKTOR, 2)])
def test_the_thumb_of_the_pots_last_card_decides(card, winner):
    for first in (TRUZI, HEKTOR):
        assert table(3, (first, 1, 1, 1), (card, 5, 9, 2)).history[-1].winner == winner


def test_a_pasch_voids_the_lowest_bid_too():
    assert table(4, (HEKTOR, 1, 1, 12, 7)).history[0].winner == 3


def test_two_truzis_hit_the_right_neighbour_and_leave():
    game = table(4, (TRUZI, 12, 1, 2, 3))
    assert not game.drinks
    game = after(game, (TRUZI, 11, 2, 3, 4))
    assert tally(game) == [(0, 0), (0, 0), (0, 0), (2, 1)]
    assert (game.held[0], names(game.gone)) == ((), [TRUZI] * 2)
    assert game.deck[TRUZI].copies == 5


def test_a_set_is_one_players():
    assert not table(3, (TRUZI, 12, 1, 2), (TRUZI, 1, 12, 3)).drinks


def test_two_annes_hit_both_neighbours():
    game = table(5, (ANNE, 1, 2, 3, 4, 12), (ANNE, 2, 3, 4, 5, 11))
    assert tally(game) == [(2, 0), (0, 0), (0, 0), (2, 0), (0, 0)]


def test_the_left_neighbour_is_the_next_seat():
    assert tally(table(4, ("Left Neighbour", 1, 12, 2, 3))) == [(0, 0), (0, 0), (1, 0), (0, 0)]


def test_a_set_of_three():
    game = table(3, ("Whole Table", 1, 5, 6), ("Whole Table", 2, 6, 7))
    assert not game.drinks
    assert tally(after(game, ("Whole Table", 3, 7, 8))) == [(0, 1), (1, 0), (1, 0)]


def test_a_pot_of_three_makes_one_pair_and_leaves_one():
    game = table(3, (TRUZI, 1, 1, 1), (TRUZI, 2, 2, 2), (TRUZI, 12, 3, 4))
    assert (tally(game, TRUZI), names(game.held[0])) == ([(0, 0), (0, 0), (2, 1)], [TRUZI])


def test_gruppenzwang_counts_each_pasch_of_others_from_the_next_auction():
    game = table(5, (PRESSURE, 1, 5, 5, 6, 7))
    assert tally(game, PRESSURE)[0] == (0, 0)
    assert tally(after(game, (TRUZI, 2, 8, 8, 9, 9)), PRESSURE) == [(2, 0)] + [(0, 0)] * 4
    assert tally(after(game, (TRUZI, 8, 8, 8, 9, 9)), PRESSURE)[0] == (1, 0)
    assert tally(after(game, (PRESSURE, 2, 3, 4, 5, 6), (TRUZI, 3, 8, 8, 9, 9)), PRESSURE)[0] == (4, 0)


def test_hektor_costs_a_beer_for_each_further_win():
    game = table(3, (HEKTOR, 1, 2, 3), (TRUZI, 12, 3, 4), (ANNE, 2, 12, 5))
    assert tally(game) == [(1, 0), (0, 0), (0, 0)]


def test_clock_cards_leave_at_the_rounds_end_and_hands_return():
    game = table(3, (PRESSURE, 1, 12, 12))
    for bid in range(2, 13):
        assert PRESSURE in names(game.held[0])
        game = after(game, (filler(game, PRESSURE, HEKTOR), bid, bid - 1, bid - 1))
    assert PRESSURE in names(game.gone)
    assert game.hands == (tuple(range(1, 13)),) * 3
    assert tally(after(game, (TRUZI, 1, 2, 2)), PRESSURE)[0] == (11, 0)


def test_a_pot_is_carried_over_a_rounds_end_and_its_clock_card_holds_in_the_new_round():
    game = tied(table(3, (PRESSURE, 1, 1, 1)), 11, PRESSURE, HEKTOR, TRUZI)
    assert len(game.pot) == 12
    game = after(game, (TRUZI, 12, 1, 2), (TRUZI, 1, 5, 5))
    assert (len(game.history[12].pot), game.history[12].winner) == (13, 0)
    assert tally(game, PRESSURE)[0] == (1, 0)


@pytest.mark.parametrize(("cards", "times"), [(2, 0), (3, 1), (4, 2), (5, 3)])
def test_the_bierspassmotor_hits_all_others_at_the_very_end(cards, times):
    game = table(3)
    for number in range(48):
        # Two seats make a Pasch, so the third wins whatever the thumb. Hands stay in step for a whole round.
        low, high = 1 + number % 12, 1 + (number + 1) % 12
        first_wins = number < 12
        card = MOTOR if number < cards else filler(game, *([MOTOR] if first_wins else []))
        assert tally(game, MOTOR) == [(0, 0)] * 3
        game = after(game, (card, high, low, low) if first_wins else (card, low, high, low))
    hits = [(drink.seat, drink.beers, drink.shots) for drink in game.drinks if (drink.cause, drink.owner) == (MOTOR, 0)]
    assert hits == ([(1, 2 * times, times), (2, 2 * times, times)] if times else [])


def test_a_last_card_that_is_tied_again_and_again():
    game = tied(table(3), 43, TRUZI)
    game = tied(game, 5 + 30)
    assert (game.over, game.wants_card, len(game.pot)) == (False, False, 48)
    assert game.hands[0] == (7, 8, 9, 10, 11, 12)
    assert tally(game) == [(78, 0)] * 3
    game = game.bid([7, 12, 8])
    assert (game.over, game.history[-1].winner) == (True, 1)
    assert tally(game, MOTOR) == [(12, 6), (0, 0), (12, 6)]


def test_round_fours_clock_cards_do_not_reach_the_extra_bidding():
    game = after(tied(table(4), 36, PRESSURE), (PRESSURE, 1, 2, 3, 4), (PRESSURE, 2, 1, 4, 3))
    game = after(game, (PRESSURE, 3, 4, 1, 2), (filler(game, PRESSURE), 4, 3, 2, 1))
    game = tied(game, 8)
    assert (len(game.history), len(game.pot)) == (48, 8)
    game = game.bid([1, 5, 5, 5])
    assert game.over
    assert [(drink.seat, drink.cause) for drink in game.history[-1].drinks if drink.cause in ("Pasch", PRESSURE)] == [
        (seat, "Pasch") for seat in (1, 2, 3)
    ]


def test_bots_that_think_alike_still_end_the_game():
    game = bm.play(bm.new_game(3, seed=1), [lambda view: view.hand[0]] * 3)
    assert [auction.winner for auction in game.history[:60]] == [None] * 60
    assert game.over


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_all_48_cards_are_accounted_for(players):
    for seed in range(8):
        game = bm.new_game(players, seed=seed)
        whole = Counter({card.name: card.copies for card in game.deck.cards})
        assert whole.total() == 48
        while not game.over:
            views = [game.view(seat) for seat in range(players)]
            game = game.bid([view.hand[int(view.luck * len(view.hand))] for view in views])
            assert Counter(names(sum(game.held, game.pile + game.pot + game.gone))) == whole
        assert Counter(card.name for past in game.history if past.winner is not None for card in past.pot) == whole
        for start in range(0, 48, 12):
            bids = zip(*(auction.bids for auction in game.history[start : start + 12]), strict=True)
            assert [sorted(own) for own in bids] == [list(range(1, 13))] * players


def test_undo_gives_back_each_earlier_game():
    games = [bm.new_game(3, seed=5)]
    for _ in range(14):
        games.append(games[-1].bid([games[-1].hands[0][0], games[-1].hands[1][-1], games[-1].hands[2][0]]))
    assert [game.undo() for game in games[1:]] == games[:-1]
    assert table(3, (TRUZI, 1, 2, 3)).undo() == table(3)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: bm.new_game(2), "3 to 6 players, not 2"),
        (lambda: bm.new_game(7), "3 to 6 players, not 7"),
        (lambda: bm.new_game(3, seed=-1), "a seed is a whole number"),
        (lambda: bm.new_game(3, seed=1, manual=True), "takes no seed"),
        (lambda: bm.new_game(3).bid([1, 2]), "need 3 bids, not 2"),
        (lambda: bm.new_game(3).bid([1, 2, 13]), "bid 3 is 13"),
        (lambda: bm.new_game(3).bid([1, 2, 3]).bid([2, 2, 2]), "bid 2 is 2, but that hand holds 1, 3, 4"),
        (lambda: bm.new_game(3).turn(TRUZI), "no card is to be turned"),
        (lambda: bm.new_game(3).undo(), "no auction to undo"),
        (lambda: bm.new_game(3).view(3), "no seat 3"),
        (lambda: table(3).bid([1, 2, 3]), "has to be turned"),
        (lambda: table(3).turn("hector"), 'Did you mean "Hektor"'),
        (lambda: table(3, *[(TRUZI, bid, bid, bid) for bid in range(1, 7)]), "the deck has 5"),
        (lambda: bm.play(bm.new_game(3), ["random"] * 3).bid([1, 2, 3]), "is over"),
        (lambda: bm.play(bm.new_game(3), ["random"] * 4), "need 3 bots, not 4"),
        (lambda: bm.play(table(3), ["random"] * 3), "bots cannot turn"),
    ],
)
def test_a_bad_move_names_its_cause(move, cause):
    with pytest.raises(bm.InputError, match=cause):
        move()
