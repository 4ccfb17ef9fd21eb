"""The review of a whole record, and advice on one decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from random import Random
from typing import Any

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.errors import InputError, located
from geisterschreck.filesystem import PathLike
from geisterschreck.formats.record.lines import action_fields
from geisterschreck.formats.record.record import Record, load_record, record_of
from geisterschreck.formats.record.verify import RecordedAction, actions_in_force
from geisterschreck.messages import Message
from geisterschreck.progress import Progress, no_progress
from geisterschreck.rules.actions import Action
from geisterschreck.rules.game import Game, Position, View
from geisterschreck.rules.state import State
from geisterschreck.strategy.review.luck import Moment, moments_of
from geisterschreck.strategy.review.options import Option, lead_in_points, option_played, options_in, with_its_walks
from geisterschreck.strategy.search.cores import on_all_cores

NOISE = 1.0
"""A smaller loss, in points, is no mistake: played-out games do not bear it out. See benchmarks/review.py."""
_TURNING_POINTS, _OPTIONS = 3, 3


@dataclass(frozen=True)
class ReviewedDecision:
    line: int
    round: int
    player: str
    kind: str
    played: Option
    best: Option
    """The best that was found. Without a loss, it may be no better than `played`."""
    loss: float
    """The expected points of lead that were given away."""
    home: str = field(repr=False)
    """The player's side in this round."""
    midnight: str | None = field(repr=False)
    supposes_walks: bool = field(repr=False)
    """Whether `played` has ghosts where they would best walk next, not where they were put."""

    @property
    def is_mistake(self) -> bool:
        return round(self.loss, 1) >= NOISE  # as it is printed

    def to_json(self) -> dict[str, Any]:
        place = {key: getattr(self, key) for key in ("line", "round", "player", "kind")}
        played, best = self.played.actions[0], (self.best if self.loss else self.played).actions[0]
        actions = {"played": action_fields(played), "best": action_fields(best)}
        return place | actions | {"loss": self.loss, "mistake": self.is_mistake, "value": round(self.played.value, 3)}


@dataclass(frozen=True)
class ReviewedPlayer:
    colour: str
    loss: float
    """The sum over their decisions. The less, the more skill."""
    luck: float
    """The points of lead that the cards' steps and the dice gave them."""
    mistakes: int


@dataclass(frozen=True)
class Review:
    path: Path
    end: State = field(repr=False)
    decisions: tuple[ReviewedDecision, ...] = field(repr=False)
    course: tuple[Moment, ...] = field(repr=False)
    last_line: int = field(repr=False)

    @property
    def finished(self) -> bool:
        return Position(self.end).decision is None

    @property
    def players(self) -> tuple[ReviewedPlayer, ...]:
        def reviewed(colour: str) -> ReviewedPlayer:
            own = [turn for turn in self.turns if turn.player == colour]
            luck = sum(moment.luck.get(colour, 0) for moment in self.course)
            loss = sum(turn.loss for turn in own)
            return ReviewedPlayer(colour, round(loss, 3), round(luck, 3), sum(turn.is_mistake for turn in own))

        return tuple(reviewed(player.colour) for player in self.end.players)

    @property
    def turns(self) -> tuple[ReviewedDecision, ...]:
        """The decisions, with a player's walks of one round taken together."""
        groups = groupby(self.decisions, lambda each: (each.round, each.player) if each.kind == "walk" else each.line)
        return tuple(_as_one([*decisions]) for _, decisions in groups)

    @property
    def turning_points(self) -> tuple[ReviewedDecision, ...]:
        """The three turns that lost most, the worst first. A loss that prints as 0.0 is none."""
        losing = (turn for turn in self.turns if round(turn.loss, 1))
        return tuple(sorted(losing, key=lambda turn: -turn.loss)[:_TURNING_POINTS])

    def to_json(self) -> dict[str, Any]:
        return {
            "finished": self.finished,
            "noise": NOISE,
            "decisions": [decision.to_json() for decision in self.decisions],
            "players": [vars(player) for player in self.players],
            "turning_points": [turn.line for turn in self.turning_points],
        }


@dataclass(frozen=True)
class Advice:
    line: int
    view: View = field(repr=False)
    options: tuple[Option, ...]
    """The best comes first."""

    def to_json(self) -> dict[str, Any]:
        assert self.view.decision is not None
        place = {"line": self.line, "round": self.view.state.round, "player": self.view.colour}
        return place | {"kind": self.view.decision.kind, "options": [option.to_json() for option in self.options]}


def review(game: Game | Record | PathLike, *, seed: int = 0, progress: Progress = no_progress) -> Review:
    """Judge each decision by what its player knew. Raises InputError if a record does not verify."""
    check_count("seed", seed, -LARGEST_SEED, LARGEST_SEED)
    actions, end = actions_in_force(record := _record(game))
    rounds = [[*each] for _, each in groupby(actions, lambda action: action.before.round)]
    done = on_all_cores([partial(_review_round, each, int(seed)) for each in rounds], progress) if rounds else []
    decisions = tuple(decision for of_a_round, _ in done for decision in of_a_round)
    course = tuple(moment for _, moments in done for moment in moments)
    last_line, end = len(record.events) + 1, end.known_to("", None)  # a secret plan scores nothing yet
    if Position(end).decision is None:
        leads = {colour: lead_in_points(end, colour) for colour in end.in_turn}
        course += (Moment(last_line, end.round, leads, {}),)
    progress(1)
    return Review(record.path, end, decisions, course, last_line)


def advise(game: Game | Record | PathLike, line: int | None = None, *, seed: int = 0) -> Advice:
    """Give the best answers to the decision that is open after a line, by default the last."""
    check_count("seed", seed, -LARGEST_SEED, LARGEST_SEED)
    record = _record(game)
    last = len(record.events) + 1
    with located(record.path):
        if type(line := last if line is None else line) is int and not 1 <= line <= last:
            raise InputError(Message("record-has-no-line", line=line, last=last))
        check_count("line", line, 1, last)
    state = actions_in_force(replace(record, events=record.events[: line - 1]))[1]
    with located(record.path):
        if (decision := Position(state).decision) is None:
            raise InputError(Message("no-decision-at-the-end", line=line))
        if decision.by_chance:
            raise InputError(Message("chance-comes-next", line=line, question=decision.question(state)))
    view = _view(state, decision.player, int(seed))
    options = sorted(islice(options_in(view), _OPTIONS), key=lambda option: -option.value)
    return Advice(int(line), view, tuple(with_its_walks(option, view) for option in options))


def _record(game: Game | Record | PathLike) -> Record:
    return record_of(game) if isinstance(game, Game) else game if isinstance(game, Record) else load_record(game)


def _view(state: State, colour: str, seed: int) -> View:
    """The search's own luck follows from the position, so that advice and review agree."""
    return View(
        state.known_to(colour, colour), colour, Random(f"{seed} {state.round} {colour} {len(state.hall.names)}")
    )


def _review_round(
    actions: Sequence[RecordedAction], seed: int, progress: Progress
) -> tuple[list[ReviewedDecision], list[Moment]]:
    decisions = []
    for number, action in enumerate(actions):
        progress(number / len(actions))
        if not action.acted.by_chance:
            decisions.append(reviewed(action, seed))
    return decisions, [*moments_of(actions)]


def reviewed(action: RecordedAction, seed: int) -> ReviewedDecision:
    played, acted = option_played(action), action.acted
    best = next(options_in(_view(action.before, acted.player, seed)), played)
    loss = 0.0 if best.actions[0] == acted.action else max(round(best.value - played.value, 3), 0.0)
    place = action.line, action.before.round, acted.player, acted.decision
    supposes_walks = len(played.actions) > 1 if acted.decision in ("walk", "side") else bool(played.chances)
    home, midnight = action.before.home(acted.player), action.before.midnight
    return ReviewedDecision(*place, played, best, loss, home, midnight, supposes_walks)


def _as_one(decisions: Sequence[ReviewedDecision]) -> ReviewedDecision:
    first, last = decisions[0], decisions[-1]
    actions: tuple[Action, ...] = tuple(each.played.actions[0] for each in decisions)
    played, loss = replace(last.played, actions=actions), round(sum(each.loss for each in decisions), 3)
    return replace(first, played=played, loss=loss, supposes_walks=last.supposes_walks)
