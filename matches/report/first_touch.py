"""What became of the passes that a team received."""

from collections.abc import Sequence

import numpy as np

from ..touches import GOALS, Flight, Outcome, players_of
from .replay import Replay
from .tally import Tallies, tally

PRESSED = 3.0  # metres from the ball to the nearest opponent
SETTLED = 10  # cycles after the first touch


def tally_first_touch(replay: Replay, side: int) -> Tallies:
    flights = replay.flights
    receptions = [
        (_is_pressed(replay, flights[i]), flights[i : i + SETTLED + 1])
        for i, before in enumerate(flights[:-1], start=1)
        if before.outcome == Outcome.COMPLETED
        and before.touch.side == side
        and before.following == flights[i].touch
    ]
    tallies = {"receptions_pressed": tally(pressed for pressed, _ in receptions)}
    for name, wanted in (("unpressed", False), ("pressed", True)):
        plays = [play for pressed, play in receptions if pressed == wanted]
        tallies[f"first_touch_{name}"] = tally(_is_kept(replay, play[:1]) for play in plays)
        tallies[f"ball_kept_{name}"] = tally(_is_kept(replay, play) for play in plays)
    return tallies


def _is_pressed(replay: Replay, reception: Flight) -> bool:
    log, frame, opponents = (
        replay.log,
        reception.touch.frame - 1,
        players_of(1 - reception.touch.side),
    )
    near = np.abs(log.position[frame, opponents] - log.ball[frame]) <= PRESSED
    return bool((near & replay.present[frame, opponents]).any())


def _is_kept(replay: Replay, play: Sequence[Flight]) -> bool:
    """Whether none of these touches, up to SETTLED cycles from the first, gave the ball away."""
    first = play[0].touch
    for flight in play:
        if flight.touch.frame >= first.frame + SETTLED or flight.outcome == Outcome.SHOT:
            break
        if flight.following.frame == flight.whistle:
            conceded = replay.call(flight.whistle) == GOALS[1 - first.side]
            return not conceded and replay.awarded_to(flight.whistle) != 1 - first.side
        if flight.following.side != first.side or replay.is_duel(flight.touch):
            return False
    return True
