"""The two ways to render a segmentation mask, behind one interface."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Literal, Protocol, get_args

from geisterschreck.errors import InputError, check_choice
from geisterschreck.hall import Array
from geisterschreck.hall.pixel_grid import Mask, PixelGrid, Surface
from geisterschreck.messages import Message
from geisterschreck.physics.bullet.camera import open_bullet_engine
from geisterschreck.sight.engines import embree

EngineName = Literal["pybullet", "embree"]
ENGINES: tuple[EngineName, ...] = get_args(EngineName)
REFEREE: EngineName = "pybullet"


class Engine(Protocol):
    def mask(self, grid: PixelGrid, among: frozenset[int], target: int | None = None) -> Mask:
        """The grid's mask, as if only the surfaces with these indices and the target were there.

        An engine may prepare each distinct set once, so keep what changes in `target`.
        """

    def shift(self, index: int, offset: Array) -> None:
        """From now on this surface lies so far from where it was given. It may then only be a target."""


def fastest_engine() -> EngineName:
    return "embree" if embree.is_installed() else REFEREE


def check_engine(name: str) -> None:
    check_choice("engine", name, ENGINES)
    if name == "embree" and not embree.is_installed():
        raise InputError(Message("embree-is-missing"))


def open_engine(name: EngineName, surfaces: Sequence[Surface]) -> AbstractContextManager[Engine]:
    return open_bullet_engine(surfaces) if name == REFEREE else nullcontext(embree.EmbreeEngine(surfaces))
