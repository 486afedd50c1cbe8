"""Getting to the ball: races, passes cut out, and cycles lost on the way."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...soccer.physics import kickable_distance
from ..touches import REFEREE, Flight, Outcome, players_of
from .replay import NEVER, Replay
from .tally import Tallies, tally

SHORTEST_RACE = 2  # cycles; a ball that is within reach sooner is not loose
CLOSE = 1  # cycles between the teams' earliest meetings


class Race(NamedTuple):
    flight: Flight
    earliest: tuple[int, int]  # by side

    def lead(self, side: int) -> int:
        return self.earliest[1 - side] - self.earliest[side]


def tally_interception(replay: Replay, side: int) -> Tallies:
    races = list(_races(replay))
    close = [r.flight for r in races if abs(r.lead(side)) <= CLOSE]
    theirs = [r for r in races if r.flight.touch.side != side]
    passes = [f for f in replay.flights if f.touch.side != side and f.is_pass]
    won = [race.flight for race in races if race.flight.following.side == side]
    return {
        "races_won": tally(f.following.side == side for f in close),
        "races_won_defending": tally(
            f.following.side == side for f in close if f.touch.side != side
        ),
        "passes_cut_out": tally(f.following.side == side for f in passes),
        "openings_taken": tally(
            r.flight.following.side == side for r in theirs if r.lead(side) > 0
        ),
        "cycles_late_receiving": tally(
            _cycles_late(replay, f)
            for f in won
            if f.touch.side == side and f.outcome == Outcome.COMPLETED
        ),
        "cycles_late_intercepting": tally(
            _cycles_late(replay, f) for f in won if f.touch.side != side
        ),
    }


def _races(replay: Replay) -> Iterator[Race]:
    """Left out: shots, which have their own figures; balls that both teams reached together, or
    that the referee stopped, as a player may well let those run."""
    for flight in replay.flights:
        brief = flight.following.frame - flight.touch.frame <= SHORTEST_RACE
        if brief or flight.outcome == Outcome.SHOT or not _was_reached(replay, flight):
            continue
        chase = replay.chase(flight)
        left, right = chase.earliest(players_of(0), 1), chase.earliest(players_of(1), 1)
        if SHORTEST_RACE <= min(left, right) < NEVER:
            yield Race(flight, (left, right))


def _was_reached(replay: Replay, flight: Flight) -> bool:
    return flight.following.player != REFEREE and not replay.is_duel(flight.following)


def _cycles_late(replay: Replay, flight: Flight) -> int:
    """From when the next player to touch the ball could have had it, to when it did."""
    log, player = replay.log, flight.following.player
    frames = slice(flight.touch.frame, flight.following.frame)
    reach = kickable_distance(replay.rules.server, replay.kind(flight.following))
    near = np.abs(log.ball[frames] - log.position[frames, player]) <= reach
    near[-1] = True  # a catch or a tackle reaches further
    return max(0, int(near.argmax()) - replay.chase(flight).earliest([player]))
