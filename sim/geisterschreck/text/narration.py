"""A game's events in words."""

from collections.abc import Iterator

from geisterschreck.errors import listing
from geisterschreck.hall import Board
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Draw, Move, Pass, Pick, Roll, Topple
from geisterschreck.text.language import Language

_WHY_RETURNED = {
    "floor-is-lava": "the floor is lava",
    "no-room": "no field has room",
    "swap": "swapped",
    "big-brother": "replaced",
}


def narrate(event: events.Event, board: Board) -> Iterator[str]:
    """The lines for one event. Secret plans give none: they are told when they are carried out."""
    if isinstance(event, events.RoundBegan):
        yield ""
        yield f"Round {event.round}: {event.holder} has the die."
    else:
        yield from (f"  {sentence}" for sentence in _sentences(event, board))


def _sentences(event: events.Event, board: Board) -> Iterator[str]:
    match event:
        case events.Acted():
            yield from _acted(event)
        case events.Moved(planned=False):
            yield from _moved(event, board)
        case events.NoRoom(ghost, instead_of):
            yield f"{ghost} finds no room{f' in place of {listing(instead_of)}' if instead_of else ''}."
        case events.Walked(ghost, path):
            steps = f"{len(path)} step{'s' * (len(path) > 1)}"
            yield f"{ghost} leaves the hall in {steps}!" if path[-1] == OUT else f"{ghost} takes {steps} to {path[-1]}."
        case events.Merged(ghosts, into):
            yield f"{listing(ghosts)} merge into {into}."
        case events.Dropped(ghost, rule):
            yield f'{ghost} cannot make its planned walk (rule "{rule}").'
        case events.Placed(ghost, field):
            yield f"{ghost} is blown out of the hall!" if field == OUT else f"{ghost} goes to {field}."
        case events.Returned(ghosts, why) if why != "seen":
            yield f"Back to the supply ({_WHY_RETURNED[why]}): {listing(ghosts)}."
        case events.Looked(_, door, ghosts):
            seen = [g.name + (" (in the mirror)" if g.via == ("mirror",) else "") for g in ghosts if g.seen]
            hidden = [ghost.name for ghost in ghosts if not ghost.seen]
            yield f"The keyhole at {door} sees {listing(seen) if seen else 'nobody'}."
            yield from [f"Still hidden: {listing(hidden)}."] if hidden else []
        case events.RoundEnded(_, players):
            yield "Score: " + ", ".join(f"{player.colour} {player.score}" for player in players)


def _acted(event: events.Acted) -> Iterator[str]:
    who = event.player
    match event.decision, event.action:
        case _, Move() as move:
            yield f"{who} {_placing(move)}."
        case "furniture", Pass():
            yield f"{who} leaves the furniture alone."
        case _, Draw(steps, furniture):
            yield f"{who} draws {steps} steps" + (f", with the {listing(furniture, 'or the')}." if furniture else ".")
        case "side-roll", Roll(number):
            yield f"{who} rolls {number}."
        case _, Roll(number):
            yield f"{who} rolls door {number}."
        case "side", Pick(side):
            yield f"{who} picks the {side} side."
        case "keyhole", Pick(door):
            yield f"The keyhole starts at {door}."
        case "midnight", Pick(card):
            yield f'Midnight card "{card}": {Language("en")(f"effect-{card}")}.'
        case "tie", Pick(first):
            yield f"{who} breaks a tie: {first} goes first."
        case _, Topple(right) if right:
            yield f"{who} picks the right side for the {listing(right)}."


def _placing(move: Move) -> str:
    verb = "leans" if move.lean else "lays" if move.lie else "tilts" if move.tilt else "puts"
    details = {
        f"on its {move.lie}": move.lie,
        f"on the {move.on}": move.on,
        f"against {move.lean}": move.lean,
        f"at {move.at}" if not isinstance(move.at, tuple) else "at ({:.0f}, {:.0f})".format(*move.at): move.at,
    }
    return " ".join([f"{verb} the {move.piece}", *(words for words, applies in details.items() if applies)])


def _moved(event: events.Moved, board: Board) -> Iterator[str]:
    if event.work in ("push-to-door", "stand-mirror-up") and event.piece in event.poses:
        yield f"The {event.piece} goes to {board.field_at(*event.poses[event.piece or ''].centre[:2])}."
    if (event.piece or event.gone) and (others := [name for name in event.poses if name != event.piece]):
        yield f"That shifts {listing(others)}."
    if event.still_moving:
        yield f"Frozen while still moving: {listing(event.still_moving)}."
