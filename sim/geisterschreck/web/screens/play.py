"""A game for people at one screen, with bots in the other seats."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from geisterschreck import physics
from geisterschreck.errors import InputError
from geisterschreck.formats.record.record import Record, record_of
from geisterschreck.hall import Hall
from geisterschreck.hall.board import Side
from geisterschreck.rules.actions import OUT, Action
from geisterschreck.rules.events import Event, Looked, Moved
from geisterschreck.rules.game import Game
from geisterschreck.rules.options import seat as seat_players
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.strategy.bots.protocol import Bot
from geisterschreck.strategy.bots.simple import RandomBot
from geisterschreck.strategy.playing import new_game
from geisterschreck.text.events import Narrator, winning
from geisterschreck.web.drafts import Draft
from geisterschreck.web.panel import markup
from geisterschreck.web.panel.keyhole_pictures import Views, views_of
from geisterschreck.web.panel.widgets import Widget, button, checkbox, dropdown, folder, html
from geisterschreck.web.sandbox import Sandbox
from geisterschreck.web.screens.screen import Screen
from geisterschreck.web.screens.turn import Turn
from geisterschreck.web.session import Session
from geisterschreck.web.viewer.content import Place, ViewerContent
from geisterschreck.web.worker import Job

HUMAN = "human"

_GLIDE_SECONDS, _LOOK_SECONDS, _LOG_LINES = 0.45, 3, 12


class PlayScreen(Screen):
    def __init__(self, session: Session, sandbox: Sandbox, replay: Callable[[Record, bool], None]) -> None:
        super().__init__(session)
        self._sandbox, self._replay = sandbox, replay
        self.game: Game | None = None
        self.seats: tuple[str, ...] = ()
        self._bots: dict[str, Bot] = {}
        self._turn: Turn | None = None
        self._looks: list[tuple[Looked, Views]] = []
        """The looks of the latest round that had any."""

    @property
    def is_running(self) -> bool:
        return self.game is not None and self.game.decision is not None

    @property
    def record(self) -> Record | None:
        return None if self.game is None else replace(record_of(self.game), bots=self.seats)

    def start(self, game: Game, seats: Sequence[str]) -> None:
        """Only shipped bots play here; any other name is a person's seat."""
        self.seats, self._looks = tuple(seat if seat in BOTS else HUMAN for seat in seats), []
        self._bots = {
            p.colour: BOTS[seat]() for p, seat in zip(game.state.players, self.seats, strict=True) if seat in BOTS
        }
        self._set_game(game)

    def _set_game(self, game: Game) -> None:
        self.game, self._turn = game, None
        if game.decision is not None and game.decision.player not in self._bots:
            self._turn = Turn(self.session, Draft(game.view(game.decision.player)), self._commit)

    def _known_state(self, game: Game) -> State:
        """Give the state without the bots' secret plans."""
        return game.view(game.decision.player if self._turn and game.decision else "").state

    @property
    def prompt(self) -> str:
        say, game = self.say, self.game
        if game is None:
            return say("play-prompt")
        if game.decision is None:
            return winning(game.winners, say)
        return self._turn.prompt if self._turn else say("thinking", who=say.label(game.decision.player))

    def content(self) -> ViewerContent:
        if self.game is None:
            return ViewerContent(hall=self._furniture())
        shown = ViewerContent.of(self._known_state(self.game))
        if self._turn is None:
            return shown
        draft = self._turn.draft
        return replace(
            shown,
            hall=draft.hall,
            selected=draft.shown_piece,
            movable=frozenset([*draft.pieces, draft.shown_piece or ""]),
            can_turn=draft.can_turn,
            reachable=frozenset(draft.goals) - {OUT},
        )

    def pick_piece(self, name: str) -> None:
        if self._turn is not None:
            self._turn.draft.choose(name)

    def pick_place(self, at: Place) -> None:
        if self._turn is not None:
            self._turn.draft.move_to(at)

    def drop(self, name: str, at: Place) -> None:
        if self._turn is not None and name in (*self._turn.draft.pieces, self._turn.draft.shown_piece):
            self.pick_piece(name)
            self.pick_place(at)

    def turn(self, name: str, degrees: float) -> None:
        if self._turn is not None and name == self._turn.draft.shown_piece:
            self._turn.draft.turn(degrees)

    def idle_work(self) -> Job | None:
        return self._let_a_bot_move if self.is_running and self._turn is None else None

    def _let_a_bot_move(self, bot: Bot | None = None) -> None:
        assert self.game is not None
        assert self.game.decision is not None
        player = self.game.decision.player
        self._commit((bot or self._bots[player]).decide(self.game.view(player)))

    def _commit(self, action: Action) -> None:
        assert self.game is not None
        before, game = self.game, self.game.apply(action)
        shown = replace(self.content(), selected=None, movable=frozenset(), reachable=frozenset())
        self._set_game(game)
        real = before.view("").state.hall
        self._animate(game.history[len(before.history) :], real, shown)

    def _animate(self, events: Sequence[Event], hall: Hall, shown: ViewerContent) -> None:
        viewer = self.session.viewer
        for event in events:
            if isinstance(event, Moved) and not event.planned:
                hall = event.applied_to(hall)
                viewer.animate(hall, event.motions, _GLIDE_SECONDS)
                viewer.show(shown := replace(shown, hall=hall, sight_lines=()), self.say)
            elif isinstance(event, Looked):
                seen = {ghost.name: ghost.via for ghost in event.ghosts if ghost.seen}
                views = views_of(hall, hall.board.door(event.door), shown.rules, seen, self.say)
                self._looks = [each for each in self._looks if each[0].round == event.round] + [(event, views)]
                self.session.messages = [markup.summary(look.door, look.ghosts, self.say) for look, _ in self._looks]
                viewer.show(
                    shown := replace(shown, hall=hall, keyhole=event.door, sight_lines=views.sight_lines), self.say
                )
                self.session.show_panel()
                viewer.pause(_LOOK_SECONDS)

    def widgets(self) -> Iterator[Widget]:
        say, game = self.say, self.game
        if game is None:
            yield from self._new_game_widgets()
            return
        state, active = self._known_state(game), game.decision.player if game.decision else None
        if state.midnight is not None:
            yield html("midnight", markup.midnight(state.midnight, state.foreseen, say))
        yield from (html("card", markup.card(hand, state.hall, say)) for hand in state.hands if hand.colour == active)
        if self._turn is not None:
            yield from self._turn.widgets(len(game.history))
            if self._turn.draft.decision.kind == "set-up":
                yield button("any-set-up", say("set-up-for-me"), self._set_up_at_random)
        if game.decision is None:
            yield button("watch", say("watch-the-replay"), self._close_game, primary=True)
            yield button("again", say("new-game"), partial(self._close_game, show=False))
        yield html("scores", markup.scoreboard(state, self.seats, active, say))
        narrator, doubts = Narrator(game.start, say), {}
        log: list[str] = []
        for event in game.history:
            log += filter(None, [narrator.tell(event)])
            if any(event is looked for looked, _ in self._looks):
                doubts[id(event)] = narrator.doubts
        for index, (looked, views) in enumerate(self._looks):
            headline = markup.headline(looked.door, looked.ghosts, say) + markup.cautions(
                doubts.get(id(looked), ()), say
            )
            look = html(f"look {index}", headline + markup.look(views.hall, looked.ghosts, views, say))
            yield folder(f"last look {index}", say("last-look", round=looked.round), [look])
        yield folder("log", say("log"), [html("log-lines", markup.texts(log[::-1][:_LOG_LINES], "log"))])
        if game.decision is not None:
            stop = [
                html("stop-hint", markup.text(say("stop-hint"), "hint")),
                button("stop", say("stop-now"), self._close_game),
            ]
            yield folder("stopping", say("stop-game"), stop, is_open=False)

    def _new_game_widgets(self) -> Iterator[Widget]:
        say = self.say
        players = {say.name(name): name for name in (HUMAN, *BOTS)}
        for index, (colour, default) in enumerate(zip(self._colours(), (HUMAN, "builder", None, None), strict=False)):
            choices: dict[str, str | None] = {**({say("label-nobody"): None} if index > 1 else {}), **players}
            yield dropdown(f"seat {colour}", say.label(colour), choices, default)
        yield checkbox("with-midnight", say("with-midnight"), False)
        yield checkbox("with-merge", say("with-merge"), False)
        yield checkbox("with-furniture", say("with-furniture"), False)
        yield html("new-rules", markup.house_rules(self._sandbox.scenario.rules, say))
        yield button("start", say("start-game"), self._start, primary=True)

    def _colours(self) -> list[str]:
        return list(dict.fromkeys(ghost.colour or "" for ghost in self._sandbox.hall.edition.ghosts))

    def _furniture(self) -> Hall:
        hall = self._sandbox.hall
        return hall.without(*(ghost.name for ghost in hall.ghosts))

    def _start(self) -> None:
        entered, hall = self.session.panel.value, self._sandbox.hall
        taken = {colour: seat for colour in self._colours()[:4] if (seat := entered(f"seat {colour}"))}
        seats, sides = list(taken.values()), [cast(Side, p.home) for p in seat_players(len(taken), hall.edition)]
        if HUMAN not in seats:
            raise InputError(self.say("needs-a-person"))
        ghosts = (ghost.name for ghost in hall.ghosts)
        game = new_game(
            dict(zip(taken, sides, strict=True)),
            hall=physics.remove(hall, *ghosts).hall if entered("with-furniture") else Hall(hall.edition),
            midnight=entered("with-midnight"),
            merge=entered("with-merge"),
            open_moves=seats.count(HUMAN) > 1,
            rules=self._sandbox.scenario.rules,
        )
        self.start(game, seats)

    def _set_up_at_random(self) -> None:
        while self.game and self.game.decision and self.game.decision.kind == "set-up":
            self._let_a_bot_move(self._bots.get(self.game.decision.player, RandomBot()))

    def _close_game(self, *, show: bool = True) -> None:
        """The game goes to the replay screen, and cannot be played on from there."""
        record, self.game, self._turn = self.record, None, None
        if record is not None:
            self._replay(record, show)
