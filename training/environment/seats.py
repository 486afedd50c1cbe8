"""A learner in a player's seat. The team's own stages perceive and look for it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...agents.brain import think
from ...agents.mind import Mind, Playbook, Stage
from ...agents.paper.actions import perform
from ...agents.paper.vocabulary import PAPER
from ...simulator.state import Game, side_of
from ...soccer.commands import Act, Command, clear_command
from ...soccer.compiled import address_of, call_address, compiled
from ...soccer.geometry import clamp
from ...soccer.modes import Mode
from ...soccer.pitch import HALF_LENGTH
from ...soccer.records import Floats, Ints, Singles, new, raw_bytes
from .observation import describe_beliefs

SKILLS = (*PAPER.classes, "Team")
COMMAND = ("dash", "turn", "kick", "tackle", "catch", "power", "direction")

_TEAM = SKILLS.index("Team")
_ACTS = tuple(Act[name.upper()].value for name in COMMAND[:-2])


class Seats(NamedTuple):
    """What passes between the learner and the games. The arrays are by game, then by seat."""

    players: Ints  # each seat's index in a game
    shaping: float
    actions: Floats  # a skill's number, or a COMMAND
    observations: Singles
    rewards: Floats
    ended: NDArray[np.bool_]


@compiled
def _perceived_already(mind: Mind, playbook: Playbook) -> None:
    """A seat perceives before the learner is asked, and must not do so twice."""


def seated_playbook(playbook: Playbook) -> Playbook:
    """For `obey`."""
    copy = new(Playbook)
    raw_bytes(copy)[:] = raw_bytes(playbook)
    copy.stages[Stage.PERCEIVE] = address_of(_perceived_already, new(Mind), copy)
    return copy


@compiled
def take_in(mind: Mind, playbook: Playbook, observation: Singles) -> None:
    """Once the simulator has filled the percept."""
    call_address(playbook.stages[Stage.PERCEIVE], mind, playbook)
    describe_beliefs(mind.world, observation)


@compiled
def _write_command(action: Floats, command: Command) -> None:
    best = 0
    for i in range(len(_ACTS)):
        best = i if action[i] > action[best] else best
    command.act = _ACTS[best]
    command.power = 50.0 * (clamp(action[-2], -1.0, 1.0) + 1.0)
    command.direction = 180.0 * clamp(action[-1], -1.0, 1.0)


@compiled
def obey(mind: Mind, playbook: Playbook, action: Floats) -> None:
    """The team's brain acts when asked to, and whenever the player is not free to play."""
    world, is_skill = mind.world, len(action) == 1
    if world.mode != Mode.PLAY_ON or world.me.frozen > 0 or (is_skill and action[0] == _TEAM):
        think(mind, playbook)
        return
    clear_command(mind.command)
    mind.why.count = 0
    if is_skill:
        perform(mind, playbook, int(action[0]))
    else:
        _write_command(action, mind.command)
    call_address(playbook.stages[Stage.LOOK], mind, playbook)


@compiled
def standing(game: Game, shaping: float) -> float:
    """The left team's. A reward is its change, so shaping cannot be farmed."""
    progress = game.ball.pos.real / (2.0 * HALF_LENGTH)
    return game.calls.goals[0] - game.calls.goals[1] + shaping * progress


@compiled
def reward(seats: Seats, slot: int, game: Game, before: float) -> None:
    gain = standing(game, seats.shaping) - before
    for seat in range(len(seats.players)):
        seats.rewards[slot, seat] = gain * side_of(seats.players[seat])
