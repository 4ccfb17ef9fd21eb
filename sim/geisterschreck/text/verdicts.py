"""Verdicts in plain words, for pictures and the terminal alike."""

from geisterschreck.errors import listing
from geisterschreck.sight import HouseRules, Sighting, Verdict
from geisterschreck.sight.verdict import DIRECT, MIRROR
from geisterschreck.text.language import Language

_WAYS = {DIRECT: "directly", MIRROR: "in the mirror"}


def headline(verdict: Verdict) -> str:
    count = len(verdict.ghosts)
    if not count:
        return f"From {verdict.door.name}: no ghost is in the hall."
    ghosts = "ghost" if count == 1 else "ghosts"
    return f"From {verdict.door.name}: {len(verdict.seen)} of {count} {ghosts} seen."


def ways(sighting: Sighting) -> str:
    return listing(_WAYS[glimpse.way] for glimpse in sighting.glimpses)


def amount(sighting: Sighting) -> str:
    share, area = sighting.share, sighting.area_mm2
    percent = "under 1%" if share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
    return f"{percent} of it, {area:.{2 if area < 1 else 1 if area < 10 else 0}f} mm²"


def reason(sighting: Sighting) -> str:
    """Why a ghost is seen or hidden, to follow that word."""
    if sighting.seen:
        return f"{ways(sighting)}: {amount(sighting)}"
    if sighting.glimpses:
        return f"by the house rule, as too small an area shows: {amount(sighting)}"
    return f"by {listing(sighting.covered_by)}" if sighting.covered_by else "between the pixels"


def house_rules(rules: HouseRules, language: Language | None = None) -> str:
    """The switches that are on, or nothing."""
    say = language or Language("en")
    switches = {
        "no-mirror": not rules.mirror,
        "no-ghost-cover": not rules.ghosts_give_cover,
        "least-area": rules.least_area_mm2,
    }
    active = [say(key, least=say.number(rules.least_area_mm2)) for key, is_on in switches.items() if is_on]
    return say("house-rules", rules=say.listing(active)) if active else ""
