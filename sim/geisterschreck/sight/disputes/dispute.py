"""The referee's verdict on one ghost, and how sure it is."""

import math
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from geisterschreck.checks import check_number
from geisterschreck.errors import check_choice
from geisterschreck.hall import Door, Hall
from geisterschreck.sight.disputes.eye_grid import EyeSample, eye_samples
from geisterschreck.sight.disputes.margin import Slide, find_flip
from geisterschreck.sight.disputes.sampling import Tolerance, draw_samples
from geisterschreck.sight.disputes.uncertainty import sample_uncertainty
from geisterschreck.sight.proof import ProofResult, Witness
from geisterschreck.sight.verdict import DIRECT, HouseRules, Sighting
from geisterschreck.sight.visibility import Visibility

DOUBTFUL_CHANCE = 0.05
SIZE_ERROR_PERCENT = 5


@dataclass(frozen=True, kw_only=True, repr=False)
class Dispute:
    hall: Hall
    door: Door
    rules: HouseRules
    sighting: Sighting
    """The referee's verdict under the house rules: by default, from the middle of the keyhole."""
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
    proof: ProofResult = "undecided"
    """Whether any eye in the whole keyhole sees it."""
    witness_view: Sighting | None = None
    """What such an eye sees."""
    size_error: float = 0
    """By how many percent each assumed size was varied in the samples."""
    chance_any_eye: float = 0
    chance_any_eye_interval: tuple[float, float] = (0, 1)

    @property
    def name(self) -> str:
        return self.sighting.name

    @property
    def seen(self) -> bool:
        return self.sighting.seen

    @property
    def witness(self) -> Witness | None:
        return None if self.witness_view is None else Witness.of(self.witness_view)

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
    def piece_in_doubt(self) -> str | None:
        """A piece that may stand quite otherwise, and that is the ghost, or could cover or reflect it."""
        ghost, eye = self.hall[self.name], np.array(self.door.eye)
        sight, shows_directly = ghost.pose.centre - eye, self.seen and DIRECT in self.sighting.via
        for piece in (piece for piece in self.hall.pieces if piece.in_doubt):
            along = np.clip((piece.pose.centre - eye) @ sight / (sight @ sight), 0, 1)
            aside = math.dist(piece.pose.centre, eye + along * sight) - piece.shape.radius - ghost.shape.radius
            could_reflect = piece.shape.glass is not None and self.rules.mirror and not shows_directly
            if aside < (piece.tolerance_mm or 0) or could_reflect or (piece.could_be_anywhere and not piece.is_ghost):
                return piece.name
        return None

    @property
    def too_close_because(self) -> tuple[str, ...]:
        given = Tolerance(self.tolerance_mm, self.tolerance_degrees)
        tolerance = max(given.of(self.hall[name]).mm for name in (self.name, *self.sighting.covered_by))
        chance_wrong = self.chance_any_eye if self.proof == "hidden" else self.chance_wrong
        reasons = {
            "margin": self.margin_mm is not None and self.margin_mm < tolerance,
            "chance": chance_wrong > DOUBTFUL_CHANCE - 1e-9,
            "eye": not self.seen and self.proof == "seen",
            "undecided": self.proof == "undecided",
            "in-doubt": self.piece_in_doubt is not None,
        }
        return tuple(reason for reason, holds in reasons.items() if holds)

    @property
    def call(self) -> str:
        return "too-close" if self.too_close_because else "seen" if self.seen else "hidden"

    @property
    def measure_again(self) -> str | None:
        if not self.too_close_because:
            return None
        return self.piece_in_doubt or self.weightiest or next(iter(self.sighting.covered_by), self.name)

    def to_json(self) -> dict[str, Any]:
        own = (
            "name", "seen", "call", "too_close_because", "measure_again", "deciding_rule", "margin_mm", "flip",
            "chance_seen", "chance_interval", "eye_share", "seen_from", "proof", "chance_any_eye",
            "chance_any_eye_interval",
        )  # fmt: skip
        document = {key: getattr(self, key) for key in own}
        document |= {key: getattr(self.sighting, key) for key in ("via", "share", "area_mm2", "covered_by")}
        document["witness"] = self.witness and self.witness._asdict()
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
    size_error: float = SIZE_ERROR_PERCENT,
) -> Dispute:
    """Say whether any eye sees a ghost, and how sure that is.

    Every piece may be off by `tolerance` millimetres and turned by `degrees`, unless it has figures of its own. Every
    assumed size may be off by `size_error` percent.
    """
    rules, door = rules or HouseRules(), hall.board.door(door)
    check_choice("ghost", ghost, [piece.name for piece in hall.ghosts])
    check_number(tolerance, 0, 20, "millimetres", "tolerance", ghost)
    check_number(degrees, 0, 45, "degrees", "degrees", ghost)
    check_number(samples, 20, 100_000, "count", "samples", ghost)
    check_number(seed, 0, 1e18, "whole", "seed", ghost)
    check_number(size_error, 0, 20, "percent", "size_error", ghost)

    referee, piece = Visibility(hall, rules), hall[ghost]
    proof, centred = referee.prove(door, piece), referee.measure(door.eye, piece)
    sighting = centred if rules.eye == "middle" else proof.sighting
    drawn = draw_samples(hall, Tolerance(tolerance, degrees), size_error / 100, int(samples), int(seed))
    spread = sample_uncertainty(referee, door, ghost, drawn)
    chance = spread.from_the_middle if rules.eye == "middle" else spread.by_any_eye
    return Dispute(
        hall=hall,
        door=door,
        rules=rules,
        sighting=sighting,
        deciding_rule=_deciding_rule(hall, door, sighting, rules),
        flip=find_flip(hall, door, ghost, rules, is_seen=sighting.seen),
        tolerance_mm=tolerance,
        tolerance_degrees=degrees,
        samples=int(samples),
        seed=int(seed),
        chance_seen=chance.share,
        chance_interval=chance.interval,
        weightiest=chance.most_decisive or (None if sighting.seen else spread.by_any_eye.most_decisive),
        peeps=eye_samples(referee, door, centred),
        seen_from=tuple(door.name for door in compress(hall.board.doors, referee.doors_seeing(piece))),
        proof=proof.outcome,
        witness_view=proof.best_view,
        size_error=size_error,
        chance_any_eye=spread.by_any_eye.share,
        chance_any_eye_interval=spread.by_any_eye.interval,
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
    size_error: float = SIZE_ERROR_PERCENT,
) -> tuple[Dispute, ...]:
    """Give a `dispute` for each ghost, the closest call first."""
    about = partial(dispute, hall, door, rules=rules, tolerance=tolerance, degrees=degrees, samples=samples, seed=seed)
    return tuple(sorted((about(ghost.name, size_error=size_error) for ghost in hall.ghosts), key=closeness))


def closeness(case: Dispute) -> tuple[bool, float, float]:
    return case.call != "too-close", math.inf if case.margin_mm is None else case.margin_mm, -case.chance_wrong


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
        if Visibility(other_hall, other_rules).doors_seeing(other_hall[sighting.name], [door])[0] != sighting.seen:
            return key
    return None
