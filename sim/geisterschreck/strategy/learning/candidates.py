"""The candidate actions that an agent chooses from."""

from dataclasses import replace
from itertools import islice

from geisterschreck.errors import IllegalActionError
from geisterschreck.physics.placement.ghosts import Spot
from geisterschreck.rules.actions import OUT, Action, Pass, Walk
from geisterschreck.rules.game import View
from geisterschreck.strategy.bots.planning.forecast import SideBelief
from geisterschreck.strategy.bots.planning.step_plans import StepPlanner


def candidates_for(view: View, most: int) -> tuple[Action, ...]:
    """List legal actions: passing, leaving and merging first, then as many others as there is room for, by lot."""

    def rank(action: Action) -> tuple[bool, bool, float]:
        is_special = isinstance(action, Walk) and (action.to == OUT or action.merge is not None)
        return not isinstance(action, Pass), not is_special, view.random.random()

    planner = StepPlanner(view.state, view.colour, SideBelief())
    return tuple(_in_cover(view, planner, action) for action in islice(view.candidates(key=rank), most))


def _in_cover(view: View, planner: StepPlanner, action: Action) -> Action:
    """A walk ends on its field's best hiding place, since the middle of a field is seldom one."""
    if not isinstance(action, Walk) or action.to == OUT:
        return action
    size = planner.size_of((action.merge and view.state.next_size_of(action.merge)) or action.ghost)
    if not (rows := planner.rows_on(action.to, size, view.hall.ghosts)):
        return action
    hiding_map, best = planner.map_for(size), rows[0]
    x, y, _ = hiding_map.spots.centres[best].round(3).tolist()
    walk = replace(action, spot=Spot((x, y), turn=float(hiding_map.turns[best])))
    try:
        view.check(walk)
    except IllegalActionError:
        return action
    return walk
