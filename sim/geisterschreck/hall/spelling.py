"""Names as people write them: in any letter case, with stray spaces, or in German."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

_GERMAN = {
    "south": "sued sud sueden",
    "west": "westen",
    "north": "nord norden",
    "east": "ost osten",
    "mirror": "spiegel",
    "piano": "klavier",
    "armchair": "sessel",
    "desk": "schreibtisch",
    "trolley": "servierwagen",
    "table": "tisch",
    "red": "rot",
    "blue": "blau",
    "green": "gruen grun",
    "small": "klein",
    "medium": "mittel",
    "large": "gross",
    "back": "hinten ruecken rueckseite",
    "front": "vorn vorne vorderseite",
    "left": "links",
    "right": "rechts",
    "top": "oben oberseite",
}
_ENGLISH = {word: english for english, words in _GERMAN.items() for word in words.split()}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_INITIALS = {"s": "south", "w": "west", "n": "north", "e": "east", "o": "east"}


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """Our way to write it: " Blau mittel 1" gives "blue-medium-1"."""
    letters = unicodedata.normalize("NFKC", name).casefold().translate(_UMLAUTS)
    return "-".join(_ENGLISH.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+|[^\w\s\-–]", letters))


def compass_spelling(name: str) -> str:
    """The same for a side or a door, which may be cut to its initial: "S3" gives "south-3"."""
    side, joint, number = spelling(name).partition("-")
    return _INITIALS.get(side, side) + joint + number


def match_name(name: str, known: Collection[str]) -> str:
    """The one known name that is spelt alike. Failing that, the name as it was given, for the error to show."""
    if name in known:
        return name
    alike = [other for other in known if spelling(other) == spelling(name)]
    return alike[0] if len(alike) == 1 else name
