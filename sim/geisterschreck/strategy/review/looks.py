"""What each possible look would do, once all ghosts stand. These are the referee's verdicts, not estimates."""

from dataclasses import dataclass
from functools import lru_cache

from geisterschreck.hall import Array, Flags
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.rules.state import State
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.bots.lookahead.contest import Contest
from geisterschreck.strategy.bots.lookahead.rounds import points_after_the_look
from geisterschreck.strategy.bots.planning.forecast import Forecast


@dataclass(frozen=True)
class ComingLook:
    sides: tuple[str, ...]
    contest: Contest
    hidden: dict[str, Flags]
    """Whether each ghost survives, for each side and roll."""
    points: dict[str, Array]
    """What each player may then expect to score, for each picker, side and roll."""

    def leads(self, colour: str) -> Array:
        return self.contest.leads(self.points, colour)

    def lead_by_picker(self, colour: str) -> Array:
        return self.contest.lead_by_picker({each: points.mean(axis=-1) for each, points in self.points.items()}, colour)


@lru_cache(maxsize=2)
def coming_look(state: State) -> ComingLook:
    hall, forecast, contest = state.hall, Forecast.of(state, every_door=True), Contest.of(state)
    visibility = Visibility(hall, forecast.rules, fastest_engine())
    hidden = {
        ghost.name: forecast.survives(hall, Spots.of(ghost), ~visibility.doors_seeing(ghost, forecast.doors))[0]
        for ghost in hall.ghosts
    }
    points = {colour: points_after_the_look(state, colour, hidden, forecast.shape) for colour in state.in_turn}
    return ComingLook(forecast.sides, contest, hidden, points)
