import geisterschreck as gs
from geisterschreck.cli.terminal import say


def scenarios() -> None:
    """List the shipped scenarios, and where to find their files."""
    from geisterschreck.files.paths import shipped

    for name in gs.shipped_scenarios():
        say(name)
    say()
    say(f"To start one of your own, copy a file from {shipped('scenarios')}")
