"""Sizes, ranges and times, as people write them in options."""

import re

from geisterschreck.errors import InputError
from geisterschreck.messages import Message


def read_size(flag: str, text: str) -> tuple[int, int] | int:
    return int(text) if re.fullmatch(r"\s*\d{1,9}\s*", text) else read_pair(flag, text, "x×*", "give-size")


def read_pair(flag: str, text: str, joints: str, remedy: str, *, or_one: bool = False) -> tuple[int, int]:
    numbers = re.fullmatch(rf"\s*(\d{{1,9}})\s*(?:[{joints}]\s*(\d{{1,9}})\s*)?", text, re.IGNORECASE)
    if numbers is None or not (numbers[2] or or_one):
        raise InputError(Message("flag-unreadable", flag=flag, text=text, remedy=Message(remedy)))
    return int(numbers[1]), int(numbers[2] or numbers[1])


def read_seconds(flag: str, text: str | None) -> float | None:
    if text is None:
        return None
    if (time := re.fullmatch(r"\s*(?:(\d{1,6}):(?=[0-5]\d(?!\d)))?(\d{1,9}(?:[.,]\d*)?|\.\d+)\s*s?\s*", text)) is None:
        raise InputError(Message("flag-unreadable", flag=flag, text=text, remedy=Message("give-seconds")))
    return 60 * int(time[1] or 0) + float(time[2].replace(",", "."))
