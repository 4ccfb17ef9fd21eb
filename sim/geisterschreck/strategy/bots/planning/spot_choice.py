"""From a field to the very spot where a bot sets its ghost down."""

from collections.abc import Iterator, Sequence

from geisterschreck.hall import Hall
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.physics.placement.relations import whereabouts
from geisterschreck.physics.placement.spots import Spots
from geisterschreck.sight.estimates import MEDIUM
from geisterschreck.strategy.bots.planning.coarse_map import GRID_MM, visibility_of
from geisterschreck.strategy.bots.planning.step_plans import StepPlanner
from geisterschreck.strategy.hiding.refining import safest_first, spots_around

_REFINING_STEPS = 3
_STARTS, _OFFERS = 3, 2


def best_spots(planner: StepPlanner, hall: Hall, ghost: str, field: str, stayers: Sequence[str] = ()) -> Iterator[Spot]:
    """A few, the best first. `hall` lacks the ghosts that make way; `stayers` are those to count on for cover."""
    size, forecast = planner.size_of(ghost), planner.forecast
    rough_map = planner.map_for(size)
    visibility = visibility_of(planner.furniture, forecast.rules)
    for name in stayers:
        visibility = visibility.with_piece(hall[name])
    for start in planner.rows_on(field, size, hall.ghosts)[:_STARTS]:
        turn = float(rough_map.turns[start])
        resting = on_the_floor(hall.edition.piece(ghost), lying=forecast.lying, turn=turn)
        nearby = spots_around(
            hall, resting, rough_map.spots.piece(start), GRID_MM * 0.75, _REFINING_STEPS, only_sure=True
        )
        merits = planner.belief.chance(forecast.survival(hall, visibility, nearby, MEDIUM))
        for best in safest_first(nearby, merits)[:_OFFERS]:
            yield spot_for(hall, nearby[best : best + 1], turn)


def spot_for(hall: Hall, spot: Spots, turn: float) -> Spot:
    """Put one spot in the words of a walk."""
    x, y, _ = spot.centres[0].round(3).tolist()
    if spot.heights[0] <= TOLERANCE_MM:
        return Spot((x, y), turn=turn)
    where = whereabouts(hall, spot)[0]
    return Spot((x, y), turn=turn, on=where.on, inside=where.inside)
