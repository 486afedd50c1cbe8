"""Trials of a drill side by side, with learners in some of its roles.

Python takes longer to set a trial up than the trial lasts. So one is set up
without jitter, and compiled code starts each of the others from a copy of it.
"""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ...agents.mind import Playbook
from ...agents.team import Team
from ...matches.drills.drill_file import Drill
from ...matches.drills.loop import Actor, Pitch, Plans, play_trial
from ...matches.drills.practice import LOOKING_CYCLES, Practice, Trial
from ...simulator.sensors import sense
from ...simulator.state import Game
from ...soccer.chance import uniform
from ...soccer.compiled import bind, compiled
from ...soccer.copying import copy_record
from ...soccer.geometry import Vec
from ...soccer.records import Floats, Ints, new_rows
from .seats import Seats, obey, reward, seated_playbook, standing, take_in


class _Trials(NamedTuple):
    """By slot; the last holds the start. A slot's actors begin with the seats, in their order."""

    pitches: list[Pitch]
    actors: list[list[Actor]]


class _Cast(NamedTuple):
    """By actor."""

    behaviours: Ints
    jitters: Floats
    has_ball: NDArray[np.bool_]
    dice: NDArray[np.uint64]  # first by slot, for its next start; two more are the game's


class _FirstTrial(Trial):
    """Leaves a copy of its start, before anybody has looked around."""

    def __init__(self, practice: Practice, names: Sequence[str], trials: _Trials) -> None:
        self._names, self._trials = names, trials
        super().__init__(practice, 0)

    def _brief_players(self) -> None:
        super()._brief_players()
        self._trials.pitches[-1] = self.pitch
        for place, name in enumerate(self._names):
            self._trials.actors[-1][place] = self.actors[name]


@compiled
def _look(trials: _Trials, plans: Plans, seats: Seats, slot: int) -> None:
    for seat in range(len(seats.players)):
        actor = trials.actors[slot][seat]
        sense(trials.pitches[slot].game, actor.index, actor.mind.percept)
        take_in(actor.mind, plans.playbook, seats.observations[slot, seat])


@compiled
def _jitter(game: Game, index: int, reach: float, has_ball: bool) -> None:
    shift = Vec(uniform(game.dice, -reach, reach), uniform(game.dice, -reach, reach))
    player = game.players[index]
    player.pos = player.last_pos = player.pos + shift
    if has_ball:
        game.ball.pos = game.ball.last_pos = game.ball.pos + shift


@compiled
def _start(trials: _Trials, plans: Plans, seats: Seats, cast: _Cast, slot: int) -> None:
    pitch, actors, dice = trials.pitches[slot], trials.actors[slot], cast.dice[slot]
    copy_record(pitch, trials.pitches[-1])
    pitch.game.dice.state, pitch.game.sensor_dice.state = dice[-2], dice[-1]
    for i in range(len(actors)):
        copy_record(actors[i], trials.actors[-1][i])
        actors[i].mind.dice.state = dice[i]
        _jitter(pitch.game, actors[i].index, cast.jitters[i], cast.has_ball[i])
    pitch.cycle = -LOOKING_CYCLES
    play_trial(pitch, actors, plans, LOOKING_CYCLES)
    for i in range(len(actors)):
        actors[i].behaviour = cast.behaviours[i]
    _look(trials, plans, seats, slot)


@compiled
def _play(
    trials: _Trials, plans: Plans, seats: Seats, seated: Playbook, first: int, last: int
) -> None:
    for slot in range(first, last):
        pitch, actors = trials.pitches[slot], trials.actors[slot]
        for seat, index in enumerate(seats.players):
            obey(actors[seat].mind, seated, seats.actions[slot, seat])
            pitch.commands[index] = actors[seat].mind.command
        before = standing(pitch.game, seats.shaping)
        seats.ended[slot] = not play_trial(pitch, actors[len(seats.players) :], plans, 1)
        reward(seats, slot, pitch.game, before)
        _look(trials, plans, seats, slot)


class DrillGames:
    def __init__(self, seats: Seats, drill: Drill, agents: Sequence[str], team: Team) -> None:
        names = [*agents, *(name for name in drill.players if name not in agents)]
        still = {name: replace(drill.players[name], jitter=0.0) for name in names}
        practice, slots = Practice(replace(drill, players=still), team), len(seats.ended) + 1
        pitches: Any = new_rows(Pitch, slots)
        actors: Any = new_rows(Actor, slots * len(names))
        self._trials = trials = _Trials(pitches, actors.reshape(slots, len(names)))
        self.games: list[Game] = pitches["game"][:-1]
        self._judge = _FirstTrial(practice, names, trials)
        self._cast = _Cast(
            np.array(practice.behaviours),
            np.array([float(drill.players[name].jitter) for name in names]),
            np.array([name == drill.ball for name in names]),
            np.zeros((slots, len(names) + 2), np.uint64),
        )
        self._start = bind(_start, trials, practice.plans, seats, self._cast)
        self.play = bind(_play, trials, practice.plans, seats, seated_playbook(team.playbook))

    def start(self, slot: int, seed: int) -> None:
        dice = self._cast.dice[slot]
        dice[:] = np.random.SeedSequence(seed).generate_state(len(dice), np.uint64) | np.uint64(1)
        self._start(slot)

    def result(self, slot: int) -> dict[str, Any]:
        judge = copy.copy(self._judge)  # another thread may be judging too
        judge.pitch = self._trials.pitches[slot]
        return {"ending": judge.ending, "outcome": judge.outcome}
