from time import sleep
from typing import Annotated

import typer

from geisterschreck.cli.common.terminal import (
    EditionOption,
    LineOption,
    RoundOption,
    complain,
    open_record,
    open_scenario,
    print_warnings,
    say,
)
from geisterschreck.formats.record import is_record

FIRST_SCENARIO = "midnight-in-the-hall"


def table(
    source: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A scenario or a record to start with.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    host: Annotated[
        str, typer.Option(help="The address to listen on. The default is this computer only.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    lang: Annotated[str, typer.Option(help="en or de.")] = "en",
    round: RoundOption = None,
    line: LineOption = None,
    edition: EditionOption = None,
) -> None:
    """Open the hall in the browser: set it up by hand, look, and play."""
    import threading
    import webbrowser

    from geisterschreck.text.language import Language
    from geisterschreck.web.app import App
    from geisterschreck.web.server import Server

    language = Language(lang)
    is_game = source is not None and is_record(source) and round is None and line is None
    record = open_record(source, edition) if source and is_game else None
    scenario = open_scenario(source if source and not is_game else FIRST_SCENARIO, round, line, edition)
    print_warnings(scenario)
    with (
        Server(host, port) as server,
        App(server, scenario, language, record, scenario.hall.edition if edition else None),
    ):
        if not server.is_private:
            complain(
                f"warning: anyone who can reach {host} on port {server.port} can use this table. It has no password."
            )
        say(f"The table is at {server.url}  Ctrl+C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        try:
            while True:
                sleep(3600)
        except KeyboardInterrupt:
            say("Stopped. The next table will offer to go on from here.")
