"""A person's own open decision."""

from geisterschreck.formats.record.lines import action_fields
from geisterschreck.rules.actions import OUT, Action, Pass, Pick, Replace, Roll
from geisterschreck.rules.game import Position
from geisterschreck.text.events import option_name
from geisterschreck.text.language import Language, capitalised
from geisterschreck.web.games.drafts.correction import CorrectionDraft
from geisterschreck.web.games.drafts.draft import Draft
from geisterschreck.web.games.drafts.walks import DraftedWalk, WalksDraft
from geisterschreck.web.games.turns import Turn
from geisterschreck.web.views.assets import JsonObject


def turn_json(turn: Turn, say: Language) -> JsonObject:
    draft = turn.draft
    kind = "correction" if isinstance(draft, CorrectionDraft) else draft.decision.kind
    is_a_choice = not draft.handles and draft.decision.answers[0] in (Pick, Roll, Replace)
    options = Position(draft.state).candidates() if is_a_choice else ()
    return {
        "name": turn.name,
        "kind": kind,
        "prompt": _prompt(draft, kind, say),
        "confirm": _confirm(draft, kind, say) if draft.answers else None,
        "isHandedIn": turn.is_handed_in,
        "drafted": action_fields(draft.actions[-1]) if draft.actions else None,
        "options": [_option(draft, each, say) for each in options],
        "walks": [_walk(each, say) for each in draft.walks] if isinstance(draft, WalksDraft) else [],
        "cardSteps": sorted({card.steps for card in draft.state.hall.edition.deck}) if kind == "card" else [],
        "asMeasured": isinstance(draft, CorrectionDraft) and draft.as_measured,
    }


def _prompt(draft: Draft, kind: str, say: Language) -> str:
    who, pieces = say.label(draft.decision.player), list(draft.handles)
    if kind == "walk":
        left = draft.outcome.steps_left(draft.decision.player)
        return say("turn-walk" if left else "turn-walked", who=who, count=left)
    if draft.decision.by_chance and kind != "correction":
        return capitalised(say.translate(draft.decision.question(draft.state))) + "."
    if draft.actions and pieces:
        return say("turn-confirm")
    return say(f"turn-{kind}", who=who, pieces=pieces)


def _confirm(draft: Draft, kind: str, say: Language) -> str:
    if isinstance(draft, WalksDraft) and draft.actions:
        return say("confirm-steps", count=sum(walk.steps for walk in draft.walks))
    return say(f"pass-{kind}") if draft.answers == (Pass(),) else say("confirm")


def _option(draft: Draft, action: Action, say: Language) -> JsonObject:
    match draft.decision.kind, action:
        case "midnight", Pick(card):
            label = say(f"card-{card}")
        case "keyhole", Pick(door):
            label = say.door(door)
        case _, Pick(name) | Replace(name):
            label = capitalised(option_name(name, say))
        case _:
            label = str(getattr(action, "number", ""))
    return {"label": label, "answer": action_fields(action), "isChosen": action in draft.actions}


def _walk(drafted: DraftedWalk, say: Language) -> JsonObject:
    walk = drafted.walk
    key = "drafted-leaving" if walk.to == OUT else "drafted-merge" if walk.merge else "drafted-walk"
    label = say(key, ghost=walk.ghost, field=walk.to, other=walk.merge or "", steps=say("steps", count=drafted.steps))
    return {"piece": drafted.piece, "label": label}
