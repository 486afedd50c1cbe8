"""Keeps the little of each cycle that a match's statistics are counted from, with no text."""

from typing import Annotated, cast

import numpy as np

from ..protocol.game_log import Header, Play
from ..protocol.referee import mode_name
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Mode
from ..soccer.records import Floats, Int32s, layout
from .flags import state_flags
from .state import PLAYER_COUNT, Game

REEL_LENGTH = 200
_COUNTERS = ("kick", "dash", "turn", "catch", "move", "tackle")


class Frame:
    time: int
    mode: int
    side: int
    ball: Vec
    stamina: Annotated[Floats, PLAYER_COUNT]
    state: Annotated[Int32s, PLAYER_COUNT]
    counters: Annotated[Int32s, len(_COUNTERS), PLAYER_COUNT]


class Reel:
    """The latest frames. It starts over when it is full, so nobody has to look at it."""

    frames: Annotated[list[Frame], REEL_LENGTH]
    length: int


@compiled
def awaits_kick_off(game: Game) -> bool:
    """Logs leave these cycles out. In the last of them, the referee has already whistled."""
    mode = game.calls.mode
    return mode == Mode.BEFORE_KICK_OFF or (mode == Mode.KICK_OFF and game.stopped > 0)


@compiled
def film(game: Game, reel: Reel) -> None:
    if awaits_kick_off(game):
        return
    reel.length = reel.length % REEL_LENGTH + 1
    frame = reel.frames[reel.length - 1]
    frame.time, frame.ball = game.time, game.ball.pos
    frame.mode, frame.side = game.calls.mode, game.calls.side
    for index in range(PLAYER_COUNT):
        counts = game.players[index].counts
        frame.stamina[index] = game.players[index].stamina
        frame.state[index] = state_flags(game, index)
        done = (
            counts.kicks,
            counts.dashes,
            counts.turns,
            counts.catches,
            counts.moves,
            counts.tackles,
        )
        for row, count in enumerate(done):
            frame.counters[row, index] = count


class Film:
    """A whole match, provided that `wind` is called at least every REEL_LENGTH cycles."""

    def __init__(self, game: Game, reel: Reel) -> None:
        self._game, self._reel, self._bytes = game, reel, bytearray()

    def wind(self) -> None:
        self._bytes += cast(np.ndarray, self._reel.frames)[: self._reel.length].view(np.uint8).data
        self._reel.length = 0

    def play(self, teams: tuple[str, str]) -> Play:
        frames = np.frombuffer(self._bytes, layout(Frame))
        calls = list(zip(frames["mode"].tolist(), frames["side"].tolist(), strict=True))
        names = {call: mode_name(*call) for call in set(calls)}
        return Play(
            self._header(teams),
            time=frames["time"],
            mode=np.array([names[call] for call in calls]),
            ball=frames["ball"],
            stamina=frames["stamina"],
            state=frames["state"],
            counters={name: frames["counters"][:, row] for row, name in enumerate(_COUNTERS)},
        )

    def _header(self, teams: tuple[str, str]) -> Header:
        calls, server = self._game.calls, self._game.rules.server
        left, right, *scored = map(int, (*calls.goals, *calls.penalties_scored))
        penalties = (scored[0], scored[1]) if any(calls.penalties_taken) else None
        parameters = {"ball_decay": server.ball_decay, "goal_width": server.goal_width}
        return Header(teams, (left, right), penalties, parameters)
