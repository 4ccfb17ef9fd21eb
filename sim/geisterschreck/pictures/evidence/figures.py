"""The pictures of a dispute. Captions are left to the page."""

from typing import NamedTuple

import numpy as np
from matplotlib.patches import Circle, Rectangle
from PIL import Image
from scipy.spatial import ConvexHull

from geisterschreck.hall import Array
from geisterschreck.hall.board import INWARD
from geisterschreck.pictures.canvas import FAINT, HIDDEN, INK, PAPER, SEEN, Canvas
from geisterschreck.pictures.views import floor_plan
from geisterschreck.pictures.views.closeup import draw_keyhole, magnified
from geisterschreck.scene.tracing import Tracer
from geisterschreck.sight import Dispute, Glimpse, Verdict
from geisterschreck.sight.aiming import direct_grids, mirror_grids
from geisterschreck.sight.disputes.dispute import shifted_eye
from geisterschreck.sight.disputes.margin import slid
from geisterschreck.sight.verdict import MIRROR
from geisterschreck.sight.visibility import Visibility
from geisterschreck.text.language import Language

SIZE = 400

_KEYHOLE_SCALE, _KEYHOLE_Y = 1.44, 148
# Nothing, another piece, the two shades of hatching, and the ghost.
_MASK_COLOURS = np.array([(24, 22, 34), (70, 68, 88), (104, 102, 126), (178, 176, 196), (255, 225, 77)], np.uint8)


class EvidenceFigure(NamedTuple):
    caption: str
    picture: Image.Image
    key: str = ""


def evidence_figures(case: Dispute, say: Language) -> dict[str, EvidenceFigure]:
    tracer = Tracer(case.hall, case.rules)
    doors = say("doors", count=len(case.seen_from), all=len(case.hall.board.doors))
    return {
        "view": EvidenceFigure(say("view"), _view(case, tracer)),
        "sliver": _sliver(case, tracer, say),
        "mask": _mask(case, say),
        "plan": EvidenceFigure(say("plan"), _plan(case, tracer, say), say("plan-key") if case.flip else ""),
        "eyes": EvidenceFigure(say("eyes"), _eyes(case), say("eyes-key")),
        "doors": EvidenceFigure(doors, _doors(case, say), say("doors-key")),
    }


def _best(glimpses: tuple[Glimpse, ...]) -> Glimpse | None:
    return max(glimpses, key=lambda glimpse: glimpse.share, default=None)


def _index(case: Dispute) -> int:
    return [ghost.name for ghost in case.hall.ghosts].index(case.name)


def _view(case: Dispute, tracer: Tracer, radii: float = 4.5) -> Image.Image:
    ghost, glimpse, sheet = case.hall[case.name], _best(case.sighting.glimpses), Canvas(SIZE, SIZE)
    path = glimpse.path if glimpse else (case.door.eye, ghost.pose.centre)
    draw_keyhole(sheet, SIZE / 2, _KEYHOLE_Y, tracer, path, radii * ghost.shape.radius, _index(case), _KEYHOLE_SCALE)
    if glimpse is None:  # ring the place where it stands
        ring = Circle((SIZE / 2, _KEYHOLE_Y), 140 / radii, fill=False, ec=HIDDEN, ls=(0, (3, 2)), lw=2)
        sheet.axes.add_patch(ring)
    return sheet.picture()


def _sliver(case: Dispute, tracer: Tracer, say: Language) -> EvidenceFigure:
    """What shows; for a hidden ghost, what would show first."""
    hall, eye, caption = case.hall, np.array(case.door.eye), "sliver"
    if not case.sighting.glimpses and (best := case.best_eye) is not None:
        eye, caption = shifted_eye(case.door, best.right, best.up), "sliver-shifted"
    elif not case.sighting.glimpses and case.flip is not None:
        hall, caption = slid(hall, case.name, case.flip), "sliver-after-slide"
        tracer = Tracer(hall, case.rules)
    if (glimpse := _best(Visibility(hall, case.rules).measure(eye, hall[case.name]).glimpses)) is None:
        return EvidenceFigure(say("sliver-none"), _view(case, tracer, radii=1.5))
    sheet, (field, times) = Canvas(SIZE, SIZE), magnified(hall[case.name], glimpse)
    draw_keyhole(sheet, SIZE / 2, _KEYHOLE_Y, tracer, glimpse.path, field, _index(case), _KEYHOLE_SCALE)
    return EvidenceFigure(say(caption), sheet.picture(), say("closer", times=round(times * 4.5 / 1.25)))


def _mask(case: Dispute, say: Language) -> EvidenceFigure:
    """The referee's own pixels, from the view in which most of the ghost shows."""
    ghost, eye, glimpse = case.hall[case.name], np.array(case.door.eye), _best(case.sighting.glimpses)
    masks = Visibility(case.hall, case.rules).masks
    glass = masks.glass if glimpse is not None and glimpse.way == MIRROR else None
    grids = direct_grids(eye, ghost) if glass is None else mirror_grids(glass, eye, ghost)
    counts = masks.directly if glass is None else masks.in_the_mirror
    view = max(grids, key=lambda grid: (counts(ghost, grid).sum(), masks.outline(ghost, grid).sum()))
    shown, outline, others = counts(ghost, view), masks.outline(ghost, view), masks.mask(ghost, view) >= 0
    kinds = np.select([shown, outline, others], [4, 2, 1], 0).astype(np.uint8)[::-1]
    scale = (SIZE - 24) / max(kinds.shape)
    size = max(round(view.columns * scale), 1), max(round(view.rows * scale), 1)
    kinds = np.array(Image.fromarray(kinds).resize(size, Image.Resampling.NEAREST))
    kinds[(kinds == 2) & (np.indices(kinds.shape).sum(axis=0) % 12 < 3)] = 3
    sheet, corner = Canvas(SIZE, SIZE), (SIZE - np.array(size)) // 2
    sheet.image(corner[0], corner[1], _MASK_COLOURS[kinds])
    sheet.axes.add_patch(Rectangle((corner[0], corner[1]), *size, fill=False, ec=FAINT, lw=1))
    if shown.sum() < 60:  # a few pixels are easily overlooked
        sheet.outline(corner[0], corner[1], (kinds == 4).astype(np.uint8))
    return EvidenceFigure(say("mask" if glass is None else "mask-mirror"), sheet.picture(), say("mask-key"))


def _plan(case: Dispute, tracer: Tracer, say: Language) -> Image.Image:
    sheet, ghost = Canvas(floor_plan.SIZE, floor_plan.SIZE), case.hall[case.name]
    drawing = floor_plan.FloorPlan(sheet, 0, 0, case.hall, say)
    drawing.draw(tracer, {case.name: "?"}, Verdict(case.hall, case.door, case.rules, (case.sighting,)))
    if not case.seen:
        sheet.line(drawing.pixels([case.door.eye, ghost.pose.centre]), HIDDEN, width=1.3, ls=":")
    if case.flip is not None:
        start = drawing.pixels(ghost.pose.centre)
        way = drawing.pixels(np.add(ghost.pose.centre[:2], case.flip)) - start
        end = start + way * max(1, 34 / np.linalg.norm(way))  # long enough to be seen
        arrow = {
            "arrowstyle": "simple,tail_width=0.3,head_width=1.1,head_length=1",
            "fc": INK,
            "ec": PAPER,
            "shrinkA": 0,
            "shrinkB": 0,
        }
        sheet.axes.annotate("", (end[0], end[1]), (start[0], start[1]), arrowprops=arrow, size=13, zorder=9)
    return sheet.picture()


def _dot(sheet: Canvas, x: float, y: float, marker: str, size: float, *, seen: bool) -> None:
    sheet.axes.plot(x, y, marker, ms=size, mfc=SEEN if seen else PAPER, mec=SEEN if seen else FAINT, mew=1.3)


def _eyes(case: Dispute) -> Image.Image:
    sheet, middle, radius = Canvas(SIZE, SIZE), SIZE / 2, 0.41 * SIZE
    scale = radius / max(case.hall.board.eye_shift, 1e-9)
    sheet.axes.add_patch(Circle((middle, middle), radius + 22, fill=False, ec=FAINT, lw=1.5))
    for sample in case.peeps:
        x, y = middle + sample.right * scale, middle - sample.up * scale
        _dot(sheet, x, y, "o" if sample.right or sample.up else "D", 17, seen=sample.seen)
        if sample is case.best_eye:
            sheet.axes.add_patch(Circle((x, y), 16, fill=False, ec=INK, lw=3))
    return sheet.picture()


def _doors(case: Dispute, say: Language) -> Image.Image:
    sheet, board, ghost = Canvas(SIZE, SIZE), case.hall.board, case.hall[case.name]
    inner = 0.62 * SIZE
    margin, cell = (SIZE - inner) / 2, min(inner / board.fields - 6, 36)

    def pixels(x: float, y: float) -> Array:
        return np.array([margin + x / board.width * inner, SIZE - margin - y / board.width * inner])

    sheet.axes.add_patch(Rectangle((margin, margin), inner, inner, fill=False, ec=FAINT, lw=1))
    for piece in case.hall.furniture:
        corners = piece.hull[ConvexHull(piece.hull[:, :2]).vertices]
        sheet.axes.fill(*np.transpose([pixels(x, y) for x, y, _ in corners]), fc="#464458")
    x, y = pixels(*ghost.pose.centre[:2])
    sheet.badge(x, y, "?", seen=case.seen)
    for door in board.doors:
        outward = np.array(INWARD[door.side]) * (-1, 1)
        x, y = pixels(*board.mark_of(door)) + outward * 25
        is_seen = door.name in case.seen_from
        _dot(sheet, x, y, "s", cell - 5, seen=is_seen)
        sheet.text(x, y, str(door.number), cell / 2, PAPER if is_seen else FAINT, ha="center", weight="bold")
        if door == case.door:
            sheet.axes.plot(x, y, "s", ms=cell + 4, mfc="none", mec=INK, mew=3)
        if door.number == 1:
            x, y = SIZE / 2 + outward * (SIZE / 2 - 16)
            side = say.name(door.side)
            sheet.text(x, y, side, 17, FAINT, ha="center", rotation=-90 * outward[0], rotation_mode="anchor")
    return sheet.picture()
