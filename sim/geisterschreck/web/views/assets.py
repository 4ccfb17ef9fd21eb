"""Large parts of a view, which a page is sent only once."""

import json
from dataclasses import dataclass
from typing import Any

from geisterschreck.web.kept.shelf import digest_of

JsonObject = dict[str, Any]


@dataclass(frozen=True)
class Asset:
    id: str
    text: str

    @classmethod
    def of(cls, content: object) -> "Asset":
        text = json.dumps(content, separators=(",", ":"))
        return cls(digest_of(text.encode()), text)


class Encoder:
    """It writes one page's messages. An asset goes ahead in a message of its own, and is then named by its id."""

    def __init__(self) -> None:
        self._sent: set[str] = set()

    def messages(self, content: JsonObject) -> list[str]:
        ahead = []

        def reference(asset: object) -> JsonObject:
            if not isinstance(asset, Asset):
                raise TypeError(f"{type(asset).__name__} is not JSON")
            if asset.id not in self._sent:
                self._sent.add(asset.id)
                ahead.append(f'{{"asset":"{asset.id}","content":{asset.text}}}')
            return {"$asset": asset.id}

        text = json.dumps(content, separators=(",", ":"), default=reference)
        return [*ahead, text]
