"""The script of a game: each event of its record, acted out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from geisterschreck.errors import InputError
from geisterschreck.files.reading import located
from geisterschreck.files.record import FIRST_EVENT_LINE, Record
from geisterschreck.hall import Pose
from geisterschreck.hall.board import side_after
from geisterschreck.hall.colours import Colour, ghost_colour
from geisterschreck.render.language import Language
from geisterschreck.render.replay import captions, movements, props, scenery, walking
from geisterschreck.render.replay.checking import check_event
from geisterschreck.render.replay.handling import handle
from geisterschreck.render.replay.looking import stage_look
from geisterschreck.render.replay.notices import Dice, MovementCard, Result, Seat
from geisterschreck.render.replay.production import Production
from geisterschreck.render.replay.script import Actor, Placing, Script
from geisterschreck.rules import events
from geisterschreck.rules.actions import OUT, Draw, Move, Pass, Pick, Roll
from geisterschreck.rules.events import Event, Merged, Moved, Placed, Returned, Standing, Walked
from geisterschreck.rules.options import ROUNDS

Kind = TypeVar("Kind")

_WORK_CAPTIONS = ("take-stacks-apart", "push-to-door", "stand-mirror-up", "topple")


def game_script(record: Record, camera: str, say: Language, rounds: tuple[int, int] | None = None) -> Script:
    first, last = rounds or (1, ROUNDS)
    played = sum(isinstance(event, events.RoundBegan) for event in record.events)
    if rounds is not None and not 1 <= first <= last <= played:
        remedy = f"Give rounds from 1 to {played}, the earlier first." if played else "It ends before the first."
        asked = f"round {first}" if first == last else f"rounds {first} to {last}"
        raise InputError(f"{record.path}: it has no {asked}. {remedy}")
    director = _Director(record, camera, say)
    script = director.stage.script
    for index, event in enumerate(record.events):
        with located(record.path, f"line {index + FIRST_EVENT_LINE}"):
            check_event(event, director.state)
        if isinstance(event, events.RoundBegan) and event.round > last:
            break
        if isinstance(event, events.RoundBegan) and event.round == first > 1:
            script.start, script.looks = director.stage.now, []
        director.act(event)
    director.close()
    return director.stage.finished()


class _Director:
    def __init__(self, record: Record, camera: str, say: Language) -> None:
        self.state, self.say = record.opening.state, say
        self.stage = Production(record.path.stem, self.state.hall, self.state.options.rules, camera, say)
        self._bots = dict(zip((player.colour for player in self.state.players), record.bots, strict=True))
        self._told: list[Event] = []  # work with ghosts, and what the lines after it have said of it so far
        self._cards: dict[str, MovementCard] = {}
        self._dice: dict[str, int] = {}
        self._marks: list[Actor] = []
        self._recorded: tuple[Standing, ...] | None = None
        self._winners: tuple[str, ...] = ()
        self._strips = [self._home_strip(player.colour, player.home) for player in self.state.players]
        for piece in self.state.hall.edition.furniture:
            self.stage.actor(piece.name)  # a card may show it
        for piece in self.state.hall.pieces:
            self.stage.actor(piece.name).track.add(0, Placing(piece.pose))
        self.stage.show(heading=say("set-up"))
        self._tell(say("the-goal"), 2.5)

    def act(self, event: Event) -> None:
        if self._told and _explains(event, self._told):
            self._told.append(event)
            return
        self._act_out_the_ghosts()
        match event:
            case events.Acted():
                self._acted(event)
            case events.RoundBegan():
                self._begin_round(event)
            case Moved(planned=False):
                self._moved(event)
            case events.Looked():
                self._looked(event)
            case events.NoRoom(ghost) | Returned((ghost, *_), "no-room"):
                self._tell(self.say("no-room", ghost=self.say.ghost(ghost)), 1.2, self._owner(ghost))
            case events.Dropped(ghost):
                self._tell(self.say("dropped", ghost=self.say.ghost(ghost)), 1.2, self._owner(ghost))
            case events.RoundEnded(number, players):
                self._recorded = players
                self._score_the_look()
                self._tell(self.say("after-round", round=number, scores=captions.scores(players, self.say)), 1.4)
            case events.Ended(winners):
                self._winners = winners

    def close(self) -> None:
        self._act_out_the_ghosts()
        if self._winners:
            result = captions.result(self._winners, self._standings, self.say)
        else:
            result = Result(self.say("so-far"), captions.scores(self._standings, self.say))
        self.stage.script.closing = self.stage.now
        self.stage.now += 0.1
        self._tell(self.say("scoring"), 3.5, exhibit=result)

    @property
    def _standings(self) -> tuple[Standing, ...]:
        return self._recorded or self.state.standings

    def _tell(self, caption: str, seconds: float = 0, who: str | None = None, **changes: Any) -> None:
        speaker = None if who is None else self._colour(who)
        self.stage.show(0, caption=caption, speaker=speaker, **({"exhibit": None} | changes))
        self._update_the_seats(who)
        self.stage.now += seconds

    def _update_the_seats(self, active: str | None) -> None:
        self.stage.show(seats=tuple(self._seat(player, player.colour == active) for player in self._standings))

    def _seat(self, player: Standing, is_active: bool) -> Seat:
        ghosts = tuple(
            (
                self.state.ghost(name).size or "",
                "out" if name in player.out else "hall" if name in player.hall else "supply",
            )
            for name in self.state.ghosts_of(player.colour)
        )
        bot = self._bots[player.colour]
        detail = " · ".join(self.say.names.get(word, word) for word in (player.home, bot) if word)
        return Seat(self.say.name(player.colour), self._colour(player.colour), detail, player.score, ghosts, is_active)

    def _colour(self, player: str) -> Colour:
        return ghost_colour(self.state.ghost(self.state.ghosts_of(player)[0]))

    def _owner(self, ghost: str) -> str:
        return self.state.ghost(ghost).colour or ""

    def _home_strip(self, player: str, home: str) -> Actor:
        strip = self.stage.prop(f"side of {player}", props.home_strip(self.stage.board, self._colour(player)))
        strip.track.add(0, Placing(scenery.from_side(self.stage.board, home)))
        return strip

    def _begin_round(self, event: events.RoundBegan) -> None:
        self.state = replace(self.state, round=event.round, midnight=None)
        self._cards, self._dice, self._recorded = {}, {}, None
        self.stage.show(heading=self.say("round-of", round=event.round, rounds=ROUNDS), midnight=None)
        self._tell(self.say("round-begins", round=event.round, who=self.say.name(event.holder)), 1.1, event.holder)

    def _acted(self, event: events.Acted) -> None:
        say, player = self.say, event.player
        who, colour, card = say.name(player), self._colour(player), self._cards.get(player)
        match event.decision, event.action:
            case "set-up", Move(piece):
                self._tell(say("sets-up", who=who, piece=say.piece(piece)), 0, player)
            case _, Move() as move:
                self._tell(captions.moving_furniture(who, move, say), 0.2, player, exhibit=card)
            case "furniture", Pass():
                self._tell(say("leaves-the-furniture", who=who), 0.9, player, exhibit=card)
            case _, Draw(steps, furniture):
                names = tuple((piece, say.names.get(piece, piece)) for piece in furniture)
                card = self._cards[player] = MovementCard(colour, steps, say("steps-word"), names)
                self._tell(say("draws", who=who, steps=steps), 1.3, player, exhibit=card)
            case "side-roll", Roll(number):
                self._dice = ({} if player in self._dice else self._dice) | {player: number}
                dice = Dice(tuple((self._colour(each), roll) for each, roll in self._dice.items()))
                self._tell(say("rolls-for-the-side"), 0.8, player, exhibit=dice)
            case _, Roll(number):
                self._tell(
                    say("rolls-the-door", who=who, number=number), 1.2, player, exhibit=Dice(((colour, number),))
                )
            case "side", Pick(side):
                self._tell(say("picks-the-side", who=who, side=say.names.get(side, side)), 1.2, player)
            case "keyhole", Pick(name):
                door = self.stage.board.door(name)
                self._tell(say("keyhole-starts", door=say.door(door)))
                self.stage.move_the_keyhole(door)
                self.stage.now += 0.7
            case "midnight", Pick(key):
                self._midnight(key, player)

    def _midnight(self, key: str, player: str) -> None:
        card = captions.midnight_card(key, self.say)
        self.state = replace(self.state, midnight=key)
        self._tell(self.say("draws-midnight", who=self.say.name(player)), 3, player, exhibit=card, midnight=card)
        if key == "dizzy":
            self._tell(card.effect)
            for strip in self._strips:
                movements.revolve(strip, self.stage.now, 2, 90)
            self.stage.turn_the_board(2)
            players = tuple(replace(each, home=side_after(each.home, -1)) for each in self.state.players)
            self.state = replace(self.state, players=players)
            self._tell(card.effect, 0.6)

    def _looked(self, event: events.Looked) -> None:
        door = self.stage.board.door(event.door)
        self._tell(self.say("keyhole-moves", door=self.say.door(door)))
        self.stage.move_the_keyhole(door)
        seen = {ghost.name: ghost.via for ghost in event.ghosts if ghost.seen}
        hidden = [ghost.name for ghost in event.ghosts if not ghost.seen]
        self._marks = stage_look(self.stage, self.state.hall, door, seen, hidden)

    def _moved(self, moved: Moved) -> None:
        if moved.work in ("set-ghost", "take-away", "set-before-the-mirror"):
            self._told = [moved]
        elif moved.poses or moved.gone:
            if moved.work == "turn-ghosts":
                self._tell(self.say("ghosts-lie-down" if self.state.lying else "ghosts-stand-up"), 0.4)
            elif moved.work in _WORK_CAPTIONS:
                self._tell(self.say(moved.work, piece=self.say.piece(moved.piece or "")), 0.2)
            self._settle(moved, self.stage.now)
            self.stage.now += 0.3

    def _act_out_the_ghosts(self) -> None:
        told, self._told = self._told, []
        if (moved := _first(told, Moved)) is None:
            return
        walked, placed, returned = _first(told, Walked), _first(told, Placed), _first(told, Returned)
        if walked is not None:
            self._walk(moved, walked, _first(told, Merged))
        elif placed is not None:
            self._place(moved, placed, returned)
        elif returned is not None and returned.why == "floor-is-lava":
            self._flood(moved)
        else:
            self._flee(moved)

    def _walk(self, moved: Moved, walked: Walked, merged: Merged | None) -> None:
        say, stage, ghost, player = self.say, self.stage, walked.ghost, self._owner(walked.ghost)
        if card := self._cards.get(player):
            card = self._cards[player] = replace(card, steps_used=card.steps_used + len(walked.path))
        self._tell(captions.walking(walked, ghost not in self.state.hall, say), 0, player, exhibit=card)
        arrival = _as_let_go(moved)
        there = walking.walk(stage, self.state.ghost(ghost), self.state.home(player), walked.path, arrival)
        if merged is not None and arrival is not None and moved.piece is not None:
            stage.now = there
            names = say.listing(map(say.ghost, merged.ghosts))
            self._tell(say("merges", ghosts=names, into=say.ghost(moved.piece)), 0, player, exhibit=card)
            there = walking.merge(stage, there, merged.ghosts, moved.piece, arrival) + 0.8
        self._count_as(ghost, out=walked.path[-1] == OUT)
        self._settle(moved, there, player)
        stage.now += 0.35

    def _place(self, moved: Moved, placed: Placed, returned: Returned | None) -> None:
        say, stage, ghost, player = self.say, self.stage, placed.ghost, self._owner(placed.ghost)
        words = {"ghost": say.ghost(ghost), "field": placed.field}
        if ghost in self.state.hall:
            self._tell(say("blown-out" if placed.field == OUT else "blown", **words), 0, player)
            path = [placed.field]
            there = walking.walk(stage, self.state.ghost(ghost), self.state.home(player), path, _as_let_go(moved))
        else:
            if returned is not None:
                self._tell(say("replaces", other=say.ghost(returned.ghosts[0]), **words), 0.4, player)
                movements.vanish(stage.actor(returned.ghosts[0]), stage.now, 0.5)
            elif moved.work == "set-before-the-mirror":
                self._tell(say("before-the-mirror", **words), 0.2, player)
            else:
                self._tell(
                    say("put" if self.state.ghost(ghost).size == "small" else "keeps-its-size", **words), 0.4, player
                )
            there = stage.now
        self._count_as(ghost, out=placed.field == OUT)
        self._settle(moved, there, player)
        stage.now += 0.5

    def _flood(self, moved: Moved) -> None:
        stage, middle = self.stage, self.stage.board.width / 2
        lava = stage.prop("lava", props.lava(stage.board))
        self._tell(self.say("lava"))
        stage.now = movements.appear(lava, stage.now, Pose((middle, middle, scenery.ON_THE_TILES)), 0.9) + 0.5
        self._flee(moved)
        stage.now = movements.vanish(lava, stage.now, 0.4)

    def _flee(self, moved: Moved) -> None:
        marks, self._marks = self._marks, []
        for mark in marks:
            movements.vanish(mark, self.stage.now, 0.15)
        homes = {name: self.state.home(self._owner(name)) for name in moved.gone if self.stage.actor(name).is_ghost}
        self._settle(moved, walking.flee(self.stage, homes))
        self._score_the_look()
        self.stage.show(0.3, marked=())

    def _settle(self, moved: Moved, start: float, active: str | None = None) -> None:
        """Whatever is left of the work, so that every piece ends exactly as stored."""
        stage, pushed = self.stage, moved.piece if moved.work == "push-to-door" else None
        stage.now = handle(stage, start, moved.motions, moved.poses, pushed=pushed)
        for actor in map(stage.actor, moved.gone):
            if actor.track.keys[-1].scale:  # it was lifted, and found no room again
                stage.now = movements.vanish(actor, stage.now)
        self.state = replace(self.state, hall=moved.applied_to(self.state.hall))
        if self.state.round:
            self._update_the_seats(active)

    def _score_the_look(self) -> None:
        looks = self.stage.script.looks
        looks[-1:] = [look._replace(scored=self.stage.now) for look in looks[-1:]]

    def _count_as(self, ghost: str, *, out: bool) -> None:
        self.state = replace(self.state, out=self.state.out | {ghost} if out else self.state.out - {ghost})


def _explains(event: Event, told: Sequence[Event]) -> bool:
    """Whether this line says what the work on the lines just before it was."""
    moved = _first(told, Moved)
    if moved is None or any(type(each) is type(event) for each in told):
        return False
    if isinstance(event, Returned):
        return event.why != "no-room" and set(event.ghosts) <= set(moved.gone)
    return isinstance(event, Walked | Merged | Placed)


def _first(told: Sequence[Event], kind: type[Kind]) -> Kind | None:
    return next((event for event in told if isinstance(event, kind)), None)


def _as_let_go(moved: Moved) -> Pose | None:
    """The pose of the ghost that the work sets down, before it comes to rest."""
    name = moved.piece or ""
    return next(
        (motion.poses[name][0] for motion in moved.motions[::-1] if name in motion.poses), moved.poses.get(name)
    )
