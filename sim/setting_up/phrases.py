"""What the set-up says. It cannot use the package's phrases, which need the packages that it installs."""

import sys
import tomllib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path


class Phrases:
    def __init__(self, arguments: Sequence[str]) -> None:
        german = "--lang=de" in arguments or ("--lang", "de") in pairwise(arguments)
        languages = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
        self._phrases: dict[str, str] = languages["de" if german else "en"]

    def __call__(self, key: str, **values: object) -> str:
        return self._phrases[key].format(**values)

    def tell(self, key: str, **values: object) -> None:
        print(self(key, **values), file=sys.stderr, flush=True)
