"""The PettingZoo environment and the batch. A step is one cycle of one game, restarts included."""

from functools import partial
from typing import Any

import numpy as np

import regista

from .bench import API, Bench

# The drill, the games in a batch, and the steps to time.
GAMES = {"a drill": ("two-against-two", 32, 3200), "a match": (None, 4, 600)}


def _skills(seed: int, *shape: int) -> np.ndarray:
    return np.random.default_rng(seed).integers(len(regista.SoccerBatch.skills), size=shape)


def _one_by_one(env: Any, seed: int, steps: int) -> None:
    env.reset(seed)
    for skills in _skills(seed, steps, env.num_agents).tolist():
        env.step(dict(zip(env.agents, skills, strict=True)))
        if not env.agents:
            env.reset()


def _batched(batch: Any, seed: int, steps: int) -> None:
    batch.reset(seed)
    for skills in _skills(seed, steps // batch.count, batch.count, len(batch.agents)):
        batch.step(skills)


def time_environment(bench: Bench) -> None:
    for game, (drill, count, steps) in GAMES.items():
        env, batch = regista.SoccerEnv(drill), regista.SoccerBatch(count, drill)
        feature = f"random skills in {game}"
        bench.scale(feature, "PettingZoo", steps, "steps", partial(_one_by_one, env, bench.seed))
        bench.scale(
            f"{feature}, {count} at once", API, steps, "steps", partial(_batched, batch, bench.seed)
        )
