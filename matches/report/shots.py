"""Shots, and what stopped them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from ...protocol.game_log import State
from ...soccer.pitch import TEAM_SIZE, THEIR_GOAL
from ..touches import GOALS, REFEREE, Flight, Outcome, Touch, is_goal_bound
from .replay import Replay
from .tally import Tallies, Tally, tally

RANGES = {"close": (0.0, 12.0), "middle": (12.0, 20.0), "far": (20.0, np.inf)}  # metres


class Result(StrEnum):
    GOAL = auto()
    SAVED = auto()
    BLOCKED = auto()
    WIDE = auto()


@dataclass(frozen=True)
class Shot:
    """The team attacks toward +x."""

    cycle: int
    side: int
    shirt: int
    x: float
    y: float
    result: Result

    @property
    def distance(self) -> float:
        return abs(THEIR_GOAL - complex(self.x, self.y))


def find_shots(replay: Replay) -> dict[Touch, Shot]:
    return dict(_shots(replay))


def tally_shots(shots: list[Shot], side: int) -> Tallies:
    ours = [shot for shot in shots if shot.side == side]
    on_target = [shot for shot in shots if shot.result in (Result.GOAL, Result.SAVED)]
    faced = [shot for shot in on_target if shot.side != side]
    tallies = {
        "shots": Tally(len(ours)),
        "shots_on_target": Tally(len(on_target) - len(faced), len(ours)),
    }
    for name, cases, success in (
        ("shots_scored", ours, Result.GOAL),
        ("saves", faced, Result.SAVED),
    ):
        tallies[name] = tally(shot.result == success for shot in cases)
        for band, (near, far) in RANGES.items():
            within = (shot for shot in cases if near <= shot.distance < far)
            tallies[f"{name}_{band}"] = tally(shot.result == success for shot in within)
    return tallies


def _shots(replay: Replay) -> Iterator[tuple[Touch, Shot]]:
    last = {(flight.whistle, flight.touch.side): flight for flight in replay.flights}
    for flight in replay.flights:
        touch = flight.touch
        if flight.outcome == Outcome.SHOT:
            # A defender who gets a foot to it, and no more, has not stopped it.
            scored = replay.call(flight.whistle) == GOALS[touch.side]
            final = last[flight.whistle, touch.side] == flight
            result = Result.GOAL if scored and final else _failure(replay, flight)
            spot, shirt = replay.ball_before(touch.frame, touch.side), touch.player % TEAM_SIZE + 1
            yield touch, Shot(replay.cycle(touch), touch.side, shirt, spot.real, spot.imag, result)


def _failure(replay: Replay, shot: Flight) -> Result:
    """The aim is judged at the last moment, since the ball swerves as it goes."""
    log, side, stop = replay.log, shot.touch.side, _first_contact(replay, shot)
    frame = max(shot.touch.frame, stop.frame - 1)
    if not is_goal_bound(log, side, log.ball[frame], log.ball_velocity[frame], 0.0):
        return Result.WIDE
    if stop.player == REFEREE:
        went_out = replay.call(shot.whistle).startswith(("goal_kick", "corner_kick"))
        return Result.WIDE if went_out else Result.BLOCKED
    by_goalie = stop.side != side and replay.goalie[stop.frame, stop.player]
    return Result.SAVED if by_goalie else Result.BLOCKED


def _first_contact(replay: Replay, shot: Flight) -> Touch:
    """A parry or a body in the way is no touch elsewhere, but it does stop a shot."""
    frames = slice(shot.touch.frame + 1, shot.following.frame)
    hit = replay.log.state[frames] & int(State.BALL_COLLISION) != 0
    for cycles, player in np.argwhere(hit | replay.executed["catch"][frames]).tolist():
        return Touch(frames.start + cycles, player, kicked=False)
    return shot.following
