import numpy as np
import pytest
from scipy.spatial import ConvexHull

from geisterschreck.hall.outline import convex_outline, edges_of


@pytest.mark.parametrize("degrees", [0, 1e-13, 30, 45, 90, 180])
def test_a_turned_grid_has_four_corners_and_its_edges_lie_around_it(degrees):
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    grid = np.array([*np.ndindex(5, 3)] * 2) - (2, 1)
    outline = convex_outline(grid @ [(cosine, sine), (-sine, cosine)] + 100)
    assert sorted(edges_of(outline) @ (100, 100, 1)) == pytest.approx([-2, -2, -1, -1])


def test_it_agrees_with_qhull():
    for points in np.random.default_rng(0).normal(size=(50, 30, 2)):
        corners = points[ConvexHull(points).vertices]
        assert convex_outline(points) == pytest.approx(np.roll(corners, -corners[:, 0].argmin(), axis=0), abs=1e-8)


@pytest.mark.parametrize("count", [0, 1, 2, 7])
def test_points_in_one_line_make_no_polygon(count):
    assert len(convex_outline(np.outer(range(count), (0.1, 0.7)))) < 3
