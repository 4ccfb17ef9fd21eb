"""A simulation's figures as tables, and the JSON of each command."""

from collections.abc import Sequence

from bierspassmotor.deck import Deck
from bierspassmotor.game import ROUND_LENGTH, Game
from bierspassmotor.narration import seat_names, totals
from bierspassmotor.simulation import Estimate, Simulation
from bierspassmotor.text import columns
from bierspassmotor.words import Words

_UNITS = {"beers": Simulation.beers, "shots": Simulation.shots, "points": Simulation.points}


def game_document(game: Game, bots: Sequence[str], names: Sequence[str]) -> dict[str, object]:
    players = [
        {"name": name, "bot": bot} | {unit: total[unit] for unit in _UNITS}
        for name, bot, total in zip(names, bots, totals(game), strict=True)
    ]
    return {"seed": game.seed, "over": game.over, "auctions": len(game.history), "players": players}


def simulation_document(simulation: Simulation, bots: Sequence[str]) -> dict[str, object]:
    def figures(seat: int | None, cause: str | None = None) -> dict[str, object]:
        estimates = {unit: estimate(simulation, seat, cause) for unit, estimate in _UNITS.items()}
        means: dict[str, object] = {unit: estimate.mean for unit, estimate in estimates.items()}
        return means | {f"{unit}_interval": estimate.interval for unit, estimate in estimates.items()}

    def causes(seat: int | None) -> list[dict[str, object]]:
        return [{"name": cause, **figures(seat, cause)} for cause in simulation.causes]

    return {
        "games": simulation.games,
        "seed": simulation.seed,
        "players": [{"bot": bot, **figures(seat), "causes": causes(seat)} for seat, bot in enumerate(bots)],
        "causes": causes(None),
        "pasch_rate": simulation.pasch_rate.mean,
        "pasch_rate_interval": simulation.pasch_rate.interval,
    }


def simulation_text(simulation: Simulation, bots: Sequence[str], deck: Deck, words: Words) -> str:
    def spread(estimate: Estimate, scale: int = 1) -> str:
        reach = f" ± {words.decimal(scale * (estimate.interval[1] - estimate.mean))}" if estimate.interval else ""
        return words.decimal(scale * estimate.mean) + reach

    def row(label: str, seat: int | None = None, cause: str | None = None) -> list[str]:
        return [label, *(spread(_UNITS[unit](simulation, seat, cause)) for unit in words.units)]

    def table(first: str, rows: list[list[str]]) -> str:
        return columns([[words(f"heading.{key}") for key in (first, *words.units)], *rows], right=(1, 2))

    games, players, names = simulation.games, simulation.players, seat_names(words, bots)
    seats = [row(f"{names[seat]} ({bot})", seat) for seat, bot in enumerate(bots)]
    causes = [row(words.cause(cause, deck), cause=cause) for cause in simulation.causes]
    exact = 1 - (1 - 1 / ROUND_LENGTH) ** (players - 1)
    parts = [
        words("simulation.title", games, games=games, players=players, seed=simulation.seed),
        table("player", seats),
        words("simulation.by_cause"),
        table("cause", [*causes, row(words("heading.all"))]),
        words("simulation.pasch_rate", rate=spread(simulation.pasch_rate, 100), exact=words.decimal(100 * exact)),
    ]
    if any(card.assumed for card in deck.cards):
        parts.append(words("game.assumed"))
    return "\n\n".join(parts)
