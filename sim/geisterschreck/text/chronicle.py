"""A game's events as one sentence each, in the viewer's language."""

from collections.abc import Iterator, Sequence

from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Draw, Move, Pass, Pick, Roll
from geisterschreck.text import captions
from geisterschreck.text.language import Language


def chronicle(history: Sequence[events.Event], say: Language) -> Iterator[tuple[int, str]]:
    """Each sentence, with the number of events after which it is true. Secret plans give none."""
    for count, event in enumerate(history, start=1):
        if sentence := _sentence(event, say):
            is_before_its_work = isinstance(event, events.Acted) and isinstance(event.action, Move)
            yield min(count + is_before_its_work, len(history)), sentence


def _sentence(event: events.Event, say: Language) -> str | None:
    match event:
        case events.Acted():
            return _acted(event, say)
        case events.RoundBegan(number, holder):
            return say("round-begins", round=number, who=say.label(holder))
        case events.Moved(work, piece, poses) if work in captions.WORKS and poses:
            return say(work, piece=say.piece(piece or ""))
        case events.Moved("turn-ghosts", _, poses) if poses:
            return say("ghosts-lie-down" if next(iter(poses.values())).slant > 45 else "ghosts-stand-up")
        case events.Walked():
            return captions.walking(event, False, say)
        case events.Merged(ghosts, into):
            return say("merges", ghosts=say.listing(map(say.name, ghosts)), into=say.name(into))
        case events.Placed(ghost, field):
            return say("blown-out" if field == OUT else "put", ghost=say.name(ghost), field=field)
        case events.NoRoom(ghost):
            return say("no-room", ghost=say.name(ghost))
        case events.Dropped(ghost):
            return say("dropped", ghost=say.name(ghost))
        case events.Returned(ghosts):
            return say("returned", ghosts=say.listing(map(say.name, ghosts)))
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
    who = say.label(event.player)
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
            return say("picks-the-side", who=who, side=say.name(side))
        case "midnight", Pick(card):
            return f"{say('midnight')}: {say(f'card-{card}')}."
    return None
