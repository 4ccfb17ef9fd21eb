"""A tournament's figures as tables in the terminal."""

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.tables import new_console
from geisterschreck.errors import printable
from geisterschreck.strategy.tournaments.statistics import Tournament

_MOST_NAMED = 3


def print_tournament(tournament: Tournament) -> None:
    console = new_console()
    failed = f"; {len(tournament.failures):,} more failed" if tournament.failures else ""
    console.print(f"{tournament.games:,} games with the seats rotated, seed {tournament.seed}{failed}.", style="bold")
    table = Table("", "wins", "95% interval", "mean score", box=box.SIMPLE_HEAD)
    for showings, label in ((tournament.bots, "{}"), (tournament.seats, "{} seat")):
        for each in showings:
            interval = "{:.1%} to {:.1%}".format(*each.interval)
            table.add_row(
                printable(label.format(each.name)), f"{each.win_rate:.1%}", interval, f"{each.mean_score:.1f}"
            )
        table.add_section()
    console.print(table)
    for kind, catches in tournament.catches.items():
        most = sorted(catches.items(), key=lambda item: -item[1].seen)[:_MOST_NAMED]
        counts = ", ".join(f"{key} {each.seen:,} of {each.judged:,}" for key, each in most)
        console.print(f"Most ghosts seen, by {kind}: {counts}")
