"""Passes by kind. One that was lost is judged by where it was going, not by how far it got."""

from enum import StrEnum, auto

import numpy as np

from ...soccer.geometry import Vec
from ..touches import Flight, Outcome, forward, players_of
from .replay import NEVER, Replay
from .tally import Tallies, Tally, tally

LONG_PASS = 20.0  # metres
THROUGH_PASS = 5.0  # metres gained; a square ball along the goal line is none


class PassKind(StrEnum):
    SHORT = auto()
    LONG = auto()
    THROUGH = auto()


def tally_passes(replay: Replay, side: int) -> Tallies:
    tried = [f for f in replay.flights if f.touch.side == side and f.is_pass]
    passes = [(pass_kind(replay, f), f.outcome == Outcome.COMPLETED) for f in tried]
    return {
        "passes_tried": Tally(len(passes)),
        "passes_completed": tally(completed for _, completed in passes),
        **{
            f"passes_completed_{kind}": tally(completed for k, completed in passes if k == kind)
            for kind in PassKind
        },
    }


def pass_kind(replay: Replay, flight: Flight) -> PassKind:
    start = replay.ball_before(flight.touch.frame, flight.touch.side)
    end = _destination(replay, flight)
    if end.real > max(_last_line(replay, flight), start.real + THROUGH_PASS, 0.0):
        return PassKind.THROUGH
    return PassKind.LONG if abs(end - start) >= LONG_PASS else PassKind.SHORT


def was_for_a_teammate(replay: Replay, flight: Flight) -> bool:
    """False for a ball that the kicker itself would have been the first of its team to reach."""
    kicker = replay.chase(flight).earliest([flight.touch.player], _cycles(flight))
    return _first_teammate(replay, flight) <= kicker


def _cycles(flight: Flight) -> int:
    """Until the last frame in which the ball ran free."""
    return max(0, flight.following.frame - 1 - flight.touch.frame)


def _first_teammate(replay: Replay, flight: Flight) -> int:
    """The cycle at which one could have met the ball, had it run on."""
    players = players_of(flight.touch.side)
    mates = [p for p in range(players.start, players.stop) if p != flight.touch.player]
    return replay.chase(flight).earliest(mates, _cycles(flight))


def _destination(replay: Replay, flight: Flight) -> Vec:
    side = flight.touch.side
    if flight.outcome == Outcome.COMPLETED:
        return replay.ball_before(flight.following.frame, side)
    cycles = _first_teammate(replay, flight)
    return forward(side) * complex(replay.chase(flight).path[-1 if cycles == NEVER else cycles])


def _last_line(replay: Replay, flight: Flight) -> float:
    """Where the second-last opponent stood at the kick; infinite without one."""
    frame, side = flight.touch.frame - 1, flight.touch.side
    opponents = players_of(1 - side)
    xs = replay.log.position[frame, opponents].real[replay.present[frame, opponents]]
    return float(np.sort(forward(side) * xs)[-2]) if len(xs) > 1 else np.inf
