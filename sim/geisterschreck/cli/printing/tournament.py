"""A tournament's figures as tables in the terminal."""

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.console import new_console
from geisterschreck.errors import printable
from geisterschreck.strategy.tournaments.statistics import Tournament
from geisterschreck.text.language import Language

_MOST_NAMED = 3


def print_tournament(tournament: Tournament, say: Language) -> None:
    console, failed = new_console(), len(tournament.failures)
    key = "games-with-failures" if failed else "games-played"
    console.print(say(key, games=tournament.games, seed=tournament.seed, failed=failed), style="bold")
    table = Table("", *(say(f"column-{key}") for key in ("wins", "interval", "mean-score")), box=box.SIMPLE_HEAD)
    for group in (tournament.bots, tournament.seats):
        for each in group:
            name = each.name if group is tournament.bots else say("seat-row", seat=each.name)
            shares = (each.win_rate, *each.interval)
            rate, low, high = (say("percentage", value=say.number(100 * p, ".1f")) for p in shares)
            interval = say("low-to-high", low=low, high=high)
            table.add_row(printable(name), rate, interval, say.number(each.mean_score, ".1f"))
        table.add_section()
    console.print(table)
    for kind, catches in tournament.catches.items():
        most = sorted(catches.items(), key=lambda item: -item[1].seen)[:_MOST_NAMED]
        name_of = say.door if kind == "door" else say.name
        counts = [f"{name_of(key)} ({say('some-of-all', some=each.seen, all=each.judged)})" for key, each in most]
        console.print(say(f"most-seen-by-{kind}", counts=counts))
