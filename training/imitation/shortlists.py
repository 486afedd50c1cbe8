"""Draws up our shortlist for each logged holder, and finds the option that it played."""

from typing import Any, NamedTuple, cast

import numpy as np

from ...agents.on_ball.options import KINDS, Kind, Option, Shortlist
from ...agents.team import Team
from ...agents.world.beliefs import NEVER, World
from ...agents.world.questions import anyone
from ...soccer.compiled import compiled
from ...soccer.geometry import Vec, along, bearing, length
from ...soccer.physics import travel
from ...soccer.records import Ints, new_rows
from .footage import EVERYONE, Choice, Footage, Moment
from .replay import Replay, decide, enter, new_replay

ALIKE = 30.0  # degrees within which an option is the kick that was made
ALIKE_SHOT = 12.0
SPEED_DEGREES = 20.0  # as much of a difference as one metre a cycle of speed
UNLIKE = 1e3
DOUBT, DOUBT_A_METRE = 0.85, 0.025  # metres
USUAL_AGE = 2  # cycles


class Decisions(NamedTuple):
    """One side's, where the kind played was on the shortlist. Its `chosen` is the likest option."""

    name: str
    logged: int  # the number of decisions, with those that could not be placed
    shortlists: np.ndarray
    matched: np.ndarray  # whether that option is the very action
    roles: Ints
    times: Ints


@compiled
def _unlikeness(option: Option, choice: Choice, ball: Vec) -> float:
    """Up to 1 for the same action."""
    if (option.kicks > 0) != choice.kicked or option.receiver != choice.receiver:
        return UNLIKE
    if option.kind == Kind.KEEP or not choice.kicked:
        return 0.0
    degrees = abs(bearing(along(option.target - ball, choice.vel)))
    if option.kind == Kind.SHOOT:
        return degrees / ALIKE_SHOT
    return (degrees + SPEED_DEGREES * abs(option.speed - length(choice.vel))) / ALIKE


@compiled
def find_option(shortlist: Shortlist, choice: Choice, ball: Vec) -> float:
    """Set `chosen` to the likest option of the kind played, and say how unlike it is; infinitely,
    if there is none of that kind."""
    least = np.inf
    for i in range(shortlist.count):
        option = shortlist.options[i]
        if option.kind == choice.kind:
            unlikeness = _unlikeness(option, choice, ball) * (0.5 if option.running else 1.0)
            if unlikeness < least:
                shortlist.chosen, least = i, unlikeness
    return least


@compiled
def _add_doubt(world: World) -> None:
    """The trees will judge options from a holder's beliefs, so they must learn from the like.
    These are our own holders' median doubts about other players."""
    for i in range(EVERYONE):
        player = anyone(world, i)
        distance = length(player.pos - world.me.pos)
        if distance > world.rules.server.visible_distance and not player.lost:
            player.error, player.age = DOUBT + DOUBT_A_METRE * distance, USUAL_AGE


@compiled
def _shortlist_all(
    replay: Replay, moments: list[Moment], shortlists: list[Shortlist], unlikeness: np.ndarray
) -> None:
    mind, plan, holder = replay.mind, replay.mind.plan, 0
    for at in range(len(moments)):
        moment, touches = moments[at], plan.touches
        if moment.holder != holder:
            plan.cycle, holder = -NEVER, moment.holder
        if plan.option.kind == Kind.DRIBBLE:  # the ball goes where the logged player sent it
            carry = travel(mind.world.rules.server.ball_decay, plan.option.cycles - 1)
            plan.option.target = moment.ball + moment.ball_vel * carry
        enter(replay, moment, holder)
        _add_doubt(mind.world)
        decide(replay)
        shortlist = mind.shortlist
        unlikeness[at] = (
            find_option(shortlist, moment.choice, moment.ball) if shortlist.fresh else np.inf
        )
        shortlists[at] = shortlist
        plan.option, plan.released = shortlist.options[shortlist.chosen], moment.choice.released
        plan.touches = touches + 1 if plan.option.running else 1
        if unlikeness[at] == np.inf:
            plan.cycle = -NEVER


def study_choices(team: Team, footage: Footage) -> Decisions:
    moments = footage.moments[footage.moments["choice"]["kind"] != KINDS]
    shortlists, unlikeness = new_rows(Shortlist, len(moments)), np.zeros(len(moments))
    _shortlist_all(new_replay(team, footage), cast(list[Moment], moments), shortlists, unlikeness)
    roles = team.playbook.formation.roles[moments["holder"]]
    columns: list[Any] = [shortlists, unlikeness <= 1.0, roles, moments["time"]]
    placed = np.isfinite(unlikeness)
    return Decisions(footage.name, len(moments), *(column[placed] for column in columns))
