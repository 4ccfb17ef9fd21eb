"""Verdicts, halls and scores as tables in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from geisterschreck.errors import listing, printable
from geisterschreck.hall.board import field_name
from geisterschreck.rules.game import Game
from geisterschreck.rules.state import State
from geisterschreck.sight import Dispute, Sighting, Verdict
from geisterschreck.sight.verdict import DIRECT
from geisterschreck.text.disputes import findings, the_call
from geisterschreck.text.language import ENGLISH, Language
from geisterschreck.text.verdicts import headline, house_rules, reason

_SEEN, _HIDDEN = "bold yellow", "green"


def new_console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000  # one line for each row, for grep
    return console


def print_verdicts(title: str, verdicts: Sequence[Verdict]) -> None:
    console = new_console()
    console.print(printable(title), style="bold")
    if rules := house_rules(verdicts[0].rules, ENGLISH):
        console.print(rules)
    if len(verdicts) == 1:
        console.print(headline(verdicts[0], ENGLISH))
        console.print(_one_door(verdicts[0]))
    else:
        console.print("X seen, M seen only in the mirror, . hidden")
        console.print(_many_doors(verdicts))


def _one_door(verdict: Verdict) -> Table:
    table = Table(box=None, show_header=False)
    for ghost in verdict.ghosts:
        why = reason(ghost, ENGLISH)
        if ghost.seen and ghost.covered_by:
            why += f"; {'partly ' if DIRECT in ghost.via else ''}behind {listing(ghost.covered_by)}"
        table.add_row(ghost.name, Text.assemble(("seen", _SEEN) if ghost.seen else ("hidden", _HIDDEN), " ", why))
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


def print_scores(game: Game, bots: Sequence[str]) -> None:
    table = Table("colour", "played by", "out", "in the hall", "supply", "score", box=box.SIMPLE_HEAD)
    for player, bot in zip(game.state.standings, bots, strict=True):
        counts = [str(len(ghosts)) for ghosts in (player.out, player.hall, player.supply)]
        style = _SEEN if player.colour in game.winners else None
        table.add_row(player.colour, printable(bot), *counts, str(player.score), style=style)
    console = new_console()
    console.print(table)
    console.print(f"{listing(game.winners)} {'wins' if len(game.winners) == 1 else 'share the win'}.", style="bold")


def print_hall(state: State) -> None:
    """Each piece in the field of its centre, north at the top, and each player's ghosts outside."""
    board, console = state.hall.board, new_console()
    labels: dict[str | None, list[str]] = {}
    for piece in state.hall.pieces:
        label = (
            f"{piece.colour} {piece.name.split('-')[1][0]}{piece.name.split('-')[2]}" if piece.is_ghost else piece.name
        )
        labels.setdefault(board.field_at(*piece.pose.centre[:2]), []).append(label)
    table = Table("", box=box.SQUARE, show_lines=True)
    for column in range(board.fields):
        table.add_column(field_name(column, 0)[0], width=9)
    for row in reversed(range(board.fields)):
        table.add_row(str(row + 1), *("\n".join(labels.get(field_name(c, row), [])) for c in range(board.fields)))
    console.print(table)
    for player in state.standings:
        supply = ", ".join(name.removeprefix(f"{player.colour}-") for name in player.supply) or "empty"
        console.print(f"{player.colour} enters from the {player.home}; {len(player.out)} out; supply: {supply}")
    if state.keyhole:
        console.print(f"The keyhole is at {state.keyhole}.")


def print_disputes(title: str, cases: Sequence[Dispute], say: Language) -> None:
    """Several as a ranking, and the first in full."""
    console = new_console()
    console.print(printable(title), style="bold")
    if len(cases) > 1:
        table = Table("", "", *(say(f"column-{key}") for key in ("margin", "chance", "eye")), box=box.SIMPLE_HEAD)
        for case in cases:
            margin = "–" if case.margin_mm is None else f"{say.number(case.margin_mm, '.1f')} mm"
            table.add_row(case.name, say(case.call), margin, say.percent(case.chance_seen), say.percent(case.eye_share))
        console.print(table)
    console.print(the_call(cases[0], say), style=_SEEN)
    for finding in findings(cases[0], say):
        console.print(finding)
