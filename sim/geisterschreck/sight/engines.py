"""The two ways to render a segmentation mask, behind one interface."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from geisterschreck.errors import InputError, suggest
from geisterschreck.hall import Array
from geisterschreck.hall.view import Mask, Surface, View
from geisterschreck.physics.bullet.camera import open_camera
from geisterschreck.sight import embree

ENGINES = ("pybullet", "embree")
REFEREE = "pybullet"


class Engine(Protocol):
    def mask(self, view: View, among: frozenset[int], target: int | None = None) -> Mask:
        """The view's mask, as if only the surfaces with these indices and the target were there.

        An engine may prepare each distinct set once, so keep what changes in `target`.
        """

    def shift(self, index: int, offset: Array) -> None:
        """From now on this surface lies so far from where it was given. It may then only be a target."""


def fastest_engine() -> str:
    return "embree" if embree.is_installed() else REFEREE


def open_engine(name: str, surfaces: Sequence[Surface]) -> AbstractContextManager[Engine]:
    if name not in ENGINES:
        raise InputError(f'there is no engine "{name}". {suggest(name, ENGINES)}')
    if name == "pybullet":
        return open_camera(surfaces)
    if not embree.is_installed():
        raise InputError(
            "the embree engine needs the package embreex, which is not installed. "
            "Use the pybullet engine: it gives the same verdicts."
        )
    return nullcontext(embree.EmbreeEngine(surfaces))
