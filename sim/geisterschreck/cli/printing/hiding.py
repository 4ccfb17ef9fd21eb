"""Hiding spots and furniture moves as tables in the terminal."""

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.tables import new_console
from geisterschreck.errors import listing, printable
from geisterschreck.hall.board import SIDES
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.strategy.search.furniture import FurnitureSearch
from geisterschreck.text import verdicts
from geisterschreck.text.hiding import headline, whereabouts
from geisterschreck.text.language import ENGLISH
from geisterschreck.text.notation import spell


def print_moves(search: FurnitureSearch) -> None:
    console = new_console()
    wishes = {"cover": search.cover, "expose": search.expose}
    wish = ", and ".join(f"{verb} {listing(names)}" for verb, names in wishes.items() if names)
    console.print(f"To {wish}: the best of {search.tried} placements. As things stand: {search.score_before:.0%}.")
    table = Table("move", "kind", "score", "after a 1 mm slip", box=box.SIMPLE_HEAD)
    for each in search.best:
        slip = "falls" if each.slip_score is None else f"{each.slip_score:.0%} or more"
        falls = f"; falls {1 - each.slip_stays:.0%} of the time" if 0 < each.slip_stays < 1 else ""
        table.add_row(printable(spell(each.move)), each.kind, f"{each.score:.0%}", slip + falls)
    console.print(table)
    if search.best[0].score <= search.score_before:
        console.print("No move that was found is better than leaving things as they are.")
    console.print("After the first of these moves:")


def print_spots(hiding: HidingMap) -> None:
    console, board = new_console(), hiding.hall.board
    console.print(f"{headline(hiding, ENGLISH)} {verdicts.house_rules(hiding.rules, ENGLISH)}".strip())
    if not hiding.best:
        return
    numbers = "".join(str(number % 10) for number in range(1, board.fields + 1))
    table = Table("", "at", "where", "random\nside", "worst\nside", box=box.SIMPLE_HEAD, collapse_padding=True)
    for side in SIDES:
        table.add_column(f"{side}\n{numbers}", no_wrap=True)
    for spot in hiding.best:
        signs = ["".join(".X"[d.name not in spot.hidden_from] for d in board.doors if d.side == s) for s in SIDES]
        place = "{:g},{:g}".format(*spot.at), printable(whereabouts(spot, ENGLISH))
        table.add_row(spot.field, *place, f"{spot.chance:.0%}", f"{spot.chance_worst:.0%}", *signs)
    console.print(table)
    console.print("The chance of staying hidden, and each door: X seen, . hidden")
