"""Physical actions. Each takes a Hall and returns an Outcome: a new Hall at rest, and the motion."""

from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.knocking_over import knock_over
from geisterschreck.physics.placement.leaning import lean, stable_leans
from geisterschreck.physics.placement.pushing import push
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import arrange, place, remove
from geisterschreck.physics.settling import settle

__all__ = [
    "Motion",
    "Outcome",
    "Placement",
    "arrange",
    "knock_over",
    "lean",
    "place",
    "push",
    "remove",
    "settle",
    "stable_leans",
]
