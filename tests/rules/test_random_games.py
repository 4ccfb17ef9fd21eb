"""Seeded games over all player counts and variants. For more of them: pytest --games 0:500."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

import geisterschreck as gs
from games import happened, random_game
from geisterschreck.physics.contact import gap
from geisterschreck.physics.placement.relations import load_of
from geisterschreck.rules import events
from helpers import clearance

pytestmark = pytest.mark.slow


def check_positions(hall, moved, lying):
    for piece in hall.pieces:
        low, high = piece.bounds[:, :2]
        assert (low > -0.05).all(), piece.name
        assert (high < 270.05).all(), piece.name
        if piece.is_ghost:
            assert np.array_equal((low + 0.05) // 45, (high - 0.05) // 45), piece.name
            assert abs(piece.pose.slant - 90) <= 25 if lying else piece.pose.slant <= 15, piece.name
        if piece.bounds[0, 2] > 0.05 and not moved.still_moving:
            assert clearance(piece, hall) < 0.06, piece.name
    for first, second in combinations(hall.pieces, 2):
        assert gap(first, second) > -0.06, (first.name, second.name)


def check_the_rulings(before, after, moved):
    if moved.work in ("move-furniture", "take-stacks-apart", "push-to-door"):
        assert [after.field_of(g.name) for g in before.ghosts] == [before.field_of(g.name) for g in before.ghosts]
    if moved.work == "move-furniture":
        held = after[moved.piece].at(moved.motions[0].poses[moved.piece][0])
        own = [piece.name for piece in load_of(before, moved.piece)]
        for other in before.without(moved.piece, *own).furniture:
            if gap(held, other) < -0.1:
                assert math.dist(other.pose.centre[:2], after[other.name].pose.centre[:2]) <= 10.05, other.name


def check_vanity(before, moved):
    """Whatever is let go by hand is the mirror, its load or a ghost. Other furniture can only fall."""
    spared = before.without("mirror", *(piece.name for piece in load_of(before, "mirror")))
    for other in spared.furniture:
        for track in [motion.poses[other.name] for motion in moved.motions if other.name in motion.poses][:1]:
            assert math.dist(track[0].centre, other.pose.centre) < 0.1, other.name


def test_a_random_game_keeps_the_invariants(game_seed, tmp_path):
    game = random_game(game_seed, tmp_path / "game.jsonl")
    hall, lying, steps, entered = game.start.hall, False, Counter(), set()
    midnight = None
    for before, event in pairwise([None, *game.history]):
        match event:
            case events.RoundBegan():
                lying, steps, entered = False, Counter(), set()
            case events.Acted(player, action=gs.Draw(drawn)):
                steps[player] = drawn
            case events.Acted(decision="midnight", action=gs.Pick(card)):
                midnight, lying = card, card == "lie-down"
            case events.Moved(planned=False):
                previous, hall = hall, event.applied_to(hall)
                check_positions(hall, event, lying)
                check_the_rulings(previous, hall, event)
                if midnight == "vanity" and event.work in ("take-stacks-apart", "stand-mirror-up"):
                    check_vanity(previous, event)
            case events.Walked(ghost, path):
                colour = ghost.split("-")[0]
                steps[colour] -= len(path)
                assert steps[colour] >= 0
                cells = [hall.board.cell(field) for field in path if field != "out"]
                assert all(np.abs(np.subtract(*pair)).sum() == 1 for pair in pairwise(cells))
                entered |= set() if ghost in previous else {ghost}
                assert path[-1] != "out" or ghost not in entered, before
            case events.RoundEnded(players=players):
                assert len(hall.furniture) == 6
                assert sorted(name for player in players for name in player.hall) == [g.name for g in hall.ghosts]
                for player in players:
                    ghosts = player.out + player.hall + player.supply
                    assert len(ghosts) == len(set(ghosts)) == 7

    cards = Counter(act.action for act in happened(game, events.Acted) if isinstance(act.action, gs.Draw))
    assert cards.total() == 5 * len(game.state.players)
    assert cards <= Counter(gs.Draw(card.steps, card.furniture) for card in hall.edition.deck)
    assert (game.state.round, game.hall) == (5, hall)
    assert game.winners
    assert gs.verify(tmp_path / "game.jsonl") is None
