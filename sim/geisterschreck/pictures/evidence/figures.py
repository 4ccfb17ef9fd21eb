"""The pictures of a dispute. Captions are left to the page."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from geisterschreck.hall import Array
from geisterschreck.hall.board import INWARD
from geisterschreck.pictures.canvas import DOTTED, FAINT, HIDDEN, INK, PAPER, SEEN, Canvas, closed
from geisterschreck.pictures.outlines import encircle
from geisterschreck.pictures.views.closeup import best_glimpse, camera_along, draw_keyhole, magnified
from geisterschreck.pictures.views.floor_plan import FloorPlan, footprint_of
from geisterschreck.scene.mesh import circle
from geisterschreck.scene.renderer import Renderer
from geisterschreck.scene.scene import scene_of
from geisterschreck.sight import Dispute, Sighting, Verdict
from geisterschreck.sight.aiming import grid_around, grids_by, shifted_eye
from geisterschreck.sight.disputes.margin import slid
from geisterschreck.sight.verdict import DIRECT, MIDDLE, MIRROR
from geisterschreck.sight.visibility import Visibility
from geisterschreck.text.language import Language
from geisterschreck.text.verdicts import eye_shift

SIZE = 400

_KEYHOLE_RADIUS, _KEYHOLE_Y = 141, 148
_VIEW_RADII = 4.5  # how much the view shows each way, in the ghost's radii
_CLOSE_PIXELS = 375
_FURNITURE = (70, 68, 88)
# Nothing, another piece, the two shades of hatching, and the ghost.
_MASK_COLOURS = np.array([PAPER, _FURNITURE, (104, 102, 126), (178, 176, 196), SEEN])


class EvidenceFigure(NamedTuple):
    caption: str
    picture: Image.Image
    legend: str = ""


def evidence_figures(case: Dispute, say: Language) -> dict[str, EvidenceFigure]:
    """Where there is a witness, the pictures show what that eye sees."""
    renderer, shown = Renderer(scene_of(case.hall, case.rules, say, case.door)), case.witness_view or case.sighting
    doors = say("doors", count=len(case.seen_from), all=len(case.hall.board.doors))
    shift, plan_legend = eye_shift(shown.eye, say), say("plan-key") if case.flip else ""
    view = _view(case, shown, renderer, _VIEW_RADII)
    return {
        "view": EvidenceFigure(say("view"), view, shift and say("view-shifted", shift=shift)),
        "sliver": _sliver(case, shown, renderer, say),
        "mask": _mask(case, shown, say),
        "plan": EvidenceFigure(say("plan"), _plan(case, shown, say), plan_legend),
        "eyes": EvidenceFigure(say("eyes"), _eyes(case), say("eyes-key-witness" if shift else "eyes-key")),
        "doors": EvidenceFigure(
            doors, _doors(case, say), say("doors-key" if case.rules.eye == "any" else "doors-key-middle")
        ),
    }


def _view(case: Dispute, shown: Sighting, renderer: Renderer, radii: float) -> Image.Image:
    ghost, glimpse, canvas = case.hall[case.name], best_glimpse(shown.glimpses), Canvas(SIZE, SIZE)
    path = glimpse.path if glimpse else (case.door.eye, ghost.pose.centre)
    camera = camera_along(path, radii * ghost.shape.radius, _KEYHOLE_RADIUS)
    draw_keyhole(canvas, SIZE / 2, _KEYHOLE_Y, renderer, camera, case.name if glimpse else None)
    if glimpse is None:  # ring the place where it stands
        canvas.line(closed(circle(_KEYHOLE_RADIUS / radii, 60) + np.array([SIZE / 2, _KEYHOLE_Y])), HIDDEN, 2, (6, 4))
    return canvas.image


def _sliver(case: Dispute, shown: Sighting, renderer: Renderer, say: Language) -> EvidenceFigure:
    """Show what shows; for a hidden ghost, what would show first."""
    hall, glimpses, caption = case.hall, shown.glimpses, "sliver"
    if not glimpses and case.flip is not None:
        hall, caption = slid(hall, case.name, case.flip), "sliver-after-slide"
        glimpses = Visibility(hall, case.rules).judge(case.door, hall[case.name]).glimpses
    if (glimpse := best_glimpse(glimpses)) is None:
        return EvidenceFigure(say("sliver-none"), _view(case, shown, renderer, 1.5))
    if hall is not case.hall:
        renderer = Renderer(scene_of(hall, case.rules, say, case.door))
    canvas, (field, times) = Canvas(SIZE, SIZE), magnified(hall[case.name], glimpse)
    draw_keyhole(canvas, SIZE / 2, _KEYHOLE_Y, renderer, camera_along(glimpse.path, field, _KEYHOLE_RADIUS), case.name)
    return EvidenceFigure(say(caption), canvas.image, say("closer", times=round(times * _VIEW_RADII / 1.25)))


def _mask(case: Dispute, sighting: Sighting, say: Language) -> EvidenceFigure:
    """Show the referee's own pixels, from the view in which most of the ghost shows."""
    ghost, eye, glimpse = case.hall[case.name], shifted_eye(case.door, *sighting.eye), best_glimpse(sighting.glimpses)
    masks, way = Visibility(case.hall, case.rules).masks, glimpse.way if glimpse else DIRECT
    grids = grids_by(way, masks.glass, eye, ghost)
    view = max(grids, key=lambda grid: (masks.by(way, ghost, grid).sum(), masks.outline(ghost, grid).sum()))
    legend = say("mask-key")
    if glimpse and not masks.by(way, ghost, view).any():  # a sliver between the usual pixels
        glass, pixel_mm = masks.glass if way == MIRROR else None, max(math.sqrt(glimpse.area_mm2) / 30, 0.002)
        view = grid_around(glass, eye, np.array(glimpse.path[-1]), pixel_mm, _CLOSE_PIXELS)
        legend = say("mask-key-close", mm=say.number(pixel_mm * _CLOSE_PIXELS, ".1f"))
    shown, outline, others = masks.by(way, ghost, view), masks.outline(ghost, view), masks.mask(ghost, view) >= 0
    kinds = np.select([shown, outline, others], [4, 2, 1], 0).astype(np.uint8)[::-1]
    scale = (SIZE - 24) / max(kinds.shape)
    width, height = max(round(view.columns * scale), 1), max(round(view.rows * scale), 1)
    kinds = np.array(Image.fromarray(kinds).resize((width, height), Image.Resampling.NEAREST))
    kinds[(kinds == 2) & (np.indices(kinds.shape).sum(axis=0) % 12 < 3)] = 3
    left, top = (SIZE - width) // 2, (SIZE - height) // 2
    kinds, canvas = np.pad(kinds, ((top, SIZE - height - top), (left, SIZE - width - left))), Canvas(SIZE, SIZE)
    canvas.paste_array(0, 0, _MASK_COLOURS[kinds])
    canvas.plate((left - 1, top - 1, left + width + 1, top + height + 1), 0, None, FAINT, 1)
    if shown.sum() < 60:  # a few pixels are easily overlooked
        encircle(canvas.image, kinds == 4)
    return EvidenceFigure(say("mask" if way == DIRECT else "mask-mirror"), canvas.image, legend)


def _plan(case: Dispute, shown: Sighting, say: Language) -> Image.Image:
    plan, centre = FloorPlan(case.hall, case.rules, say), case.hall[case.name].pose.centre
    if not shown.seen:
        plan.haloed_line(plan.place_of([case.door.eye, centre]), HIDDEN, 1.3, DOTTED)
    plan.add_labels({case.name: "?"}, Verdict(case.hall, case.door, case.rules, (shown,)))
    if case.flip is not None:
        start = plan.place_of(centre)
        way = plan.place_of(np.add(centre[:2], case.flip)) - start
        (x, y), tip = way / np.linalg.norm(way), max(float(np.linalg.norm(way)), 34)  # long enough to be seen
        half = np.array([(0, 2.6), (tip - 14, 2.6), (tip - 14, 8), (tip, 0)])
        plan.polygon(start + np.vstack([half, half[-2::-1] * (1, -1)]) @ [(x, y), (-y, x)], INK, PAPER, 1)
    return plan.image


def _eyes(case: Dispute) -> Image.Image:
    canvas, middle, radius = Canvas(SIZE, SIZE), SIZE / 2, 0.41 * SIZE
    scale = radius / max(case.hall.board.eye_shift, 1e-9)
    canvas.disc(middle, middle, radius + 23, None, FAINT, 1.5)
    for sample in case.peeps:
        x, y = middle + sample.right * scale, middle - sample.up * scale
        fill, edge = (SEEN, SEEN) if sample.seen else (PAPER, FAINT)
        if sample.right or sample.up:
            canvas.disc(x, y, 9, fill, edge, 1.3)
        else:
            canvas.polygon(circle(13, 4) + middle, fill, edge, 1.3)
    best = case.best_eye and (case.best_eye.right, case.best_eye.up)
    if ringed := case.witness.eye if case.witness and (case.witness.eye != MIDDLE or not best) else best:
        x, y = middle + ringed[0] * scale, middle - ringed[1] * scale
        canvas.disc(x, y, 9, SEEN, SEEN, 1.3)
        canvas.disc(x, y, 17.5, None, INK, 3)
    return canvas.image


def _doors(case: Dispute, say: Language) -> Image.Image:
    canvas, board, inner = Canvas(SIZE, SIZE), case.hall.board, 0.62 * SIZE
    cell = min(0.86 * inner / board.fields, 36)

    def place_of(points: ArrayLike) -> Array:
        return np.asarray(SIZE / 2 + (np.divide(points, board.width) - 0.5) * (inner, -inner))

    canvas.square(SIZE / 2, SIZE / 2, inner, None, FAINT)
    for piece in case.hall.furniture:
        canvas.polygon(place_of(footprint_of(piece)), _FURNITURE)
    x, y = place_of(case.hall[case.name].pose.centre[:2])
    canvas.badge(x, y, "?", seen=case.proof == "seen")
    for door in board.doors:
        outward, is_seen = np.array(INWARD[door.side]) * (-1, 1), door.name in case.seen_from
        x, y = place_of(board.mark_of(door)) + outward * 25
        canvas.square(x, y, 0.9 * cell, SEEN if is_seen else PAPER, SEEN if is_seen else FAINT, 1.3)
        canvas.text(x, y, str(door.number), cell / 2, PAPER if is_seen else FAINT, bold=True, at="m")
        if door == case.door:
            canvas.square(x, y, cell + 7, None, INK, 3)
        if door.number == 1:
            x, y = SIZE / 2 + outward * (SIZE / 2 - 16)
            canvas.turned_text(x, y, say.name(door.side), 17, FAINT, -90 * outward[0])
    return canvas.image
