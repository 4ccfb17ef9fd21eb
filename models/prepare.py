"""Work out what a run needs of the standard pieces, and store it in meshes/prepared.npz: `python models/prepare.py`.

Run it after a change to the meshes, to standard.toml, or to a function that is marked `Prepared`.
"""

from pathlib import Path

from geisterschreck.formats.edition.loading import load_edition
from geisterschreck.hall import Array
from geisterschreck.hall.prepared import write_archive
from geisterschreck.hall.shape import hull_of, hull_planes_of, part_planes_of
from geisterschreck.meshes.standard import read_model
from geisterschreck.physics.bullet.mass import solid_of
from geisterschreck.physics.placement.pushing import FINGERTIP


def results() -> dict[str, list[Array]]:
    names = sorted(file.stem for file in (Path(__file__).parent / "meshes").glob("*.ply"))
    edition = load_edition()
    shapes = dict.fromkeys(piece.shape for piece in (*edition.furniture, *edition.ghosts, FINGERTIP))
    jobs = hull_of, hull_planes_of, part_planes_of, solid_of
    models = {read_model.key(name): read_model.compute(name) for name in names}
    return models | {job.key(shape): job.compute(shape) for job in jobs for shape in shapes}


def main() -> None:
    write_archive({})  # so that nothing is built on an old result
    write_archive(results())


if __name__ == "__main__":
    main()
