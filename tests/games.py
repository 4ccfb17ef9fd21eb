"""Games for tests: manual ones that start in a given situation, and a bot that tries anything."""

import math
from dataclasses import replace

import pytest

import geisterschreck as gs
from geisterschreck.hall.board import SIDES
from geisterschreck.rules.flow import Flow
from geisterschreck.rules.physics_port import PhysicsPort
from geisterschreck.rules.rounds import BeginRound
from geisterschreck.sight.engines.selection import fastest_engine
from geisterschreck.strategy.bots.simple import RandomBot
from helpers import hall_of

# Columns A to C are free, and the piano hides F4 to F6 from south-6.
FURNITURE = {
    "piano": (232, 112.5),
    "desk": (200, 22),
    "table": (165, 76),
    "armchair": (165, 140),
    "trolley": (168, 195),
    "mirror": (165, 250),
}


def situation(players=2, *, out=(), keyhole="west-1", options=None, **places):
    """A manual game with open moves, at the start of round 2. Red, in the south, has the die."""
    options = {"manual": True, "open_moves": True} | (options or {})
    game = gs.new_game(players, seed=0, hall=hall_of(**FURNITURE), **options)
    furniture = {name: place for name, place in FURNITURE.items() if name not in places}
    hall = hall_of(**furniture, **places)
    flow = Flow(
        replace(game.state, hall=hall, round=1, keyhole=keyhole, out=frozenset(out), agenda=(BeginRound(),)),
        PhysicsPort(),
    )
    flow.run()
    return replace(game, state=flow.state)


def act(game, *actions):
    for action in actions:
        game = game.apply(action)
    return game


def until(game, kind, *, steps=10, roll=1):
    """Do as little as possible until a decision of this kind. The first to roll for the side wins."""
    while game.decision is not None and game.decision.kind != kind:
        if game.decision.kind == "card":
            game = game.apply(gs.Draw(steps))
        elif game.decision.kind == "side-roll":
            game = game.apply(gs.Roll(1 if game.decision.rolled else 6))
        elif game.decision.kind == "door-roll":
            game = game.apply(gs.Roll(roll))
        else:
            game = game.apply(next(game.candidates()))
    return game


def walking(steps=10, players=2, **settings):
    return until(situation(players, **settings), "walk", steps=steps)


def spend(game, bot):
    while game.decision.player == "red" and game.decision.kind == "walk":
        game = game.apply(bot.decide(game.view("red")))
    return game


def with_state(game, **changes):
    return replace(game, state=replace(game.state, **changes))


def look_from(game, door):
    side, number = door.split("-")
    return act(until(game, "side"), gs.Pick(side), gs.Roll(int(number)))


def refused(game, action, rule):
    state = game.state
    with pytest.raises(gs.IllegalActionError, match=f'rule "{rule}"') as refusal:
        game.apply(action)
    assert (refusal.value.rule, game.state) == (rule, state)


def fields(game):
    return {ghost.name: game.state.field_of(ghost.name) for ghost in game.hall.ghosts}


def happened(game, kind):
    return [event for event in game.history if isinstance(event, kind)]


class Wild:
    """Free placements of every kind, and as many merges as it can get."""

    def decide(self, view):
        if view.random.random() < 0.7:
            for _ in range(8):
                try:
                    view.check(action := self._invent(view, view.random))
                    return action
                except gs.IllegalActionError:
                    continue
        return next(view.candidates(key=lambda action: (not getattr(action, "merge", None), view.random.random())))

    @staticmethod
    def _invent(view, random):
        action, hall = RandomBot().decide(view), view.hall
        if isinstance(action, gs.Move) and hall.pieces:
            other = random.choice(hall.pieces)
            at = tuple(coordinate + random.uniform(-45, 45) for coordinate in other.pose.centre[:2])
            there, side = {"at": at, "turn": random.uniform(0, 360)}, random.choice(SIDES)
            neighbours = sorted(hall.furniture, key=lambda piece: math.dist(piece.pose.centre, other.pose.centre))
            manners = [
                there,
                there | {"tilt": random.uniform(-70, 70)},
                there | {"on": other.name},
                there | {"lean": other.name},
                there | {"lie": "top"},
                there | {"slide": side},
                there | {"anchor": "south-west"},
                {"lean": other.name},
                {
                    "on": [piece.name for piece in neighbours if piece.name != action.piece][:2] or other.name,
                    "lie": "back",
                },
                {random.choice(["inside", "under"]): other.name, "lie": random.choice([None, "back"])},
                {"gap": {"west": random.uniform(0, 150), "south": {other.name: random.uniform(0, 9)}}},
                {"knock_over": side},
            ]
            return gs.Move(action.piece, **random.choice(manners))
        if isinstance(action, gs.Walk) and action.to != "out":
            at = tuple(coordinate + random.uniform(-14, 14) for coordinate in hall.board.centre_of(action.to))
            nearest = min(hall.furniture, key=lambda piece: math.dist(piece.pose.centre[:2], at))
            manner = random.choice([{}, {"on": nearest.name}, {"inside": nearest.name}, {"under": nearest.name}])
            return replace(action, spot=gs.Spot(at, turn=random.uniform(0, 360), **manner))
        return action


def random_game(seed, record=None):
    """The seeds run through every player count with every variant."""
    players = 2 + seed % 3
    game = gs.new_game(
        players,
        seed=seed,
        midnight=seed % 4 > 0,
        merge=seed // 12 % 2 == 1,
        open_moves=seed % 5 == 0,
        engine=fastest_engine(),
    )
    bots = [Wild(), "random", "runner", Wild()]
    return gs.play(game, [bots[(seat + seed // 12) % 4] for seat in range(players)], record=record)
