"""Full matches side by side, a cycle at a time, with learners in some of the shirts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...agents.brain import think
from ...agents.mind import Playbook
from ...agents.team import Team
from ...matches.builtin import BuiltinMatch, Match, consult_coach
from ...matches.rules import finite_rules
from ...simulator.engine import step
from ...simulator.sensors import sense
from ...simulator.state import PLAYER_COUNT, Game
from ...soccer.compiled import bind, compiled
from ...soccer.modes import Mode, Side
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints, layout, new_rows, raw_bytes
from .seats import Seats, obey, reward, seated_playbook, standing, take_in

SHIRTS = {
    f"{side}_{number}": first + number - 1
    for side, first in (("left", 0), ("right", TEAM_SIZE))
    for number in range(1, TEAM_SIZE + 1)
}
OUTFIELD = tuple(f"left_{number}" for number in range(2, TEAM_SIZE + 1))

_SEATED = 2  # the playbooks are the left and right teams', and then the same for `obey`


@compiled
def _look(matches: list[Match], playbooks: list[Playbook], seats: Seats, slot: int) -> None:
    match = matches[slot]
    for i in range(PLAYER_COUNT):
        sense(match.game, i, match.minds[i].percept)
    for seat, i in enumerate(seats.players):
        take_in(match.minds[i], playbooks[i // TEAM_SIZE], seats.observations[slot, seat])


@compiled
def _play(
    matches: list[Match], playbooks: list[Playbook], seats: Seats, own: Ints, first: int, last: int
) -> None:
    """A built-in match's cycle, but beginning with the choices and ending with the percepts."""
    for slot in range(first, last):
        match, game = matches[slot], matches[slot].game
        for seat, i in enumerate(seats.players):
            obey(match.minds[i], playbooks[_SEATED + i // TEAM_SIZE], seats.actions[slot, seat])
        for i in own:
            think(match.minds[i], playbooks[i // TEAM_SIZE])
        for i in range(PLAYER_COUNT):
            match.commands[i] = match.minds[i].command
        consult_coach(match, Side.LEFT, playbooks[0])
        consult_coach(match, Side.RIGHT, playbooks[1])
        before = standing(game, seats.shaping)
        step(game, match.commands)
        reward(seats, slot, game, before)
        seats.ended[slot] = game.calls.mode == Mode.TIME_OVER
        _look(matches, playbooks, seats, slot)


class MatchGames:
    def __init__(self, seats: Seats, left: Team, right: Team, options: Sequence[str]) -> None:
        self._teams, self._rules = (left, right), finite_rules(options, cup=False)
        matches: Any = np.zeros(len(seats.ended), layout(Match))
        self._matches: list[Match] = matches
        self.games: list[Game] = matches["game"]
        playbooks = new_rows(Playbook, 2 * _SEATED)
        for side, team in enumerate(self._teams):
            playbooks[side], playbooks[_SEATED + side] = (
                team.playbook,
                seated_playbook(team.playbook),
            )
        own = np.setdiff1d(np.arange(PLAYER_COUNT), seats.players)
        self.play = bind(_play, self._matches, playbooks, seats, own)
        self._look = bind(_look, self._matches, playbooks, seats)

    def start(self, slot: int, seed: int) -> None:
        match = BuiltinMatch(*self._teams, seed, self._rules)
        raw_bytes(self._matches[slot])[:] = raw_bytes(match.state)
        self._look(slot)

    def result(self, slot: int) -> dict[str, Any]:
        return {"ending": "full-time", "goals": tuple(map(int, self.games[slot].calls.goals))}
