"""A video's frames: the footage, with the scoreboard beside it and captions and cards over it."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PIL import Image

from geisterschreck.replay.outputs import overlay_tiles
from geisterschreck.replay.outputs.footage import Footage, keyhole_frame
from geisterschreck.replay.timeline.overlay import Callout, Dice, FinalScore, MidnightCard, MovementCard, Overlay
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.scene.camera import NARROWEST, Camera
from geisterschreck.scene.colours import BACKDROP
from geisterschreck.text.language import Language

MIDDLE = 0.45
"""How far down the footage the camera's target lies, which leaves room for the caption."""

_GAP = 10
_MOST_WARNINGS = 3
_COLUMN = overlay_tiles.WIDTH + 2 * _GAP
_AROUND_THE_KEYHOLE = (12, 10, 18, 200)


class Frames:
    def __init__(self, timeline: Timeline, size: tuple[int, int], samples: int, say: Language) -> None:
        self._timeline, self.size, self._say = timeline, size, say
        self._footage = Footage(timeline, samples)
        width, height = size
        self._is_upright = width < 1.2 * height
        if self._is_upright:
            self._scale = min(width / (2 * _COLUMN), height / 1000)
            self._corner = (0, round(self._tallest_scoreboard() * self._scale))
        else:
            self._scale = min(width / 1180, height / 720)
            self._corner = (round(_COLUMN * self._scale), 0)
        self._width, self._height = width - self._corner[0], height - self._corner[1]
        self._tile = lru_cache(maxsize=24)(lambda draw, *arguments: draw(*arguments, self._scale))
        self._scoreboard = lru_cache(maxsize=1)(self._draw_scoreboard)

    def count(self, rate: float) -> int:
        return max(math.ceil((self._timeline.end - self._timeline.start) * rate), 1)

    def all(self, rate: float) -> Iterator[Image.Image]:
        """A frame in which nothing has changed is the same object as the one before."""
        timeline, shown, frame = self._timeline, None, None
        for index in range(self.count(rate)):
            time = timeline.start + index / rate
            moment = (timeline.transforms_at(time), timeline.shot_at(time), timeline.overlay_at(time))
            if frame is None or moment != shown:
                shown, frame = moment, self.at(time)
            yield frame

    def samples(self, count: int) -> Iterator[Image.Image]:
        """Give frames that are spread evenly over the replay."""
        return map(self.at, np.linspace(self._timeline.start, self._timeline.end, count).tolist())

    def at(self, time: float) -> Image.Image:
        overlay, shot = self._timeline.overlay_at(time), self._timeline.shot_at(time)
        camera = Camera.of(shot, self._width, self._height, MIDDLE)
        view = self._footage.picture(time, shot, camera, overlay.marked, max(3 * self._scale, 1))
        if self._footage.is_at_the_keyhole(shot):
            radius = 0.39 * min(self._height, self._width / NARROWEST)
            _lay(view, keyhole_frame(*view.size, MIDDLE, radius, _AROUND_THE_KEYHOLE), 0, 0)
        if overlay.callout is not None:
            self._point(view, camera, overlay.callout, self._footage.is_at_the_keyhole(shot))
        self._show_popup(view, overlay)
        if overlay.warnings:
            room = self._width / self._scale - 2 * _GAP
            tile = self._tile(overlay_tiles.warnings, overlay.warnings, room, _MOST_WARNINGS, self._say)
            _lay(view, tile, _GAP * self._scale, _GAP * self._scale)
        if overlay.caption:
            caption = self._tile(
                overlay_tiles.caption, overlay.caption, overlay.caption_colour, self._width / self._scale - 2 * _GAP
            )
            _lay(view, caption, (view.width - caption.width) / 2, view.height - caption.height - _GAP * self._scale)
        frame = self._scoreboard(Overlay(overlay.heading, overlay.seats, overlay.midnight, overlay.look_summary)).copy()
        frame.paste(view, self._corner)
        return frame

    def _point(self, view: Image.Image, camera: Camera, callout: Callout, is_close: bool) -> None:
        if (pixels := camera.pixels(callout.point)) is None:
            return
        (x, y), label = pixels.tolist(), self._tile(overlay_tiles.label, callout.label)
        if callout.is_sliver and is_close:
            ring = self._tile(overlay_tiles.ring)
            _lay(view, ring, x - ring.width / 2, y - ring.height / 2)
        below = 0.33 * min(self._height, self._width / NARROWEST) if is_close else 34 * self._scale
        _lay(view, label, min(max(x - label.width / 2, 0), view.width - label.width), y + below)

    def _show_popup(self, view: Image.Image, overlay: Overlay) -> None:
        match overlay.popup:
            case MovementCard() as card:
                tile = self._tile(overlay_tiles.movement_card, card, self._footage.portrait)
            case Dice() as dice:
                tile = self._tile(overlay_tiles.dice, dice)
            case MidnightCard() as card:
                tile = self._tile(overlay_tiles.midnight_card, card, self._say)
            case FinalScore() as result:
                tile = self._tile(overlay_tiles.result, result)
            case None:
                return
        if isinstance(overlay.popup, MovementCard | Dice):
            _lay(view, tile, view.width - tile.width - _GAP * self._scale, _GAP * self._scale)
        else:
            _lay(view, tile, (view.width - tile.width) / 2, MIDDLE * view.height - tile.height / 2)

    def _draw_scoreboard(self, overlay: Overlay) -> Image.Image:
        """It is one column beside the footage, or two above it."""
        scale, frame = self._scale, Image.new("RGB", self.size, BACKDROP)
        heading = self._tile(overlay_tiles.heading, overlay.heading)
        seats = [self._tile(overlay_tiles.seat, seat, self._say) for seat in overlay.seats]
        extras = [] if overlay.midnight is None else [self._tile(overlay_tiles.midnight, overlay.midnight)]
        if overlay.look_summary is not None and not seats:
            extras.append(
                overlay_tiles.look_summary(overlay.look_summary, self._say, scale, 8 if self._is_upright else 19)
            )
        if self._is_upright:
            left = self.size[0] / 2 - _COLUMN * scale
            rows = [seats[index : index + 2] for index in range(0, len(seats), 2)] + [[heading, *extras]]
        else:
            left, rows = 0, [[tile] for tile in (heading, *seats, *extras)]
        top = _GAP * scale
        for row in rows:
            for column, tile in enumerate(row):
                _lay(frame, tile, left + (column * _COLUMN + _GAP) * scale, top)
            top += row[0].height + _GAP * scale
        return frame

    def _tallest_scoreboard(self) -> float:
        """An upright frame has a row for each two seats, and one for the heading and the midnight card."""
        return 118 * max(math.ceil(len(self._timeline.overlays.keys[-1].seats) / 2), 1) + 146


def _lay(picture: Image.Image, tile: Image.Image, left: float, top: float) -> None:
    picture.paste(tile, (round(left), round(top)), tile)
