"""Who is seen through the keyhole."""

from geisterschreck.sight.judging import look, look_all
from geisterschreck.sight.survey import survey
from geisterschreck.sight.verdict import Glimpse, HouseRules, Sighting, Verdict

__all__ = ["Glimpse", "HouseRules", "Sighting", "Verdict", "look", "look_all", "survey"]
