"""What people changed in a real table's game, as sentences."""

from geisterschreck.rules.actions import OUT, SUPPLY, Walk
from geisterschreck.rules.events import Acted, Corrected, Event, Overruled
from geisterschreck.rules.state import State
from geisterschreck.text.language import Language
from geisterschreck.text.notation import spell_for_people


def undone(entry: Event | None, say: Language) -> str:
    match entry:
        case Acted(player, _, action):
            return say("undone", entry=say("entry-answer", who=player, answer=spell_for_people(action, say)))
        case Corrected():
            return say("undone", entry=say("entry-correction", piece=entry.piece))
        case Overruled(_, door):
            return say("undone", entry=say("entry-overruling", door=door))
    return ""


def corrected(correction: Corrected, state: State, say: Language) -> str:
    """Tell it in the state that it has led to."""
    if isinstance(action := correction.action, Walk) and action.to in (OUT, SUPPLY):
        return say(f"corrected-{action.to}", piece=correction.piece)
    return say("corrected", piece=correction.piece, field=state.field_of(correction.piece))
