"""The six furniture designs. Each stands on z = 0, centred, with its front toward -y.

Every piece reaches its full width and depth both near the floor and higher up, so it can lie flat.
"""

from itertools import product

import numpy as np

from joinery import Design, box, cushion, disc, ring

BRASS = (214, 170, 78)
CHERRY = (158, 84, 52)
EBONY = (38, 32, 36)
IVORY = (248, 243, 228)
MAHOGANY = (98, 48, 42)
OAK = (192, 144, 92)
PALE_OAK = (218, 178, 126)
PLUM = (118, 66, 128)
PALE_PLUM = (150, 96, 158)
ROSEWOOD = (128, 70, 56)
SILVER = (196, 212, 220)
TEAL = (58, 118, 120)
WALNUT = (112, 76, 50)

SIDES = (-1, 1)
CORNERS = tuple(product(SIDES, SIDES))


def mirror(width: float, depth: float, height: float, glass: tuple[float, float, float]) -> Design:
    glass_width, glass_height, sill = glass
    x, y, opening, lintel = width / 2, depth / 2, glass_width / 2, sill + glass_height
    frame = (-2.5, 2.5)
    design = Design()
    design.add(WALNUT, box((-opening - 1, opening + 1), (-1.7, 2), (sill - 1, lintel + 1)))
    design.add(BRASS, box((-x + 1, x - 1), frame, (3.5, sill)))
    design.add(BRASS, box((-x + 1, x - 1), frame, (lintel, height - 0.5)))
    for side in SIDES:
        design.add(BRASS, box((side * opening, side * (x - 0.5)), frame, (3, height - 0.5)))
        foot = (side * (x - 6), side * x)
        design.add(WALNUT, box(foot, (-y, y), (0, 2)), box(foot, (-3, 3), (0, 6)))
    # The cornice is as deep as the feet.
    design.add(WALNUT, box((-x, x), (-y, y), (height - 1, height)), box((-x, x), (-3, 3), (height - 2.4, height)))
    design.paint(SILVER, box((-opening + 0.1, opening - 0.1), (-2, 0), (sill + 0.1, lintel - 0.1)))
    return design


def piano(width: float, depth: float, height: float) -> Design:
    x, y, case = width / 2, depth / 2, -depth / 2 + 11
    design = Design()
    design.add(MAHOGANY, box((-x + 1, x - 1), (case, y - 0.5), (0, height - 2)))
    design.add(MAHOGANY, box((-x, x), (case - 1, y), (height - 3, height)))
    design.add(MAHOGANY, box((-x + 3, x - 3), (-y + 0.3, case + 1), (19, 22.5)))
    for side in SIDES:
        cheek = (side * (x - 5), side * x)
        design.add(MAHOGANY, box(cheek, (-y, y), (0, 3.5)))
        design.add(MAHOGANY, box(cheek, (-y, case + 2), (18.5, 28)), box(cheek, (case - 1, case + 2), (19, 34)))
        leg = side * (x - 2.5), -y + 3
        design.add(ROSEWOOD, ring(*leg, 3, 1.2), ring(*leg, 19, 2))
        design.add(BRASS, box((side * 2, side * 5), (case - 5, case + 1), (1.5, 3)))
    _add_keyboard(design, half_width=x - 5, front=-y + 1, back=case)
    design.paint(IVORY, box((-11, -0.3), (case - 0.5, case + 0.5), (36, 52)))
    design.paint(IVORY, box((0.3, 11), (case - 0.5, case + 0.5), (36, 52)))
    for side in SIDES:
        design.paint(ROSEWOOD, box((side * 15, side * (x - 7)), (case - 0.5, case + 0.5), (36, 52)))
        design.paint(ROSEWOOD, box((side * 2, side * (x - 7)), (y - 1, y + 1), (7, height - 8)))
    return design


def _add_keyboard(design: Design, half_width: float, front: float, back: float) -> None:
    """Two octaves, sloping toward the player so that the keys show from the keyhole's height."""
    keys = (-half_width - 0.5, half_width + 0.5)
    design.add(IVORY, box(keys, (front, back + 1), (22, 25)), box(keys, (back, back + 1), (22, 29)))
    for index, joint in enumerate(np.linspace(-half_width, half_width, 15)[1:-1]):
        has_black_key = index % 7 not in (2, 6)
        if has_black_key:
            key = (joint - 1.2, joint + 1.2)
            design.add(EBONY, box(key, (front + 4, back + 1), (26, 28)), box(key, (back, back + 1), (26, 30.4)))
        line_end = front + 3.8 if has_black_key else back - 0.2
        design.paint(EBONY, box((joint - 0.15, joint + 0.15), (front - 0.5, line_end), (22.7, 30)))


def armchair(width: float, depth: float, height: float) -> Design:
    x, y = width / 2, depth / 2
    design = Design()
    design.add(PLUM, cushion((-x + 1, x - 1), (-y + 0.5, y - 0.5), (5, 14), 1))
    design.add(PALE_PLUM, cushion((-x + 8, x - 8), (-y, y - 8), (12.5, 19), 1.5))
    design.add(
        PLUM,
        cushion((-x, x), (y - 9, y), (6, height - 8), 1.5),
        cushion((-x + 4, x - 4), (y - 9, y), (6, height - 2.5), 1.5),
        cushion((-x + 11, x - 11), (y - 9, y), (6, height), 1.5),
    )
    design.add(PALE_PLUM, cushion((-x + 9.5, x - 9.5), (y - 12, y - 6), (18, height - 6), 2))
    for side in SIDES:
        design.add(PLUM, box((side * (x - 8.5), side * (x - 1.5)), (-y + 1, y - 4), (12, 28)))
        design.add(PLUM, disc(side * (x - 5), (-y, y - 4), 28, 5))
        design.paint(PALE_PLUM, disc(side * (x - 5), (-y - 1, -y + 0.5), 28, 2.8))
    for side, end in CORNERS:
        leg = side * (x - 5), end * (y - 5)
        design.add(WALNUT, ring(*leg, 0, 2), ring(*leg, 6, 3))
    return design


def desk(width: float, depth: float, height: float) -> Design:
    """Drawers on the left, an open cubby on the right, and between them a kneehole with a closed back."""
    x, y, top, knee = width / 2, depth / 2, height - 3, 15
    deep, front = (-y + 1, y - 1), (-y + 0.5, -y + 1.5)
    design = Design()
    design.add(OAK, box((-x, x), (-y, y), (top, height)))
    design.add(OAK, box((-x + 1, -knee), deep, (1, top + 1)))
    design.add(OAK, box((-x + 2, x - 2), deep, (top - 8, top + 1)))
    design.add(OAK, box((-x + 2, x - 2), (y - 3, y - 1), (0, top)))
    for wall in ((knee, knee + 2), (x - 3, x - 1)):
        design.add(OAK, box(wall, deep, (1, top + 1)))
    for side in SIDES:
        design.add(WALNUT, box((side * (knee - 0.5), side * x), (-y, y), (0, 3)))
    left, middle, right = (-x + 3, -knee - 2), (-knee + 1, knee - 1), (knee + 2, x - 3)
    upper = (top - 6.8, top - 1.2)
    drawers = [(left, (5, 16.5)), (left, (18.5, 30)), (left, upper), (middle, upper), (right, upper)]
    for across, up in drawers:
        knob_x, knob_z = sum(across) / 2, sum(up) / 2
        design.add(WALNUT, box((knob_x - 2.5, knob_x + 2.5), (-y, -y + 2), (knob_z - 0.7, knob_z + 0.7)))
        design.paint(PALE_OAK, box(across, (front[0] + 0.4, front[1]), up))
    design.paint(TEAL, box((-x + 14, x - 14), (-y + 6, y - 6), (height - 0.5, height + 0.5)))
    return design


def trolley(width: float, depth: float, height: float) -> Design:
    x, y = width / 2, depth / 2
    design = Design()
    for shelf in (8, height - 9):
        design.add(TEAL, box((-x + 1, x - 1), (-y + 0.5, y - 0.5), (shelf - 0.5, shelf + 1.5)))
    for side, end in CORNERS:
        post = side * (x - 3.5), end * (y - 2.5)
        design.add(BRASS, ring(*post, 3, 1.2), ring(*post, height - 1, 1.2))
        design.add(EBONY, disc(post[0], (end * (y - 2), end * y), 3.5, 3.5))
        design.paint(BRASS, disc(post[0], (end * (y - 0.5), end * (y + 0.5)), 3.5, 1.4, sides=8))
    for side in SIDES:
        design.add(WALNUT, disc(side * (x - 2.2), (-y, y), height - 2.2, 2.2, sides=8))
    design.paint(IVORY, box((-x + 10, x - 10), (-y + 4, y - 4), (height - 8, height - 7)))
    return design


def table(width: float, depth: float, height: float) -> Design:
    x, y, top = width / 2, depth / 2, height - 3
    design = Design()
    design.add(CHERRY, box((-x, x), (-y, y), (top, height)))
    design.add(ROSEWOOD, box((-x + 3, x - 3), (-y + 3, y - 3), (top - 3.5, top + 1)))
    for side, end in CORNERS:
        # The legs splay out to the corners of the top.
        foot = ring(side * (x - 1.8), end * (y - 1.8), 0, 1.8)
        design.add(CHERRY, foot, ring(side * (x - 5), end * (y - 5), top + 1, 2.8))
    cloth = [(-x + 5, 0), (0, -y + 5), (x - 5, 0), (0, y - 5)]
    design.paint(IVORY, [(*corner, z) for corner in cloth for z in (height - 0.5, height + 0.5)])
    return design
