"""Format 1 of the kept state: one file for each run, which all browsers shared. Its files are only ever read."""

import base64
import tomllib
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ValidationError

from geisterschreck.errors import InputError
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.record import load_record_upload
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.text.language import LanguageCode
from geisterschreck.web.kept.formats import KeptGame, KeptHall, KeptRecord, KeptSeat, KeptVisitor
from geisterschreck.web.kept.shelf import StateFolder


class KeptRun(BaseModel):
    format: Literal[1] = 1
    language: LanguageCode
    screen: str
    scenario: str
    floor: str | None = None
    """The straightened photo, as a JPEG in base 64."""
    game: str | None = None
    record: str | None = None
    record_name: str = ""
    moment: int = 0


def take_over_earlier_runs(folder: StateFolder, visitor: str) -> KeptVisitor:
    """Copy them all to a new visitor, who goes on where the latest ended."""
    place = KeptVisitor()
    for file in sorted(folder.path.glob("table-*.json"), key=lambda file: file.stat().st_mtime_ns):
        with suppress(OSError, ValidationError, InputError, tomllib.TOMLDecodeError):
            place = _taken_over(KeptRun.model_validate_json(file.read_bytes()), folder, visitor, place.games)
    return place


def _taken_over(run: KeptRun, folder: StateFolder, visitor: str, games: dict[str, int]) -> KeptVisitor:
    scenario = tomllib.loads(run.scenario)
    hall = KeptHall(
        title=scenario.get("title", ""),
        pieces=len(scenario.get("furniture", ())) + len(scenario.get("ghost", ())),
        scenario=run.scenario,
        photo=folder.add_photo(visitor, base64.b64decode(run.floor)) if run.floor else None,
    )
    place = KeptVisitor(language=run.language, hall=folder.halls(visitor).add(hall), games=games, moment=run.moment)
    if run.record is not None:
        title = run.record_name.removesuffix(ENDING)
        place.record = folder.records(visitor).add(KeptRecord(title=title, record=run.record))
        place.screen = "replay" if run.screen == "replay" else "sandbox"
    if run.game is not None:
        record = load_record_upload(f"game{ENDING}", run.game.encode())
        seats = {
            player.colour: KeptSeat(bot=bot) if bot in BOTS else KeptSeat(holder=visitor)
            for player, bot in zip(record.opening.state.players, record.bots, strict=True)
        }
        game = KeptGame(host=visitor, seats=seats, record=run.game, round=len(record.looks), is_over=record.finished)
        place.game = folder.games.add(game)
        place.games[place.game] = len(record.events) + 1
        place.screen = "game" if run.screen == "play" or not record.finished else place.screen
    return place
