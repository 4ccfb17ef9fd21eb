"""A video's frames: the footage with its marks, among the panels."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PIL import Image

from geisterschreck.replay.outputs import overlay_tiles
from geisterschreck.replay.outputs.footage import Footage, keyhole_frame
from geisterschreck.replay.outputs.layout import FrameLayout
from geisterschreck.replay.outputs.panels import Panels
from geisterschreck.replay.timeline.overlay import Callout
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.scene.camera import Camera
from geisterschreck.text.language import Language

_AROUND_THE_KEYHOLE = (12, 10, 18, 200)


class Frames:
    def __init__(self, timeline: Timeline, layout: FrameLayout, samples: int, say: Language) -> None:
        self._timeline, self._layout, self.size = timeline, layout, layout.size
        self._footage = Footage(timeline, samples, say)
        self._panels = Panels(layout, say, self._footage.portrait)
        self._tile = lru_cache(maxsize=8)(lambda draw, *arguments: draw(*arguments, layout.scale))
        _, _, width, height = layout.footage
        self._keyhole_radius = 0.43 * min(height, width / 0.92)

    def count(self, rate: float) -> int:
        return max(math.ceil(self._timeline.end * rate - 1e-6), 1)

    def all(self, rate: float) -> Iterator[Image.Image]:
        """A frame in which nothing has changed is the same object as the one before."""
        timeline, shown, frame = self._timeline, None, None
        for time in (index / rate for index in range(self.count(rate))):
            moment = (timeline.transforms_at(time), timeline.shot_at(time), timeline.overlay_at(time))
            if frame is None or moment != shown:
                shown, frame = moment, self.at(time)
            yield frame

    def samples(self, count: int) -> Iterator[Image.Image]:
        """Give frames that are spread evenly over the replay."""
        return map(self.at, np.linspace(0, self._timeline.end, count).tolist())

    def at(self, time: float) -> Image.Image:
        overlay, shot = self._timeline.overlay_at(time), self._timeline.shot_at(time)
        left, top, width, height = self._layout.footage
        camera = self._footage.camera(shot, width, height)
        view = self._footage.picture(time, shot, camera, overlay.marked, max(3 * self._layout.scale, 1))
        if is_close := self._footage.is_at_the_keyhole(shot):
            _lay(view, keyhole_frame(width, height, 0.5, self._keyhole_radius, _AROUND_THE_KEYHOLE), 0, 0)
        if overlay.callout is not None:
            self._point(view, camera, overlay.callout, is_close)
        frame = Image.fromarray(self._panels.pixels(overlay)).convert("RGB")
        frame.paste(view, (left, top))
        return frame

    def _point(self, view: Image.Image, camera: Camera, callout: Callout, is_close: bool) -> None:
        pixels = camera.pixels(callout.point)
        if pixels is None or not ((pixels >= 0) & (pixels <= view.size)).all():
            return
        (x, y), scale = pixels.tolist(), self._layout.scale
        radius = 108 if is_close else 46
        if (callout.is_sliver and is_close) or not callout.is_seen:
            ring = self._tile(overlay_tiles.ring, radius, callout.is_seen)
            _lay(view, ring, x - ring.width / 2, y - ring.height / 2)
        label = self._tile(overlay_tiles.label, callout.label, callout.is_seen)
        below = 0.8 * self._keyhole_radius if is_close else (radius + 8) * scale
        left = min(max(x - label.width / 2, 0), view.width - label.width)
        _lay(view, label, left, y + below if y + below + label.height < view.height else y - below - label.height)


def _lay(picture: Image.Image, tile: Image.Image, left: float, top: float) -> None:
    picture.paste(tile, (round(left), round(top)), tile)
