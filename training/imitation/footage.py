"""One team's side of one logged match, in that team's frame and with its goalie as number 1."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, cast

import numpy as np
from numpy.typing import NDArray

from ...agents.on_ball.options import KINDS
from ...matches.touches import forward
from ...protocol.game_log import GameLog, State
from ...protocol.referee import parse_mode
from ...soccer.commands import Act
from ...soccer.errors import RegistaError
from ...soccer.geometry import Vec
from ...soccer.params import MAX_PLAYER_TYPES, Rules
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints, Singles, new_rows

EVERYONE = 2 * TEAM_SIZE
NOBODY = EVERYONE
LATER = 4  # cycles over which a run shows where it is going

Places = NDArray[np.complex64]
Small = NDArray[np.int8]

_ACTS = {
    "dash": Act.DASH,
    "turn": Act.TURN,
    "kick": Act.KICK,
    "tackle": Act.TACKLE,
    "catch": Act.CATCH,
}


class Choice:
    """What the holder was doing with the ball."""

    kind: int = KINDS  # which stands for nothing that can be named
    kicked: bool
    released: bool  # this kick sent the ball on its way
    receiver: int  # a shirt number, or 0
    start: Vec  # from where the ball left
    vel: Vec  # and how
    target: Vec  # where it was next played
    cycles: int  # until then


class Moment:
    """A frame, and what was done in it. The team's own players come first."""

    frame: int
    time: int
    mode: int
    our_mode: bool
    last_of_mode: bool
    ball: Vec
    ball_vel: Vec
    our_touch: bool  # we played the ball last
    holder: int  # the nearest of us who can kick it, or NOBODY
    toucher: int  # who plays it in this cycle, or NOBODY
    present: Annotated[Small, EVERYONE]  # 0 or 1; numba has no rows of booleans in records
    pos: Annotated[Places, EVERYONE]
    vel: Annotated[Places, EVERYONE]
    body: Annotated[Singles, EVERYONE]
    type_id: Annotated[Small, EVERYONE]
    frozen: Annotated[Small, EVERYONE]  # cycles left
    stamina: Annotated[Singles, TEAM_SIZE]
    act: Annotated[Small, TEAM_SIZE]
    power: Annotated[Singles, TEAM_SIZE]  # of a straight dash that would accelerate as much
    later: Annotated[Places, TEAM_SIZE]  # the position LATER cycles on, or at the whistle
    felled: bool  # an opponent is brought down in this cycle
    # As our world model sees it
    attacking: bool
    focus: Vec
    offside_line: float
    cycles_to_ball: Annotated[NDArray[np.int16], EVERYONE]
    choice: Choice


@dataclass(frozen=True)
class Footage:
    path: Path
    team: str  # as the log spells it
    shirts: Ints  # the logged shirt number of each of our eleven
    rules: Rules
    moments: np.ndarray  # of `Moment`

    @property
    def name(self) -> str:
        return f"{self.team} in {self.path.name}"

    @property
    def records(self) -> list[Moment]:
        return cast(list[Moment], self.moments)


def _columns(log: GameLog, side: int) -> Ints:
    """The log's column for each of the team's players and then its opponents, goalies first."""
    teams = np.arange(EVERYONE).reshape(2, TEAM_SIZE)
    keeping = log.flagged(State.GOALIE).sum(axis=0)
    for team in teams:
        goalie = int(keeping[team].argmax())
        team[[0, goalie]] = team[[goalie, 0]]
    return np.concatenate([teams[side], teams[1 - side]])


def _next(column: np.ndarray) -> np.ndarray:
    return np.concatenate([column[1:], column[-1:]])


def _add_modes(moments: np.ndarray, log: GameLog, sign: int) -> None:
    names, which = np.unique(log.mode, return_inverse=True)
    modes, sides = np.array([parse_mode(name) for name in names]).T
    moments["mode"], moments["our_mode"] = modes[which], sides[which] == sign
    moments["last_of_mode"] = _next(which) != which


def _add_acts(moments: np.ndarray, log: GameLog, columns: Ints, freeze: int) -> None:
    """A command shows in the counters of the frame after it."""
    acts = np.zeros(log.state.shape, np.int8)
    for name, act in _ACTS.items():
        acts[_next(log.counters[name]) > log.counters[name]] = act
    acts, missed = acts[:, columns], _next(log.flagged(State.TACKLE_FAILED | State.CATCH_FAILED))
    touched = (acts >= Act.KICK) & ~missed[:, columns]
    moments["act"] = acts[:, :TEAM_SIZE]
    moments["toucher"] = np.where(touched.any(axis=1), touched.argmax(axis=1), NOBODY)
    touches = np.flatnonzero(touched.any(axis=1))
    sides = np.append(False, moments["toucher"][touches] < TEAM_SIZE)
    moments["our_touch"] = sides[np.searchsorted(touches, moments["frame"])]
    down = log.flagged(State.FOULED)[:, columns]
    moments["felled"] = (_next(down) & ~down)[:, TEAM_SIZE:].any(axis=1)
    moments["frozen"] = down
    for frame, player in np.argwhere(acts == Act.TACKLE):
        left = moments["frozen"][frame + 1 : frame + 1 + freeze, player]
        left[:] = freeze - np.arange(len(left))


def _add_efforts(moments: np.ndarray, rules: Rules) -> None:
    kinds = cast(np.ndarray, rules.types)
    ids, pos, vel = (moments[name][:, :TEAM_SIZE] for name in ("type_id", "pos", "vel"))
    rate = (kinds["dash_power_rate"] * kinds["effort_max"])[ids]
    power = np.minimum(np.abs(_next(pos) - pos - vel) / rate, rules.server.max_dash_power)
    moments["power"] = np.where(moments["act"] == Act.DASH, power, 0.0)
    ends = np.append(np.flatnonzero(moments["last_of_mode"]), len(moments) - 1)
    whistle = ends[np.searchsorted(ends, moments["frame"])]
    moments["later"] = pos[np.minimum(moments["frame"] + LATER, whistle)]
    reach = (kinds["player_size"] + kinds["kickable_margin"])[ids] + rules.server.ball_size
    gap = np.abs(pos - moments["ball"][:, None])
    able = (gap <= reach) & (moments["present"][:, :TEAM_SIZE] > 0)
    nearest = np.where(able, gap, np.inf).argmin(axis=1)
    moments["holder"] = np.where(able.any(axis=1), nearest, NOBODY)


def take_footage(path: Path, log: GameLog, rules: Rules, side: int) -> Footage:
    """`side` is 0 for the left team and 1 for the right."""
    columns, sign = _columns(log, side), forward(side)
    moments = cast(np.ndarray, new_rows(Moment, len(log.time)))
    moments["frame"], moments["time"] = np.arange(len(moments)), log.time
    moments["ball"], moments["ball_vel"] = log.ball * sign, log.ball_velocity * sign
    moments["present"] = (log.flagged(State.PRESENT) & ~log.flagged(State.RED_CARD))[:, columns]
    moments["pos"] = log.position[:, columns] * sign
    moments["vel"] = log.velocity[:, columns] * sign
    moments["body"] = log.body[:, columns] + 180.0 * side
    moments["type_id"] = log.type_id[:, columns].clip(0, MAX_PLAYER_TYPES - 1)
    moments["stamina"] = log.stamina[:, columns[:TEAM_SIZE]]
    try:
        _add_modes(moments, log, sign)
    except ValueError as error:
        raise RegistaError(f"{path}: {error}") from None
    _add_acts(moments, log, columns, rules.server.tackle_cycles)
    _add_efforts(moments, rules)
    shirts = columns[:TEAM_SIZE] % TEAM_SIZE + 1
    return Footage(path, log.header.teams[side], shirts, rules, moments)
