"""The ghost design: a domed sheet whose hem falls in eight folds. White takes the player's colour."""

import numpy as np
from trimesh.transformations import rotation_matrix, transform_points

from joinery import Design, disc, ring

SHEET = (255, 255, 255)
FACE = (28, 24, 34)


def ghost(width: float, height: float) -> Design:
    radius = width / 2
    head = 0.8 * radius
    brow = height - head
    design = Design()

    latitudes = np.radians([0, 26, 52, 76])
    rises = head * np.sin(latitudes) / np.sin(latitudes[-1])
    dome = [ring(0, 0, brow + rise, head * np.cos(up), 16) for up, rise in zip(latitudes, rises, strict=True)]
    design.add(SHEET, ring(0, 0, 0.3 * radius, 0.78 * radius, 16), *dome)

    # Flat facets keep a lying ghost from rolling. Opposite folds share one convex part.
    tips = [
        ring(side * 0.68 * radius, 0, rise * radius, girth * radius)
        for side in (-1, 1)
        for rise, girth in ((0, 0.15), (0.24, 0.32))
    ]
    fold = np.vstack([*tips, [(side * 0.74 * radius, 0, 0.62 * height) for side in (-1, 1)]])
    for turn in np.radians([0, 45, 90, 135]):
        design.add(SHEET, transform_points(fold, rotation_matrix(turn, (0, 0, 1))))

    front = (-radius, 0)
    for side in (-1, 1):
        design.paint(FACE, disc(side * 0.3 * radius, front, brow + 0.05 * radius, 0.14 * radius, 1.5, 10))
    design.paint(FACE, disc(0, front, brow - 0.48 * radius, 0.15 * radius, 1.2, 10))
    return design
