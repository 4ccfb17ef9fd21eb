"""Physical actions. Each takes a Hall and returns an Outcome: a new Hall at rest, and the motion."""

from geisterschreck.physics.outcome import Motion, Outcome
from geisterschreck.physics.placement.leaning import lean
from geisterschreck.physics.placement.pushing import push
from geisterschreck.physics.placement.request import Placement
from geisterschreck.physics.placement.setting_down import arrange, place, remove
from geisterschreck.physics.settling import settle

__all__ = ["Motion", "Outcome", "Placement", "arrange", "lean", "place", "push", "remove", "settle"]
