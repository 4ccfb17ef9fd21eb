"""How values draw themselves in notebooks, without knowing how drawing is done."""

from collections.abc import Callable
from typing import ClassVar


class Drawable:
    painter: ClassVar[Callable[[object], bytes]]
    """Registered when the package is imported."""

    def _repr_png_(self) -> bytes:
        return Drawable.painter(self)
