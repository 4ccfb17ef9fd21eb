"""A dark page, and the marks that the pictures share."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from geisterschreck.pictures.pen import Ink, Pen, text_width, wrapped
from geisterschreck.scene import colours
from geisterschreck.scene.mesh import circle
from geisterschreck.text.language import Language

WIDTH, MARGIN, FOOTER = 1600, 32, 52
PAPER, SEEN = colours.BACKDROP, colours.SEEN
INK, FAINT, HIDDEN = "#f4f0e6", "#a8a4b8", "#ffffff"
ALARM = (255, 92, 112)
BADGE_RADIUS = 13
DASHED, DOTTED = (5.5, 2.5), (1.5, 2.5)

_HEADING, _WARNING_SIZE, _WARNING_LINE = 96, 19, 28


class Canvas(Pen):
    def __init__(self, height: int, width: int = WIDTH) -> None:
        super().__init__(width, height, ground=PAPER)

    def heading(self, title: str, summary: str = "", ink: Ink = SEEN) -> None:
        self.text(MARGIN, 38, title, 32, INK, bold=True, room=WIDTH - 2 * MARGIN)
        self.text(MARGIN, 78, summary, 20, ink, room=WIDTH - 2 * MARGIN)

    def footer(self, notes: list[str], say: Language) -> None:
        y, room = self.height - FOOTER / 2, WIDTH - 3 * MARGIN - text_width(say("footer"), 15)
        self.text(MARGIN, y, "  ".join(notes), 15, FAINT, room=room)
        self.text(WIDTH - MARGIN, y, say("footer"), 15, FAINT, at="r")

    def label(
        self, x: float, y: float, text: str, size: float, ink: Ink = INK, *, bold: bool = False, room: float = WIDTH
    ) -> None:
        """Write centred text that can be read on any picture."""
        across, up = min(text_width(text, size, bold), room) / 2 + 0.3 * size, 0.7 * size
        if text:
            self.plate((x - across, y - up, x + across, y + up), 0.4 * size, (*PAPER, 204))
            self.text(x, y, text, size, ink, bold=bold, at="m", room=room)

    def turned_text(self, x: float, y: float, text: str, size: float, ink: Ink, degrees: float) -> None:
        """Write centred text, turned anticlockwise."""
        pen = Pen(text_width(text, size) + 4, 2 * size)
        pen.text(pen.width / 2, size, text, size, ink, at="m")
        turned = pen.image.rotate(degrees, expand=True)
        self.paste(x - turned.width / 2, y - turned.height / 2, turned)

    def badge(self, x: float, y: float, mark: str, *, seen: bool) -> None:
        """It is filled for a seen ghost, and hollow and dashed for a hidden one."""
        self.disc(x, y, BADGE_RADIUS + 0.75, SEEN if seen else PAPER, PAPER, 1.5)
        if not seen:
            self.line(closed(circle(BADGE_RADIUS, 32) + np.array([x, y])), HIDDEN, 1.5, (3.7, 2.1))
        self.text(x, y, mark, 15, PAPER if seen else HIDDEN, bold=True, at="m")

    def square(
        self, x: float, y: float, side: float, fill: Ink | None, edge: Ink | None = None, width: float = 1
    ) -> None:
        self.plate((x - side / 2, y - side / 2, x + side / 2, y + side / 2), 0, fill, edge, width)

    def haloed_line(self, points: ArrayLike, ink: Ink, width: float, dashes: tuple[float, float] | None = None) -> None:
        """Draw a line that can be seen on any picture."""
        self.line(points, (*PAPER, 178), width + 2, dashes)
        self.line(points, ink, width, dashes)

    def paste_array(self, x: float, y: float, rgb: ArrayLike) -> None:
        self.paste(x, y, Image.fromarray(np.asarray(rgb, dtype=np.uint8)))


def with_warnings(page: Canvas, warnings: Iterable[str], say: Language) -> Image.Image:
    """Give the page's picture, with room made for the warnings below its heading."""
    room, cautions = WIDTH - 2 * MARGIN, (say("warning-first", warning=warning) for warning in warnings)
    if not (lines := [line for caution in cautions for line in wrapped(caution, _WARNING_SIZE, room)]):
        return page.image
    added = len(lines) * _WARNING_LINE + 8
    longer = Canvas(page.image.height + added)
    longer.paste(0, 0, page.image.crop((0, 0, WIDTH, _HEADING)))
    longer.paste(0, _HEADING + added, page.image.crop((0, _HEADING, *page.image.size)))
    for index, line in enumerate(lines):
        longer.text(MARGIN, _HEADING + (index + 0.5) * _WARNING_LINE, line, _WARNING_SIZE, ALARM, room=room)
    return longer.image


def closed(outline: ArrayLike) -> ArrayLike:
    points = np.asarray(outline)
    return np.vstack([points, points[:1]])
