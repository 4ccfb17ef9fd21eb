import numpy as np
import pytest

import geisterschreck as gs
from games import FURNITURE, situation
from geisterschreck.strategy.learning.candidates import candidates_for
from helpers import hall_of, needs_embree

conformance = pytest.importorskip("pettingzoo.test")
pytestmark = [
    pytest.mark.slow,
    needs_embree,
    pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo"),  # about its naming habits
]


def test_the_api_test_passes():
    conformance.api_test(gs.environment(candidates=8), num_cycles=200)


def test_the_seed_test_passes():
    conformance.seed_test(lambda: gs.environment(3, candidates=8, midnight=True, merge=True), num_cycles=10)


def test_the_mask_marks_legal_candidates_and_the_winner_is_rewarded():
    env, rewards = gs.environment(candidates=8, hall=hall_of(**FURNITURE), render_mode="ansi"), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, info = env.last()
        candidates = info["candidates"]
        assert observation["action_mask"].tolist() == [1] * len(candidates) + [0] * (8 - len(candidates))
        for candidate in candidates:
            env.unwrapped.game.check(candidate)
        # Red walks, and leaves if it can. Blue always passes.
        walks = agent == "red" and len(candidates) > 1 and isinstance(candidates[1], gs.Walk)
        env.step(None if is_over else int(walks))
    assert (env.unwrapped.game.winners, rewards) == (("red",), {"red": 0.5, "blue": -0.5})
    assert env.render().startswith("Round 5: the game is over.")


def test_an_observation_shows_no_secret_plan():
    observations = []
    for choice in (1, 2):
        env = gs.environment(candidates=8, hall=hall_of(**FURNITURE))
        env.reset(seed=1)
        while env.unwrapped.game.decision.kind != "walk":
            env.step(0)
        env.step(choice)
        observations.append([env.observe(agent)["observation"] for agent in ("red", "blue")])
    assert [np.array_equal(*pair) for pair in zip(*observations, strict=True)] == [False, True]


def test_bad_input_is_named():
    env = gs.environment(candidates=8)
    env.reset(seed=0)
    with pytest.raises(gs.InputError, match="action: 8"):
        env.step(8)
    with pytest.raises(gs.InputError, match="2 to 4 players"):
        gs.environment(5)


def test_a_word_is_no_switch():
    with pytest.raises(gs.InputError, match="midnight: 'no' is no switch"):
        gs.environment(midnight="no")


def test_whatever_the_action_space_contains_is_an_action():
    env, games = gs.environment(candidates=8, hall=hall_of(**FURNITURE)), []
    for action in (1, np.int32(1), np.array(1), np.array(1, dtype=np.uint8)):
        env.reset(seed=1)
        assert env.action_space(env.agent_selection).contains(action)
        env.step(action)
        games.append(env.unwrapped.game.history)
    assert all(game == games[0] for game in games)
    for action in (np.array([1, 2]), np.array(1.0), np.array(8)):
        with pytest.raises(gs.InputError, match="action"):
            env.step(action)


def test_version_1_has_its_own_name_and_observations_that_fit_its_spaces():
    env = gs.environment(candidates=8, hall=hall_of(**FURNITURE), version=1)
    env.reset(seed=1)
    for agent in env.agent_iter(5):
        observation, *_, info = env.last()
        assert env.observation_space(agent).contains(observation)
        env.step(len(info["candidates"]) // 4)
    assert (env.metadata["name"], gs.environment().metadata["name"]) == ("geisterschreck_v1", "geisterschreck_v0")


def test_only_version_1_offers_the_newer_kinds_of_move():
    view = situation().apply(gs.Draw(7, ("mirror", "trolley"))).view("red")
    for version in (0, 1):
        pass_first, *moves = candidates_for(view, 16, version)
        is_newer = [move.inside or move.under or move.knock_over or (move.lean and not move.at) for move in moves]
        assert (pass_first, len(moves), any(is_newer)) == (gs.Pass(), 15, bool(version))
