"""Teaches a striker when and where to shoot, by the cross-entropy method.

A policy is a matrix from a few features to a few skills. Each generation tries a population of them
in one batch, and draws the next from around the best.
"""

from pathlib import Path

import numpy as np

from regista import SoccerBatch, SoccerEnv

DRILL = Path(__file__).with_name("beat-the-keeper.yaml")
SEEN = ("goal_distance", "y", "opponent_1_ahead", "opponent_1_right")
DONE = ("Auto", "Keep", "ShootTop", "ShootBot")

COLUMNS = [SoccerBatch.features.index(name) for name in SEEN]
SKILLS = np.array([SoccerBatch.skills.index(name) for name in DONE])
SHAPE = (len(SEEN) + 1, len(DONE))  # the last row is the bias


def choose(policies, observations):
    """A policy for each game of a batch, or one policy for one observation."""
    seen = 5.0 * observations[..., COLUMNS]  # in tens of metres
    return SKILLS[(seen @ policies[..., :-1, :] + policies[..., -1:, :]).argmax(axis=-1)]


def learn(seed, generations=12, population=48, cycles=300):
    chance, batch = np.random.default_rng(seed), SoccerBatch(population, DRILL)
    mean, spread = np.zeros(SHAPE), np.ones(SHAPE)
    for _ in range(generations):
        policies = chance.normal(mean, spread, (population, *SHAPE))
        observations, returns = batch.reset(int(chance.integers(10**6, 10**9))), 0.0
        for _ in range(cycles):
            observations, rewards, *_ = batch.step(choose(policies, observations))
            returns += rewards[:, 0]
        best = policies[np.argsort(returns)[-population // 5 :]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.05
    return mean


def goals(policies):
    """In a trial for each policy, through PettingZoo, on seeds that learning never meets."""
    env, scored = SoccerEnv(DRILL), 0
    for seed, policy in enumerate(policies):
        observations, infos = env.reset(seed)
        while env.agents:
            (action,) = choose(policy, observations["ST"])
            observations, _, _, _, infos = env.step({"ST": action})
        scored += infos["ST"]["ending"] == "goal"
    return scored


if __name__ == "__main__":
    print(f"untrained: {goals(np.random.default_rng(0).normal(size=(300, *SHAPE)))} goals in 300")
    for seed in range(3):
        print(f"learned from seed {seed}: {goals([learn(seed)] * 300)} goals in 300")
