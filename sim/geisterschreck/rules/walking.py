"""Moving ghosts: steps, merging, and the secret plans by which everybody moves at the same time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from geisterschreck.errors import IllegalActionError
from geisterschreck.hall.board import field_name
from geisterschreck.messages import Message
from geisterschreck.physics.placement.ghosts import foot_point
from geisterschreck.rules.actions import OUT, Pass, Walk
from geisterschreck.rules.events import Dropped, Merged, Walked
from geisterschreck.rules.flow import Decision, Flow, Step, succeeds
from geisterschreck.rules.physical_actions import SetGhost, TakeAway, under_rule
from geisterschreck.rules.routes import route
from geisterschreck.rules.state import PlannedWalk, State

_FLOOR = 0.0


@dataclass(frozen=True)
class BeginWalks(Step):
    player: str

    def run(self, flow: Flow) -> None:
        if not flow.state.options.open_moves:
            flow.update(before_plan=flow.state)
        flow.then(SpendSteps(self.player), EndWalks())


@dataclass(frozen=True)
class EndWalks(Step):
    def run(self, flow: Flow) -> None:
        if (real := flow.state.before_plan) is not None:
            flow.state = replace(real, plans=flow.state.plans, agenda=flow.state.agenda, before_plan=None)


@dataclass(frozen=True)
class SpendSteps(Decision[Walk | Pass]):
    kind = "walk"
    answers = (Walk, Pass)

    def question(self, state: State) -> Message:
        return Message("must-walk", who=self.player, count=state.steps_left(self.player))

    def proposals(self, state: State) -> Iterator[Walk | Pass]:
        yield Pass()
        own, waiting = state.in_hall(self.player), state.supply(self.player) + tuple(sorted(state.out))
        # Ghosts of one size that wait outside are all alike.
        firsts = {state.ghost(name).size: name for name in reversed(waiting) if name in state.ghosts_of(self.player)}
        for ghost in (*own, *reversed(firsts.values())):
            for goal in (*state.hall.board.cells, OUT):
                partners = [name for name in own if state.options.merge and state.field_of(name) == goal]
                for walk in (Walk(ghost, goal, merge=partner) for partner in (None, *partners)):
                    try:
                        legal_path(state, self.player, walk)
                    except IllegalActionError:
                        continue
                    yield walk

    def allows(self, state: State, proposal: Walk | Pass) -> bool:
        return succeeds(self, state, proposal)

    def answer(self, flow: Flow, action: Walk | Pass) -> None:
        if isinstance(action, Pass):
            return
        start, path = flow.state.field_of(action.ghost), legal_path(flow.state, self.player, action)
        arrival = _arrival(flow.state, action, path)
        if not _walk(flow, self.player, action, path, arrival):
            raise IllegalActionError("ghost-place", Message("no-room-on-field", ghost=arrival.subject, field=path[-1]))
        if flow.state.before_plan is not None:
            wish = foot_point(flow.state.hall[arrival.subject]) if arrival.subject else None
            flow.update(plans=(*flow.state.plans, PlannedWalk(self.player, action, start, path, wish)))
        if flow.state.steps_left(self.player):
            flow.then(self)


@dataclass(frozen=True)
class CarryOutPlans(Step):
    def run(self, flow: Flow) -> None:
        plans = flow.state.plans
        flow.update(plans=())
        for plan in plans:
            if (rule := _rule_against(flow.state, plan)) is None:
                _carry_out(flow, plan)
            else:
                flow.emit(Dropped(plan.walk.ghost, rule))


def _rule_against(state: State, plan: PlannedWalk) -> str | None:
    """The rule that a planned walk would break, now that the earlier ones are carried out."""
    if state.field_of(plan.walk.ghost) != plan.start:
        return "plans"
    try:
        legal_path(state, plan.colour, plan.walk)
    except IllegalActionError as error:
        return error.rule
    return None


def _carry_out(flow: Flow, plan: PlannedWalk) -> None:
    """Walk as planned, to the nearest spot on the planned level or else on the floor.

    Failing that, it goes without its merge to the last field on its path with room on the floor, or else on furniture.
    """
    colour, walk, path, wish = plan.colour, plan.walk, plan.path, plan.wish
    arrival = _arrival(flow.state, walk, path)
    if isinstance(arrival, SetGhost) and wish is not None:
        arrival = replace(arrival, wish=wish, levels=(wish[2], _FLOOR))
    if not _walk(flow, colour, walk, path, arrival):
        on_the_way = SetGhost(walk.ghost, path[::-1], wish=wish, levels=(_FLOOR, None))
        _walk(flow, colour, replace(walk, merge=None), path, on_the_way)


def _walk(flow: Flow, colour: str, walk: Walk, path: tuple[str, ...], arrival: SetGhost | TakeAway) -> bool:
    before, ghost = flow.state, walk.ghost
    if not flow.attempt(arrival):
        return False
    hands = (replace(h, steps_left=h.steps_left - len(path)) if h.colour == colour else h for h in before.hands)
    flow.update(
        hands=tuple(hands),
        out=before.out | {ghost} if path[-1] == OUT else before.out - {ghost},
        entered=before.entered if ghost in before.hall else before.entered | {ghost},
        pinned=before.pinned | {arrival.subject} if walk.merge and arrival.subject else before.pinned,
    )
    if before.before_plan is None:
        end = flow.state.field_of(arrival.subject) if arrival.subject else OUT
        flow.emit(Walked(ghost, path[: len(path) - path[::-1].index(end or OUT)]))
        if walk.merge and arrival.subject:
            flow.emit(Merged((ghost, walk.merge), arrival.subject))
    return True


def legal_path(state: State, colour: str, walk: Walk) -> tuple[str, ...]:
    """Give the walk's fields. Raises if it breaks a rule; whether there is room is not asked here."""
    ghost, board, home = walk.ghost, state.hall.board, state.home(colour)
    if ghost not in state.ghosts_of(colour):
        raise IllegalActionError("own-ghosts", Message("not-own-ghost", name=ghost, who=colour))
    if ghost in state.pinned:
        raise IllegalActionError("pinned", Message("may-not-move-again", ghost=ghost))
    start = state.field_of(ghost)
    if start is None:
        _check_entry(state, colour, ghost)
    if walk.to == OUT and (start is None or ghost in state.entered):
        raise IllegalActionError("no-way-straight-through", Message("just-entered", ghost=ghost))
    if walk.to == OUT and (walk.spot or walk.merge):
        raise IllegalActionError("steps", Message("leaves-without-spot"))
    with under_rule("steps"):
        stops = [field_name(*board.cell(stop)) for stop in (*walk.via, *([] if walk.to == OUT else [walk.to]))]
    path = route(board, home, start, stops + [OUT] * (walk.to == OUT))
    if not path:
        raise IllegalActionError("steps", Message("takes-no-step", ghost=ghost, field=start))
    if len(path) > (left := state.steps_left(colour)):
        raise IllegalActionError("steps", Message("too-few-steps", count=len(path), who=colour, left=left))
    if walk.merge is not None:
        _check_merge(state, colour, ghost, walk.merge, path[-1])
    return path


def _check_entry(state: State, colour: str, ghost: str) -> None:
    is_small = state.ghost(ghost).size == "small"
    if ghost in state.out and not (state.options.merge and is_small):
        raise IllegalActionError("out-stays-out", Message("stays-out", ghost=ghost))
    if ghost in state.out and state.supply(colour, "small"):
        raise IllegalActionError("take-back", Message("supply-comes-first", who=colour))
    if state.options.merge and not is_small:
        raise IllegalActionError("only-small-enter", Message("only-small-ghosts-enter"))


def _check_merge(state: State, colour: str, ghost: str, partner: str, field: str) -> None:
    if not state.options.merge:
        raise IllegalActionError("merge", Message("no-merging"))
    if partner == ghost or partner not in state.in_hall(colour) or state.field_of(partner) != field:
        raise IllegalActionError("merge", Message("no-such-partner", name=partner, who=colour, field=field))
    if partner in state.pinned:
        raise IllegalActionError("pinned", Message("may-not-merge", ghost=partner))
    sizes = sorted(state.ghost(name).size or "" for name in (ghost, partner))
    if sizes not in (["small", "small"], ["medium", "small"]):
        raise IllegalActionError("merge", Message("sizes-do-not-merge", sizes=sizes))
    if _merged(state, ghost, partner) is None:
        raise IllegalActionError("merge", Message("no-bigger-ghost"))


def _merged(state: State, ghost: str, partner: str) -> str | None:
    return state.next_size_of(ghost if state.ghost(partner).size == "small" else partner)


def _arrival(state: State, walk: Walk, path: tuple[str, ...]) -> SetGhost | TakeAway:
    if path[-1] == OUT:
        return TakeAway((walk.ghost,))
    if walk.merge is None:
        return SetGhost(walk.ghost, path[-1:], walk.spot)
    return SetGhost(_merged(state, walk.ghost, walk.merge) or "", path[-1:], walk.spot, (walk.ghost, walk.merge))
