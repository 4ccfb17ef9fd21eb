"""A program for `decomposing`: a mesh on standard input, its convex parts on standard output, both as .npz."""

import io
import os
import sys

import numpy as np

# The concavity that may remain, with the piece's longest side as 2. A wrapping is too bumpy for the lesser.
_CLOSED, _WRAPPED = 0.025, 0.06
_MOST_PARTS = 64
_DETAIL_MM = 0.05


def main() -> None:
    import coacd
    from manifold3d import Manifold, ManifoldError, Mesh64

    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # CoACD prints
    job = np.load(io.BytesIO(sys.stdin.buffer.read()))
    vertices, faces = job["vertices"], job["faces"]
    try:
        solid = Manifold(Mesh64(vertices, faces.astype(np.uint64)))
    except ManifoldError:  # it is open, and CoACD wraps it first
        used, faces = np.unique(faces, return_inverse=True)
        vertices, faces, threshold = vertices[used], faces.reshape(-1, 3), _WRAPPED
    else:
        simpler = sum(solid.decompose(), Manifold()).simplify(_DETAIL_MM).to_mesh64()
        vertices, faces, threshold = np.array(simpler.vert_properties), np.array(simpler.tri_verts), _CLOSED
    parts = coacd.run_coacd(
        coacd.Mesh(vertices, faces),
        threshold=threshold,
        max_convex_hull=_MOST_PARTS,
        preprocess_resolution=50,
        resolution=1500,
        mcts_nodes=10,
        mcts_iterations=40,
        mcts_max_depth=2,
    )
    # A wrapped mesh is a little larger, and would hover above the floor.
    hull = Manifold.hull_points(job["hull"])
    within = [(Manifold.hull_points(corners) ^ hull).simplify(_DETAIL_MM / 5) for corners, _ in parts]
    result = io.BytesIO()
    np.savez(result, *(part.to_mesh64().vert_properties for part in within))
    with answer:
        answer.write(result.getvalue())


if __name__ == "__main__":
    main()
