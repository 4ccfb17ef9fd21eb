"""Chance as a function of the seed, so that a game repeats after undoing, after resuming, and in any Python."""

import secrets
from hashlib import blake2b

from bierspassmotor.errors import InputError

SEEDS = 2**53  # what any reader of JSON holds exactly


def luck(seed: int, occasion: str) -> float:
    """Uniform in [0, 1), and independent between occasions."""
    digest = blake2b(f"{seed} {occasion}".encode(), digest_size=8).digest()
    return (int.from_bytes(digest) >> 11) / 2**53


def given_or_new(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(10**9)
    if type(seed) is not int or not 0 <= seed < SEEDS:
        raise InputError(f"a seed is a whole number from 0 to {SEEDS - 1}.")
    return seed
