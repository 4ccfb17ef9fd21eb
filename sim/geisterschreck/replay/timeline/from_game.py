"""The script of a game: each event of its record, acted out."""

from geisterschreck.errors import InputError, located
from geisterschreck.formats.record.known_names import check_event
from geisterschreck.formats.record.record import FIRST_EVENT_LINE, Record
from geisterschreck.replay.timeline import ghost_events, keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.game_progress import GameProgress
from geisterschreck.replay.timeline.ghost_events import GhostEvents
from geisterschreck.replay.timeline.looks import add_look
from geisterschreck.replay.timeline.overlay import Dice, FinalScore, MovementCard
from geisterschreck.replay.timeline.timeline import Actor, Timeline
from geisterschreck.rules import events
from geisterschreck.rules.actions import Draw, Move, Pass, Pick, Roll
from geisterschreck.rules.history import after_dizzy
from geisterschreck.rules.options import ROUNDS, Player
from geisterschreck.scene import props, scenery
from geisterschreck.scene.objects import Transform
from geisterschreck.text import captions
from geisterschreck.text.language import Language


def game_timeline(record: Record, camera: str, say: Language, rounds: tuple[int, int] | None = None) -> Timeline:
    first, last = rounds or (1, ROUNDS)
    played = sum(isinstance(event, events.RoundBegan) for event in record.events)
    if rounds is not None and not 1 <= first <= last <= played:
        remedy = f"Give rounds from 1 to {played}, the earlier first." if played else "It ends before the first."
        asked = f"round {first}" if first == last else f"rounds {first} to {last}"
        raise InputError(f"{record.path}: it has no {asked}. {remedy}")
    opening = record.opening.state
    stage = TimelineBuilder(record.path.stem, opening.hall, opening.options.rules, camera, say)
    director = _Director(GameProgress(record, stage))
    for line, event in enumerate(record.events, FIRST_EVENT_LINE):
        if isinstance(event, events.RoundBegan) and last < event.round <= ROUNDS:
            break
        if isinstance(event, events.RoundBegan) and rounds is not None and event.round == first:
            stage.script.start, stage.script.looks = stage.now, []
        with located(record.path, f"line {line}"):
            director.act(event)
    director.close()
    return stage.finished()


class _Director:
    def __init__(self, narrator: GameProgress) -> None:
        self._narrator, self._stage, self._say, self._tell = narrator, narrator.stage, narrator.say, narrator.tell
        self._work: GhostEvents | None = None
        self._dice: dict[str, int] = {}
        self._winners: tuple[str, ...] = ()
        self._strips = [self._home_strip(player) for player in narrator.state.players]
        hall = narrator.state.hall
        for piece in hall.edition.furniture:
            actor = self._stage.actor(piece.name)  # a card may show it, even before it is set up
            if piece.name in hall:
                actor.track.add(0, Transform(hall[piece.name].pose))
        self._tell(self._say("the-goal"), 2.5, heading=self._say("set-up"))

    def act(self, event: events.Event) -> None:
        narrator, say = self._narrator, self._say
        is_taken = self._work is not None and self._work.takes(event)
        if not is_taken:
            self._finish_the_work()
        check_event(event, narrator.state)
        match None if is_taken else event:
            case events.Acted() as acted:
                self._acted(acted)
            case events.RoundBegan(number, holder):
                narrator.update(round=number, midnight=None)
                narrator.cards, narrator.recorded, self._dice = {}, None, {}
                self._stage.show(heading=say("round-of", round=number, rounds=ROUNDS), midnight=None)
                self._tell(say("round-begins", round=number, who=say.label(holder)), 1.1, holder)
            case events.Moved(planned=False) as moved:
                self._moved(moved)
            case events.Looked() as looked:
                self._looked(looked)
            case events.NoRoom(ghost) | events.Returned((ghost, *_), "no-room"):
                self._tell(say("no-room", ghost=say.name(ghost)), 1.2, narrator.owner(ghost))
            case events.Dropped(ghost):
                self._tell(say("dropped", ghost=say.name(ghost)), 1.2, narrator.owner(ghost))
            case events.RoundEnded(number, players):
                narrator.recorded = players
                narrator.score_the_look()
                self._tell(say("after-round", round=number, scores=captions.scores(players, say)), 1.4)
            case events.Ended(winners):
                self._winners = winners

    def close(self) -> None:
        self._finish_the_work()
        self._stage.script.closing = self._stage.now
        self._stage.now += 0.1
        if self._winners:
            result = captions.result(self._winners, self._narrator.standings, self._say)
        else:
            result = FinalScore(self._say("so-far"), captions.scores(self._narrator.standings, self._say))
        self._tell(self._say("scoring"), 3.5, exhibit=result)

    def _finish_the_work(self) -> None:
        work, self._work = self._work, None
        if work is not None:
            work.act_out()

    def _home_strip(self, player: Player) -> Actor:
        board, colour = self._stage.board, self._narrator.colour(player.colour)
        strip = self._stage.prop(f"side of {player.colour}", props.home_strip(board, colour))
        strip.track.add(0, Transform(scenery.from_side(board, player.home)))
        return strip

    def _acted(self, event: events.Acted) -> None:
        say, narrator, player = self._say, self._narrator, event.player
        who, colour, card = say.label(player), narrator.colour(player), narrator.cards.get(player)
        match event.decision, event.action:
            case "set-up", Move(piece):
                self._tell(say("sets-up", who=who, piece=say.piece(piece)), 0, player)
            case _, Move() as move:
                self._tell(captions.moving_furniture(who, move, say), 0.2, player, exhibit=card)
            case "furniture", Pass():
                self._tell(say("leaves-the-furniture", who=who), 0.9, player, exhibit=card)
            case _, Draw(steps, furniture):
                names = tuple((piece, say.name(piece)) for piece in furniture)
                card = narrator.cards[player] = MovementCard(colour, steps, say("steps-word"), names)
                self._tell(say("draws", who=who, steps=steps), 1.3, player, exhibit=card)
            case "side-roll", Roll(number):
                self._dice = ({} if player in self._dice else self._dice) | {player: number}
                dice = Dice(tuple((narrator.colour(each), roll) for each, roll in self._dice.items()))
                self._tell(say("rolls-for-the-side"), 0.8, player, exhibit=dice)
            case _, Roll(number):
                if narrator.state.midnight == "foresight":
                    self._stage.show(midnight=captions.midnight_card("foresight", say, number))
                dice = Dice(((colour, number),))
                self._tell(say("rolls-the-door", who=who, number=number), 1.2, player, exhibit=dice)
            case "side", Pick(side):
                self._tell(say("picks-the-side", who=who, side=say.name(side)), 1.2, player)
            case "keyhole", Pick(name):
                door = self._stage.board.door(name)
                self._tell(say("keyhole-starts", door=say.door(door.name)))
                self._stage.move_the_keyhole(door)
                self._stage.now += 0.7
            case "midnight", Pick(key):
                self._midnight(key, player)

    def _midnight(self, key: str, player: str) -> None:
        narrator, card = self._narrator, captions.midnight_card(key, self._say)
        narrator.update(midnight=key)
        self._tell(self._say("draws-midnight", who=self._say.label(player)), 3, player, exhibit=card, midnight=card)
        if key == "dizzy":
            self._tell(card.effect)
            for strip in self._strips:
                keyframes.revolve(strip, self._stage.now, 2, 90)
            self._stage.turn_the_board(2)
            narrator.update(players=after_dizzy(narrator.state.players))
            self._tell(card.effect, 0.6)

    def _looked(self, event: events.Looked) -> None:
        door = self._stage.board.door(event.door)
        self._tell(self._say("keyhole-moves", door=self._say.door(door.name)))
        self._stage.move_the_keyhole(door)
        seen = {ghost.name: ghost.via for ghost in event.ghosts if ghost.seen}
        hidden = [ghost.name for ghost in event.ghosts if not ghost.seen]
        self._narrator.marks = add_look(self._stage, self._narrator.state.hall, door, seen, hidden)

    def _moved(self, moved: events.Moved) -> None:
        if moved.work in ghost_events.WORKS:
            self._work = GhostEvents(self._narrator, moved)
        elif moved.poses or moved.gone:
            if moved.work == "turn-ghosts":
                self._tell(self._say("ghosts-lie-down" if self._narrator.state.lying else "ghosts-stand-up"), 0.4)
            elif moved.work in captions.WORKS:
                self._tell(self._say(moved.work, piece=self._say.piece(moved.piece or "")), 0.2)
            self._narrator.settle(moved, self._stage.now)
            self._stage.now += 0.3
