"""Animates a move of ghosts. A record gives the poses first, and says on the next lines what kind of move it was."""

from dataclasses import replace
from typing import TypeVar

from geisterschreck.hall import Pose
from geisterschreck.replay.timeline import ghost_moves, keyframes
from geisterschreck.replay.timeline.shown_game import ShownGame
from geisterschreck.rules.events import Event, Merged, Moved, Placed, Returned, Walked
from geisterschreck.scene import props, scenery

WORKS = ("set-ghost", "take-away", "set-before-the-mirror")

Kind = TypeVar("Kind")


class GhostEvents:
    def __init__(self, game: ShownGame, moved: Moved) -> None:
        self._game, self._moved = game, moved
        self._builder = game.builder
        self._sentences: dict[Event, str] = {}

    def includes(self, event: Event) -> bool:
        """Say whether the event is about this move."""
        if isinstance(event, Returned):
            belongs = event.why != "no-room" and set(event.ghosts) <= set(self._moved.gone)
        else:
            belongs = isinstance(event, Walked | Merged | Placed)
        return belongs and self._event(type(event)) is None

    def add(self, event: Event, sentence: str) -> None:
        self._sentences[event] = sentence

    def animate(self) -> None:
        returned = self._event(Returned)
        if walked := self._event(Walked):
            self._walk(walked, self._event(Merged))
        elif placed := self._event(Placed):
            self._place(placed, returned)
        elif returned and returned.why == "floor-is-lava":
            self._flood(returned)
        else:
            self._flee()

    def _event(self, kind: type[Kind]) -> Kind | None:
        return next((event for event in self._sentences if isinstance(event, kind)), None)

    @property
    def _arrival(self) -> Pose | None:
        """The pose in which the ghost is set down, before it comes to rest."""
        name = self._moved.piece or ""
        let_go = (motion.poses[name][0] for motion in self._moved.motions[::-1] if name in motion.poses)
        return next(let_go, self._moved.poses.get(name))

    def _glide(self, ghost: str, path: tuple[str, ...]) -> float:
        state = self._game.state
        return ghost_moves.walk(
            self._builder, state.ghost(ghost), state.home(self._game.owner(ghost)), path, self._arrival
        )

    def _walk(self, walked: Walked, merged: Merged | None) -> None:
        game, player = self._game, self._game.owner(walked.ghost)
        if card := game.cards.get(player):
            card = game.cards[player] = replace(card, steps_used=card.steps_used + len(walked.path))
        game.tell(self._sentences[walked], 0, player, card=card)
        there = self._glide(walked.ghost, walked.path)
        if merged and (arrival := self._arrival) and (into := self._moved.piece):
            self._builder.now = there
            game.tell(self._sentences[merged], 0, player, card=card)
            there = ghost_moves.merge(self._builder, there, merged.ghosts, into, arrival) + 0.3
        game.settle(self._moved, there, player)
        self._builder.now += 0.35

    def _place(self, placed: Placed, returned: Returned | None) -> None:
        game, builder, player = self._game, self._builder, self._game.owner(placed.ghost)
        is_blown = placed.ghost in game.state.hall
        pause = 0 if is_blown else 0.2 if self._moved.work == "set-before-the-mirror" else 0.4
        game.tell(self._sentences[placed], pause, player)
        if is_blown:
            builder.now = self._glide(placed.ghost, (placed.field,))
        elif returned:
            keyframes.vanish(builder.actor(returned.ghosts[0]), builder.now, 0.5)
        game.settle(self._moved, builder.now, player)
        builder.now += 0.5

    def _flood(self, returned: Returned) -> None:
        builder, middle = self._builder, self._builder.board.width / 2
        lava = builder.prop("lava", props.lava(builder.board))
        self._game.tell(self._sentences[returned])
        builder.now = keyframes.appear(lava, builder.now, Pose((middle, middle, scenery.ON_THE_TILES)), 0.9) + 0.5
        self._flee()
        builder.now = keyframes.vanish(lava, builder.now, 0.4)

    def _flee(self) -> None:
        game, builder = self._game, self._builder
        while game.marks:
            keyframes.vanish(game.marks.pop(), builder.now, 0.15)
        ghosts = [name for name in self._moved.gone if builder.actor(name).is_ghost]
        game.settle(self._moved, ghost_moves.flee(builder, {g: game.state.home(game.owner(g)) for g in ghosts}))
        game.score_the_look()
        builder.show(0.3, marked=())
