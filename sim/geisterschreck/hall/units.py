"""Units of length, and the words for them."""

import re

MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, "ft": 304.8, "um": 0.001}
_UNIT_WORDS = {
    "mm": "millimet(er|re)s?",
    "cm": "[cz]entimet(er|re)s?",
    "m": "met(er|re)s?",
    "in": 'inch(es)?|zoll|"',
    "ft": "f(oo|ee)t",
    "um": "microns?|μm",
}


def unit_named(word: str) -> str:
    """The short form of a unit of length; any other word as it is."""
    return next((unit for unit, words in _UNIT_WORDS.items() if re.fullmatch(words, word)), word)
