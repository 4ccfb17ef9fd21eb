"""A game's events as one sentence each, in the viewer's language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from geisterschreck.render.language import Language
from geisterschreck.render.replay import captions
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Draw, Move, Pass, Pick, Roll
from geisterschreck.rules.midnight import after_dizzy
from geisterschreck.rules.state import State


def chronicle(history: Sequence[events.Event], say: Language) -> Iterator[tuple[int, str]]:
    """Each sentence, with the number of events after which it is true. Secret plans give none."""
    for count, event in enumerate(history, start=1):
        if sentence := _sentence(event, say):
            is_before_its_work = isinstance(event, events.Acted) and isinstance(event.action, Move)
            yield min(count + is_before_its_work, len(history)), sentence


def state_after(state: State, event: events.Event) -> State:
    """As far as a scoreboard and a picture need it. Nothing is simulated."""
    match event:
        case events.Moved(planned=False):
            return replace(state, hall=event.applied_to(state.hall))
        case events.Walked(ghost, (*_, field)) | events.Placed(ghost, field):
            return replace(state, out=state.out | {ghost} if field == OUT else state.out - {ghost})
        case events.RoundBegan(number):
            return replace(state, round=number, midnight=None, foreseen=None)
        case events.Looked(_, door) | events.Acted(_, "keyhole", Pick(door)):
            return replace(state, keyhole=door)
        case events.Acted(_, "door-roll", Roll(number)) if state.midnight == "foresight":
            return replace(state, foreseen=number)
        case events.Acted(_, "midnight", Pick(card)):
            return replace(
                state, midnight=card, players=after_dizzy(state.players) if card == "dizzy" else state.players
            )
    return state


def _sentence(event: events.Event, say: Language) -> str | None:
    match event:
        case events.Acted():
            return _acted(event, say)
        case events.RoundBegan(number, holder):
            return say("round-begins", round=number, who=say.name(holder))
        case events.Moved(work, piece, poses) if work in captions.WORKS and poses:
            return say(work, piece=say.piece(piece or ""))
        case events.Moved("turn-ghosts", _, poses) if poses:
            return say("ghosts-lie-down" if next(iter(poses.values())).slant > 45 else "ghosts-stand-up")
        case events.Walked():
            return captions.walking(event, False, say)
        case events.Merged(ghosts, into):
            return say("merges", ghosts=say.listing(map(say.ghost, ghosts)), into=say.ghost(into))
        case events.Placed(ghost, field):
            return say("blown-out" if field == OUT else "put", ghost=say.ghost(ghost), field=field)
        case events.NoRoom(ghost):
            return say("no-room", ghost=say.ghost(ghost))
        case events.Dropped(ghost):
            return say("dropped", ghost=say.ghost(ghost))
        case events.Returned(ghosts):
            return say("returned", ghosts=say.listing(map(say.ghost, ghosts)))
        case events.Looked(_, _, ghosts):
            return say(
                "caught" if event.seen else "nobody-seen", seen=len(event.seen), hidden=len(ghosts) - len(event.seen)
            )
        case events.RoundEnded(number, players):
            return say("after-round", round=number, scores=captions.scores(players, say))
        case events.Ended(winners):
            return captions.winning(winners, say)
    return None


def _acted(event: events.Acted, say: Language) -> str | None:
    who = say.name(event.player)
    match event.decision, event.action:
        case "set-up", Move(piece):
            return say("sets-up", who=who, piece=say.piece(piece))
        case _, Move() as move:
            return captions.moving_furniture(who, move, say)
        case "furniture", Pass():
            return say("leaves-the-furniture", who=who)
        case _, Draw(steps):
            return say("draws", who=who, steps=steps)
        case "side-roll", Roll(number):
            return say("rolls", who=who, number=number)
        case _, Roll(number):
            return say("rolls-the-door", who=who, number=number)
        case "side", Pick(side):
            return say("picks-the-side", who=who, side=say.names.get(side, side))
        case "midnight", Pick(card):
            return f"{say('midnight')}: {say(f'card-{card}')}."
    return None
