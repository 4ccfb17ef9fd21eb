"""The table's state on disk, so that it can be offered again after a crash. Each run has a file of its own."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import BaseModel, ConfigDict, ValidationError

from geisterschreck.filesystem import make_folder, write_whole

_MOST_FILES = 20


class SavedState(BaseModel):
    """Scenarios and records are in their own formats, and are read back as uploads are."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    language: str
    screen: str
    scenario: str
    floor: str | None = None
    """The straightened photo, as a JPEG in base 64."""
    game: str | None = None
    record: str | None = None
    record_name: str = ""
    moment: int = 0


class StateStore:
    def __init__(self) -> None:
        self._folder = platformdirs.user_state_path("geisterschreck", appauthor=False)
        self._file = self._folder / f"table-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}.json"
        self._last: SavedState | None = None

    def earlier(self) -> SavedState | None:
        """Give the latest state that an earlier run left, and that can be read."""
        for file in self._files():
            with suppress(OSError, ValidationError):
                return SavedState.model_validate_json(file.read_bytes())
        return None

    def keep(self, state: SavedState) -> None:
        """The first state is that at the start. Another tab or language alone supersedes no earlier run."""
        before, self._last = self._last, state
        if before is None or before == state:
            return
        if self._file.exists() or state != before.model_copy(
            update={"language": state.language, "screen": state.screen}
        ):
            make_folder(self._folder)
            write_whole(self._file, state.model_dump_json().encode())
            for file in self._files()[_MOST_FILES:]:
                file.unlink(missing_ok=True)

    def _files(self) -> list[Path]:
        try:
            return sorted(self._folder.glob("table-*.json"), key=lambda file: -file.stat().st_mtime_ns)
        except OSError:
            return []
