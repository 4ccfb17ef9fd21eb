"""Disputes in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.console import SEEN_STYLE, new_console
from geisterschreck.errors import printable
from geisterschreck.sight import Dispute
from geisterschreck.text.disputes import answer, certainty, findings, margin
from geisterschreck.text.language import Language


def print_disputes(title: str, cases: Sequence[Dispute], warnings: Sequence[str], say: Language) -> None:
    """Print several as a ranking, and the first in full. Doubts about the hall come before all else."""
    console = new_console()
    for warning in warnings:
        console.print(printable(say("warning-first", warning=warning)), style="bold red", soft_wrap=True)
    console.print(printable(title), style="bold")
    if len(cases) > 1:
        columns = (say(f"column-{key}") for key in ("proof", "call", "margin", "chance", "eye"))
        table = Table("", *columns, box=box.SIMPLE_HEAD)
        for case in cases:
            slide = "–" if case.flip is None else f"{margin(case, say)} mm"
            shares = map(say.percent, (case.chance_seen, case.eye_share))
            table.add_row(say.name(case.name), say(case.proof), say(case.call), slide, *shares)
        console.print(table)
    console.print(answer(cases[0], say), style=SEEN_STYLE)
    console.print("\n".join([certainty(cases[0], say), *findings(cases[0], say)]))
