"""The game behind PettingZoo's interface for agents that take turns."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from geisterschreck.checks import LARGEST_SEED, check_count
from geisterschreck.messages import Message
from geisterschreck.rules.actions import Action
from geisterschreck.rules.game import Game
from geisterschreck.strategy.learning.candidates import candidates_for
from geisterschreck.strategy.learning.observations import features

Observation = dict[str, np.ndarray[Any, Any]]


class Environment(AECEnv[str, Any, Any]):
    # The version rises whenever observations, candidates or rewards change.
    metadata = {"name": "geisterschreck_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, start: Callable[..., Game], slots: int, render_mode: str | None, version: int) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._start, self._slots, self.render_mode = start, slots, render_mode
        self._version, self.metadata = version, self.metadata | {"name": f"geisterschreck_v{version}"}
        self._seeds = Random()
        self._candidates: tuple[Action, ...] = ()
        self.game = start(seed=0)
        self.possible_agents = [player.colour for player in self.game.state.players]
        length = len(features(self.game.view(self.possible_agents[0]), (), slots, version))
        self.action_spaces = {agent: spaces.Discrete(slots) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (length,), np.float32), action_mask=spaces.Box(0, 1, (slots,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            seed = self._seeds.randrange(LARGEST_SEED)
        else:
            self._seeds = Random(int(seed))
        self.game = self._start(seed=seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self._ask()

    def observe(self, agent: str) -> Observation:
        own = self._candidates_of(agent)
        mask = (np.arange(self._slots) < len(own)).astype(np.int8)
        return {"observation": features(self.game.view(agent), own, self._slots, self._version), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        action = action.item() if isinstance(action, np.ndarray) and not action.ndim else action  # as Discrete allows
        check_count("action", action, 0, len(self._candidates) - 1)
        self.game = self.game.apply(self._candidates[action])
        self._ask()
        if winners := self.game.winners:
            self.rewards = {agent: (agent in winners) / len(winners) - 1 / len(self.agents) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        places = (
            Message("piece-on-field", piece=name, field=self.game.state.field_of(name)) for name in self.game.hall.names
        )
        return Message("rendered-game", round=self.game.state.round, question=self.game.question, places=places)

    def close(self) -> None:
        """Nothing is held open."""

    def _ask(self) -> None:
        self._candidates = ()
        if (decision := self.game.decision) is not None:
            self.agent_selection = decision.player
            self._candidates = candidates_for(self.game.view(decision.player), self._slots, self._version)
        self.infos = {agent: {"candidates": self._candidates_of(agent)} for agent in self.agents}

    def _candidates_of(self, agent: str) -> tuple[Action, ...]:
        return self._candidates if agent == self.agent_selection else ()
