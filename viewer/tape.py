"""Frames as the page reads them (page/js/tape.js): a row of little-endian float32 each."""

from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..matches.monitor import Scene
from ..protocol.game_log import GameLog
from ..protocol.show_line import BALL, BODY, NECK, PLAYERS, STAMINA, STATE, X, Y
from ..soccer.params import default_rules

# The time, the mode, goals and penalties for each side, and the ball; then the players.
_HEAD, _PLAYER_COLUMNS = 8, [X, Y, BODY, NECK, STAMINA, STATE]
FRAME_BYTES = 4 * (_HEAD + PLAYERS * len(_PLAYER_COLUMNS))
_SHOWN_RULES = ("goal_width", "stamina_max")
_ABSURD = 1e9  # for a setting; a log may even say infinity, which JSON cannot

_serials = count(1)


class Tape:
    """It only grows. `cycles` is how long it is expected to get."""

    def __init__(self, cycles: int = 0) -> None:
        self.serial, self.cycles = next(_serials), cycles
        self.teams = ("null", "null")
        server = default_rules().server
        self.rules = {name: float(getattr(server, name)) for name in _SHOWN_RULES}
        self._modes: dict[str, int] = {}
        self._bytes = bytearray()

    def __len__(self) -> int:
        return len(self._bytes) // FRAME_BYTES

    def frames(self, first: int, end: int) -> bytes:
        return bytes(self._bytes[first * FRAME_BYTES : end * FRAME_BYTES])

    def describe(self) -> dict[str, Any]:
        about = {"serial": self.serial, "teams": self.teams, "cycles": self.cycles}
        return about | self.rules | {"modes": list(self._modes)}

    def add(self, scene: Scene) -> None:
        self.teams = scene.teams
        figures = [scene.time, self._mode(scene.mode), *scene.goals, *scene.penalties]
        self._add([[*figures, *scene.rows[BALL, [X, Y]]]], scene.rows[:PLAYERS, _PLAYER_COLUMNS])

    def add_log(self, log: GameLog) -> None:
        header = log.header
        self.teams = header.teams
        params = {name: v for name, v in header.server_params.items() if 0 < v < _ABSURD}
        self.rules |= {name: params[name] for name in _SHOWN_RULES if name in params}
        scores = np.column_stack(
            [_tally(log, f"{call}_{side}") for call in ("goal", "penalty_score") for side in "lr"]
        )
        scores[:, :2] += [int(params.get(f"start_goal_{side}", 0)) for side in "lr"]
        scores[-1] = *header.score, *(header.penalties or (0, 0))  # a last goal may have no frame
        modes = [*map(self._mode, log.mode.tolist())]
        head = np.column_stack([log.time, modes, scores, log.ball.real, log.ball.imag])
        columns = log.position.real, log.position.imag, log.body, log.neck, log.stamina, log.state
        self._add(head, np.stack(columns, axis=-1))

    def _mode(self, name: str) -> int:
        return self._modes.setdefault(name, len(self._modes))

    def _add(self, heads: ArrayLike, players: np.ndarray) -> None:
        heads = np.asarray(heads)
        self._bytes += np.hstack([heads, players.reshape(len(heads), -1)]).astype("<f4").tobytes()


def _tally(log: GameLog, mode: str) -> np.ndarray:
    """How often the mode has begun, by each frame."""
    return np.cumsum(np.diff((log.mode == mode).astype(int), prepend=0) == 1)
