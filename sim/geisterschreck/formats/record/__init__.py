"""Records, which hold a whole game."""

ENDING = ".jsonl"


def is_record(file_name: str) -> bool:
    return file_name.lower().endswith(ENDING)
