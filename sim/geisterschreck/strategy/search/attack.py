"""The opponents' answer to a fort: the one furniture move that does it most harm."""

from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random

from geisterschreck.hall import Hall
from geisterschreck.progress import Progress
from geisterschreck.rules.actions import Move
from geisterschreck.strategy.search.building import built
from geisterschreck.strategy.search.exploring import Exploration
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Site

# Taking a piece away is most of the harm that it can do. Only a mirror, or cover for a ghost, must be aimed.
_BUDGET, _AIMING_BUDGET = 12, 100


@dataclass(frozen=True)
class Attack:
    move: Move
    score: float
    """The fort's score after that move."""
    hall: Hall = field(repr=False)


def best_attack(hall: Hall, goal: Goal, seed: int, progress: Progress) -> Attack | None:
    """Search for each of the hall's pieces with the opposite goal. The goal's residents are in the hall."""
    residents = {field: ghost.name for field, ghost in zip(goal.fields, goal.residents, strict=True)}
    hiding = tuple(name for name in (residents.get(name, name) for name in goal.cover) if name in hall)
    opposite, attacks = replace(goal, cover=goal.expose, expose=hiding, newcomer=None, residents=()), []
    for number, piece in enumerate(hall.furniture if opposite.names else ()):
        progress(number / len(hall.furniture))
        site, is_mirror = Site(hall, [piece]), piece.shape.glass is not None and goal.rules.mirror
        if not all(name in site.rest for name in opposite.names):
            continue
        budget = _AIMING_BUDGET if is_mirror or opposite.cover else _BUDGET
        layouts = Exploration(site, opposite, ("upright", "flat"), budget, Random(seed), enough=1).run()
        for [step] in islice(built(site, layouts), 1):
            attacks.append(Attack(step.placed.move, goal.score(goal.chances(step.hall)), step.hall))
    return min(attacks, key=lambda attack: attack.score, default=None)
