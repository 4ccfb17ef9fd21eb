"""Verdicts in plain words, for pictures and the terminal alike."""

from collections.abc import Sequence

from geisterschreck.sight import HouseRules, Sighting, Verdict
from geisterschreck.sight.verdict import Shift
from geisterschreck.text.language import Language


def headline(verdict: Verdict, say: Language) -> str:
    return count_seen(verdict.door.name, len(verdict.seen), len(verdict.ghosts), say)


def count_seen(door: str, seen: int, ghosts: int, say: Language) -> str:
    return say("verdict-headline" if ghosts else "verdict-of-no-ghosts", door=door, seen=seen, count=ghosts)


def ways(sighting: Sighting, say: Language) -> str:
    """Say whether the ghost shows directly, in the mirror, or both."""
    return say.listing(say(f"way-{glimpse.way}") for glimpse in sighting.glimpses)


def amount(sighting: Sighting, say: Language) -> str:
    """Say how much of the ghost shows."""
    return say("amount-seen", share=share_of_outline(sighting.share, say), area=area(sighting.area_mm2, say))


def share_of_outline(share: float, say: Language) -> str:
    return say("less-than", amount=say.percent(0.001)) if 0 < share < 0.0005 else say.percent(share)


def area(mm2: float, say: Language) -> str:
    if 0 < mm2 < 0.005:
        return say("less-than", amount=say.number(0.01))
    return say.number(mm2, ".2f" if mm2 < 1 else ".1f" if mm2 < 10 else ".0f")


def eye_shift(shift: Shift, say: Language) -> str:
    """Say where in the keyhole an eye is, to a hundredth of a millimetre. For the middle, the text is empty."""
    right, up = shift
    parts = {"right": right, "left": -right, "up": up, "down": -up}
    return say.listing(say(way, mm=say.number(round(mm, 2))) for way, mm in parts.items() if mm >= 0.005)


def with_the_eye(sighting: Sighting, say: Language) -> str:
    return (shift := eye_shift(sighting.eye, say)) and say("with-the-eye", shift=shift)


def reason(sighting: Sighting, say: Language) -> str:
    """Say why a ghost is seen or hidden, to follow that word."""
    if sighting.seen:
        how = " ".join(filter(None, [ways(sighting, say), with_the_eye(sighting, say)]))
        return f"{how}: {amount(sighting, say)}"
    if sighting.undecided:
        return say("reason-undecided")
    if sighting.glimpses:
        return say("reason-too-little", amount=amount(sighting, say))
    return say("reason-covered", cover=sighting.covered_by) if sighting.covered_by else say("reason-between-pixels")


def without_proof(undecided: Sequence[str], say: Language) -> str:
    return say("ghosts-undecided", ghosts=undecided) if undecided else ""


def house_rules(rules: HouseRules, say: Language) -> str:
    """Name the house rules that are on. Without any, the text is empty."""
    switches = {
        "no-mirror": not rules.mirror,
        "no-ghost-cover": not rules.ghosts_give_cover,
        "least-area": rules.least_area_mm2,
        "any-eye": rules.eye == "any",
    }
    active = [say(key, least=rules.least_area_mm2) for key, is_on in switches.items() if is_on]
    return say("house-rules", rules=active) if active else ""
