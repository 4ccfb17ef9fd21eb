"""The words and number formats of one language. Each is a file in languages/."""

import tomllib
from collections.abc import Iterable
from pathlib import Path

from geisterschreck.errors import InputError, listing, suggest
from geisterschreck.hall import Door

_FOLDER = Path(__file__).parent / "languages"


class Language:
    def __init__(self, code: str) -> None:
        if code not in (known := sorted(path.stem for path in _FOLDER.glob("*.toml"))):
            raise InputError(f'there is no language "{code}". {suggest(code, known)}')
        self.code = code
        self._file = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
        self.names: dict[str, str] = self._file["names"]

    def __call__(self, key: str, **values: object) -> str:
        return str(self._file["phrases"][key].format(**values))

    def number(self, value: float, decimals: int | None = None) -> str:
        return format(value, "g" if decimals is None else f".{decimals}f").replace(".", self._file["decimal_point"])

    def percent(self, share: float) -> str:
        """Never 0 or 100 unless it is."""
        decimals = 0 if share in (0, 1) or 0.01 <= share <= 0.99 else 1
        value = 100 * share if share in (0, 1) else min(max(100 * share, 0.1), 99.9)
        return str(self._file["percent"].format(value=self.number(value, decimals)))

    def listing(self, things: Iterable[str]) -> str:
        return listing(things, self._file["and"])

    def name(self, key: str) -> str:
        """As a label, with a capital."""
        name = self.names.get(key, key)
        return name[:1].upper() + name[1:]

    def ghost(self, name: str) -> str:
        return str(self._file["ghost"].join(self.names.get(part, part) for part in name.split("-")))

    def piece(self, name: str) -> str:
        return str(self._file["pieces"].get(name, name))

    def door(self, door: Door) -> str:
        return str(self._file["door"].format(side=self.names.get(door.side, door.side), number=door.number))
