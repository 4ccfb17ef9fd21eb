"""The referee's verdict on one ghost, and how sure it is."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from geisterschreck.checks import check_number
from geisterschreck.errors import check_choice
from geisterschreck.hall import Array, Door, Hall
from geisterschreck.hall.board import INWARD
from geisterschreck.sight.disputes.margin import Slide, find_flip
from geisterschreck.sight.disputes.uncertainty import sample_uncertainty
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.verdict import HouseRules, Sighting
from geisterschreck.sight.visibility import Visibility

DOUBTFUL_CHANCE = 0.05
_EYE_STEPS = 5  # from the keyhole's middle to its rim


@dataclass(frozen=True)
class EyeSample:
    """A look with the eye shifted within the keyhole, in millimetres as the viewer has it."""

    right: float
    up: float
    seen: bool
    share: float | None
    """It is measured only where this could be the best position."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Dispute:
    hall: Hall
    door: Door
    rules: HouseRules
    sighting: Sighting
    """The referee's verdict, from the middle of the keyhole."""
    deciding_rule: str | None
    """The rule without which the verdict would be the other: "large-ghost", or a house rule's key."""
    flip: Slide | None
    tolerance_mm: float
    tolerance_degrees: float
    samples: int
    seed: int
    chance_seen: float
    chance_interval: tuple[float, float]
    weightiest: str | None
    """The piece whose measuring error decides most."""
    peeps: tuple[EyeSample, ...]
    """The positions of the eye that were tried."""
    seen_from: tuple[str, ...]
    """Every door that sees the ghost."""

    @property
    def name(self) -> str:
        return self.sighting.name

    @property
    def seen(self) -> bool:
        return self.sighting.seen

    @property
    def margin_mm(self) -> float | None:
        return None if self.flip is None else round(math.hypot(*self.flip), 2)

    @property
    def eye_share(self) -> float:
        return sum(sample.seen for sample in self.peeps) / len(self.peeps)

    @property
    def best_eye(self) -> EyeSample | None:
        """The one that sees most, and of equals the nearest to the middle."""
        seeing = [sample for sample in self.peeps if sample.seen]
        most = max((sample.share or 0 for sample in seeing), default=0)
        best = (sample for sample in seeing if (sample.share or 0) >= 0.99 * most)
        return min(best, key=lambda sample: math.hypot(sample.right, sample.up), default=None)

    @property
    def chance_wrong(self) -> float:
        return 1 - self.chance_seen if self.seen else self.chance_seen

    @property
    def too_close_because(self) -> tuple[str, ...]:
        reasons = {
            "margin": self.margin_mm is not None and self.margin_mm < self.tolerance_mm,
            "chance": self.chance_wrong > DOUBTFUL_CHANCE - 1e-9,
            "eye": not self.seen and self.eye_share > 0,
        }
        return tuple(reason for reason, holds in reasons.items() if holds)

    @property
    def call(self) -> str:
        return "too-close" if self.too_close_because else "seen" if self.seen else "hidden"

    @property
    def measure_again(self) -> str | None:
        if not self.too_close_because:
            return None
        return self.weightiest or next(iter(self.sighting.covered_by), self.name)

    def to_json(self) -> dict[str, Any]:
        own = (
            "name", "seen", "call", "too_close_because", "measure_again", "deciding_rule", "margin_mm", "flip",
            "chance_seen", "chance_interval", "eye_share", "seen_from",
        )  # fmt: skip
        document = {key: getattr(self, key) for key in own}
        document |= {key: getattr(self.sighting, key) for key in ("via", "share", "area_mm2", "covered_by")}
        return document | {"best_eye": self.best_eye and (self.best_eye.right, self.best_eye.up)}

    def __repr__(self) -> str:
        return f"<Dispute about {self.name} from {self.door.name}: {self.call}>"


def dispute(
    hall: Hall,
    door: str | Door,
    ghost: str,
    *,
    rules: HouseRules | None = None,
    tolerance: float = 1,
    degrees: float = 2,
    samples: int = 400,
    seed: int = 0,
) -> Dispute:
    """Say how sure a verdict is, if every piece may be off by `tolerance` millimetres and turned by `degrees`."""
    rules, door = rules or HouseRules(), hall.board.door(door)
    check_choice("ghost", ghost, [piece.name for piece in hall.ghosts])
    check_number(tolerance, 0, 20, "millimetres", "tolerance", ghost)
    check_number(degrees, 0, 45, "degrees", "degrees", ghost)
    check_number(samples, 20, 100_000, "count", "samples", ghost)
    check_number(seed, 0, 1e18, "whole", "seed", ghost)

    eye, referee = np.array(door.eye), Visibility(hall, rules)
    sighting = referee.measure(eye, hall[ghost])
    spread = sample_uncertainty(
        hall, eye, ghost, rules, mm=tolerance, degrees=degrees, samples=int(samples), seed=int(seed)
    )
    return Dispute(
        hall=hall,
        door=door,
        rules=rules,
        sighting=sighting,
        deciding_rule=_deciding_rule(hall, door, sighting, rules),
        flip=find_flip(hall, eye, ghost, rules, is_seen=sighting.seen),
        tolerance_mm=tolerance,
        tolerance_degrees=degrees,
        samples=int(samples),
        seed=int(seed),
        chance_seen=spread.chance_seen,
        chance_interval=spread.interval,
        weightiest=spread.most_decisive,
        peeps=_eye_samples(hall, door, sighting, rules),
        seen_from=tuple(other.name for other in hall.board.doors if referee.sees(other.eye, hall[ghost])),
    )


def dispute_all(
    hall: Hall,
    door: str | Door,
    *,
    rules: HouseRules | None = None,
    tolerance: float = 1,
    degrees: float = 2,
    samples: int = 400,
    seed: int = 0,
) -> tuple[Dispute, ...]:
    """Give a `dispute` for each ghost, the closest call first."""
    about = partial(dispute, hall, door, rules=rules, tolerance=tolerance, degrees=degrees, samples=samples, seed=seed)
    return tuple(sorted((about(ghost.name) for ghost in hall.ghosts), key=closeness))


def closeness(case: Dispute) -> tuple[bool, float, float]:
    return case.call != "too-close", math.inf if case.margin_mm is None else case.margin_mm, -case.chance_wrong


def shifted_eye(door: Door, right: float, up: float) -> Array:
    east, north = INWARD[door.side]
    return np.asarray(np.add(door.eye, (north * right, -east * right, up)))


def _eye_samples(hall: Hall, door: Door, centred: Sighting, rules: HouseRules) -> tuple[EyeSample, ...]:
    steps, pitch = range(-_EYE_STEPS, _EYE_STEPS + 1), hall.board.eye_shift / _EYE_STEPS
    shifts = {(a * pitch + 0.0, b * pitch + 0.0): None for b in steps for a in steps if math.hypot(a, b) <= _EYE_STEPS}
    ghost, visibility = hall[centred.name], Visibility(hall, rules, fastest_engine())

    def sample(right: float, up: float) -> EyeSample:
        if not (right or up):
            return EyeSample(right, up, centred.seen, centred.share)
        is_seen = visibility.sees(eye := shifted_eye(door, right, up), ghost)
        could_be_best = is_seen and centred.share < 1
        return EyeSample(right, up, is_seen, visibility.measure(eye, ghost).share if could_be_best else None)

    return tuple(sample(*shift) for shift in shifts)


def _deciding_rule(hall: Hall, door: Door, sighting: Sighting, rules: HouseRules) -> str | None:
    large = [ghost for ghost in hall.ghosts if ghost.size == "large" and ghost.name != sighting.name]
    otherwise = {
        key: (hall, replace(rules, **{key: default}))
        for key, default in vars(HouseRules()).items()
        if getattr(rules, key) != default
    }
    if large and sighting.seen:
        opaque = hall.with_pieces(*(replace(ghost, size="medium") for ghost in large))
        otherwise["large-ghost"] = opaque, replace(rules, ghosts_give_cover=True)
    for key, (other_hall, other_rules) in otherwise.items():
        if Visibility(other_hall, other_rules).sees(door.eye, other_hall[sighting.name]) != sighting.seen:
            return key
    return None
