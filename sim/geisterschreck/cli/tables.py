"""Verdicts as tables in the terminal."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from geisterschreck.errors import listing, printable
from geisterschreck.render import words
from geisterschreck.sight import Sighting, Verdict
from geisterschreck.sight.verdict import DIRECT

_SEEN, _HIDDEN = "bold yellow", "green"


def print_verdicts(title: str, verdicts: Sequence[Verdict]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000  # one line for each ghost, for grep
    console.print(printable(title), style="bold")
    if rules := words.house_rules(verdicts[0].rules):
        console.print(rules)
    if len(verdicts) == 1:
        console.print(words.headline(verdicts[0]))
        console.print(_one_door(verdicts[0]))
    else:
        console.print("X seen, M seen only in the mirror, . hidden")
        console.print(_many_doors(verdicts))


def _one_door(verdict: Verdict) -> Table:
    table = Table(box=None, show_header=False)
    for ghost in verdict.ghosts:
        reason = words.reason(ghost)
        if ghost.seen and ghost.covered_by:
            reason += f"; {'partly ' if DIRECT in ghost.via else ''}behind {listing(ghost.covered_by)}"
        table.add_row(ghost.name, Text.assemble(("seen", _SEEN) if ghost.seen else ("hidden", _HIDDEN), " ", reason))
    return table


def _many_doors(verdicts: Sequence[Verdict]) -> Table:
    sides: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        sides.setdefault(verdict.door.side, []).append(verdict)
    headers = [f"{side}\n{''.join(str(v.door.number % 10) for v in looks)}" for side, looks in sides.items()]
    table = Table("", *headers, "hidden from", box=None)
    for name in (ghost.name for ghost in verdicts[0].ghosts):
        cells = [Text.assemble(*(_sign(verdict[name]) for verdict in looks)) for looks in sides.values()]
        table.add_row(name, *cells, f"{sum(name in v.hidden for v in verdicts)} of {len(verdicts)}")
    return table


def _sign(sighting: Sighting) -> Text:
    return Text("X" if DIRECT in sighting.via else "M", _SEEN) if sighting.seen else Text(".", _HIDDEN)
