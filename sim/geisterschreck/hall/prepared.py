"""Geometry that is worked out ahead for the standard pieces, since trimesh and scipy take a second to import.

`python models/prepare.py` writes it. Any other shape is worked out when it is needed, by the same functions.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Generic, Protocol, TypeVar

import numpy as np

from geisterschreck.filesystem import shipped
from geisterschreck.hall.pose import Array

ARCHIVE = shipped("models") / "meshes" / "prepared.npz"


class _HasDigest(Protocol):
    @property
    def digest(self) -> str: ...


Subject = TypeVar("Subject", bound=str | _HasDigest)


class Prepared(Generic[Subject]):
    """Decorates a function that makes a list of matrices from a name or a shape, so that the archive is asked first."""

    def __init__(self, compute: Callable[[Subject], list[Array]]) -> None:
        self.compute = compute

    def key(self, subject: Subject) -> str:
        return f"{self.compute.__name__} {subject if isinstance(subject, str) else subject.digest}"

    def __call__(self, subject: Subject) -> list[Array]:
        stored = read_archive().get(self.key(subject))
        return self.compute(subject) if stored is None else [matrix.copy() for matrix in stored]


@cache
def read_archive() -> dict[str, list[Array]]:
    with np.load(ARCHIVE) as file:
        keys, sizes, numbers = file["keys"].tolist(), file["sizes"].tolist(), file["numbers"]
    results: dict[str, list[Array]] = {}
    for key, (rows, columns) in zip(keys, sizes, strict=True):
        results.setdefault(key, []).append(numbers[: rows * columns].reshape(rows, columns))
        numbers = numbers[rows * columns :]
    return results


def write_archive(results: Mapping[str, Sequence[Array]]) -> None:
    """All numbers go into one array, which is read far quicker than hundreds."""
    keys = [key for key, matrices in results.items() for _ in matrices]
    matrices = [matrix for matrices in results.values() for matrix in matrices]
    numbers = np.concatenate([np.empty(0), *(matrix.ravel() for matrix in matrices)])
    np.savez_compressed(ARCHIVE, keys=keys, sizes=[matrix.shape for matrix in matrices], numbers=numbers)
    read_archive.cache_clear()
