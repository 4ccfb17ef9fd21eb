"""Frames to MP4 or GIF, one at a time, so that memory does not grow with the length."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream
from PIL import Image

from geisterschreck.progress import Progress
from geisterschreck.replay.outputs.frames import Frames
from geisterschreck.replay.outputs.patient_file import PatientFile
from geisterschreck.scene.batch import Bytes

_BT709, _STUDIO_RANGE = 1, 1
_INDEX_BYTES, _INDEX_BYTES_PER_FRAME = 4096, 24
# Most of a frame stays as it was, so looking ahead saves more bits than B-frames do, and in less time.
_X264 = {"preset": "superfast", "x264-params": "bframes=0:mbtree=1:rc-lookahead=10:weightp=0:scenecut=0"}
_MOST_WAITING_BYTES = 30_000_000
_GIF_COLOURS = 255  # the encoder takes one more for pixels that stay as they are


def write_mp4(frames: Frames, file: IO[bytes], fps: int, loss: int, progress: Progress) -> None:
    # With room kept for the index at the front, a browser can play the file while it loads.
    layout = {"moov_size": str(_INDEX_BYTES + _INDEX_BYTES_PER_FRAME * frames.count(fps))}
    reformatter = VideoReformatter()

    def converted(picture: Bytes) -> av.VideoFrame:
        frame = av.VideoFrame.from_numpy_buffer(picture, "rgba")
        return reformatter.reformat(frame, format="yuv420p", dst_colorspace=_BT709, dst_color_range=_STUDIO_RANGE)

    with PatientFile(file) as patient, av.open(patient, "w", "mp4", container_options=layout) as container:
        stream = container.add_stream("libx264", fps, {"crf": str(loss)} | _X264)
        assert isinstance(stream, VideoStream)
        stream.pix_fmt, stream.thread_type = "yuv420p", "FRAME"
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = _STUDIO_RANGE
        _encode(frames, fps, converted, container, stream, patient, progress)


def write_gif(frames: Frames, file: IO[bytes], fps: int, progress: Progress) -> None:
    """All frames share one palette and are not dithered, so only the pixels that change are stored."""
    palette = _palette(frames)
    colours = np.full((256, 4), 255, dtype=np.uint8)
    used = np.reshape(palette.getpalette() or [], (-1, 3))[:_GIF_COLOURS]
    colours[: len(used), 1:], colours[_GIF_COLOURS] = used, 0

    def converted(picture: Bytes) -> av.VideoFrame:
        indices = np.asarray(
            Image.fromarray(picture).convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
        )
        return av.VideoFrame.from_ndarray((indices, colours), "pal8")  # type: ignore[arg-type]

    with PatientFile(file) as patient, av.open(patient, "w", "gif") as container:
        stream = container.add_stream("gif", fps)
        assert isinstance(stream, VideoStream)
        stream.pix_fmt = "pal8"
        _encode(frames, fps, converted, container, stream, patient, progress)


def _encode(
    frames: Frames,
    fps: int,
    converted: Callable[[Bytes], av.VideoFrame],
    container: OutputContainer,
    stream: VideoStream,
    file: PatientFile,
    progress: Progress,
) -> None:
    stream.width, stream.height = frames.size

    def encode(picture: Bytes, indices: range) -> None:
        frame = converted(picture)
        for index in indices:
            frame.pts = index
            container.mux(stream.encode(frame))
        file.check()

    # The encoder has a thread of its own, so that one picture is encoded while the next is drawn.
    waiting, count = deque[Future[None]](), frames.count(fps)
    with ThreadPoolExecutor(1) as encoder:
        for picture, indices in frames.pictures(fps):
            waiting.append(encoder.submit(encode, picture, indices))
            if len(waiting) * picture.nbytes > _MOST_WAITING_BYTES or waiting[0].done():
                waiting.popleft().result()
            progress(indices.stop / count)
        for each in waiting:
            each.result()
    container.mux(stream.encode(None))


def _palette(frames: Frames) -> Image.Image:
    """Go by the colours that occur, however rarely, or the floor would take most of them from the ghosts."""
    pixels = np.vstack([np.asarray(picture)[::2, ::2].reshape(-1, 3) for picture in frames.samples(24)])
    packed, counts = np.unique(pixels.astype(np.int32) @ (1 << 16, 1 << 8, 1), return_counts=True)
    weighted = np.repeat(packed, np.sqrt(counts).astype(int))
    swatch = (weighted[None, :, None] >> np.array([16, 8, 0])).astype(np.uint8)
    return Image.fromarray(swatch).quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
