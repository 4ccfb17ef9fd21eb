"""A game's events as sentences, for the terminal, the browser table and replays alike."""

import math
from collections.abc import Iterator, Sequence

from geisterschreck.formats.record.doubts import doubts_after
from geisterschreck.hall import Point
from geisterschreck.physics.placement.relations import whereabouts
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Draw, Move, Pass, Pick, Roll, Topple
from geisterschreck.rules.history import FIRST_EVENT_LINE, goes_on_from, in_force, state_after
from geisterschreck.rules.state import State
from geisterschreck.text import corrections
from geisterschreck.text.language import LANGUAGES, Language, capitalised
from geisterschreck.text.verdicts import count_seen

_AS_PLANNED_MM = 0.5
_CARDS_WORKS = ("take-stacks-apart", "push-to-door", "stand-mirror-up", "topple")

_Planned = tuple[tuple[str, Point], ...]
"""Each ghost in the round's secret plans, with where it was to stand."""


def with_names(say: Language, state: State) -> Language:
    """Give the language in which this game's colours go by their players' names."""
    names = {player.colour: player.name for player in state.players if player.name}
    # Either all players have a name or none has, so one who gave none is called by their colour.
    own = {colour: name for colour, name in names.items() if all(name != Language(c).label(colour) for c in LANGUAGES)}
    return type(say)(say.code, own)


class Narrator:
    """Follows a game from its start, since what an event means can depend on those before it."""

    def __init__(self, start: State, say: Language) -> None:
        self.state, self.say = start, with_names(say, start)
        self._events: dict[int, events.Event] = {}
        self._states = {FIRST_EVENT_LINE - 1: start}
        self._hall_before_move, self._work = start.hall, ""
        self._replaced: str | None = None
        self._planned: _Planned = ()
        self._planned_at: dict[int, _Planned] = {FIRST_EVENT_LINE - 1: ()}
        self._diverted: str | None = None

    def tell(self, event: events.Event) -> str:
        """Give the next event's sentence. It is empty for a secret plan, which is told when it is carried out."""
        line = FIRST_EVENT_LINE + len(self._events)
        self._planned = self._planned_at[goes_on_from(event, line)]
        match event:
            case events.RoundBegan():
                self._planned = ()
            case events.Moved(_, str(ghost), poses, planned=True) if ghost in poses:
                self._planned += ((ghost, poses[ghost].centre),)
            case events.Moved(work, piece, poses, planned=False):
                self._hall_before_move, self._work, self._replaced = self.state.hall, work, None
                self._diverted = piece if piece in poses and self._is_unplanned(piece, poses[piece].centre) else None
            case events.Returned((ghost,), "swap" | "big-brother"):
                self._replaced = ghost
        self._events[line], self._planned_at[line] = event, self._planned
        self.state = self._states[line] = state_after(self._states[goes_on_from(event, line)], event)
        if isinstance(event, events.Moved) and isinstance(before := self._events.get(line - 1), events.Corrected):
            return corrections.corrected(before, self.state, self.say)
        return self._sentence(event)

    @property
    def doubts(self) -> tuple[str, ...]:
        """The warnings that go with a verdict on the hall as it is now."""
        return doubts_after(self._states[FIRST_EVENT_LINE - 1], in_force(list(self._events.values())).values())

    def details(self, event: events.Event) -> Iterator[str]:
        """Give further sentences, for those who have no picture of the hall and the cards."""
        say = self.say
        match event:
            case events.Acted(action=Move(at=at) as move):
                where = say("at-point", x=at[0], y=at[1]) if isinstance(at, tuple) else at and say("at-field", field=at)
                ways = {
                    f"on-its-{move.lie}": move.lie,
                    "lying-across" if isinstance(move.on, tuple) else "spot-on": move.on,
                }
                ways |= {"spot-inside": move.inside, "spot-under": move.under, "leaning-on": move.lean}
                if parts := [say(key, piece=ways[key]) for key in ways if ways[key]] + ([where] if where else []):
                    yield say("position", parts=parts)
            case events.Acted(action=Draw(_, furniture)) if furniture:
                yield say("card-furniture", pieces=furniture)
            case events.Acted(_, "midnight", Pick(card)):
                yield midnight_effect(card, say)
            case events.Moved(work, piece, poses, gone, planned=False):
                if work in ("push-to-door", "stand-mirror-up") and piece in poses:
                    yield say("piece-goes-to", piece=piece, field=self.state.field_of(piece or ""))
                if (piece or gone) and (others := [name for name in poses if name != piece]):
                    yield say("that-shifts", pieces=others)
                if event.still_moving:
                    yield say("frozen", pieces=event.still_moving)
            case events.Dropped(_, rule):
                yield say("dropped-by-rule", rule=rule)
            case events.Looked(_, _, ghosts):
                if seen := [seen_ghost(g.name, g.via == ("mirror",), say) for g in ghosts if g.seen]:
                    yield say("ghosts-seen", ghosts=seen)
                if hidden := [ghost.name for ghost in ghosts if not ghost.seen]:
                    yield say("ghosts-hidden", ghosts=hidden)
                if undecided := [ghost.name for ghost in ghosts if ghost.undecided]:
                    yield say("ghosts-undecided", ghosts=undecided)

    def _sentence(self, event: events.Event) -> str:
        say = self.say
        match event:
            case events.Acted():
                return _action(event, say)
            case events.RulingsRevised(revision):
                return say("rulings-revised", revision=revision)
            case events.RoundBegan(number, holder):
                return say("round-begins", round=number, who=holder)
            case events.Moved(work, piece, poses, gone) if work in _CARDS_WORKS and (poses or gone):
                return say(work, piece=piece or "")
            case events.Moved("turn-ghosts", _, poses) if poses:
                return say("ghosts-lie-down" if next(iter(poses.values())).slant > 45 else "ghosts-stand-up")
            case events.Walked(ghost, path):
                key = "walks-out" if path[-1] == OUT else "walks" if ghost in self._hall_before_move else "walks-in"
                sentence = say(key, ghost=ghost, field=path[-1], steps=say("steps", count=len(path)))
                return sentence if self._diverted is None else f"{sentence} {self._where_instead(self._diverted)}"
            case events.Merged(ghosts, into):
                return say("merges", ghosts=ghosts, into=into)
            case events.Placed(ghost, field):
                return say(self._how_placed(ghost, field), ghost=ghost, field=field, other=self._replaced)
            case events.NoRoom(ghost, others):
                return say("no-room-instead" if others else "no-room", ghost=ghost, others=others)
            case events.Dropped(ghost):
                return say("dropped", ghost=ghost)
            case events.Returned(ghosts, why):
                return say(f"returned-{why}" if why in ("floor-is-lava", "no-room") else "returned", ghosts=ghosts)
            case events.Looked(_, door, ghosts):
                return " ".join([count_seen(door, len(event.seen), len(ghosts), say), *warning_lines(self.doubts, say)])
            case events.Undone(line):
                return corrections.undone(self._events.get(line), say)
            case events.Overruled():
                return say.translate(event.sentence)
            case events.RoundEnded(number, players):
                return say("after-round", round=number, scores=scores(players, say))
            case events.Ended(winners):
                return winning(winners, say)
        return ""

    def _is_unplanned(self, ghost: str, centre: Point) -> bool:
        """Where ghosts move in open view, there are no plans to differ from."""
        distances = (math.dist(centre, planned) for name, planned in self._planned if name == ghost)
        return bool(self._planned) and min(distances, default=math.inf) > _AS_PLANNED_MM

    def _where_instead(self, ghost: str) -> str:
        say, hall = self.say, self.state.hall
        pieces = whereabouts(hall, Spots.of(hall[ghost]))[0]._asdict()
        where = next((say(f"spot-{key}", piece=piece) for key, piece in pieces.items() if piece), None)
        return say("spot-was-taken", where=where or say("spot-on-the-floor"), field=hall.field_of(ghost))

    def _how_placed(self, ghost: str, field: str) -> str:
        if ghost in self._hall_before_move:
            return "blown-out" if field == OUT else "blown"
        if self._replaced is not None:
            return "replaces"
        if self._work == "set-before-the-mirror":
            return "before-the-mirror"
        return "put" if self.state.ghost(ghost).size == "small" else "keeps-its-size"


def _action(event: events.Acted, say: Language) -> str:
    who = event.player
    match event.decision, event.action:
        case "set-up", Move(piece):
            return say("sets-up", who=who, piece=piece)
        case _, Move(piece, knock_over=side) if side:
            return say("knocks-over", who=who, piece=piece, side=side)
        case _, Move(piece, lie=lie, tilt=tilt, on=on) as move:
            others = {
                "leans": move.lean,
                "bridges": isinstance(on, tuple) and on,
                "stacks": on,
                "nests": move.inside,
                "tucks": move.under,
            }
            manners = others | {"upends": lie == "top", "lays": lie, "tilts": tilt, "moves": True}
            key = next(key for key in manners if manners[key])
            return say(key, who=who, piece=piece, other=others.get(key))
        case "furniture", Pass():
            return say("leaves-the-furniture", who=who)
        case _, Draw(steps):
            return say("draws", who=who, steps=steps)
        case decision, Roll(number):
            return say("rolls" if decision == "side-roll" else "rolls-the-door", who=who, number=number)
        case "side", Pick(side):
            return say("picks-the-side", who=who, side=side)
        case "keyhole", Pick(door):
            return say("keyhole-starts", door=door)
        case "midnight", Pick(card):
            return say("draws-midnight", who=who, card=say(f"card-{card}"))
        case "tie", Pick(first):
            return say("breaks-a-tie", who=who, first=option_name(first, say))
        case _, Topple(right) if right:
            return say("topples-to-the-right", who=who, pieces=right)
    return ""


def warning_lines(warnings: Sequence[str], say: Language) -> tuple[str, ...]:
    return tuple(capitalised(say("warning-line", warning=warning)) for warning in warnings)


def option_name(option: str, say: Language) -> str:
    """Name what a player can pick: a side, a ghost, or a push such as "piano to south-2"."""
    piece, _, door = option.partition(" to ")
    return say("push-option", piece=piece, door=door) if door else say.name(piece)


def seen_ghost(name: str, by_mirror: bool, say: Language) -> str:
    return say("in-the-mirror", ghost=name) if by_mirror else say.name(name)


def midnight_effect(card: str, say: Language, foreseen: int | None = None) -> str:
    return capitalised(say(f"effect-{card}") if foreseen is None else say("foreseen", number=foreseen)) + "."


def scores(standings: Sequence[events.Standing], say: Language) -> str:
    return ", ".join(f"{say.label(player.colour)} {player.score}" for player in standings)


def winning(winners: Sequence[str], say: Language) -> str:
    return say("wins", count=len(winners), who=map(say.label, winners))
