"""A page to draw on, measured in pixels from its top left corner."""

import io
import warnings
from typing import Any

import numpy as np
from matplotlib import rc_context, rcParamsDefault
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from scipy.ndimage import binary_dilation, gaussian_filter

from geisterschreck.errors import printable

WIDTH, MARGIN = 1600, 32
PAPER, INK, FAINT, SEEN, HIDDEN = "#181622", "#f4f0e6", "#a8a4b8", "#ffe14d", "#ffffff"
BADGE_RADIUS = 13

_LETTER_WIDTH = 0.6  # of the font's size, generously


def text_width(text: str, size: float) -> float:
    return len(text) * size * _LETTER_WIDTH


class Canvas:
    def __init__(self, height: int, width: int = WIDTH) -> None:
        # Photos stay out of matplotlib, which needs many times their size to place them.
        self._photos = Image.new("RGB", (width, height), PAPER)
        self._figure = Figure((width / 72, height / 72), dpi=72, facecolor="none")  # a point is a pixel
        self.axes = self._figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0), autoscale_on=False)
        self.axes.set_axis_off()

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: str = INK,
        *,
        room: float = WIDTH,
        **style: Any,
    ) -> None:
        """Users' text stays text. What is wider than `room` is cut short."""
        text, letters = printable(text), int(room / text_width("x", size) * 1.1)
        shown = text if len(text) <= letters else text[: letters - 1] + "…"
        self.axes.text(x, y, shown, size=size, color=colour, va="center_baseline", parse_math=False, **style)

    def label(self, x: float, y: float, text: str, size: float, colour: str = INK, **style: Any) -> None:
        """Centred text that can be read on any picture."""
        plate = {"boxstyle": "round,pad=0.2,rounding_size=0.4", "fc": PAPER, "ec": "none", "alpha": 0.8}
        self.text(x, y, text, size, colour, ha="center", bbox=plate, zorder=6, **style)

    def badge(self, x: float, y: float, mark: str, *, seen: bool) -> None:
        """Filled for a seen ghost; hollow and dashed for a hidden one."""
        fill, edge, dashes = (SEEN, PAPER, "-") if seen else (PAPER, HIDDEN, (0, (2.5, 1.5)))
        self.axes.add_patch(Circle((x, y), BADGE_RADIUS, fc=fill, ec=edge, ls=dashes, lw=1.5, zorder=7))
        self.text(x, y, mark, 15, edge, ha="center", weight="bold", zorder=8)

    def line(self, points: ArrayLike, colour: str = SEEN, width: float = 1.8, **style: Any) -> None:
        halo = [withStroke(linewidth=width + 2, foreground=PAPER, alpha=0.7)]
        self.axes.plot(*np.transpose(points), color=colour, lw=width, path_effects=halo, zorder=4, **style)

    def image(self, x: float, y: float, colours: NDArray[np.uint8], within: ArrayLike | None = None) -> None:
        """A photo behind all that is drawn, or only its part within a polygon."""
        photo, stencil = Image.fromarray(colours), None
        if within is not None:
            stencil = Image.new("1", photo.size)
            ImageDraw.Draw(stencil).polygon(np.subtract(within, (x, y)).ravel().tolist(), fill=1)
        self._photos.paste(photo, (round(x), round(y)), stencil)

    def outline(self, x: float, y: float, shown: NDArray[np.uint8], **style: Any) -> None:
        """A line around the pixels that are not zero, just clear of them."""
        rows, columns = np.nonzero(shown)
        if not len(rows):
            return
        top, left = max(rows.min() - 8, 0), max(columns.min() - 8, 0)
        patch = shown[top : rows.max() + 9, left : columns.max() + 9] > 0
        soft = gaussian_filter(binary_dilation(patch, iterations=3).astype(float), 1)
        if soft.min() < 0.5:
            down, across = np.indices(soft.shape) + 0.5
            contours = self.axes.contour(x + left + across, y + top + down, soft, [0.5], colors=SEEN, linewidths=1.8)
            contours.set(path_effects=[withStroke(linewidth=3.6, foreground=PAPER, alpha=0.6)], **style)

    def picture(self) -> Image.Image:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
            drawing, size = FigureCanvasAgg(self._figure).print_to_buffer()
        overlay, page = Image.frombytes("RGBA", size, drawing), self._photos.copy()
        page.paste(overlay, mask=overlay)
        return page

    def png(self) -> bytes:
        file = io.BytesIO()
        self.picture().save(file, format="png")
        return file.getvalue()


def own_style() -> Any:
    """A context in which the user's matplotlib settings do not apply."""
    return rc_context({key: value for key, value in rcParamsDefault.items() if key != "backend"})
