"""One match or drill as a PettingZoo parallel environment."""

import secrets
from pathlib import Path
from typing import Any

import numpy as np

from ...soccer.errors import RegistaError
from ...soccer.extras import missing_extra
from ...soccer.records import Singles
from .batch import STATE_WIDTH, SoccerBatch
from .observation import FEATURES, LIMIT
from .seats import COMMAND, SKILLS

try:
    from gymnasium.spaces import Box, Discrete, Space
    from pettingzoo import ParallelEnv
except ModuleNotFoundError:
    raise missing_extra("SoccerEnv", "pettingzoo") from None

Infos = dict[str, dict[str, Any]]


class SoccerEnv(ParallelEnv):
    """Takes the settings of `SoccerBatch`, and plays the same games from the same seeds."""

    metadata = {"name": "regista_v0", "render_modes": []}  # noqa: RUF012
    render_mode = None
    features, skills = FEATURES, SKILLS

    def __init__(self, drill: str | Path | None = None, **settings: Any) -> None:
        self._batch = batch = SoccerBatch(1, drill, restart=False, **settings)
        self._next_seed = secrets.randbits(31)
        self.possible_agents: list[str] = list(batch.agents)
        self.agents: list[str] = []
        self.state_space = Box(-np.inf, np.inf, (STATE_WIDTH,))
        self.observation_spaces = {a: Box(-LIMIT, LIMIT, (len(FEATURES),)) for a in batch.agents}
        self.action_spaces = {
            a: Discrete(len(SKILLS)) if batch.actions == "skills" else Box(-1, 1, (len(COMMAND),))
            for a in batch.agents
        }

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Singles], Infos]:
        """Without a seed, the one after the last."""
        seed = self._next_seed if seed is None else int(seed)
        (rows,) = self._batch.reset(seed)
        self._next_seed, self.agents = seed + 1, list(self.possible_agents)
        return dict(zip(self.agents, rows, strict=True)), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Singles], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        agents = self.agents
        if missing := [agent for agent in agents if agent not in actions]:
            raise RegistaError(f"there is no action for {missing[0]}")
        steps = self._batch.step([[actions[agent] for agent in agents]])
        self.agents = [] if steps.results else agents
        return (
            dict(zip(agents, steps.observations[0], strict=True)),
            dict(zip(agents, steps.rewards[0].tolist(), strict=True)),
            dict.fromkeys(agents, bool(steps.terminated[0])),
            dict.fromkeys(agents, bool(steps.truncated[0])),
            {agent: dict(steps.results.get(0, {})) for agent in agents},
        )

    def state(self) -> Singles:
        return self._batch.states()[0]
