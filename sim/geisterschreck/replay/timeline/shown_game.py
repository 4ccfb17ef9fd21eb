"""The state that a replay shows at the moment, with its scoreboard and captions."""

from collections.abc import Sequence
from typing import Any

from geisterschreck.replay.timeline import keyframes
from geisterschreck.replay.timeline.builder import TimelineBuilder
from geisterschreck.replay.timeline.overlay import MovementCard, Seat
from geisterschreck.replay.timeline.piece_moves import move_pieces
from geisterschreck.replay.timeline.timeline import Actor
from geisterschreck.rules.events import Moved, Standing
from geisterschreck.rules.state import State
from geisterschreck.scene.colours import Colour, player_colour
from geisterschreck.strategy.bots.loading import BOTS
from geisterschreck.text.events import Narrator


class ShownGame:
    def __init__(self, start: State, bots: Sequence[str], builder: TimelineBuilder) -> None:
        self.narrator = Narrator(start, builder.say)
        builder.say = self.narrator.say
        self.builder, self.say = builder, self.narrator.say
        self.state = self.narrator.state
        """It lags behind the narrator's state until an event has been animated."""
        self.cards: dict[str, MovementCard] = {}
        self.marks: list[Actor] = []
        """The marks on the ghosts that were just seen."""
        self.recorded: tuple[Standing, ...] | None = None
        """The record's own score, at a round's end. Within a round it is counted from the hall."""
        self.knocked: str | None = None
        """The piece that the latest action knocks over."""
        self._bots = dict(zip((player.colour for player in self.state.players), bots, strict=True))

    @property
    def standings(self) -> tuple[Standing, ...]:
        return self.recorded or self.state.standings

    def colour(self, player: str) -> Colour:
        return player_colour(self.state.hall.edition, player)

    def owner(self, ghost: str) -> str:
        return self.state.ghost(ghost).colour or ""

    def catch_up(self) -> None:
        self.state = self.narrator.state

    def tell(self, caption: str, seconds: float = 0, player: str | None = None, **changes: Any) -> None:
        colour = None if player is None else self.colour(player)
        self.builder.show(
            seconds, caption=caption, caption_colour=colour, seats=self._seats(player), **({"card": None} | changes)
        )

    def settle(self, moved: Moved, start: float, player: str | None = None) -> None:
        """Animate whatever is left of the move, so that every piece ends exactly as stored."""
        builder, pushed = self.builder, moved.piece if moved.work == "push-to-door" else self.knocked
        self.knocked = None
        # A piece that was put back just where it stood is only in the motions, whose poses are rounded.
        hall, stirred = moved.applied_to(self.state.hall), (name for motion in moved.motions for name in motion.poses)
        final = {name: hall[name].pose for name in (*moved.poses, *stirred) if name in hall}
        builder.now = move_pieces(builder, start, moved.motions, final, pushed=pushed)
        for actor in map(builder.actor, moved.gone):
            if actor.track.keys[-1].scale:  # it was lifted, and found no room again
                builder.now = keyframes.vanish(actor, builder.now)
        self.catch_up()
        builder.show(seats=self._seats(player))

    def score_the_look(self) -> None:
        """Note that the scoreboard now shows what came of the latest look."""
        looks = self.builder.timeline.looks
        looks[-1:] = [look._replace(scored=self.builder.now) for look in looks[-1:]]

    def _seats(self, active: str | None) -> tuple[Seat, ...]:
        return tuple(self._seat(player, player.colour == active) for player in self.standings)

    def _seat(self, player: Standing, is_active: bool) -> Seat:
        places = dict.fromkeys(player.out, "out") | dict.fromkeys(player.hall, "hall")
        names = self.state.ghosts_of(player.colour)
        ghosts = tuple((self.state.ghost(name).size or "", places.get(name, "supply")) for name in names)
        bot = self._bots[player.colour]
        played_by = self.say(f"bot-name-{bot}") if bot in BOTS else "" if bot == "human" else bot
        detail = " · ".join(filter(None, [self.say.name(player.home), played_by]))
        return Seat(self.say.label(player.colour), self.colour(player.colour), detail, player.score, ghosts, is_active)
