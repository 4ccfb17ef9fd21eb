"""All of a frame but its footage: the heading, the scoreboard, the cards and the caption."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image

from geisterschreck.pictures.pen import Pen
from geisterschreck.replay.outputs import cards, overlay_tiles
from geisterschreck.replay.outputs.layout import FrameLayout, Slot
from geisterschreck.replay.timeline.overlay import Banner, Dice, DotMap, MidnightCard, MovementCard, Overlay
from geisterschreck.scene.batch import Bytes
from geisterschreck.scene.colours import BACKDROP
from geisterschreck.text.language import Language

Drawing = tuple[Any, ...]
"""A function that draws with a pen, and its other arguments."""


class Panels:
    def __init__(self, layout: FrameLayout, say: Language, portrait: Callable[[str], Image.Image]) -> None:
        self._layout, self._say, self._portrait = layout, say, portrait
        self._tile = lru_cache(maxsize=32)(self._draw_tile)
        self.pixels = lru_cache(maxsize=1)(self._draw)
        """Give a whole frame for this overlay, with four bytes to a pixel. It must not be changed."""

    def _draw(self, overlay: Overlay) -> Bytes:
        frame = Image.new("RGBA", self._layout.size, BACKDROP)
        for slot, drawing in self._drawings(overlay):
            corner = round(slot.left * self._layout.scale), round(slot.top * self._layout.scale)
            frame.paste(self._tile(slot.width, slot.height, *drawing), corner)
        return np.asarray(frame)

    def _draw_tile(self, width: float, height: float, draw: Callable[..., None], *arguments: object) -> Image.Image:
        draw(pen := Pen(width, height, self._layout.scale, BACKDROP), *arguments)
        return pen.image

    def _drawings(self, overlay: Overlay) -> Iterator[tuple[Slot, Drawing]]:
        layout = self._layout
        yield layout.heading, (overlay_tiles.heading, overlay.title, overlay.heading)
        for slot, seat in zip(layout.seats, overlay.seats, strict=False):
            yield slot, (overlay_tiles.seat, seat, self._say)
        shown = [*self._cards(overlay)][: len(layout.cards)][::-1]
        if len(shown) == 1 and len(layout.cards) > 1:
            first, last = layout.cards
            yield first._replace(height=last.top + last.height - first.top), shown[0]
        else:
            yield from zip(layout.cards, shown, strict=False)
        if overlay.caption:
            slot = layout.caption if shown else layout.caption_alone
            yield slot, (overlay_tiles.caption, overlay.caption, overlay.caption_colour)

    def _cards(self, overlay: Overlay) -> Iterator[Drawing]:
        """The most pressing comes first, since there is room for only one or two."""
        match overlay.card:
            case MovementCard() as card:
                yield cards.movement, card, self._portrait
            case MidnightCard() as card:
                yield cards.midnight, card, True
            case Dice() as card:
                yield cards.dice, card
            case Banner() as card:
                yield cards.banner, card
            case DotMap() as card:
                yield cards.dot_map, card
        if overlay.warnings:
            yield cards.warnings, overlay.warnings
        if overlay.look_summary is not None and not overlay.seats:
            yield cards.look_summary, overlay.look_summary, self._say
        if overlay.midnight not in (None, overlay.card):
            yield cards.midnight, overlay.midnight, False
