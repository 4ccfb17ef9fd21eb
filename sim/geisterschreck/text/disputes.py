"""A dispute in sentences."""

import math
from collections.abc import Iterator

from geisterschreck.hall import Piece
from geisterschreck.sight import Dispute, Glimpse
from geisterschreck.text.language import Language
from geisterschreck.text.verdicts import area


def the_call(case: Dispute, say: Language) -> str:
    verdict = say("seen" if case.seen else "hidden")
    key = "eye" if case.too_close_because == ("eye",) else case.call
    return say(f"call-{key}", ghost=case.name, door=say.door(case.door.name), verdict=verdict)


def findings(case: Dispute, say: Language) -> list[str]:
    """Give the sentences that follow the call: the verdict with its margin, the doubts, and what to do about them."""
    low, high = map(say.percent, (round(end, 3) for end in case.chance_interval))
    tolerances = {"mm": say.number(case.tolerance_mm), "degrees": say.number(case.tolerance_degrees)}
    sentences = [
        " ".join([*_reasons(case, say), _margin(case, say)]),
        say("chance", chance=say.percent(case.chance_seen), low=low, high=high, samples=case.samples, **tolerances),
        _moving_the_head(case, say),
    ]
    if case.measure_again is not None:
        reasons = say.listing(say(f"because-{reason}") for reason in case.too_close_because)
        sentences.append(say("because", reasons=reasons, piece=say.piece(case.measure_again)))
    return sentences + [say("assumed")] * rests_on_assumed_sizes(case)


def rests_on_assumed_sizes(case: Dispute) -> bool:
    """Say whether a size of the board, the eye, or a piece in the hall is only assumed."""
    keys = [
        "board.",
        "eye.",
        *(f"ghosts.{p.size}." if p.is_ghost else f"furniture.{p.name}." for p in case.hall.pieces),
    ]
    keys += ["glass."] * ("mirror" in case.hall)
    return any(mark == "assumed" and key.startswith(tuple(keys)) for key, mark in case.hall.edition.provenance)


def _reasons(case: Dispute, say: Language) -> Iterator[str]:
    sighting = case.sighting
    for glimpse in sighting.glimpses if case.seen else ():
        part, way = say(_part(case.hall[case.name], glimpse)), say(f"way-{glimpse.way}")
        yield say("shows", part=part, way=way, share=say.percent(glimpse.share), area=area(glimpse.area_mm2, say))
    if not case.seen and sighting.glimpses:
        yield say("too-little", area=area(sighting.area_mm2, say))
    elif not case.seen and sighting.covered_by:
        yield say("hidden-by", cover=sighting.covered_by)
    if case.deciding_rule is not None:
        yield say(f"rule-{case.deciding_rule}", least=say.number(case.rules.least_area_mm2))


def _part(ghost: Piece, glimpse: Glimpse) -> str:
    if glimpse.share > 0.5:
        return "all" if glimpse.share == 1 else "most"
    height = ghost.pose.inverse().apply(glimpse.path[-1])[2] / ghost.shape.size[2]
    return "head" if height > 0.2 else "hem" if height < -0.2 else "body"


def _margin(case: Dispute, say: Language) -> str:
    if case.flip is None:
        return say("no-flip", limit=say.number(case.hall.board.field))
    east, north = case.flip
    # Each part is rounded up, so that the slide still flips when someone tries it.
    parts = sorted([(abs(east), "east" if east > 0 else "west"), (abs(north), "north" if north > 0 else "south")])
    minor, major = (say(f"toward-{way}", mm=say.number(math.ceil(mm * 10 - 1e-6) / 10, ".1f")) for mm, way in parts)
    outcome = say("then-hidden" if case.seen else "then-seen")
    if parts[0][0] < 0.05:
        return say("flip-straight", slide=major, outcome=outcome)
    margin = say.number(math.hypot(east, north), ".1f")
    return say("flip-aslant", slide=major, aside=minor, margin=margin, outcome=outcome)


def _moving_the_head(case: Dispute, say: Language) -> str:
    if (best := case.best_eye) is None:
        return say("eye-none")
    ways = {"right": best.right, "left": -best.right, "up": best.up, "down": -best.up}
    shifts = [say(way, mm=say.number(distance)) for way, distance in ways.items() if distance > 0]
    return say("eye-some", share=say.percent(case.eye_share), best=say.listing(shifts or [say("centred")]))
