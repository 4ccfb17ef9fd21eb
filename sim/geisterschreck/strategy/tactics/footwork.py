"""From a field to the very spot where a bot sets its ghost down."""

from collections.abc import Iterator, Sequence

from geisterschreck.hall import Hall
from geisterschreck.physics.contact import TOLERANCE_MM
from geisterschreck.physics.room import on_the_floor
from geisterschreck.rules.actions import Spot
from geisterschreck.strategy.hiding.confirming import safest_first, spots_around
from geisterschreck.strategy.hiding.sightlines import Stages
from geisterschreck.strategy.hiding.whereabouts import whereabouts
from geisterschreck.strategy.tactics.chart import GRID_MM, sightlines_of
from geisterschreck.strategy.tactics.prospects import Prospects

_REFINING_STEPS = 3
_CLOSER: Stages = (0, 1, 5, 17, 49)
_STARTS, _OFFERS = 3, 2


def best_spots(prospects: Prospects, hall: Hall, ghost: str, field: str, stayers: Sequence[str] = ()) -> Iterator[Spot]:
    """A few, the best first. `hall` lacks the ghosts that make way; `stayers` are those to count on for cover."""
    size, forecast = prospects.size_of(ghost), prospects.forecast
    chart = prospects.chart(size)
    sightlines = sightlines_of(prospects.furniture, forecast.rules)
    for name in stayers:
        sightlines = sightlines.with_piece(hall[name])
    for start in prospects.rows_on(field, size, hall.ghosts)[:_STARTS]:
        turn = float(chart.turns[start])
        resting = on_the_floor(hall.edition.piece(ghost), lying=forecast.lying, turn=turn)
        nearby = spots_around(hall, resting, chart.spots.piece(start), GRID_MM * 0.75, _REFINING_STEPS, only_sure=True)
        merits = prospects.stance.chance(forecast.survival(hall, sightlines, nearby, _CLOSER))
        for best in safest_first(nearby, merits)[:_OFFERS]:
            x, y, _ = nearby.centres[best].round(3).tolist()
            if nearby.heights[best] <= TOLERANCE_MM:
                yield Spot((x, y), turn=turn)
            else:
                where = whereabouts(hall, nearby[best : best + 1])[0]
                yield Spot((x, y), turn=turn, on=where.on, inside=where.inside)
