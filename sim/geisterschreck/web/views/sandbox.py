import base64

from geisterschreck.scene.colours import chance_colours
from geisterschreck.text import verdicts
from geisterschreck.text.language import Language
from geisterschreck.web.gestures import FURNITURE_TOOLS, Handle
from geisterschreck.web.sandbox.advice import Answer
from geisterschreck.web.sandbox.sandbox import Sandbox
from geisterschreck.web.sandbox.sight import seen_from
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.views.looks import look_json
from geisterschreck.web.views.photos import photos_json
from geisterschreck.web.views.stage import css_colour, handles_json, motion_json, preview_json, stage_json
from geisterschreck.web.visitor import Visitor

_ANYTHING = Handle((*FURNITURE_TOOLS, "remove"))


def sandbox_json(visitor: Visitor) -> JsonObject:
    sandbox, say, answer = visitor.sandbox, visitor.say, visitor.present_answer
    scenario, hall, rules = sandbox.scenario, sandbox.hall, sandbox.scenario.rules
    door = scenario.door or ""
    full = visitor.full_verdict if visitor.full_verdict and visitor.full_verdict.is_about(scenario) else None
    seen = full.verdict.seen if full else seen_from(hall, door, rules)
    reasons = {ghost.name: verdicts.reason(ghost, say) for ghost in full.verdict.ghosts} if full else {}
    stage = stage_json(hall, rules, door, say)
    stage |= handles_json(hall, rules, dict.fromkeys([*hall.edition.names, *hall.names], _ANYTHING), say)
    stage["motion"] = sandbox.motion and motion_json(sandbox.motion)
    stage["floor"] = sandbox.present.photo and f"photos/{sandbox.present.photo}"
    return {
        "stage": stage,
        "look": look_json(hall, door, seen, reasons, full.framings if full else (), scenario.warnings, say),
        "canUndo": bool(sandbox.past),
        "canRedo": bool(sandbox.future),
        "sandbox": {
            "id": sandbox.present.id,
            "title": say.translate(scenario.title),
            "seenByDoor": full and full.by_door,
            "answer": answer and _answer(answer, sandbox, say),
            "photos": photos_json(visitor),
        },
    }


def _answer(answer: Answer, sandbox: Sandbox, say: Language) -> JsonObject:
    offers = [
        {"label": offer.label, "lines": offer.lines}
        | {"preview": preview_json(sandbox.hall, offer.hall, sandbox.scenario.rules, (), say)}
        for offer in answer.offers
    ]
    heat = answer.heat and {
        "picture": "data:image/png;base64," + base64.b64encode(answer.heat).decode(),
        "colours": [css_colour(colour) for colour in chance_colours([0, 0.25, 0.5, 0.75, 1]).tolist()],
    }
    has_a_report = answer.document is not None
    return {"title": answer.title, "lines": answer.lines, "offers": offers, "heat": heat, "hasReport": has_a_report}
