"""The timeline of a game's record."""

from collections.abc import Sequence
from dataclasses import replace

from geisterschreck.errors import InputError, located
from geisterschreck.formats.record.record import Record
from geisterschreck.messages import Message
from geisterschreck.replay.timeline.animator import GameAnimator
from geisterschreck.replay.timeline.builder import Style, TimelineBuilder
from geisterschreck.replay.timeline.cutting import Segment, cut
from geisterschreck.replay.timeline.shown_game import ShownGame
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.rules import events
from geisterschreck.rules.history import FIRST_EVENT_LINE, in_force
from geisterschreck.rules.options import ROUNDS, checked_names
from geisterschreck.rules.state import State


class FilmedGame:
    """A game's animation up to its result, with the time of each line. More can be filmed after it."""

    def __init__(
        self, record: Record, style: Style, rounds: tuple[int, int] | None = None, names: Sequence[str] | None = None
    ) -> None:
        first, last = _checked(record, rounds)
        opening, shown = _named(record.opening.state, names), in_force(record.events)
        self.builder = builder = TimelineBuilder(record.path.stem, opening.hall, opening.options.rules, style)
        builder.show(title=style.title)
        game = ShownGame(opening, record.bots if names is None else [""] * len(record.bots), builder)
        animator = GameAnimator(game)
        self.colour, self.owner, self.strips = game.colour, game.owner, animator.strips
        self.start = 0.0
        self.events: dict[int, events.Event] = {}
        self.rounds: dict[int, int] = {}
        self.times: dict[int, float] = {}
        """These three have the lines of the chosen rounds."""
        overruled = {event.look: event for event in shown.values() if isinstance(event, events.Overruled)}
        for line, event in enumerate(record.events, FIRST_EVENT_LINE):
            if line in shown and isinstance(event, events.RoundBegan) and last < event.round <= ROUNDS:
                break
            with located(record.path, Message("line-of-a-file", number=line)):
                if line not in shown:
                    animator.pass_over(event)
                    continue
                time = animator.animate(event, overruled.get(line))
            if isinstance(event, events.RoundBegan) and event.round == first:
                self.start = time
            if (number := game.narrator.state.round) >= first:
                self.events[line], self.rounds[line], self.times[line] = event, number, time
        animator.close()
        self.is_over = any(isinstance(event, events.Ended) for event in self.events.values())
        self.looks = [look for look in animator.looks if look.time >= self.start]

    def span_of(self, first: int, last: int) -> tuple[float, float]:
        """Give the time from the start of one line to the end of another."""
        result = self.builder.timeline.result_time
        begun = max((time for line, time in self.times.items() if line <= last), default=-1)
        start = next((time for line, time in self.times.items() if line >= first), result)
        return start, next((time for line, time in self.times.items() if line > last and time > begun), result)

    def timeline(self) -> Timeline:
        whole = self.builder.finished()
        return cut(whole, [Segment.of(self.start, whole.end)]) if self.start else whole


def game_timeline(record: Record, style: Style, rounds: tuple[int, int] | None = None) -> Timeline:
    return FilmedGame(record, style, rounds).timeline()


def _checked(record: Record, rounds: tuple[int, int] | None) -> tuple[int, int]:
    """The set-up is round 0."""
    first, last = rounds or (0, ROUNDS)
    played = sum(isinstance(event, events.RoundBegan) for event in in_force(record.events).values())
    if rounds is not None and not 1 <= first <= last <= played:
        remedy = Message("replay-give-rounds", played=played) if played else Message("replay-has-no-rounds")
        key = "replay-no-such-round" if first == last else "replay-no-such-rounds"
        raise InputError(Message(key, path=record.path, first=first, last=last, remedy=remedy))
    return first, last


def _named(state: State, names: Sequence[str] | None) -> State:
    if names is None:
        return state
    pairs = zip(state.players, checked_names(names, len(state.players)), strict=True)
    return replace(state, players=tuple(replace(player, name=name) for player, name in pairs))
