"""A game at the table: who may do what, the bots' turns, and keeping all of it."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path

from geisterschreck.errors import InputError
from geisterschreck.formats.record import ENDING
from geisterschreck.formats.record.lines import action_fields, read_action
from geisterschreck.formats.record.record import Record, game_bytes, record_of
from geisterschreck.messages import Message
from geisterschreck.progress import Progress
from geisterschreck.rules import corrections
from geisterschreck.rules.actions import Action
from geisterschreck.rules.events import Acted, Looked
from geisterschreck.rules.game import Game, View
from geisterschreck.rules.planning import still_to_plan
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.text.language import Language
from geisterschreck.web.games.drafts.correction import CorrectionDraft
from geisterschreck.web.games.log import GameLog
from geisterschreck.web.games.turns import Turn, new_turn, open_turns
from geisterschreck.web.kept.formats import KeptGame
from geisterschreck.web.kept.shelf import Shelf
from geisterschreck.web.refusals import refusal_of
from geisterschreck.web.workers import Work, Workers

HUMAN = "human"


class HostedGame:
    """Whoever calls it holds its `lock`, and calls `go_on` after a change."""

    def __init__(
        self, id: str, game: Game, kept: KeptGame, shelf: Shelf[KeptGame], workers: Workers, changed: Callable[[], None]
    ) -> None:
        self.id, self.game, self.kept = id, game, kept
        self._shelf, self._workers, self._changed = shelf, workers, changed
        self.lock = threading.RLock()
        self.turns: dict[str, Turn] = {}
        self.correction: Turn | None = None
        self.fault: str | None = None
        """Why the game does not go on by itself."""
        self._thinking: tuple[Game, Work] | None = None
        self._logs: dict[str, GameLog] = {}
        self._written: KeptGame | None = None
        self._recorded: Game | None = None
        self._open_turns()
        for turn in (turn for turn in self.turns.values() if turn.name in kept.drafts):
            with suppress(InputError):  # another machine's physics may refuse it
                turn.drafts.append(turn.draft.first_legal([[*map(read_action, kept.drafts[turn.name])]]))
                turn.is_handed_in = turn.name in kept.handed_in

    @property
    def is_running(self) -> bool:
        return self.game.decision is not None and not self.kept.is_stopped

    @property
    def is_real(self) -> bool:
        return self.game.state.options.manual

    @property
    def looks(self) -> dict[int, Looked]:
        return record_of(self.game).looks

    def record(self, say: Language) -> Record:
        """It holds the seed and the secret plans, so nobody gets it while the game runs."""
        if self.is_running:
            raise InputError(Message("record-comes-later"))
        path = Path(self.kept.title(say).replace("/", " ") + ENDING)
        return replace(record_of(self.game), path=path, bots=self._players)

    def log(self, say: Language) -> GameLog:
        if say.code not in self._logs:
            self._logs[say.code] = GameLog(self.game.start, say)
        self._logs[say.code].follow(self.game.history)
        return self._logs[say.code]

    def turn_of(self, visitor: str) -> Turn | None:
        """At a real table, the host may enter anybody's answer."""
        keeps_the_score = self.is_real and visitor == self.kept.host
        if keeps_the_score and self.correction is not None:
            return self.correction
        own = [
            turn for turn in self.turns.values() if keeps_the_score or self.kept.seats[turn.colour].holder == visitor
        ]
        return min(own, key=lambda turn: turn.is_handed_in, default=None)

    def turn_named(self, visitor: str, name: str) -> Turn:
        turn = self.turn_of(visitor)
        if turn is None or turn.name != name or turn.is_handed_in:
            raise InputError(Message("turn-is-past"))
        return turn

    def confirm(self, turn: Turn) -> None:
        if not (answers := turn.draft.answers):
            raise InputError(Message("not-possible-now"))
        if isinstance(turn.draft, CorrectionDraft):
            self._correct(turn.draft.corrected(answers[0]))
        elif still_to_plan(self.game.state):
            turn.is_handed_in = True
        else:
            self._apply(answers)

    def can_undo(self, visitor: str) -> bool:
        if (turn := self.turn_of(visitor)) and (turn.is_handed_in or len(turn.drafts) > 1):
            return True
        return self.may_amend(visitor) and any(
            map(self._is_by_a_person, corrections.entries(self.game.history).values())
        )

    def undo(self, visitor: str) -> None:
        """Take back a plan that waits, a gesture, or at a real table the last entry with the bots' answers to it."""
        turn = self.turn_of(visitor)
        if turn and turn.is_handed_in:
            turn.is_handed_in = False
        elif turn and len(turn.drafts) > 1:
            turn.drafts.pop()
        elif self.can_undo(visitor):
            for entry in reversed(corrections.entries(self.game.history).values()):
                self.game = self.game.undo()
                if self._is_by_a_person(entry):
                    break

    def may_amend(self, visitor: str) -> bool:
        return self.is_real and visitor == self.kept.host and not self.kept.is_stopped

    def begin_correction(self) -> None:
        draft = CorrectionDraft(self.game.state, game=self.game)
        self.correction = Turn(f"correction {len(self.game.history)}", [draft]) if self.is_running else None

    def invite(self, colour: str) -> None:
        """Free a seat for whoever shows its new secret first. They do not get to see the plan of the last holder."""
        seat = self.kept.seats[colour]
        seat.holder, seat.invitation = None, secrets.token_urlsafe(12)
        self.turns.pop(colour, None)

    def join(self, visitor: str, invitation: str) -> None:
        for seat in self.kept.seats.values():
            is_for_it = seat.invitation and secrets.compare_digest(seat.invitation.encode(), invitation.encode())
            if is_for_it and seat.holder in (None, visitor):
                seat.holder = visitor
                return
        raise InputError(Message("invitation-is-used"))

    def go_on(self) -> None:
        """Carry out the plans once all are in, let a bot think, keep the game, and tell the pages."""
        try:
            self._open_turns()
            while (turn := self._next_plan()) is not None:
                self._apply(turn.draft.answers)
                self._open_turns()
            self._let_a_bot_think()
            self._keep()
        finally:
            self._changed()

    @property
    def _players(self) -> tuple[str, ...]:
        return tuple(self.kept.seats[player.colour].bot or HUMAN for player in self.game.start.players)

    def _is_by_a_person(self, entry: corrections.Entry) -> bool:
        return not isinstance(entry, Acted) or entry.by_chance or self.kept.seats[entry.player].bot is None

    def _bot_for(self, colour: str) -> str | None:
        """A real table's cards and dice are entered by people, for the bots too."""
        seat, decision = self.kept.seats[colour], self.game.decision
        if decision is None or decision.by_chance:
            return None
        return seat.bot or ("random" if seat.sets_up_at_random and decision.kind == "set-up" else None)

    def _correct(self, corrected: Game) -> None:
        """What was drafted before a correction stays, if it is still legal."""
        drafts, self.game = [(colour, turn.draft.actions) for colour, turn in self.turns.items()], corrected
        self._open_turns()
        try:
            for turn, actions in ((self.turns[colour], actions) for colour, actions in drafts if actions):
                turn.drafts.append(turn.draft.first_legal([actions]))
        except InputError as error:
            self.go_on()
            raise InputError(Message("draft-no-longer-fits", reason=refusal_of(error))) from None

    def _apply(self, answers: Sequence[Action]) -> None:
        self.game = reduce(Game.apply, answers, self.game)

    def _open_turns(self) -> None:
        names = open_turns(self.game) if self.is_running else {}
        kept = {colour: turn for colour, turn in self.turns.items() if names.get(colour) == turn.name}
        self.turns = {each: kept.get(each) or new_turn(self.game, each) for each in names if not self._bot_for(each)}
        if self.correction and isinstance(draft := self.correction.draft, CorrectionDraft):
            self.correction = self.correction if draft.game is self.game and self.is_running else None

    def _next_plan(self) -> Turn | None:
        if self.game.decision is None or not all(turn.is_handed_in for turn in self.turns.values()):
            return None
        return self.turns.get(self.game.decision.player)

    def _let_a_bot_think(self) -> None:
        decision = self.game.decision
        bot = self._bot_for(decision.player) if decision and self.is_running else None
        if self._thinking and (self._thinking[0] is not self.game or bot is None):
            self._workers.cancel(self._thinking[1])
            self._thinking = None
        if decision and bot and self._thinking is None:
            work = self._workers.start(partial(_decide, bot, self.game.view(decision.player)), self._bot_has_news)
            self._thinking, self.fault = (self.game, work), None

    def _bot_has_news(self, work: Work) -> None:
        with self.lock:
            if not work.is_done or self._thinking is None or self._thinking[1] is not work:
                return
            self._thinking, self.fault = None, work.refusal
            try:
                if work.refusal is None:
                    self._apply([work.result])
                    self.go_on()
            except Exception as error:
                self.fault = refusal_of(error)
            self._changed()

    def _keep(self) -> None:
        kept, game, turns = self.kept, self.game, self.turns.values()
        if self._recorded is not game:
            kept.record, self._recorded = game_bytes(game, self._players).decode(), game
        kept.round, kept.is_over = game.state.round, game.decision is None
        drafted = (turn for turn in turns if turn.draft.actions or turn.is_handed_in)
        kept.drafts = {turn.name: [*map(action_fields, turn.draft.actions)] for turn in drafted}
        kept.handed_in = [turn.name for turn in turns if turn.is_handed_in]
        if kept != self._written:
            self._shelf.write(self.id, kept)
            self._written = kept.model_copy(deep=True)


def _decide(bot: str, view: View, progress: Progress) -> Action:
    return BOTS[bot]().decide(view)
