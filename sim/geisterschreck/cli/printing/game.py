"""A game's hall and scores as tables in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.table import Table

from geisterschreck.cli.printing.console import SEEN_STYLE, new_console
from geisterschreck.errors import printable
from geisterschreck.hall.board import field_name
from geisterschreck.rules.game import Game
from geisterschreck.rules.state import State
from geisterschreck.text.events import winning, with_names
from geisterschreck.text.language import Language


def print_scores(game: Game, bots: Sequence[str], say: Language) -> None:
    names = {player.colour: [player.name] for player in game.start.players if player.name}
    columns = (*(["name"] if names else []), "colour", "played-by", "out", "in-the-hall", "supply", "points")
    console, table = new_console(), Table(*(say(f"column-{key}") for key in columns), box=box.SIMPLE_HEAD)
    for player, bot in zip(game.state.standings, bots, strict=True):
        who = [*names.get(player.colour, []), say.name(player.colour), printable(say.name(bot))]
        counts = [str(len(ghosts)) for ghosts in (player.out, player.hall, player.supply)]
        table.add_row(*who, *counts, str(player.score), style=SEEN_STYLE if player.colour in game.winners else None)
    console.print(table)
    console.print(winning(game.winners, with_names(say, game.start)), style="bold")


def print_hall(state: State, say: Language) -> None:
    """Print each piece in the field of its centre, with north at the top, and then the ghosts outside."""
    board, console = state.hall.board, new_console()
    labels: dict[str | None, list[str]] = {}
    for piece in state.hall.pieces:
        label = say.name(piece.name).replace(" ", "\n ", piece.is_ghost)  # a ghost's name takes two lines
        labels.setdefault(state.field_of(piece.name), []).append(label)
    table = Table("", box=box.SQUARE, show_lines=True, padding=0)
    for column in range(board.fields):
        table.add_column(field_name(column, 0)[0], min_width=10, overflow="fold")
    for row in reversed(range(board.fields)):
        table.add_row(str(row + 1), *("\n".join(labels.get(field_name(c, row), [])) for c in range(board.fields)))
    console.print(table)
    for player in state.standings:
        supply = ", ".join(say.name(name).partition(" ")[2] for name in player.supply) or say("supply-is-empty")
        console.print(say("player-line", who=player.colour, side=player.home, out=len(player.out), supply=supply))
    if state.keyhole:
        console.print(say("keyhole-is-at", door=state.keyhole))
