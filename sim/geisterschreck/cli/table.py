import sys
from collections.abc import Sequence
from dataclasses import replace
from time import sleep
from typing import Annotated

import typer

from geisterschreck.cli.common import arguments
from geisterschreck.cli.common.inputs import open_record, open_scenario, under_eye
from geisterschreck.cli.common.terminal import print_line, use_language, warn
from geisterschreck.errors import InputError
from geisterschreck.formats.record import is_record
from geisterschreck.messages import Message
from geisterschreck.text.language import Language

FIRST_SCENARIO = "midnight-in-the-hall"


def table(
    context: typer.Context,
    source: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A scenario or a record to start with.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8765,
    host: Annotated[
        str, typer.Option(help="The address to listen on: by default this computer only, and 0.0.0.0 for phones too.")
    ] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    lang: Annotated[str, typer.Option("--lang", help="en or de. Without it, a page follows its browser.")] = "en",
    round: arguments.RoundOption = None,
    line: arguments.LineOption = None,
    eye: arguments.EyeOption = None,
    edition: arguments.EditionOption = None,
) -> None:
    """Open the hall in the browser: set it up by hand, look, and play."""
    import threading
    import webbrowser

    from geisterschreck.formats.record.record import record_bytes
    from geisterschreck.formats.scenario.saving import scenario_text
    from geisterschreck.web.kept.shelf import digest_of
    from geisterschreck.web.server import serving
    from geisterschreck.web.visitor import Start
    from geisterschreck.web.workers import Workers

    say = use_language(lang)
    is_game = source is not None and is_record(source) and round is None and line is None
    if eye is not None and is_game:
        raise InputError(Message("eye-of-a-record", source=source))
    record = open_record(source, edition) if source and is_game else None
    scenario = open_scenario(source if source and not is_game else FIRST_SCENARIO, round, line, edition)
    scenario = under_eye(scenario, eye)
    if source is None:
        scenario = replace(scenario, title=Message(f"example-{FIRST_SCENARIO}"))
    warn(*scenario.warnings)
    is_named = bool(source or eye or edition)
    start = Start(
        scenario,
        record,
        digest=digest_of(record_bytes(record) if record else scenario_text(scenario).encode()) if is_named else "",
        edition=scenario.hall.edition if edition else None,
        language=None if getattr(context.get_parameter_source("lang"), "name", "") == "DEFAULT" else say.code,
    )
    with Workers() as workers, serving(start, host, port, workers) as server:
        print_line(say("table-is-at", url=server.url))
        if server.links:
            _print_links(server.links, say)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url + "#start" * is_named], daemon=True).start()
        try:
            while True:
                sleep(3600)
        except KeyboardInterrupt:
            print_line(say("table-stopped"))


def _print_links(links: Sequence[str], say: Language) -> None:
    import segno

    print_line(say("table-for-phones", links=links))
    if sys.stdout.isatty():
        segno.make_qr(links[0]).terminal(compact=True, border=2)
    warn(say("table-is-public"))
