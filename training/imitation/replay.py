"""Puts our brain in a logged player's boots: it sees the frame exactly, and decides."""

from functools import cache
from typing import cast

import numpy as np

from ...agents.brain import think
from ...agents.mind import Mind, Playbook, Stage
from ...agents.team import Team
from ...agents.world.beliefs import NEVER
from ...agents.world.race import cycles_to_ball
from ...config.tactics import Tactics
from ...soccer.commands import Act
from ...soccer.compiled import address_of, call_address, compiled
from ...soccer.geometry import Vec
from ...soccer.modes import Mode, Side
from ...soccer.physics import dash_rate
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints, new, new_rows
from .footage import EVERYONE, Footage, Moment


class Replay:
    mind: Mind
    playbook: Playbook  # with only the stages that move the body
    perceive: int  # the address of that stage


class Deed:
    """What our player would have done."""

    act: int
    target: Vec
    power: float  # as in a `Moment`


@compiled
def _do_nothing(mind: Mind, playbook: Playbook) -> None:
    pass


@cache
def _idle_stage() -> int:
    return address_of(_do_nothing, new(Mind), new(Playbook))


def new_replay(team: Team, footage: Footage) -> Replay:
    replay = new(Replay)
    team.prepare(replay.mind, 0)
    replay.mind.world.rules, replay.playbook = footage.rules, team.playbook
    replay.perceive = team.playbook.stages[Stage.PERCEIVE]
    for stage in (Stage.PERCEIVE, Stage.LOOK, Stage.TALK):
        replay.playbook.stages[stage] = _idle_stage()
    return replay


@compiled
def enter(replay: Replay, moment: Moment, player: int) -> None:
    """Hand the frame over as a `fullstate`. No time passes, so nothing is dead-reckoned."""
    percept, world = replay.mind.percept, replay.mind.world
    state = percept.fullstate
    percept.side, percept.number, percept.two_legs = Side.LEFT, player + 1, True
    percept.cycle = world.cycle = moment.frame
    percept.calls.mode, percept.calls.mode_changes = moment.mode, world.mode_changes + 1
    percept.calls.side = Side.LEFT if moment.our_mode else Side.RIGHT
    state.fresh, state.ball_pos, state.ball_vel = True, moment.ball, moment.ball_vel
    for i in range(EVERYONE):
        exact = state.players[i]
        exact.present, exact.goalie = moment.present[i] > 0, i % TEAM_SIZE == 0
        exact.pos, exact.vel, exact.body = moment.pos[i], moment.vel[i], moment.body[i]
    for i in range(TEAM_SIZE):
        percept.our_types[i] = moment.type_id[i]
        percept.their_types[i] = moment.type_id[TEAM_SIZE + i]
        world.mates[i].frozen = moment.frozen[i]
        world.opponents[i].frozen = moment.frozen[TEAM_SIZE + i]
    world.ball.ours, world.race.attacking = moment.our_touch, moment.attacking
    world.me.offside, world.me.frozen = False, moment.frozen[player]
    world.me.stamina, world.me.capacity = moment.stamina[player], 1.0
    world.me.effort = world.rules.types[moment.type_id[player]].effort_max
    call_address(replay.perceive, replay.mind, replay.playbook)


@compiled
def follow_race(replay: Replay, moments: list[Moment]) -> None:
    """Note in each moment how our world model sees it."""
    world, attacking = replay.mind.world, False
    for moment in moments:
        moment.attacking = attacking
        enter(replay, moment, 1)
        moment.attacking = attacking = world.race.attacking
        moment.focus = world.race.focus if moment.mode == Mode.PLAY_ON else moment.ball
        moment.offside_line = world.offside_line
        for i in range(EVERYONE):
            moment.cycles_to_ball[i] = cycles_to_ball(world, i, NEVER)


@compiled
def decide(replay: Replay) -> None:
    think(replay.mind, replay.playbook)


@compiled
def _try_tactics(
    replay: Replay, moments: list[Moment], cases: Ints, trials: list[Tactics], deeds: list[Deed]
) -> None:
    mind, command = replay.mind, replay.mind.command
    for case in range(len(cases)):
        enter(replay, moments[cases[case, 0]], cases[case, 1])
        for trial in range(len(trials)):
            replay.playbook.tactics = trials[trial]
            decide(replay)
            deed = deeds[case * len(trials) + trial]
            deed.act, deed.target, deed.power = command.act, mind.why.target, 0.0
            if command.act == Act.DASH:
                deed.power = command.power * dash_rate(mind.world.rules.server, command.direction)
            elif command.act == Act.TWO_LEG_DASH:
                deed.act, deed.power = Act.DASH, 0.5 * (command.power + command.right_power)


def copies_of_tactics(team: Team, count: int) -> np.ndarray:
    return np.repeat(np.asarray(team.playbook.tactics), count)


def try_tactics(team: Team, footage: Footage, cases: Ints, trials: np.ndarray) -> np.ndarray:
    """A `Deed` for each case, which is a moment and a player, under each of some tactics."""
    deeds = new_rows(Deed, len(cases) * len(trials))
    replay, pairs = new_replay(team, footage), np.ascontiguousarray(cases)
    _try_tactics(replay, footage.records, pairs, cast(list[Tactics], trials), deeds)
    return cast(np.ndarray, deeds).reshape(len(cases), len(trials))
