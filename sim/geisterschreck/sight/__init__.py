"""Who is seen through the keyhole."""

from geisterschreck.sight.disputes.dispute import Dispute, dispute, dispute_all
from geisterschreck.sight.looks import look, look_all, survey
from geisterschreck.sight.verdict import Glimpse, HouseRules, Sighting, Verdict

__all__ = [
    "Dispute", "Glimpse", "HouseRules", "Sighting", "Verdict", "dispute", "dispute_all", "look", "look_all", "survey"
]  # fmt: skip
