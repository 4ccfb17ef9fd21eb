"""Verdicts as tables in the terminal."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from geisterschreck.cli.printing.console import HIDDEN_STYLE, SEEN_STYLE, new_console
from geisterschreck.errors import printable
from geisterschreck.sight import Sighting, Verdict
from geisterschreck.sight.verdict import DIRECT
from geisterschreck.text.language import Language
from geisterschreck.text.verdicts import headline, house_rules, reason


def print_verdicts(title: str, verdicts: Sequence[Verdict], say: Language) -> None:
    console = new_console()
    console.print(printable(title), style="bold")
    if rules := house_rules(verdicts[0].rules, say):
        console.print(rules)
    console.print(headline(verdicts[0], say) if len(verdicts) == 1 else _signs(verdicts, say))
    console.print(_one_door(verdicts[0], say) if len(verdicts) == 1 else _many_doors(verdicts, say))


def _one_door(verdict: Verdict, say: Language) -> Table:
    table = Table(box=None, show_header=False)
    for ghost in verdict.ghosts:
        why = reason(ghost, say)
        if ghost.seen and ghost.covered_by:
            why += "; " + say("partly-behind" if DIRECT in ghost.via else "wholly-behind", cover=ghost.covered_by)
        call = (say("seen"), SEEN_STYLE) if ghost.seen else (say("hidden"), HIDDEN_STYLE)
        table.add_row(say.name(ghost.name), Text.assemble(call, " ", why))
    return table


def _many_doors(verdicts: Sequence[Verdict], say: Language) -> Table:
    sides: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        sides.setdefault(say.name(verdict.door.side), []).append(verdict)
    headers = [f"{side}\n{''.join(str(v.door.number % 10) for v in looks)}" for side, looks in sides.items()]
    table = Table("", *headers, say("column-hidden-from"), box=None)
    for name in (ghost.name for ghost in verdicts[0].ghosts):
        cells = [Text.assemble(*(_sign(verdict[name]) for verdict in looks)) for looks in sides.values()]
        count = say("some-of-all", some=sum(name in verdict.hidden for verdict in verdicts), all=len(verdicts))
        table.add_row(say.name(name), *cells, count)
    return table


def _signs(verdicts: Sequence[Verdict], say: Language) -> str:
    keys = ["door-signs", *["door-signs-undecided"] * any(verdict.undecided for verdict in verdicts)]
    return ", ".join(map(say, keys))


def _sign(sighting: Sighting) -> Text:
    if sighting.undecided:
        return Text("?", HIDDEN_STYLE)
    return Text("X" if DIRECT in sighting.via else "M", SEEN_STYLE) if sighting.seen else Text(".", HIDDEN_STYLE)
