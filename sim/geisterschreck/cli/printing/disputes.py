"""Disputes in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.console import SEEN_STYLE, new_console
from geisterschreck.errors import printable
from geisterschreck.sight import Dispute
from geisterschreck.text.disputes import findings, the_call
from geisterschreck.text.language import Language


def print_disputes(title: str, cases: Sequence[Dispute], say: Language) -> None:
    """Print several as a ranking, and the first in full."""
    console = new_console()
    console.print(printable(title), style="bold")
    if len(cases) > 1:
        table = Table("", "", *(say(f"column-{key}") for key in ("margin", "chance", "eye")), box=box.SIMPLE_HEAD)
        for case in cases:
            margin = "–" if case.margin_mm is None else f"{say.number(case.margin_mm, '.1f')} mm"
            shares = map(say.percent, (case.chance_seen, case.eye_share))
            table.add_row(say.name(case.name), say(case.call), margin, *shares)
        console.print(table)
    console.print(the_call(cases[0], say), style=SEEN_STYLE)
    console.print("\n".join(findings(cases[0], say)))
