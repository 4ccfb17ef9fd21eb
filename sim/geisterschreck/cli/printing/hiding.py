"""Hiding spots and furniture moves as tables in the terminal."""

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.console import new_console
from geisterschreck.errors import printable
from geisterschreck.hall.board import SIDES
from geisterschreck.sight import HouseRules
from geisterschreck.strategy.hiding.map import HidingMap
from geisterschreck.strategy.hiding.spot import HidingSpot
from geisterschreck.strategy.search.forts import FortSearch
from geisterschreck.strategy.search.furniture import FurnitureSearch
from geisterschreck.text import verdicts
from geisterschreck.text.forts import after_a_slip, weaknesses, wishes
from geisterschreck.text.hiding import headline, whereabouts
from geisterschreck.text.language import Language
from geisterschreck.text.notation import spell_for_people


def print_search(search: FurnitureSearch | FortSearch, rules: HouseRules, say: Language) -> None:
    if isinstance(search, FortSearch):
        _print_forts(search, say)
    else:
        _print_moves(search, rules, say)


def _print_moves(search: FurnitureSearch, rules: HouseRules, say: Language) -> None:
    console = new_console()
    goals = wishes(search.cover, search.expose, say)
    console.print(say("search-headline", goals=goals, tried=search.tried, before=search.score_before))
    keys = ("move", "kind", "score", "any-eye" if rules.eye == "middle" else "middle-eye", "slip")
    table = Table(*(say(f"column-{key}") for key in keys), box=box.SIMPLE_HEAD)
    for each in search.best:
        scores = each.score, each.score_any_eye if rules.eye == "middle" else each.score_middle
        move = printable(spell_for_people(each.move, say))
        table.add_row(
            move,
            say(f"move-kind-{each.kind}"),
            *map(say.percent, scores),
            after_a_slip(each.slip_score, each.slip_stays, say),
        )
    console.print(table)
    if search.best[0].score <= search.score_before:
        console.print(say("no-better-move"))
    console.print(say("after-the-first-move"))


def _print_forts(search: FortSearch, say: Language) -> None:
    console, goals = new_console(), wishes(search.cover, search.expose, say)
    console.print(say("fort-headline", goals=goals, tried=search.tried, before=search.score_before))
    for number, fort in enumerate(search.best, start=1):
        console.print(f"\n{say('fort-number', number=number, score=fort.score)}", style="bold")
        keys = ("move", "kind", "score-then")
        table = Table("", *(say(f"column-{key}") for key in keys), box=box.SIMPLE_HEAD, show_edge=False)
        for order, each in enumerate(fort.moves, start=1):
            move = printable(spell_for_people(each.move, say))
            table.add_row(f"{order}.", move, say(f"move-kind-{each.kind}"), say.percent(each.score))
        console.print(table)
        for name, spot in fort.ghosts.items():
            (x, y), where = (round(mm, 1) for mm in spot.at), whereabouts(spot, say)
            console.print(printable(say("fort-resident", ghost=name, field=spot.field, x=x, y=y, where=where)))
        for line in weaknesses(fort, say):
            console.print(printable(line))
    console.print()
    if search.best[0].score <= search.score_before:
        console.print(say("no-better-fort"))
    console.print(say("after-the-first-fort"))


def print_spots(hiding: HidingMap, say: Language) -> None:
    console, board = new_console(), hiding.hall.board
    console.print(f"{headline(hiding, say)} {verdicts.house_rules(hiding.rules, say)}".strip())
    if not hiding.best:
        return
    numbers = "".join(str(number % 10) for number in range(1, board.fields + 1))
    is_middle = hiding.rules.eye == "middle"
    keys = ("at", "where", "random-side", "worst-side", "any-eye" if is_middle else "middle-eye")
    table = Table(
        "", *(say(f"column-{key}") for key in keys), box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False
    )
    for side in SIDES:
        table.add_column(f"{say.name(side)}\n{numbers}", no_wrap=True)
    signs = ""
    for spot in hiding.best:
        sides = ["".join(_sign(spot, door.name) for door in board.doors if door.side == side) for side in SIDES]
        place, signs = ("{:g},{:g}".format(*spot.at), printable(whereabouts(spot, say))), signs + "".join(sides)
        chances = spot.chance, spot.chance_worst, spot.chance_any_eye if is_middle else spot.chance_middle
        table.add_row(spot.field, *place, *map(say.percent, chances), *sides)
    console.print(table)
    legend = ["spot-signs", *["spot-signs-moving"] * ("x" in signs), *["door-signs-undecided"] * ("?" in signs)]
    console.print(", ".join(map(say, legend)))


def _sign(spot: HidingSpot, door: str) -> str:
    if door in spot.hidden_from_any_eye:
        return "?" if door in spot.undecided else "."
    return "x" if door in spot.hidden_from else "X"
