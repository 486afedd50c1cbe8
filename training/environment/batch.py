"""Many games that one call steps together, in compiled code. This form needs no extra."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...agents.team import Team
from ...matches.drills.drill_file import load_drill
from ...matches.drills.practice import index_of
from ...soccer.errors import RegistaError
from ...soccer.records import Floats, Ints, Singles
from ...soccer.spelling import unknown_key_message
from ..teams import as_team
from .drill_games import DrillGames
from .match_games import OUTFIELD, SHIRTS, MatchGames
from .observation import FEATURES, METRES
from .seats import COMMAND, SKILLS, Seats

STATE_WIDTH = 4 * (1 + len(SHIRTS))


class Steps(NamedTuple):
    """By game, then by agent. A game that has ended and restarted shows its new start."""

    observations: Singles
    rewards: Floats
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    results: dict[int, dict[str, Any]]  # of the games that ended, with their `final_observations`


def _players(agents: Sequence[str], known: Mapping[str, int]) -> Ints:
    for agent in agents:
        if agent not in known:
            raise RegistaError(unknown_key_message(agent, known, "agent"))
    if not agents or len(set(agents)) < len(agents):
        raise RegistaError("expected one or more agents, each named once")
    return np.array([known[agent] for agent in agents])


class SoccerBatch:
    """`count` matches, or trials of `drill`. docs/pettingzoo.md describes the settings."""

    features, skills = FEATURES, SKILLS

    def __init__(
        self,
        count: int,
        drill: str | Path | None = None,
        *,
        agents: Sequence[str] | None = None,
        actions: Literal["skills", "commands"] = "skills",
        shaping: float = 0.0,
        team: Team | str | Path = "regista",
        opponent: Team | str | Path | None = None,
        options: Sequence[str] = (),
        jobs: int | None = None,
        restart: bool = True,
    ) -> None:
        if count < 1 or (jobs is not None and jobs < 1):
            raise RegistaError("count and jobs must be at least 1")
        if actions not in ("skills", "commands"):
            raise RegistaError(f"actions must be skills or commands, not {actions!r}")
        if drill is not None and (opponent or options):
            raise RegistaError("a drill takes neither an opponent nor server options")
        self.count, self.actions, self._restart = count, actions, restart
        named = [agents] if isinstance(agents, str) else agents
        self._games: DrillGames | MatchGames
        if drill is None:
            self._seat(OUTFIELD if named is None else named, SHIRTS, shaping)
            self._games = MatchGames(
                self._seats, as_team(team), as_team(opponent or "regista"), options
            )
        else:
            scene = load_drill(drill)
            attackers = [name for name, player in scene.players.items() if player.side == "attack"]
            known = {name: index_of(player) for name, player in scene.players.items()}
            self._seat(attackers if named is None else named, known, shaping)
            self._games = DrillGames(self._seats, scene, self.agents, as_team(team))
        threads = min(jobs or os.cpu_count() or 1, count)
        self._cuts = [count * part // threads for part in range(threads + 1)]
        self._map = ThreadPoolExecutor(threads).map if threads > 1 else map
        self._seeds: list[int] = []

    def _seat(self, agents: Sequence[str], known: Mapping[str, int], shaping: float) -> None:
        self.agents, shape = tuple(agents), (self.count, len(agents))
        self._seats = Seats(
            _players(agents, known),
            float(shaping),
            np.zeros((*shape, 1 if self.actions == "skills" else len(COMMAND))),
            np.zeros((*shape, len(FEATURES)), np.float32),
            np.zeros(shape),
            np.zeros(self.count, np.bool_),
        )

    def reset(self, seed: int = 0) -> Singles:
        """Game `i` plays the seeds `seed + i`, `seed + i + count` and so on."""
        if seed < 0:
            raise RegistaError(f"a seed must be 0 or more, not {seed}")
        self._seeds = list(range(seed, seed + self.count))
        for slot, first in enumerate(self._seeds):
            self._games.start(slot, first)
        return self._seats.observations.copy()

    def step(self, actions: ArrayLike) -> Steps:
        """One cycle of every game."""
        if not self._seeds:
            raise RegistaError("no game is going: call reset")
        seats, results = self._seats, {}
        seats.actions[:] = self._checked(np.asarray(actions))
        for part in self._map(self._play, self._cuts, self._cuts[1:]):
            results.update(part)
        truncated = np.zeros(self.count, np.bool_)
        for slot, result in results.items():
            truncated[slot] = result["ending"] == "time"
        if results and not self._restart:
            self._seeds = []
        observations, rewards = seats.observations.copy(), seats.rewards.copy()
        return Steps(observations, rewards, seats.ended & ~truncated, truncated, results)

    def _play(self, first: int, last: int) -> dict[int, dict[str, Any]]:
        """One thread's share of the games, and the results of those that end."""
        seats, results = self._seats, {}
        self._games.play(first, last)
        for offset in seats.ended[first:last].nonzero()[0].tolist():
            slot = first + offset
            results[slot] = self._games.result(slot)
            if self._restart:
                results[slot]["final_observations"] = seats.observations[slot].copy()
                self._seeds[slot] += self.count
                self._games.start(slot, self._seeds[slot])
        return results

    def _checked(self, actions: NDArray[Any]) -> NDArray[Any]:
        shape = self._seats.actions.shape
        wanted = shape[:2] if self.actions == "skills" else shape
        if actions.shape != wanted:
            raise RegistaError(f"expected actions of the shape {wanted}, not {actions.shape}")
        if self.actions == "commands":
            if actions.dtype.kind not in "fiu" or not np.isfinite(actions).all():
                raise RegistaError("a command's numbers must be finite")
        elif actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() >= len(SKILLS):
            raise RegistaError(f"a skill must be a whole number from 0 to {len(SKILLS) - 1}")
        return actions.reshape(shape)

    def states(self) -> Singles:
        """The truth, for a critic: x, y and velocity of the ball and of each shirt, or zeros."""
        games: Any = self._games.games
        ball, players = (
            np.stack([things["pos"] / METRES, things["vel"]], axis=-1)
            for things in (games["ball"][:, None], games["players"])
        )
        every = np.concatenate([ball, players * games["players"]["present"][..., None]], axis=1)
        return every.view(np.float64).reshape(self.count, STATE_WIDTH).astype(np.float32)
