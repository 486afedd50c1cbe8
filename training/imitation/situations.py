"""The situations that logged players are studied in. Each is a mask by moment and player."""

from collections.abc import Callable

import numpy as np

from ...agents.play.goalie import NEAR_BALL
from ...agents.play.win_ball import DANGER_ZONE
from ...soccer.modes import Mode
from ...soccer.pitch import OUR_GOAL, TEAM_SIZE
from ...soccer.records import Floats
from .footage import NOBODY, Footage

STRIDE = 5  # of the frames in which nothing special happens, one in so many is kept
CLOSE = 15  # cycles from the ball within which a player might press

Situation = Callable[[Footage], np.ndarray]


def can_tackle(footage: Footage) -> np.ndarray:
    """The ball is about close enough."""
    moments = footage.moments
    gap = np.abs(moments["pos"][:, :TEAM_SIZE] - moments["ball"][:, None])
    return gap < 1.2 * footage.rules.server.tackle_dist


def shot_at_us(footage: Footage) -> np.ndarray:
    """By moment: whether an opponent's kick is on its way into our goal."""
    moments, server = footage.moments, footage.rules.server
    way, path = OUR_GOAL - moments["ball"], moments["ball_vel"] / (1.0 - server.ball_decay)
    aside = np.abs(way.real * path.imag - way.imag * path.real)
    on_target = (path.real < way.real) & (aside < -path.real * server.goal_width / 2.0)
    return on_target & ~moments["our_touch"]


def in_play(footage: Footage) -> np.ndarray:
    """In open play, on the pitch and on one's feet."""
    moments = footage.moments
    able = ((moments["present"] > 0) & (moments["frozen"] == 0))[:, :TEAM_SIZE]
    return able & (moments["mode"] == Mode.PLAY_ON)[:, None]


def holding(footage: Footage) -> np.ndarray:
    return footage.moments["holder"][:, None] == np.arange(TEAM_SIZE)


def on_stride(footage: Footage) -> np.ndarray:
    """The evenly spaced moments, without the extra ones that were kept for being special."""
    return (footage.moments["frame"] % STRIDE == 0)[:, None]


def _free(footage: Footage) -> np.ndarray:
    return in_play(footage) & ~holding(footage) & ~footage.moments["last_of_mode"][:, None]


def _from_goal(footage: Footage) -> Floats:
    return np.abs(footage.moments["ball"] - OUR_GOAL)[:, None]


def outfield(footage: Footage) -> np.ndarray:
    return _free(footage) & on_stride(footage) & (np.arange(TEAM_SIZE) > 0)


def defending(footage: Footage) -> np.ndarray:
    return outfield(footage) & ~footage.moments["attacking"][:, None]


def near_their_ball(footage: Footage) -> np.ndarray:
    return defending(footage) & (footage.moments["cycles_to_ball"][:, :TEAM_SIZE] <= CLOSE)


def in_goal(footage: Footage) -> np.ndarray:
    return _free(footage) & on_stride(footage) & (np.arange(TEAM_SIZE) == 0)


def under_threat(footage: Footage) -> np.ndarray:
    return _free(footage) & (np.arange(TEAM_SIZE) == 0) & (_from_goal(footage) < NEAR_BALL)


def facing_a_shot(footage: Footage) -> np.ndarray:
    return under_threat(footage) & shot_at_us(footage)[:, None]


def goalies_ball(footage: Footage) -> np.ndarray:
    """A loose ball that the goalie could be first to, or nearly."""
    cycles = footage.moments["cycles_to_ball"]
    first = cycles.min(axis=1)
    return under_threat(footage) & ((first > 0) & (cycles[:, 0] <= first + 3))[:, None]


def in_a_duel(footage: Footage) -> np.ndarray:
    return _free(footage) & can_tackle(footage) & (footage.moments["holder"] == NOBODY)[:, None]


def duel_upfield(footage: Footage) -> np.ndarray:
    return in_a_duel(footage) & (_from_goal(footage) >= DANGER_ZONE)


def duel_near_goal(footage: Footage) -> np.ndarray:
    return in_a_duel(footage) & (_from_goal(footage) < DANGER_ZONE)
