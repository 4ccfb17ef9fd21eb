"""The console that tables are printed on."""

from rich.console import Console

SEEN_STYLE, HIDDEN_STYLE = "bold yellow", "green"


def new_console() -> Console:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 1000  # one line for each row, for grep
    return console
