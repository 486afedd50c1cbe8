"""The simulator as an environment for reinforcement learning: a batch, or PettingZoo's form."""
