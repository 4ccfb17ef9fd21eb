"""A look through the keyhole: who is seen, and why."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from geisterschreck.hall import Hall
from geisterschreck.pictures.views.framing import Framing, framings_of
from geisterschreck.rules.events import Judged, Looked
from geisterschreck.scene.colours import ghost_colour
from geisterschreck.sight import HouseRules
from geisterschreck.text import verdicts
from geisterschreck.text.language import Language
from geisterschreck.web.games.log import ShownLook
from geisterschreck.web.refusals import as_sentence
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.views.stage import css_colour


def look_json(
    hall: Hall,
    door: str,
    seen: Sequence[str],
    reasons: Mapping[str, str],
    framings: Sequence[Framing],
    warnings: Iterable[str],
    say: Language,
) -> JsonObject:
    """The seen ghosts come first. Reasons and framings may be missing."""
    by_name = {framing.ghost.name: framing for framing in framings}
    ghosts = [
        {
            "name": ghost.name,
            "label": say.label(ghost.name),
            "colour": css_colour(ghost_colour(ghost)),
            "isSeen": ghost.name in seen,
            "verdict": say("label-seen" if ghost.name in seen else "label-hidden"),
            "reason": reasons.get(ghost.name, ""),
            "closeUp": by_name[ghost.name].shot if ghost.name in by_name else None,
            "path": by_name[ghost.name].path if ghost.name in by_name else None,
        }
        for ghost in sorted(hall.ghosts, key=lambda ghost: ghost.name not in seen)
    ]
    return {
        "door": door,
        "headline": verdicts.count_seen(door, len(seen), len(ghosts), say),
        "ghosts": ghosts,
        "cautions": [as_sentence(say("warning-first", warning=warning), say) for warning in warnings],
    }


def recorded_look_json(look: ShownLook, say: Language) -> JsonObject:
    """It shows the stored verdicts, and judges nothing anew."""
    hall, looked = look.state.hall, look.looked
    reasons = {ghost.name: _reason(ghost, say) for ghost in looked.ghosts}
    framings = _framings(hall, look.state.options.rules, looked)
    warnings = [*look.doubts, *[say("overruled-at-the-table")] * look.is_overruled]
    return look_json(hall, looked.door, looked.seen, reasons, framings, warnings, say)


def _reason(ghost: Judged, say: Language) -> str:
    if ghost.undecided:
        return say("reason-undecided")
    if not ghost.seen:
        return say("reason-covered", cover=ghost.covered_by) if ghost.covered_by else ""
    ways = say.listing(say(f"way-{way}") for way in ghost.via or ())
    return say("seen-in-part", ways=ways, share=verdicts.share_of_outline(ghost.share, say)) if ghost.share else ways


@lru_cache(maxsize=16)
def _framings(hall: Hall, rules: HouseRules, looked: Looked) -> list[Framing]:
    seen = {ghost.name: ghost.via for ghost in looked.ghosts if ghost.seen}
    return framings_of(hall, rules, hall.board.door(looked.door), seen)
