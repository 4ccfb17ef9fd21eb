from time import sleep
from typing import Annotated

import typer

from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_record, open_scenario, under_eye
from geisterschreck.cli.common.terminal import print_line, use_language, warn
from geisterschreck.errors import InputError
from geisterschreck.formats.record import is_record
from geisterschreck.messages import Message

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
    lang: arguments.LangOption = "en",
    round: arguments.RoundOption = None,
    line: arguments.LineOption = None,
    eye: arguments.EyeOption = None,
    edition: arguments.EditionOption = None,
) -> None:
    """Open the hall in the browser: set it up by hand, look, and play."""
    import threading
    import webbrowser

    from geisterschreck.web.app import App
    from geisterschreck.web.server import Server

    say = use_language(lang)
    is_game = source is not None and is_record(source) and round is None and line is None
    if eye is not None and is_game:
        raise InputError(Message("eye-of-a-record", source=source))
    record = open_record(source, edition) if source and is_game else None
    scenario = open_scenario(source if source and not is_game else FIRST_SCENARIO, round, line, edition)
    scenario = under_eye(scenario, eye)
    warn(*scenario.warnings)
    with (
        Server(host, port, say) as server,
        App(server, scenario, say, record, scenario.hall.edition if edition else None),
    ):
        if not server.is_private:
            warn(say("table-is-public", host=host, port=server.port))
        print_line(say("table-is-at", url=server.url))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        try:
            while True:
                sleep(3600)
        except KeyboardInterrupt:
            print_line(say("table-stopped"))
