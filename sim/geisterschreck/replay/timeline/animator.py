"""An animation for each event of a game."""

from typing import NamedTuple

from geisterschreck.formats.record.known_names import check_event
from geisterschreck.hall import Door, Hall
from geisterschreck.replay.timeline import ghost_events, keyframes
from geisterschreck.replay.timeline.ghost_events import GhostEvents
from geisterschreck.replay.timeline.looks import add_look
from geisterschreck.replay.timeline.overlay import Banner, Dice, MidnightCard, MovementCard
from geisterschreck.replay.timeline.shown_game import ShownGame
from geisterschreck.replay.timeline.timeline import Actor
from geisterschreck.rules import corrections, events
from geisterschreck.rules.actions import Draw, Move, Pass, Pick, Roll
from geisterschreck.rules.options import ROUNDS, Player
from geisterschreck.scene import props, scenery
from geisterschreck.scene.scene import Transform
from geisterschreck.text.events import midnight_effect, scores, warning_lines, winning
from geisterschreck.text.language import Language
from geisterschreck.text.verdicts import without_proof


class FilmedLook(NamedTuple):
    time: float
    """When the keyhole has arrived."""
    hall: Hall
    door: Door
    event: events.Looked
    """As it counts, after any overruling."""
    heading: float
    """That of the director's camera."""


class GameAnimator:
    def __init__(self, game: ShownGame) -> None:
        self._game, self._builder, self._say, self._tell = game, game.builder, game.say, game.tell
        self._ghost_events: GhostEvents | None = None
        self._dice: dict[str, int] = {}
        self._winners: tuple[str, ...] = ()
        self.looks: list[FilmedLook] = []
        self.strips = [self._home_strip(player) for player in game.state.players]
        hall = game.state.hall
        for piece in hall.edition.furniture:
            actor = self._builder.actor(piece.name)  # a card may show it, even before it is set up
            if piece.name in hall:
                actor.track.add(0, Transform(hall[piece.name].pose))
        self._tell(self._say("the-goal"), 2.5, heading=self._say("set-up"))

    def animate(self, event: events.Event, overruled: events.Overruled | None) -> float:
        """Give the time at which the event begins to show."""
        game = self._game
        if isinstance(event, events.RulingsRevised):  # it can stand in the middle of a ghost's move
            return self._builder.now
        if self._ghost_events is not None and not self._ghost_events.includes(event):
            self._animate_the_ghosts()
        check_event(event, game.narrator.state)
        sentence, start = game.narrator.tell(event), self._builder.now
        if self._ghost_events is not None:
            self._ghost_events.add(event, sentence)
            return start
        match event:
            case events.Acted():
                self._acted(event, sentence)
            case events.RoundBegan(number, holder):
                game.catch_up()
                game.cards, game.recorded, self._dice = {}, None, {}
                self._builder.show(heading=self._say("round-of", round=number, rounds=ROUNDS), midnight=None)
                self._tell(sentence, 1.1, holder)
            case events.Moved(planned=False):
                self._moved(event, sentence)
            case events.Looked():
                self._looked(event, overruled)
            case events.Overruled():
                self._tell(sentence, 2)
            case events.NoRoom(ghost) | events.Returned((ghost, *_), "no-room") | events.Dropped(ghost):
                self._tell(sentence, 1.2, game.owner(ghost))
            case events.RoundEnded(_, players):
                game.recorded = players
                game.score_the_look()
                self._tell(sentence, 1.4)
            case events.Ended(winners):
                self._winners = winners
        return start

    def pass_over(self, event: events.Event) -> None:
        """Follow an event that was taken back, without showing it."""
        self._animate_the_ghosts()
        check_event(event, self._game.narrator.state)
        self._game.narrator.tell(event)

    def close(self) -> None:
        self._animate_the_ghosts()
        self._builder.timeline.result_time = self._builder.now
        self._builder.now += 0.1
        say, standings, winners = self._say, self._game.standings, self._winners
        best = max(player.score for player in standings)
        was_a_tie = 0 < len(winners) < sum(player.score == best for player in standings)
        headline = winning(winners, say) if winners else say("so-far")
        result = Banner(headline, scores(standings, say), say("on-the-tie") if was_a_tie else "")
        self._tell(say("scoring"), 3.5, card=result, midnight=None)

    def _animate_the_ghosts(self) -> None:
        waiting, self._ghost_events = self._ghost_events, None
        if waiting is not None:
            waiting.animate()

    def _home_strip(self, player: Player) -> Actor:
        board, colour = self._builder.board, self._game.colour(player.colour)
        strip = self._builder.prop(f"side of {player.colour}", props.home_strip(board, colour))
        strip.track.add(0, Transform(scenery.from_side(board, player.home)))
        return strip

    def _acted(self, event: events.Acted, sentence: str) -> None:
        say, game, player = self._say, self._game, event.player
        colour, card = game.colour(player), game.cards.get(player)
        match event.decision, event.action:
            case "set-up", Move():
                self._tell(sentence, 0, player)
            case _, Move(piece, knock_over=side):
                game.knocked = piece if side else None
                self._tell(sentence, 0.2, player, card=card)
            case "furniture", Pass():
                self._tell(sentence, 0.9, player, card=card)
            case _, Draw(steps, furniture):
                names = tuple((piece, say.name(piece)) for piece in furniture)
                card = game.cards[player] = MovementCard(colour, steps, say("steps-word"), names)
                self._tell(sentence, 1.3, player, card=card)
            case "side-roll", Roll(number):
                self._dice = ({} if player in self._dice else self._dice) | {player: number}
                dice = Dice(tuple((game.colour(each), roll) for each, roll in self._dice.items()))
                self._tell(f"{sentence} {say('rolls-for-the-side')}", 0.8, player, card=dice)
            case _, Roll(number):
                if game.narrator.state.midnight == "foresight":
                    self._builder.show(midnight=self._midnight_card("foresight", number))
                self._tell(sentence, 1.2, player, card=Dice(((colour, number),)))
            case "side", Pick():
                self._tell(sentence, 1.2, player)
            case "keyhole", Pick(door):
                self._tell(sentence)
                self._builder.move_the_keyhole(self._builder.board.door(door))
                self._builder.now += 0.7
            case "midnight", Pick(key):
                drawn = self._midnight_card(key)
                self._tell(sentence, 3, player, card=drawn, midnight=drawn)
                if key == "dizzy":
                    self._turn_the_board(drawn.effect)

    def _midnight_card(self, key: str, foreseen: int | None = None) -> MidnightCard:
        return MidnightCard(self._say(f"card-{key}"), midnight_effect(key, self._say, foreseen))

    def _turn_the_board(self, caption: str) -> None:
        self._tell(caption)
        for strip in self.strips:
            keyframes.revolve(strip, self._builder.now, 2, 90)
        self._builder.director.heading += 90  # it stays at the table's edge, so the board turns before the viewer
        self._builder.fly_back(2)
        self._game.catch_up()
        self._tell(caption, 0.6)

    def _looked(self, event: events.Looked, overruled: events.Overruled | None) -> None:
        event = overruled.applied_to(event) if overruled else event
        note = self._say("overruled-at-the-table") if overruled else ""
        note = f"{note} {without_proof([ghost.name for ghost in event.ghosts if ghost.undecided], self._say)}".strip()
        door = self._builder.board.door(event.door)
        self._tell(self._say("keyhole-moves", door=self._say.door(door.name)))
        self._builder.move_the_keyhole(door)
        seen = {ghost.name: ghost.via for ghost in event.ghosts if ghost.seen}
        hidden = [ghost.name for ghost in event.ghosts if not ghost.seen]
        warnings = warning_lines(self._game.narrator.doubts, Language(self._say.code))
        self._builder.show(warnings=warnings)
        self.looks.append(
            FilmedLook(self._builder.now, self._game.state.hall, door, event, self._builder.director.heading)
        )
        self._game.marks = add_look(self._builder, self._game.state.hall, door, seen, hidden, note)
        self._builder.show(2 * bool(warnings))
        self._builder.show(warnings=())

    def _moved(self, moved: events.Moved, sentence: str) -> None:
        if moved.work in ghost_events.WORKS:
            self._ghost_events = GhostEvents(self._game, moved)
        elif moved.poses or moved.gone or moved.work == corrections.WORK:
            if sentence:
                self._tell(sentence, {"turn-ghosts": 0.4, corrections.WORK: 1.2}.get(moved.work, 0.2))
            self._game.settle(moved, self._builder.now)
            self._builder.now += 0.3
