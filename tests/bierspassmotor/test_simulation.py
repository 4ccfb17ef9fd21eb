import statistics
from collections import Counter

import pytest

import bierspassmotor as bm


@pytest.fixture(scope="module")
def random_tables():
    return {players: bm.simulate(["random"] * players, 120, seed=players) for players in (3, 4, 5, 6)}


def agrees(estimate, exact):
    """Within twice the interval's reach, which is four standard errors."""
    return abs(estimate.mean - exact) <= 2 * (estimate.interval[1] - estimate.mean) < 0.1 * exact


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.slow
def test_the_pasch_rate_of_random_bidders_is_the_exact_one(random_tables, players):
    assert agrees(random_tables[players].pasch_rate, 1 - (11 / 12) ** (players - 1))


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_single_cards_always_take_effect_and_causes_add_up(random_tables, players):
    result = random_tables[players]
    assert result.beers(cause="Own Goal") == bm.Estimate(5 / players, (5 / players, 5 / players))
    assert result.beers(cause="Truzi von Trani").mean == pytest.approx(2 * result.shots(cause="Truzi von Trani").mean)
    assert sum(result.beers(1, cause).mean for cause in result.causes) == pytest.approx(result.beers(1).mean)
    assert statistics.mean(result.shots(seat).mean for seat in range(players)) == pytest.approx(result.shots().mean)
    assert result.points().mean == pytest.approx(result.beers().mean + 2 * result.shots().mean)


@pytest.mark.parametrize(("games", "t"), [(2, 12.706), (5, 2.776), (31, 2.042)])
def test_intervals_are_students(games, t):
    void = []

    def watcher(view):
        """Bids at random, and notes each game's void bids. The last bids of a round are known beforehand."""
        if len(view.history) == 47:
            auctions = [*(auction.bids for auction in view.history), [hand[0] for hand in view.hands]]
            void.append(sum(bids.count(bid) > 1 for bids in auctions for bid in bids) / (48 * 3))
        return view.hand[int(view.luck * len(view.hand))]

    rate = bm.simulate([watcher, "random", "random"], games, seed=1).pasch_rate
    assert rate.mean == pytest.approx(statistics.mean(void))
    assert rate.interval[1] - rate.mean == pytest.approx(t * statistics.stdev(void) / games**0.5, rel=1e-3)


def test_one_game_has_no_interval():
    assert bm.simulate(["random"] * 3, 1).beers().interval is None


@pytest.mark.slow
def test_the_counter_drinks_less_than_random_bidders(random_tables):
    result = bm.simulate(["counter", "random", "random", "random"], 200, seed=1)
    for unit in (bm.Simulation.beers, bm.Simulation.shots):
        rivals = [unit(result, seat) for seat in (1, 2, 3)] + [unit(random_tables[4])]
        assert unit(result, 0).interval[1] < min(rival.interval[0] for rival in rivals)


def test_a_seed_repeats_and_another_differs():
    def game(seed):
        return bm.play(bm.new_game(3, seed=seed), ["counter", "random", "random"])

    assert game(1) == game(1)
    assert game(1).history != game(2).history


def test_the_shuffle_is_fair():
    tops = Counter(bm.new_game(3, seed=seed).pot[0] for seed in range(960))
    chi_squared = sum((tops[card] - 20 * card.copies) ** 2 / (20 * card.copies) for card in bm.load_deck().cards)
    assert chi_squared < 27.88  # the 99.9 % point for nine degrees of freedom


def test_a_view_hides_the_pile_and_the_seed():
    assert not {"pile", "seed"} & set(dir(bm.new_game(3).view(0)))
