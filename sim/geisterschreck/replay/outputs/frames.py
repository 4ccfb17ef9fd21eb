"""A video's frames: the footage with its marks, among the panels."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np
from PIL import Image

from geisterschreck.pictures.outlines import with_outline
from geisterschreck.replay.outputs import overlay_tiles
from geisterschreck.replay.outputs.footage import Footage, keyhole_frame
from geisterschreck.replay.outputs.layout import FrameLayout
from geisterschreck.replay.outputs.panels import Panels
from geisterschreck.replay.timeline.overlay import Callout
from geisterschreck.replay.timeline.timeline import Instant, Timeline
from geisterschreck.scene.batch import Bytes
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

    def pictures(self, rate: float) -> Iterator[tuple[Bytes, range]]:
        """Give each picture once, with the frames for which it stays."""
        for moment, run in groupby(range(self.count(rate)), lambda index: self._timeline.at(index / rate)):
            indices = list(run)
            yield self._drawn(moment), range(indices[0], indices[-1] + 1)

    def samples(self, count: int) -> Iterator[Image.Image]:
        """Give frames that are spread evenly over the replay."""
        return map(self.picture, np.linspace(0, self._timeline.end, count).tolist())

    def picture(self, time: float) -> Image.Image:
        return Image.fromarray(self._drawn(self._timeline.at(time))[..., :3])

    def _drawn(self, moment: Instant) -> Bytes:
        """Each pixel has red, green, blue and a spare byte."""
        transforms, shot, overlay = moment
        left, top, width, height = self._layout.footage
        camera, is_close = self._footage.camera(shot, width, height), self._footage.is_at_the_keyhole(shot)
        photo, frame = (
            self._footage.photo(transforms, shot, camera, overlay.marked),
            self._panels.pixels(overlay).copy(),
        )
        footage = photo.pixels
        if overlay.marked or overlay.callout or is_close:
            view = with_outline(photo, max(3 * self._layout.scale, 1) * bool(overlay.marked))
            if is_close:
                _lay(view, keyhole_frame(width, height, 0.5, self._keyhole_radius, _AROUND_THE_KEYHOLE), 0, 0)
            if overlay.callout is not None:
                self._point(view, camera, overlay.callout, is_close)
            footage = np.frombuffer(view.tobytes("raw", "RGBX"), np.uint8).reshape(footage.shape)
        frame[top : top + height, left : left + width] = footage
        return frame

    def _point(self, view: Image.Image, camera: Camera, callout: Callout, is_close: bool) -> None:
        pixels = camera.pixels(callout.point)
        if pixels is None or not ((pixels >= 0) & (pixels <= view.size)).all():
            return
        (x, y), scale = pixels.tolist(), self._layout.scale
        radius = 76 if is_close else 46
        if callout.is_ringed:
            ring = self._tile(overlay_tiles.ring, radius, callout.is_seen)
            _lay(view, ring, x - ring.width / 2, y - ring.height / 2)
        if not callout.label:
            return
        label = self._tile(overlay_tiles.label, callout.label, callout.is_seen)
        below = 0.8 * self._keyhole_radius if is_close else (radius + 8) * scale
        left = min(max(x - label.width / 2, 0), view.width - label.width)
        _lay(view, label, left, y + below if y + below + label.height < view.height else y - below - label.height)


def _lay(picture: Image.Image, tile: Image.Image, left: float, top: float) -> None:
    picture.paste(tile, (round(left), round(top)), tile)
