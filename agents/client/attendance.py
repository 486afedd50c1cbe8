"""Who is missing, as the coach sees it. rcssserver may leave a dead player standing there."""

from typing import Any

from ...soccer.geometry import Vec
from ...soccer.pitch import TEAM_SIZE

STATUE_CYCLES = 40  # of play nearby without a turn of body or head, or a step

_NEARBY = 40.0  # metres; from further off, a goalie has no cause to stir
_RUNNING = 0.1  # metres a cycle; a collision leaves less


class Attendance:
    def __init__(self, players: Any) -> None:
        """`players` are the team's rows of a snapshot that is kept up to date."""
        self._columns = [players[name] for name in ("present", "pos", "vel", "body", "neck")]
        self._angles = [(0.0, 0.0)] * TEAM_SIZE
        self._still = [0] * TEAM_SIZE

    def missing(self, ball: Vec | None) -> set[int]:
        """Call it once a cycle, with the ball if it is in play. Gives shirt numbers."""
        present, pos, vel, body, neck = (column.tolist() for column in self._columns)
        before, self._angles = self._angles, list(zip(body, neck, strict=True))
        stirred = [self._angles[i] != before[i] or abs(vel[i]) > _RUNNING for i in range(TEAM_SIZE)]
        stalled = 2 * sum(stirred) < sum(present)  # then it is the network, and will pass
        for i in range(TEAM_SIZE):
            if stirred[i] or not present[i]:
                self._still[i] = 0
            elif ball is not None and not stalled and abs(pos[i] - ball) < _NEARBY:
                self._still[i] += 1
        return {i + 1 for i, n in enumerate(self._still) if n >= STATUE_CYCLES or not present[i]}
