"""The plan of a hall that cannot be set up, with the two pieces that are in each other's way."""

from geisterschreck.hall import Array, Piece
from geisterschreck.hall.outline import convex_outline
from geisterschreck.physics.bullet.distance import separations
from geisterschreck.physics.placement.refusals import OverlapError
from geisterschreck.pictures.canvas import ALARM, FAINT, FOOTER, INK, MARGIN, WIDTH, Canvas, closed
from geisterschreck.pictures.pen import png, wrapped
from geisterschreck.pictures.views import floor_plan
from geisterschreck.pictures.views.floor_plan import FloorPlan, footprint_of
from geisterschreck.scene.mesh import circle
from geisterschreck.sight import HouseRules
from geisterschreck.text.language import Language, capitalised

_TOP, _MARK_RADIUS = 80, 9


def overlap_png(error: OverlapError, say: Language) -> bytes:
    hall, pair = error.hall, (error.hall[error.piece or ""], error.hall[error.other])
    plan = FloorPlan(hall, HouseRules(), say)
    for piece in pair:
        plan.haloed_line(closed(plan.place_of(footprint_of(piece))), INK, 2)
    mark = _mark(plan, *pair)
    plan.polygon(mark, (*ALARM, 110), ALARM, 3)
    badges = {ghost.name: str(number) for number, ghost in enumerate(hall.ghosts, start=1)}
    plan.add_labels(badges)

    page, left = Canvas(_TOP + floor_plan.SIZE + FOOTER), 2 * MARGIN + floor_plan.SIZE
    page.heading(say("overlap-title"))
    page.paste(MARGIN, _TOP, plan.image)
    lines = wrapped(capitalised(say.translate(error)), 22, WIDTH - MARGIN - left)
    page.lines(left, _TOP + 16, lines, 22, INK)
    for row, (name, badge) in enumerate(badges.items()):
        x, y = left + 14 + row // 10 * 280, _TOP + 34 * (len(lines) + 1 + row % 10)
        page.badge(x, y, badge, seen=False)
        page.text(x + 26, y, say.name(name), 18, FAINT, room=230)
    page.footer([say("overlap-note")], say)
    return png(page.image)


def _mark(plan: FloorPlan, first: Piece, second: Piece) -> Array:
    """An outline around the places where their convex parts are deepest in each other."""
    points = plan.place_of([each.point for each in separations(first, second, 0)])
    return convex_outline((points[:, None] + circle(_MARK_RADIUS)).reshape(-1, 2))
