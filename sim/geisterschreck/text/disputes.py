"""A dispute in sentences: first the rulebook's question, then how sure the answer is."""

import math
from collections.abc import Iterator

from geisterschreck.hall import Piece
from geisterschreck.sight import Dispute, Glimpse, Sighting
from geisterschreck.sight.disputes.dispute import DOUBTFUL_CHANCE
from geisterschreck.sight.proof import LEAST_OPENING_MM
from geisterschreck.sight.verdict import MIDDLE
from geisterschreck.text.language import Language
from geisterschreck.text.verdicts import area, eye_shift, share_of_outline


def answer(case: Dispute, say: Language) -> str:
    return say("question", ghost=case.name, door=say.door(case.door.name), answer=reply(case, say))


def reply(case: Dispute, say: Language) -> str:
    shift = eye_shift(case.witness.eye, say) if case.witness else ""
    return say("answer-shifted", shift=shift) if shift else say(f"answer-{case.proof}")


def is_sure(case: Dispute) -> bool:
    """Say whether the answer for the whole keyhole stands within the errors."""
    against = 1 - case.chance_any_eye if case.proof == "seen" else case.chance_any_eye
    has_doubt = case.call == "too-close" and (case.proof != "seen" or case.rules.eye == "any")
    return against < DOUBTFUL_CHANCE - 1e-9 and not has_doubt and case.piece_in_doubt is None


def certainty(case: Dispute, say: Language) -> str:
    if case.piece_in_doubt is not None:
        return say("not-called", piece=case.piece_in_doubt)
    errors = [say("pose-error", mm=say.number(case.tolerance_mm), degrees=say.number(case.tolerance_degrees))]
    if all(None not in (piece.tolerance_mm, piece.tolerance_degrees) for piece in case.hall.pieces):
        errors = [say("own-pose-errors")]
    elif own := [p.name for p in case.hall.pieces if (p.tolerance_mm, p.tolerance_degrees) != (None, None)]:
        errors[0] += " " + say("own-tolerances", count=len(own))
    if case.size_error and has_assumed_lengths(case):
        errors.append(say("size-error", percent=say.percent(case.size_error / 100)))
    chance = _chance(case.chance_any_eye, case.chance_any_eye_interval, say)
    sampled = say("chance-any-eye", errors=say.listing(errors), chance=chance, samples=case.samples)
    return f"{sureness(case, say)} {sampled}".strip()


def sureness(case: Dispute, say: Language) -> str:
    return "" if case.proof == "undecided" else say("sure" if is_sure(case) else "not-sure")


def deciding_rule(case: Dispute, say: Language) -> str:
    """Without such a rule, the text is empty."""
    return say(f"rule-{case.deciding_rule}", least=say.number(case.rules.least_area_mm2)) if case.deciding_rule else ""


def findings(case: Dispute, say: Language) -> list[str]:
    """Give the evidence for the answer, the referee's call with its margin, and what to do about any doubt."""
    sentences = [" ".join(_whole_keyhole(case, say)), " ".join(_the_call(case, say))]
    return [*filter(None, [*sentences, advice(case, say), say("assumed") * rests_on_assumed_sizes(case)])]


def advice(case: Dispute, say: Language) -> str:
    """Say what to do about the doubt. Without one, the text is empty."""
    if case.piece_in_doubt is not None:
        return say("check-in-doubt", piece=case.piece_in_doubt)
    if case.measure_again is not None and (not is_sure(case) or {"margin", "chance"} & set(case.too_close_because)):
        return say("measure-again" if not is_sure(case) else "measure-for-the-middle", piece=case.measure_again)
    return ""


def evidence(case: Dispute, say: Language) -> str:
    """Say what the witness sees, or else what the search for one found."""
    if case.witness_view is not None:
        return " ".join(_what_shows(case, case.witness_view, say))
    key = "proved-too-little" if case.sighting.glimpses or case.rules.least_area_mm2 else "proved"
    search = say(key if case.proof == "hidden" else "unproved", mm=say.number(LEAST_OPENING_MM))
    return " ".join([search, *_what_shows(case, case.sighting, say)])


def middle_call(case: Dispute, say: Language) -> str:
    return say("middle-call", verdict=_from_the_middle(case, say))


def margin(case: Dispute, say: Language) -> str | None:
    """Give the length of the slide as it is put in words."""
    return case.flip and say.number(math.hypot(*(mm for mm, _ in _parts_of(case.flip))), ".1f")


def rests_on_assumed_sizes(case: Dispute) -> bool:
    """Say whether a size of the board, the eye, or a piece in the hall is only assumed."""
    return has_assumed_lengths(case) or _is_any_assumed(case, ["board.", *["glass."] * ("mirror" in case.hall)])


def has_assumed_lengths(case: Dispute) -> bool:
    pieces = (f"ghosts.{p.size}." if p.is_ghost else f"furniture.{p.name}." for p in case.hall.pieces)
    return _is_any_assumed(case, ["eye.", *pieces])


def _is_any_assumed(case: Dispute, keys: list[str]) -> bool:
    return any(mark == "assumed" and key.startswith(tuple(keys)) for key, mark in case.hall.edition.provenance)


def _chance(share: float, interval: tuple[float, float], say: Language) -> str:
    low, high = (say.percent(round(end, 3)) for end in interval)
    return say("chance-with-interval", chance=say.percent(share), low=low, high=high)


def _whole_keyhole(case: Dispute, say: Language) -> Iterator[str]:
    yield from filter(None, [evidence(case, say)])
    if case.witness_view is not None:
        yield _moving_the_head(case, say)
    if case.deciding_rule is not None:
        yield deciding_rule(case, say)


def _what_shows(case: Dispute, sighting: Sighting, say: Language) -> Iterator[str]:
    for glimpse in sighting.glimpses if sighting.seen else ():
        part, way = say(_part(case.hall[case.name], glimpse)), say(f"way-{glimpse.way}")
        share = share_of_outline(glimpse.share, say)
        yield say("shows", part=part, way=way, share=share, area=area(glimpse.area_mm2, say))
    if not sighting.seen and sighting.glimpses:
        yield say("too-little", area=area(sighting.area_mm2, say))
    elif case.proof == "hidden" and sighting.covered_by:
        yield say("hidden-by", cover=sighting.covered_by)


def _the_call(case: Dispute, say: Language) -> Iterator[str]:
    if case.rules.eye == "any":
        yield flipping(case, say)
        return
    yield middle_call(case, say)
    yield flipping(case, say)
    if case.chance_seen != case.chance_any_eye:
        yield say("chance-middle", chance=_chance(case.chance_seen, case.chance_interval, say))
    if case.too_close_because:
        yield say("because", reasons=say.listing(say(f"because-{reason}") for reason in case.too_close_because))


def _from_the_middle(case: Dispute, say: Language) -> str:
    sighting = case.sighting
    if case.seen or case.proof == "hidden":
        return say("middle-seen" if case.seen else "middle-hidden")
    if case.witness is not None and case.witness.eye == MIDDLE:
        return say("middle-hairline")
    if sighting.glimpses:
        return say("middle-too-little", area=area(sighting.area_mm2, say))
    return say("middle-hidden-by", cover=sighting.covered_by) if sighting.covered_by else say("middle-hidden")


def _part(ghost: Piece, glimpse: Glimpse) -> str:
    if glimpse.share > 0.5:
        return "all" if glimpse.share == 1 else "most"
    height = ghost.pose.inverse().apply(glimpse.path[-1])[2] / ghost.shape.size[2]
    return "head" if height > 0.2 else "hem" if height < -0.2 else "body"


def _parts_of(slide: tuple[float, float]) -> list[tuple[float, str]]:
    """Give the longer part first. Each is rounded up, so that the slide still flips when someone tries it."""
    east, north = slide
    parts = [(abs(east), "east" if east > 0 else "west"), (abs(north), "north" if north > 0 else "south")]
    major, minor = sorted(parts, reverse=True)
    return [(math.ceil(mm * 10 - 1e-6) / 10, way) for mm, way in ([major] if minor[0] < 0.05 else [major, minor])]


def flipping(case: Dispute, say: Language) -> str:
    if case.flip is None:
        return say("no-flip", limit=say.number(case.hall.board.field))
    major, *minor = (say(f"toward-{way}", mm=say.number(mm, ".1f")) for mm, way in _parts_of(case.flip))
    outcome = say("then-hidden" if case.seen else "then-seen")
    if not minor:
        return say("flip-straight", slide=major, outcome=outcome)
    return say("flip-aslant", slide=major, aside=minor[0], margin=margin(case, say), outcome=outcome)


def _moving_the_head(case: Dispute, say: Language) -> str:
    if (best := case.best_eye) is None:
        return say("eye-few", count=len(case.peeps))
    if case.witness is not None and case.witness.eye != MIDDLE:
        return say("eye-share", share=say.percent(case.eye_share))
    return say(
        "eye-some", share=say.percent(case.eye_share), best=eye_shift((best.right, best.up), say) or say("centred")
    )
