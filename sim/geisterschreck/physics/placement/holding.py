"""Where a hand holds a piece just before letting go: touching what is below, and what it leans on."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, product

import numpy as np

from geisterschreck.checks import check_number
from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.hall.pose import UP, as_point, facing
from geisterschreck.physics.contact import TOLERANCE_MM, at_height, carriers, gap, overlapping
from geisterschreck.physics.placement import lean_poses, lowering, ruler, tipping
from geisterschreck.physics.placement.request import Placement, lying_on, turn_and_face
from geisterschreck.physics.segments import are_blocked
from geisterschreck.physics.statics import past_its_edge

_HOLLOW_STEP_MM = 3


def hold(hall: Hall, placement: Placement) -> Piece:
    """The first of the `holds`."""
    return next(holds(hall, placement))


def holds(hall: Hall, placement: Placement) -> Iterator[Piece]:
    """The poses that the placement can mean, the likeliest first. Only a lean has more than one.

    `hall` has the pieces that the placement refers to. Raises PlacementError if there is none.
    """
    if placement.pose is not None:
        yield _exactly(hall, placement, placement.pose)
    elif placement.knock_over is not None:
        yield _falling(hall, placement, placement.knock_over)
    elif placement.lean is None:
        yield _standing(hall, placement)
    else:
        poses = (_leans_at_its_place if placement.has_a_place else _leans_anywhere)(hall, placement)
        if (first := next(poses, None)) is None:
            raise placement.error(
                "cannot-reach-support" if placement.has_a_place else "no-stable-lean", other=placement.lean
            )
        yield from chain([first], poses)


def hold_plainly(hall: Hall, placement: Placement) -> Piece:
    """The piece with its centre right over its place, and nothing else tried. The first rulings held pieces so."""
    lower = partial(_lowered, hall, placement, plainly=True)
    if (standing := lower(start := _over_its_place(hall, placement))) is None:
        raise _no_room(placement, start)
    if placement.lean is None:
        return standing
    if (leaning := lean_poses.about_its_centre(standing, hall[placement.lean], lower, any_way=True)) is None:
        raise placement.error("cannot-reach-support", other=placement.lean)
    return leaning


def _exactly(hall: Hall, placement: Placement, pose: Pose) -> Piece:
    width = hall.board.width
    for coordinate in pose.centre:
        check_number(coordinate, -10 * width, 10 * width, "millimetres", "centre", placement.name)
    length = math.hypot(*pose.quaternion)
    if not abs(length - 1) < 0.01:
        raise placement.error("bad-quaternion", length=length)
    if abs(length - 1) > 1e-9:
        x, y, z, w = (component / length for component in pose.quaternion)
        pose = Pose(pose.centre, (x, y, z, w))
    return placement.piece.at(pose)


def _falling(hall: Hall, placement: Placement, side: str) -> Piece:
    """The piece guided over its edge, until it meets another or can only land on its next face."""
    piece = placement.piece
    edge = tipping.edge_facing(piece, ruler.toward_the_side(side))
    tipped = tipping.over_its_edge(piece, edge)
    falling, below = tipping.falling_angle(tipped, edge), carriers(piece, hall.pieces)
    degrees = tipping.landing_angle(tipped, falling)
    for other in (other for other in hall.pieces if other not in below):
        if (touch := tipping.first_touch(tipped, other)) is not None:
            if past_its_edge(tipped(touch), edge) <= 0:
                raise placement.error("no-room-to-fall", other=other.name)
            degrees = min(degrees, touch)
    return tipped(degrees)


def _standing(hall: Hall, placement: Placement) -> Piece:
    start = _over_its_place(hall, placement)
    if placement.lean is None and (placement.anchor or placement.gaps):
        start = ruler.measured(start, placement, hall)
    standing = _lowered(hall, placement, start)
    is_free = not placement.has_a_place and (placement.inside or placement.under or placement.piece.is_ghost)
    if is_free and len(placement.bases) == 1 and (standing is None or overlapping(standing, hall.pieces)):
        standing = nearest_hollow(hall, placement) or standing
    if standing is None:
        raise _no_room(placement, start)
    if placement.slide is not None:
        start = ruler.slid(standing, placement.slide, hall)
        if (standing := _lowered(hall, placement, start)) is None:
            raise _no_room(placement, start)
    return standing


def _over_its_place(hall: Hall, placement: Placement) -> Piece:
    """The piece turned as it is to be, over `at` or else over the middle of what it refers to."""
    orientation, bases = placement.orientation, [hall[name] for name in placement.bases]
    if len(bases) > 1 and placement.any_turn and not placement.tilt:
        line = np.subtract(bases[1].pose.centre, bases[0].pose.centre)
        width, depth, _ = np.ptp(placement.piece.at(orientation).bounds, axis=0)
        orientation = orientation.rotated(UP, facing(*line[:2]) + 90 * (width > depth))
    if placement.at is not None:
        x, y = placement.coordinates(placement.at, hall.board)
    elif len(bases) > 1:
        x, y = _between(bases)
    else:
        others = bases or [hall[gap.to] for gap in placement.gaps if gap.to]
        x, y = others[0].pose.centre[:2] if others else (hall.board.width / 2,) * 2
    return placement.piece.at(orientation.shifted((x, y, 0)))


def _between(bases: list[Piece]) -> tuple[float, float]:
    """The middle of the space that they enclose, whatever their sizes."""
    middle, edges = np.mean([base.pose.centre[:2] for base in bases], axis=0), []
    for base in bases:
        centre = np.array(base.pose.centre[:2])
        inward = (middle - centre) / max(math.dist(middle, centre), 1e-9)
        edges.append(centre + inward * ((base.hull[:, :2] - centre) @ inward).max())
    x, y = np.mean(edges, axis=0).tolist()
    return x, y


def _lowered(hall: Hall, placement: Placement, piece: Piece, *, plainly: bool = False) -> Piece | None:
    bases = [hall[name] for name in placement.bases]
    if not bases:
        return at_height(piece, 0)
    if placement.inside:
        return lowering.into(piece, bases[0])
    if placement.under:
        return lowering.beneath(piece, bases[0], None if plainly else hall)
    if len(bases) > 1:
        return lowering.across(piece, bases)
    return lowering.onto_or_across(piece, bases[0], () if plainly or placement.lean else hall.furniture)


def _no_room(placement: Placement, piece: Piece) -> Exception:
    x, y, _ = piece.pose.centre
    if len(placement.bases) > 1:
        return placement.error("does-not-span", others=placement.bases, x=x, y=y)
    key = "comes-down-beside" if placement.on else "no-room-inside" if placement.inside else "no-room-under"
    return placement.error(key, other=placement.bases[0], x=x, y=y)


def nearest_hollow(hall: Hall, placement: Placement) -> Piece | None:
    """The piece on, in or under its base, on the free spot that is nearest to its place."""
    start, base = _over_its_place(hall, placement), hall[placement.bases[0]]
    heading = Pose(base.pose.centre).rotated(UP, base.pose.turn)
    reach = np.abs(heading.inverse().apply(base.hull)).max(axis=0) // _HOLLOW_STEP_MM
    steps = product(*(range(-int(count), int(count) + 1) for count in reach[:2]), [0])
    places = heading.apply(np.array(list(steps)) * _HOLLOW_STEP_MM)[:, :2]
    turns = (
        [base.pose.turn + 90 * quarter for quarter in range(2 - placement.piece.is_ghost)]
        if placement.any_turn
        else [0]
    )
    is_open = np.ones((len(turns), len(places)), dtype=bool)
    for row in np.argsort(np.linalg.norm(places - start.pose.centre[:2], axis=1).round(6), kind="stable").tolist():
        for index in np.flatnonzero(is_open[:, row]).tolist():
            turned = start.at(Pose(as_point([*places[row], 0]), start.pose.quaternion).rotated(UP, turns[index]))
            held = _lowered(hall, placement, turned)
            if held is not None and not overlapping(held, hall.pieces) and not _is_perched(held, base):
                return held
            if placement.under:  # no shorter shift than its depth can free it
                depth = -gap(at_height(turned, lowering.level_of(base)), base)
                is_open[index] &= np.linalg.norm(places - places[row], axis=1) >= depth
    return None


def _is_perched(piece: Piece, base: Piece) -> bool:
    """Whether it is up on a part of the base that is not below its middle, from where it would fall."""
    x, y, _ = piece.pose.centre
    probe = np.array([[x, y, piece.bounds[0, 2] + 1]]), np.array([[0, 0, -1 - 20 * TOLERANCE_MM]])
    return (
        piece.bounds[0, 2] > lowering.level_of(base) + TOLERANCE_MM
        and piece.is_ghost
        and not are_blocked([base], *probe)[0]
    )


def _leans_at_its_place(hall: Hall, placement: Placement) -> Iterator[Piece]:
    standing, support = _standing(hall, placement), hall[placement.lean or ""]
    if placement.anchor or placement.gaps:
        return lean_poses.leans_from_its_foot(
            standing, support, partial(ruler.measured, placement=placement, hall=hall)
        )
    return lean_poses.leans_from(standing, support, partial(_lowered, hall, placement), hall.edition.friction)


def _leans_anywhere(hall: Hall, placement: Placement) -> Iterator[Piece]:
    """Where the piece is, if it reaches from there; then from each side. All are free, and within the hall."""
    piece, support, friction = placement.piece, hall[placement.lean or ""], hall.edition.friction
    bases = [hall[name] for name in placement.bases]

    def from_where_it_is() -> Iterator[Piece]:
        turn, face = turn_and_face(piece.pose)
        pose = lying_on(placement.lie or face).rotated(UP, turn if placement.any_turn else placement.turn)
        there = piece.at(pose.shifted(piece.pose.centre))
        starts = [*map(_over_its_place, [hall], [placement])] if bases else [there] * (piece.pose != Pose())
        for standing in filter(None, map(lower := partial(_lowered, hall, placement), starts)):
            yield from lean_poses.leans_from(standing, support, lower, friction)

    def from_each_side() -> Iterator[Piece]:
        levels = dict.fromkeys([lowering.level_of(support)] if bases else [lowering.level_of(support), 0])
        ways = lean_poses.approaches(piece, support, None if placement.any_turn else placement.turn, placement.lie)
        for (standing, toward), level in product(ways, levels):
            for run in lean_poses.balanced_leans(at_height(standing, level), toward, support, friction):
                free = [lean.piece for lean in run if is_free(lean.piece)]
                yield from dict.fromkeys([free[len(free) // 2], free[len(free) // 5]] if free else [])

    def is_free(held: Piece) -> bool:
        is_carried = carriers(held, bases or hall.furniture) or not (bases or lowering.level_of(held))
        return bool(is_carried) and hall.board.overhang(held.bounds) <= 0 and not overlapping(held, hall.pieces)

    return chain(filter(is_free, from_where_it_is()), from_each_side())
