"""The answers to one decision, each with the lead that it promises. Only the player's view goes into them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from geisterschreck.errors import IllegalActionError
from geisterschreck.formats.record.lines import action_fields
from geisterschreck.formats.record.verify import RecordedAction
from geisterschreck.hall import Array, Flags, Hall
from geisterschreck.rules.actions import OUT, Action, Pass, Pick, Walk
from geisterschreck.rules.flow import Flow
from geisterschreck.rules.game import Position, View
from geisterschreck.rules.midnight import BreakTie
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.placing_ghosts import PutGhost
from geisterschreck.rules.state import State
from geisterschreck.rules.walking import SpendSteps
from geisterschreck.strategy.bots.builder import Builder
from geisterschreck.strategy.bots.lookahead.contest import Contest
from geisterschreck.strategy.bots.lookahead.furniture import furniture_moves
from geisterschreck.strategy.bots.lookahead.plans import Plan, PlanSearch
from geisterschreck.strategy.bots.lookahead.rounds import LikelyRound, likely_round, own_search
from geisterschreck.strategy.review.looks import coming_look

_PLANS_TRIED, _OTHER_ANSWERS = 30, 6


@dataclass(frozen=True)
class Option:
    actions: tuple[Action, ...]
    """The first answers the decision. Any others are the player's walks in this round."""
    value: float
    """The lead in points that the player may then expect at the end."""
    hall: Hall = field(repr=False)
    """The hall as it is likely to be at the look."""
    chances: Mapping[str, float] = field(repr=False)
    """The chance of surviving the look, for each ghost whose spot is foreseen."""
    out: frozenset[str] = field(repr=False)
    """The ghosts that have left by then."""
    placed: Mapping[Action, str] = field(default_factory=dict, repr=False)
    """The ghost that an action sets on its last spot. After a merge, it is the bigger one."""

    def to_json(self) -> dict[str, Any]:
        chances = {name: round(chance, 3) for name, chance in self.chances.items()}
        return {"actions": [*map(action_fields, self.actions)], "value": round(self.value, 3), "chances": chances}


def options_in(view: View) -> Iterator[Option]:
    """Give legal answers, the best first."""
    assert view.decision is not None
    if view.decision.kind in ("set-up", "furniture"):
        yield from (_of_the_round(move, likely, view.colour) for move, likely in furniture_moves(view))
    elif view.decision.kind == "walk":
        yield from _walk_options(view.state, view.colour)
    elif view.decision.kind == "side":
        sides = (_of_the_side(view.state, view.colour, side) for side in coming_look(view.state).sides)
        yield from sorted(sides, key=lambda option: -option.value)
    else:
        answers = dict.fromkeys([Builder().decide(view), *islice(view.candidates(), _OTHER_ANSWERS)])
        tried = (_of_the_state(answer, view.state, _after(view.state, answer)) for answer in answers)
        yield from sorted(tried, key=lambda option: -option.value)


def option_played(recorded: RecordedAction) -> Option:
    """It goes on as well as it can, so that a later slip is not held against it."""
    action, colour = recorded.acted.action, recorded.acted.player
    if isinstance(action, Pick) and recorded.acted.decision == "side":
        return _of_the_side(recorded.before, colour, action.option)
    if recorded.acted.decision != "walk":
        return _of_the_state(action, recorded.before, recorded.after.known_to(colour, None))
    state = recorded.answered.known_to(colour, colour)
    search = own_search(state, colour, likely_round(recorded.before.known_to(colour, colour)))
    plan = next(search.plans(0 if isinstance(action, Pass) else state.steps_left(colour)))
    return _of_the_plan((action, *plan.walks), search, plan)


def with_its_walks(option: Option, view: View) -> Option:
    """Add to a furniture move the walks that would follow if nobody else moved a piece."""
    if view.decision is None or view.decision.kind != "furniture":
        return option
    flow = Flow(view.state, PhysicsPort())
    flow.answer(option.actions[0])
    for walks in _walk_options(replace(flow.state, agenda=(SpendSteps(view.colour), *flow.state.agenda)), view.colour):
        return replace(walks, actions=(option.actions[0], *walks.actions), value=option.value)
    return option


def _walk_options(state: State, colour: str) -> Iterator[Option]:
    """Plans that differ only in their spots or in which of two like ghosts walks count as one."""
    search, given = own_search(state, colour), set()
    for plan in islice(search.plans(state.steps_left(colour)), _PLANS_TRIED):
        outline = tuple(sorted((state.ghost(each.ghost).size, each.to, each.steps) for each in plan.errands))
        if outline not in given and (actions := _legal_walks(state, plan)):
            given.add(outline)
            yield _of_the_plan(actions, search, plan)


def _legal_walks(state: State, plan: Plan) -> tuple[Action, ...]:
    """Give the plan's walks, and a pass if steps are left over. It is empty if the rules refuse one."""
    flow, walks = Flow(state, PhysicsPort()), tuple(plan.walks)
    with suppress(IllegalActionError):
        for walk in walks:
            flow.answer(walk)
        return (*walks, Pass()) if flow.state.agenda == state.agenda else walks
    return ()


def _of_the_plan(actions: tuple[Action, ...], search: PlanSearch, plan: Plan) -> Option:
    state = plan.choices.state
    hall = state.hall.without(*plan.choices.hidden).with_pieces(*plan.ghosts)
    out = state.out | {action.ghost for action in actions if isinstance(action, Walk) and action.to == OUT}
    placed: dict[Action, str] = {[*each.walks(state)][-1]: each.arrival.name for each in plan.errands if each.arrival}
    return Option(actions, plan.lead, hall, _chances(plan.hidden, search.side_chances(plan)), out, placed)


def _of_the_round(action: Action, likely: LikelyRound, colour: str) -> Option:
    state, plans = likely.state, likely.plans.values()
    hall = Hall(state.hall.edition, (*state.hall.furniture, *(ghost for plan in plans for ghost in plan.ghosts)))
    hidden = {name: each for plan in plans for name, each in plan.hidden.items()}
    sides = Contest.of(state).side_chances(likely.points).mean(axis=0)
    out = state.out | {errand.ghost for plan in plans for errand in plan.errands if errand.to == OUT}
    return Option((action,), likely.lead(colour), hall, _chances(hidden, sides), out)


def _of_the_side(state: State, colour: str, side: str) -> Option:
    look = coming_look(state)
    column = look.sides.index(side)
    value = float(look.leads(colour)[look.contest.pickers.index(colour), column].mean())
    chances = {name: float(hidden[column].mean()) for name, hidden in look.hidden.items()}
    return Option((Pick(side),), value, state.hall, chances, state.out)


def _of_the_state(action: Action, before: State, state: State) -> Option:
    asked = Position(before).decision
    assert asked is not None
    colour, placed = asked.player, {action: asked.ghost} if isinstance(asked, PutGhost) else {}
    # A hall that is only half cleared out cannot be compared with another.
    while isinstance(decision := Position(state).decision, BreakTie) and isinstance(asked, BreakTie):
        state = _after(state, next(Position(state).candidates()))
    if decision is None or (isinstance(decision, PutGhost) and decision.rule == "back-to-the-edge"):
        if state.round == ROUNDS:
            return Option((action,), lead_in_points(state, colour), state.hall, {}, state.out, placed)
        nobody = frozenset[str]()
        state = replace(
            state, round=state.round + 1, midnight=None, foreseen=None, hands=(), entered=nobody, pinned=nobody
        )
    return replace(_of_the_round(action, likely_round(state), colour), placed=placed)


def lead_in_points(state: State, colour: str) -> float:
    scores = {standing.colour: standing.score for standing in state.standings}
    return scores[colour] - (sum(scores.values()) - scores[colour]) / (len(scores) - 1)


def _after(state: State, action: Action) -> State:
    flow = Flow(state, PhysicsPort())
    flow.answer(action)
    flow.run()
    return flow.state


def _chances(hidden: Mapping[str, Flags], sides: Array) -> dict[str, float]:
    return {name: min(float(each.mean(axis=1) @ sides), 1) for name, each in hidden.items()}
