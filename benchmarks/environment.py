"""Steps a second of the PettingZoo environment and of the batch.

A step is one cycle of one game, and restarts are included. The skills are drawn beforehand, to time
the environment alone, or chosen by a small network, as a learner would choose them.
"""

import argparse
import time
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from regista import SoccerBatch, SoccerEnv

# The settings, the games in a batch, and the steps to time.
TASKS: dict[str, tuple[dict[str, Any], int, int]] = {
    "two-against-two": ({"drill": "two-against-two"}, 32, 32_000),
    "match": ({}, 4, 6_000),
}
WIDTHS = (len(SoccerBatch.features), 64, 64, len(SoccerBatch.skills))

Policy = Callable[[np.ndarray], np.ndarray]


def drawn(*shape: int) -> Policy:
    skills = iter(np.random.default_rng(0).integers(WIDTHS[-1], size=shape))
    return lambda _: next(skills)


def network(*_: int) -> Policy:
    chance = np.random.default_rng(0)
    layers = [chance.normal(0, 0.1, pair).astype(np.float32) for pair in pairwise(WIDTHS)]

    def choose(observations: np.ndarray) -> np.ndarray:
        values = observations.reshape(-1, WIDTHS[0])
        for layer in layers:
            values = np.tanh(values @ layer)
        noisy = values + chance.random(values.shape, np.float32)
        return noisy.argmax(axis=1).reshape(observations.shape[:-1])

    return choose


def rates(steps: int, run: Callable[[], None]) -> str:
    wall, cpu = time.perf_counter(), time.process_time()
    run()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return f"{steps / wall:8,.0f} a second, {steps / cpu:8,.0f} a CPU second"


def one_by_one(env: Any, steps: int, policy: Callable[..., Policy]) -> str:
    first, choose = env.reset(0)[0], policy(steps, env.num_agents)

    def run() -> None:
        seen = first
        for _ in range(steps):
            skills = choose(np.array(list(seen.values()))).tolist()
            seen = env.step(dict(zip(env.agents, skills, strict=True)))[0]
            if not env.agents:
                seen = env.reset()[0]

    return rates(steps, run)


def batched(batch: Any, steps: int, policy: Callable[..., Policy]) -> str:
    calls = steps // batch.count
    first, choose = batch.reset(0), policy(calls, batch.count, len(batch.agents))

    def run() -> None:
        seen = first
        for _ in range(calls):
            seen = batch.step(choose(seen)).observations

    return rates(steps, run)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="the batch's threads; by default, one a core")
    jobs = parser.parse_args().jobs
    for name, (settings, count, steps) in TASKS.items():
        env, batch = SoccerEnv(**settings), SoccerBatch(count, jobs=jobs, **settings)
        for policy in (drawn, network):
            task = f"{name:16}{policy.__name__:8}"
            print(f"{task}PettingZoo  {one_by_one(env, steps, policy)}")
            print(f"{task}batch of {count:<3}{batched(batch, steps, policy)}")
