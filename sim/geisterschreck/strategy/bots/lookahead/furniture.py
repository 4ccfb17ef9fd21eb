"""Furniture moves that are worth weighing: forts for a player's own ghosts, and an end to the others'."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from random import Random

import numpy as np

from geisterschreck.errors import IllegalActionError, InputError
from geisterschreck.hall import Hall, Piece
from geisterschreck.physics.contact import displacement
from geisterschreck.physics.placement.free_space import on_the_floor
from geisterschreck.rules.actions import Move, Pass
from geisterschreck.rules.game import View
from geisterschreck.rules.movement_cards import UseCard
from geisterschreck.rules.options import ROUNDS
from geisterschreck.rules.scoring import POINTS_OUT
from geisterschreck.rules.state import State
from geisterschreck.strategy.bots.lookahead.contest import Contest
from geisterschreck.strategy.bots.lookahead.rounds import LikelyRound, likely_round
from geisterschreck.strategy.bots.planning.forecast import Forecast
from geisterschreck.strategy.bots.planning.furniture_choice import bulkiest
from geisterschreck.strategy.hiding.chances import DoorChances
from geisterschreck.strategy.search.exploring import Exploration, distinct
from geisterschreck.strategy.search.goal import Goal
from geisterschreck.strategy.search.layout import Site
from geisterschreck.strategy.search.planned_piece import KINDS, PlannedPiece
from geisterschreck.strategy.search.repertoire.joints import joints_of
from geisterschreck.strategy.search.repertoire.rests import rests_of

_TRIES, _GHOSTS_COVERED, _PLACES_EACH = 14, 2, 2
_PIECES_WEIGHED, _STACKS_TRIED = 2, 6
_AS_PLANNED_MM = 2
_LEAST_LOSS = 0.1  # points


def furniture_moves(view: View) -> Iterator[tuple[Move | Pass, LikelyRound]]:
    """Give legal answers to a card or in the set-up, each with the round that is likely then. The best comes first."""
    state, decision, hall = view.state, view.decision, view.hall
    if isinstance(decision, UseCard):
        pieces = bulkiest([hall[name] for name in decision.movable(state)])[:_PIECES_WEIGHED]
    else:
        pieces = bulkiest([piece for piece in hall.edition.furniture if piece.name not in hall])[:1]
    answers: dict[Move | Pass, Hall] = {Pass(): hall} if isinstance(decision, UseCard) else {}
    answers.update(each for piece in pieces for each in _moves_of(state, view.colour, piece, view.random))
    rounds = {answer: likely_round(replace(state, hall=after)) for answer, after in answers.items()}
    for answer in sorted(rounds, key=lambda answer: -rounds[answer].lead(view.colour)):
        if isinstance(answer, Pass) or _goes_as_planned(view, answer, answers[answer]):
            yield answer, rounds[answer]


def _goes_as_planned(view: View, move: Move, planned: Hall) -> bool:
    try:
        real = view.hall_after(move)
    except IllegalActionError:
        return False
    return all(displacement(each, each.pose, real[each.name].pose) <= _AS_PLANNED_MM for each in planned.furniture)


def _moves_of(state: State, colour: str, piece: Piece, random: Random) -> Iterator[tuple[Move, Hall]]:
    """Give each move with the hall that it should leave. Physics has not been asked."""
    site = Site(state.hall, [piece])
    without = likely_round(replace(state, hall=site.rest))
    found = [*_forts(site, without, colour, random)]
    if piece.shape.glass is not None and state.options.rules.mirror:
        found += _mirror_aimed(site, without, colour, random)
    if piece.name not in state.hall or without.lead(colour) > likely_round(state).lead(colour):
        found += _out_of_use(site, piece, random)
    return ((placed.move, site.rest.with_pieces(placed.piece)) for placed in found)


def _at_risk(likely: LikelyRound, colour: str) -> list[Piece]:
    """Give a player's ghosts as planned, first those that stand to lose most."""

    def loss(ghost: Piece) -> float:
        by_side = likely.plans[colour].hidden[ghost.name].mean(axis=1)
        is_sure_to_pick = Contest.of(likely.state).pickers == (colour,)
        return POINTS_OUT[ghost.size or ""] * float(1 - (by_side.max() if is_sure_to_pick else by_side.mean()))

    return sorted((each for each in likely.plans[colour].ghosts if loss(each) > _LEAST_LOSS), key=loss, reverse=True)


def _forts(site: Site, likely: LikelyRound, colour: str, random: Random) -> Iterator[PlannedPiece]:
    """Cover the most valuable ghost that is yet to enter, and those that the plan leaves at risk."""
    state, board, plan = likely.state, site.rest.board, likely.plans[colour]
    ghosts = _at_risk(likely, colour)
    waiting = [state.ghost(name) for name in state.supply(colour) if name not in plan.hidden]
    if waiting and state.round < ROUNDS and not state.options.merge:
        biggest = max(waiting, key=lambda ghost: POINTS_OUT[ghost.size or ""])
        if all(POINTS_OUT[biggest.size or ""] > POINTS_OUT[ghost.size or ""] for ghost in ghosts):
            near = [field for field in board.cells if board.depth(field, state.home(colour)) in (2, 3)]
            ghosts.insert(0, biggest.shifted(*board.centre_of(random.choice(near or [*board.cells])), 0))
    doors = _doors(state, plan.best_side if Contest.of(state).pickers == (colour,) else None)
    rules = replace(state.options.rules, ghosts_give_cover=False)  # they are about to move
    for ghost in ghosts[:_GHOSTS_COVERED]:
        if ghost in site.rest.ghosts:
            goal = Goal((ghost.name,), (), None, doors, rules)
        else:
            stand_in = replace(on_the_floor(ghost, lying=state.lying, turn=0), name="newcomer")
            goal = Goal((board.field_at(*ghost.pose.centre[:2]) or "",), (), stand_in, doors, rules)
        yield from _best_places(site, goal, random)


def _mirror_aimed(site: Site, likely: LikelyRound, colour: str, random: Random) -> Iterator[PlannedPiece]:
    state = likely.state
    theirs = (ghost for other, plan in likely.plans.items() if other != colour for ghost in plan.ghosts)
    if ghosts := sorted(theirs, key=lambda ghost: -POINTS_OUT[ghost.size or ""])[:2]:
        goal = Goal((), tuple(ghost.name for ghost in ghosts), None, _doors(state, None), state.options.rules)
        yield from _best_places(Site(site.rest.with_pieces(*ghosts), [*site.pieces.values()]), goal, random)


def _out_of_use(site: Site, piece: Piece, random: Random) -> Iterator[PlannedPiece]:
    """On top of another piece, or in a corner and as low as it gets, a piece hides little."""
    rest = site.rest
    stacks = [joints_of("stack", piece, support, rest.edition) for support in rest.furniture]
    tries = [(joints, number) for joints in stacks for number in range(len(joints.candidates))]
    stacked = (joints.tried(number) for joints, number in random.sample(tries, min(len(tries), _STACKS_TRIED)))
    yield from islice((each for each in stacked if each and site.has_room({piece.name: each}, [piece.name])), 1)
    for lowest in sorted(rests_of(piece, rest.edition), key=lambda each: each.piece.bounds[1, 2])[:1]:
        corners = random.sample([*product((0, rest.board.width), repeat=2)], 4)
        layouts = (site.eased_in({}, lowest.moved(x, y, random.randrange(4) * 90)) for x, y in corners)
        yield from (layout[piece.name] for layout in islice(filter(None, layouts), 1))


def _best_places(site: Site, goal: Goal, random: Random) -> Sequence[PlannedPiece]:
    try:
        layouts = Exploration(site, goal, KINDS, _TRIES, random).run()
    except InputError:  # the field is full
        return []
    return [layout[name] for layout in islice(distinct(layouts), _PLACES_EACH) for name in site.pieces]


def _doors(state: State, side: int | None) -> DoorChances:
    forecast = Forecast.of(state)
    numbers = np.arange(len(forecast.doors)).reshape(forecast.looks, *forecast.shape)
    looks = (numbers if side is None else numbers[:, side]).reshape(forecast.looks, -1).T
    return DoorChances(state.hall.board, tuple(tuple(forecast.doors[each] for each in look) for look in looks))
