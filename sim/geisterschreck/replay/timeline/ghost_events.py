"""Work with ghosts. A record gives its poses first, and says on the next lines what it was."""

from dataclasses import replace
from typing import TypeVar

from geisterschreck.hall import Pose
from geisterschreck.replay.timeline import ghost_moves, keyframes
from geisterschreck.replay.timeline.game_progress import GameProgress
from geisterschreck.rules.actions import OUT
from geisterschreck.rules.events import Event, Merged, Moved, Placed, Returned, Walked
from geisterschreck.scene import props, scenery
from geisterschreck.text import captions

WORKS = ("set-ghost", "take-away", "set-before-the-mirror")

Kind = TypeVar("Kind")


class GhostEvents:
    def __init__(self, narrator: GameProgress, moved: Moved) -> None:
        self._narrator, self._moved = narrator, moved
        self._stage, self._say = narrator.stage, narrator.say
        self._lines: list[Event] = []

    def takes(self, event: Event) -> bool:
        """Keep the event if it is about this work."""
        if isinstance(event, Returned):
            belongs = event.why != "no-room" and set(event.ghosts) <= set(self._moved.gone)
        else:
            belongs = isinstance(event, Walked | Merged | Placed)
        if belongs := belongs and self._line(type(event)) is None:
            self._lines.append(event)
        return belongs

    def act_out(self) -> None:
        returned = self._line(Returned)
        if walked := self._line(Walked):
            self._walk(walked, self._line(Merged))
        elif placed := self._line(Placed):
            self._place(placed, returned)
        elif returned and returned.why == "floor-is-lava":
            self._flood()
        else:
            self._flee()

    def _line(self, kind: type[Kind]) -> Kind | None:
        return next((event for event in self._lines if isinstance(event, kind)), None)

    @property
    def _arrival(self) -> Pose | None:
        """Of the ghost that is set down, before it comes to rest."""
        name = self._moved.piece or ""
        let_go = (motion.poses[name][0] for motion in self._moved.motions[::-1] if name in motion.poses)
        return next(let_go, self._moved.poses.get(name))

    def _glide(self, ghost: str, path: tuple[str, ...]) -> float:
        state = self._narrator.state
        return ghost_moves.walk(
            self._stage, state.ghost(ghost), state.home(self._narrator.owner(ghost)), path, self._arrival
        )

    def _walk(self, walked: Walked, merged: Merged | None) -> None:
        narrator, say, player = self._narrator, self._say, self._narrator.owner(walked.ghost)
        if card := narrator.cards.get(player):
            card = narrator.cards[player] = replace(card, steps_used=card.steps_used + len(walked.path))
        narrator.tell(captions.walking(walked, walked.ghost not in narrator.state.hall, say), 0, player, exhibit=card)
        there = self._glide(walked.ghost, walked.path)
        if merged and (arrival := self._arrival) and (into := self._moved.piece):
            self._stage.now = there
            names = say.listing(map(say.name, merged.ghosts))
            narrator.tell(say("merges", ghosts=names, into=say.name(into)), 0, player, exhibit=card)
            there = ghost_moves.merge(self._stage, there, merged.ghosts, into, arrival) + 0.3
        narrator.count_as(walked.ghost, out=walked.path[-1] == OUT)
        narrator.settle(self._moved, there, player)
        self._stage.now += 0.35

    def _place(self, placed: Placed, returned: Returned | None) -> None:
        narrator, say, stage, player = self._narrator, self._say, self._stage, self._narrator.owner(placed.ghost)
        words = {"ghost": say.name(placed.ghost), "field": placed.field}
        if placed.ghost in narrator.state.hall:
            narrator.tell(say("blown-out" if placed.field == OUT else "blown", **words), 0, player)
            stage.now = self._glide(placed.ghost, (placed.field,))
        elif returned:
            narrator.tell(say("replaces", other=say.name(returned.ghosts[0]), **words), 0.4, player)
            keyframes.vanish(stage.actor(returned.ghosts[0]), stage.now, 0.5)
        elif self._moved.work == "set-before-the-mirror":
            narrator.tell(say("before-the-mirror", **words), 0.2, player)
        else:
            is_small = narrator.state.ghost(placed.ghost).size == "small"
            narrator.tell(say("put" if is_small else "keeps-its-size", **words), 0.4, player)
        narrator.count_as(placed.ghost, out=placed.field == OUT)
        narrator.settle(self._moved, stage.now, player)
        stage.now += 0.5

    def _flood(self) -> None:
        stage, middle = self._stage, self._stage.board.width / 2
        lava = stage.prop("lava", props.lava(stage.board))
        self._narrator.tell(self._say("lava"))
        stage.now = keyframes.appear(lava, stage.now, Pose((middle, middle, scenery.ON_THE_TILES)), 0.9) + 0.5
        self._flee()
        stage.now = keyframes.vanish(lava, stage.now, 0.4)

    def _flee(self) -> None:
        narrator, stage = self._narrator, self._stage
        while narrator.marks:
            keyframes.vanish(narrator.marks.pop(), stage.now, 0.15)
        ghosts = [name for name in self._moved.gone if stage.actor(name).is_ghost]
        narrator.settle(
            self._moved, ghost_moves.flee(stage, {g: narrator.state.home(narrator.owner(g)) for g in ghosts})
        )
        narrator.score_the_look()
        stage.show(0.3, marked=())
