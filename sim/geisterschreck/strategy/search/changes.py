"""Random changes to a layout, drawn from what the furniture can do. Each gives None if it finds no room."""

import math
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from geisterschreck.hall import Array, Door, Piece
from geisterschreck.hall.pose import UP, facing
from geisterschreck.physics.contact import TOLERANCE_MM, gap
from geisterschreck.physics.placement.ledges import COMPASS
from geisterschreck.physics.placement.lowering import level_of
from geisterschreck.physics.placement.putting_back import is_balanced
from geisterschreck.physics.placement.request import turn_and_face
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Layout, Site, with_its_load
from geisterschreck.strategy.search.planned_piece import CLEAR_MM, PlannedPiece
from geisterschreck.strategy.search.rating import Rated
from geisterschreck.strategy.search.repertoire.hollows import hollows_of
from geisterschreck.strategy.search.repertoire.joints import JointKind, joints_of
from geisterschreck.strategy.search.repertoire.rests import rests_of

# Joints seldom win, and take longest to work out.
_HOW_OFTEN = {"floor": 30, "lean": 1, "stack": 1, "nest": 1}
_STRIDES, _STRIDE_MM = 4, 11


class Changes:
    def __init__(self, site: Site, goal: Goal, kinds: Sequence[str], new_joints: int, random: Random) -> None:
        """After trying `new_joints` candidates, it keeps to those of them that hold."""
        self._site, self._goal, self._random, self._edition = site, goal, random, site.rest.edition
        self._doors, self._new_joints = goal.next_doors.doors, new_joints
        self._holding: dict[tuple[object, ...], list[int]] = {}
        self.spots: Mapping[str, Spots] = goal.free_spots(site.rest)
        self._rests = {
            name: [rest for rest in rests_of(piece, self._edition) if rest.kind in kinds]
            for name, piece in site.pieces.items()
        }
        on_the_floor = "upright" in kinds or "flat" in kinds
        allowed = {"floor": on_the_floor, "nest": on_the_floor, "lean": "leaned" in kinds, "stack": "stacked" in kinds}
        self._kinds, self._ways = kinds, {way: often for way, often in _HOW_OFTEN.items() if allowed[way]}

    def where_it_is(self, layout: Layout, name: str) -> Layout | None:
        """Put a piece back where it stands now, if that is one of its rests."""
        if name in self._site.hall:
            pose = self._site.hall[name].pose
            turn, face = turn_and_face(pose)
            for rest in (rest for rest in self._rests[name] if rest.lie == face):
                return self._site.eased_in(layout, rest.moved(*pose.centre[:2], turn))
        return None

    def placed_anew(self, before: Rated, name: str) -> Layout | None:
        """Put a piece where it may win a door that is wanting. What rested on it is left out."""
        random, layout = self._random, self._without(before.layout, name)
        if not self._ways:
            return None
        way = random.choices([*self._ways], [*self._ways.values()])[0]
        cell = random.choices(range(before.wanting.size), (before.wanting.ravel() + 1e-3).tolist())[0]
        row, column = divmod(cell, len(self._doors))
        target, door = self._goal.names[row], self._doors[column]
        ghost = layout[target].piece if target in layout else self._site.rest[target]
        if way != "floor":
            return self._joined(layout, name, "lean" if way == "lean" else "stack" if way == "stack" else "nest", ghost)
        if not self._rests[name]:
            return None
        luck = random.random()
        if target in self._goal.cover and luck < 0.25:
            return self._around(layout, name, target, ghost, before.wanting[row])
        if target in self._goal.cover and luck < 0.92:
            return self._before(layout, name, ghost, door)
        if target in self._goal.expose and self._site.pieces[name].shape.glass is not None and luck < 0.9:
            return self._reflecting(layout, name, ghost, door)
        x, y = (random.uniform(0, self._edition.board.width) for _ in range(2))
        return self._site.eased_in(layout, random.choice(self._rests[name]).moved(x, y, random.uniform(0, 360)))

    def nudged(self, layout: Layout, name: str, mm: float) -> Layout | None:
        """Shift and turn a piece by about so much, with all that rests on it."""
        own, keys = layout[name], with_its_load(layout, name)
        east, north, degrees = (self._random.gauss(0, mm) * scale for scale in (1, 1, 2))
        about, ghosts = own.at, [key for key in keys if key in self.spots]
        if own.kind == "leaned":  # only along its edge
            (east, north, _), degrees = (east * np.cross(UP, own.leaning_toward)).tolist(), 0
        if ghosts:  # a ghost keeps its spot
            east, north, about = 0, 0, layout[ghosts[0]].piece.pose.centre[:2]
        moved = {key: layout[key].moved(east, north, degrees, about) for key in keys if key not in ghosts}
        if len(keys) == 1 and own.base is None:
            return self._site.eased_in(layout, moved[name])
        if len(ghosts) > 1 or not self._site.has_room(changed := {**layout, **moved}, moved):
            return None
        if own.base is None:
            return changed
        piece, base = moved[name].piece, layout[own.base].piece if own.base in layout else self._site.rest[own.base]
        holds = abs(gap(piece, base)) < TOLERANCE_MM and (own.kind == "leaned" or is_balanced(piece, [base]))
        return changed if holds else None

    def ghost_moved(self, layout: Layout, field: str, mm: float) -> Layout | None:
        """Take a ghost to a spot about so far off: by itself, or with the furniture that stands free."""
        random, spots, own = self._random, self.spots[field], layout[field]
        wish = np.add(own.piece.pose.centre, [random.gauss(0, mm) for _ in range(3)])
        distances = np.linalg.norm(spots.centres - wish, axis=1)
        distances[np.linalg.norm(spots.centres[:, :2] - own.piece.pose.centre[:2], axis=1) < 0.1] = np.inf
        spot = spots.piece(int(distances.argmin()))
        if own.base is None and random.random() < 0.6:
            changed = {field: PlannedPiece(spot)}
        else:
            east, north, _ = np.subtract(spot.pose.centre, own.piece.pose.centre).tolist()
            groups = (with_its_load(layout, name) for name in self._site.pieces if layout[name].base is None)
            keys = [key for keys in groups if {*keys} & {*self.spots} <= {field} for key in keys]
            if own.base is not None and field not in keys:
                return None
            changed = {field: PlannedPiece(spot)} | {key: layout[key].moved(east, north) for key in keys}
        return {**layout, **changed} if self._site.has_room({**layout, **changed}, changed) else None

    def _without(self, layout: Layout, name: str) -> Layout:
        """A ghost that loses its hollow takes the nearest free spot."""
        gone = with_its_load(layout, name)
        kept = {key: placed for key, placed in layout.items() if key not in gone}
        for field in (key for key in gone if key in self.spots):
            distances = np.linalg.norm(self.spots[field].centres - layout[field].piece.pose.centre, axis=1)
            kept[field] = PlannedPiece(self.spots[field].piece(int(distances.argmin())))
        return kept

    def _before(self, layout: Layout, name: str, ghost: Piece, door: Door) -> Layout | None:
        """Between the ghost and the door, mostly broadside, and as near to the ghost as there is room."""
        random, rests = self._random, self._rests[name]
        east, north, _ = np.subtract(door.eye, ghost.pose.centre)
        bearing = math.atan2(north, east) + random.gauss(0, 0.35)
        outward, enough = np.array([math.cos(bearing), math.sin(bearing)]), max(ghost.bounds[1, 2], door.eye[2])
        rest = random.choices(rests, [min(each.piece.bounds[1, 2] / enough, 1) ** 4 for each in rests])[0]
        width, depth, _ = np.ptp(rest.piece.bounds, axis=0)
        is_across = random.random() < width**2 / (width**2 + depth**2)
        turned = rest.moved(0, 0, facing(*-outward) + random.choice((0, 180)) + 90 * (not is_across))
        near_side = (turned.piece.hull[:, :2] @ -outward).max()
        distance = (ghost.hull[:, :2] @ outward).max() - outward @ ghost.pose.centre[:2] + near_side + CLEAR_MM
        for stride in range(_STRIDES if random.random() < 0.4 else 1):  # farther out it may close a gap
            at = ghost.pose.centre[:2] + outward * (distance + stride * _STRIDE_MM)
            if (found := self._site.eased_in(layout, turned.moved(*at.tolist()))) is not None:
                return found
        return None

    def _around(self, layout: Layout, name: str, target: str, ghost: Piece, wanting: Array) -> Layout | None:
        """With the ghost in a hollow, whose closed sides are turned to the doors that are wanting."""
        random, is_to_come = self._random, target in self.spots
        hollows = [
            hollow
            for hollow in hollows_of(self._site.pieces[name], ghost, self._edition)
            if hollow.rest.kind in self._kinds and (is_to_come or abs(level_of(hollow.ghost) - level_of(ghost)) < 1)
        ]
        if not hollows:
            return None
        hollow, (x, y, _) = random.choices(hollows, [each.shelter**6 for each in hollows])[0], ghost.pose.centre
        ways = np.array([door.eye for door in self._doors]) - ghost.pose.centre
        sectors, turns = (ways @ COMPASS.T).argmax(axis=1), np.arange(len(COMPASS))
        gains = hollow.hidden[(sectors - turns[:, None]) % len(COMPASS)] @ (wanting + 0.2)
        turn = random.choices(turns.tolist(), np.exp(gains - gains.max()).tolist())[0] * 360 / len(COMPASS)
        own_x, own_y, _ = hollow.ghost.pose.centre
        placed = hollow.rest.moved(x - own_x, y - own_y, turn, (own_x, own_y))
        if not is_to_come:
            return self._site.eased_in(layout, placed)
        changed = {name: placed, target: PlannedPiece(hollow.ghost.shifted(x - own_x, y - own_y, 0), base=name)}
        return {**layout, **changed} if self._site.has_room({**layout, **changed}, changed) else None

    def _reflecting(self, layout: Layout, name: str, ghost: Piece, door: Door) -> Layout | None:
        """Turned so that its glass shows the ghost to the door, if nothing is in between."""
        random, bearing = self._random, self._random.uniform(0, 2 * math.pi)
        rest = self._rests[name][0] if random.random() < 0.7 else random.choice(self._rests[name])
        away = np.array([math.cos(bearing), math.sin(bearing)])
        at = ghost.pose.centre[:2] + away * (rest.piece.shape.radius / 2 + random.uniform(10, 120))
        halfway = (door.eye[:2] - at) / math.dist(door.eye[:2], at) - away
        return self._site.eased_in(layout, rest.moved(at[0], at[1], facing(*halfway)))

    def _joined(self, layout: Layout, name: str, kind: JointKind, ghost: Piece) -> Layout | None:
        """Leaned on, stacked on or nested in a piece that is near the ghost."""
        random, rest = self._random, self._site.rest
        supports = [*rest.furniture, *(placed.piece for key, placed in layout.items() if key not in self.spots)]
        if not (supports := supports + list(rest.ghosts if kind == "lean" and random.random() < 0.1 else ())):
            return None
        support = min(supports, key=lambda each: math.dist(each.pose.centre, ghost.pose.centre) * random.uniform(1, 3))
        joints = joints_of(kind, self._site.pieces[name], support, self._edition)
        holding = self._holding.setdefault((kind, name, support), [])
        if not (numbers := range(len(joints.candidates)) if self._new_joints > 0 else holding):
            return None
        self._new_joints -= 1
        if (placed := joints.tried(number := random.choice(numbers))) is None or placed.kind not in self._kinds:
            return None
        if not self._site.has_room(joined := {**layout, name: placed}, [name]):
            return None
        holding += [number] * (number not in holding)
        return joined
