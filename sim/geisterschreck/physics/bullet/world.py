"""A pybullet world that lives for one action."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from geisterschreck.hall import Friction, Piece, Point, Pose, Shape
from geisterschreck.physics.bullet.client import Client, Pool
from geisterschreck.physics.bullet.mass import MM_PER_UNIT
from geisterschreck.physics.bullet.rigid_body import RigidBody, body_of

GRAVITY = 9810.0  # mm/s²
STEP_S = 0.001

_FEELING_STEPS = 12

_worlds = Pool()


class World:
    def __init__(self, client: Client, friction: Friction) -> None:
        self._client = client
        self._shapes: dict[Shape, int] = {}
        self._bodies: dict[str, tuple[int, RigidBody]] = {}
        # Bullet multiplies the coefficients of two bodies that touch.
        self._piece_friction = math.sqrt(friction.pieces)

        # Only a full reset forgets the past: resetting poses or restoring a state does not.
        client.resetSimulation()
        client.setGravity(0, 0, -GRAVITY / MM_PER_UNIT)
        client.setPhysicsEngineParameter(
            fixedTimeStep=STEP_S,
            # With less of these three, leaning pieces and heaps creep.
            numSolverIterations=150,
            warmStartingFactor=1,
            frictionERP=0.4,
            deterministicOverlappingPairs=1,
            # Contact points merge within this share of a body's radius, which would put a thin card on
            # one edge. It is global to the process, so it is set each time.
            contactBreakingThreshold=0.004,
        )
        # Without a visual shape, pybullet would build one from the hulls of every body.
        self._no_looks = client.createVisualShape(client.GEOM_BOX, halfExtents=(1, 1, 1))
        floor = client.createMultiBody(
            0, client.createCollisionShape(client.GEOM_PLANE), self._no_looks, useMaximalCoordinates=True
        )
        client.changeDynamics(floor, -1, lateralFriction=friction.floor / self._piece_friction, frictionAnchor=1)

    def add(self, piece: Piece, density: float = 1, touches_only: str | None = None) -> None:
        client, solid = self._client, body_of(piece.shape)
        if piece.shape not in self._shapes:
            self._shapes[piece.shape] = solid.create_in(client)
        # Maximal coordinates, because a multibody's speed is capped.
        body = client.createMultiBody(
            solid.mass * density,
            self._shapes[piece.shape],
            self._no_looks,
            *solid.to_bullet(piece.pose),
            useMaximalCoordinates=True,
        )
        client.changeDynamics(
            body,
            -1,
            mass=solid.mass * density,  # without it, setting the inertia gives NaN poses
            localInertiaDiagonal=[moment * density for moment in solid.inertia],
            lateralFriction=self._piece_friction,
            frictionAnchor=1,
            linearDamping=0,
            angularDamping=0,
        )
        self._bodies[piece.name] = body, solid
        if touches_only is not None:
            client.setCollisionFilterGroupMask(body, -1, 0, 0)
            client.setCollisionFilterPair(body, self._bodies[touches_only][0], -1, -1, 1)

    def find_contacts(self) -> None:
        """Let resting bodies feel for their supports, with time standing still.

        Bullet finds one point of a contact in each step. Let go at once, a body would rock on that point,
        which is enough to bring down a delicate stack.
        """
        client = self._client
        bodies = [body for body, _ in self._bodies.values()]
        states = [(client.getBasePositionAndOrientation(b), client.getBaseVelocity(b)) for b in bodies]
        for _ in range(_FEELING_STEPS):
            for body in bodies:
                client.resetBaseVelocity(body, (0, 0, 0), (0, 0, 0))
            client.stepSimulation()
        for body, (pose, velocity) in zip(bodies, states, strict=True):
            client.resetBasePositionAndOrientation(body, *pose)
            client.resetBaseVelocity(body, *velocity)

    def soften(self) -> None:
        """Push overlapping bodies apart more gently. Doing that briskly can keep a heap quivering for ever."""
        self._client.setPhysicsEngineParameter(contactERP=0.02)

    def solve_more_exactly(self) -> None:
        """A heavy piece on a light one needs this, and it costs four times as much."""
        self._client.setPhysicsEngineParameter(numSolverIterations=600)

    def slow_down(self, name: str, share: float) -> None:
        body = self._bodies[name][0]
        linear, angular = ([share * speed for speed in part] for part in self._client.getBaseVelocity(body))
        self._client.resetBaseVelocity(body, linear, angular)

    def drive(self, name: str, pose: Pose, velocity: Point) -> None:
        """Hold a body to a course for the next step, whatever acts on it."""
        body, solid = self._bodies[name]
        x, y, z = (speed / MM_PER_UNIT for speed in velocity)
        self._client.resetBasePositionAndOrientation(body, *solid.to_bullet(pose))
        self._client.resetBaseVelocity(body, (x, y, z + GRAVITY / MM_PER_UNIT * STEP_S), (0, 0, 0))

    def steer(self, name: str, pose: Pose, following: Pose) -> None:
        """Put a body in a pose, with the velocity that takes it to the following one in a step."""
        body, solid = self._bodies[name]
        (start, rotation), (end, _) = solid.to_bullet(pose), solid.to_bullet(following)
        x, y, z = ((after - before) / STEP_S for before, after in zip(start, end, strict=True))
        *axis, cosine = (following @ pose.inverse()).quaternion
        spin = [math.copysign(2, cosine) * component / STEP_S for component in axis]
        self._client.resetBasePositionAndOrientation(body, start, rotation)
        self._client.resetBaseVelocity(body, (x, y, z + GRAVITY / MM_PER_UNIT * STEP_S), spin)

    def remove(self, name: str) -> None:
        self._client.removeBody(self._bodies.pop(name)[0])

    def step(self) -> None:
        self._client.stepSimulation()

    def pose(self, name: str) -> Pose:
        body, solid = self._bodies[name]
        return solid.from_bullet(*self._client.getBasePositionAndOrientation(body))

    def speed(self, name: str, radius: float) -> float:
        """Give the most mm/s of any point within `radius` of the body's centre of mass."""
        linear, angular = self._client.getBaseVelocity(self._bodies[name][0])
        return math.hypot(*linear) * MM_PER_UNIT + math.hypot(*angular) * radius


@contextmanager
def new_world(friction: Friction) -> Iterator[World]:
    with _worlds.lend() as client:
        yield World(client, friction)
