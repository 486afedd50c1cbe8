"""A player in the built-in match knows what its own percepts told it, and nothing else."""

import numpy as np
import pytest

from regista import Team, load_team_file
from regista.agents.brain import think
from regista.matches.builtin import BuiltinMatch
from regista.simulator.sensors import sense
from regista.simulator.state import Game
from regista.soccer.commands import Act
from regista.soccer.compiled import bind
from regista.soccer.percepts import Percept
from regista.soccer.records import new, raw_bytes

CYCLES = 250


@pytest.fixture(scope="module")
def team():
    return Team(load_team_file("regista"))


def record(match):
    """For each player, what it was told and what it did in each cycle."""
    twin, percepts = new(Game), [new(Percept) for _ in range(22)]
    senses = [bind(sense, twin, index, percept) for index, percept in enumerate(percepts)]
    minds, tapes = match.state.minds, [[] for _ in range(22)]
    for _ in range(CYCLES):
        # A decision marks its percept as read, so a twin of the game makes a second one.
        raw_bytes(twin)[:] = raw_bytes(match.state.game)
        for mind, percept, fill in zip(minds, percepts, senses, strict=True):
            raw_bytes(percept)[:] = raw_bytes(mind.percept)
            fill()
            assert not raw_bytes(percept.fullstate).any()
        match.advance(1)
        for tape, mind, percept in zip(tapes, minds, percepts, strict=True):
            tape.append((raw_bytes(percept).copy(), raw_bytes(mind.command).tobytes()))
    return tapes


def test_a_player_alone_with_its_percepts_does_the_same_again(team):
    playbook = raw_bytes(team.playbook).tobytes()
    match = BuiltinMatch(team, team, seed=3)
    tapes = record(match)
    raw_bytes(match.state)[:] = 0xA5
    assert raw_bytes(team.playbook).tobytes() == playbook  # so it carries no messages

    acts = set()
    for index, tape in enumerate(tapes):
        elsewhere = BuiltinMatch(team, team, seed=3).state
        mind = elsewhere.minds[index]
        untouched = raw_bytes(mind).copy()
        noise = np.random.default_rng(index).bytes(raw_bytes(elsewhere).size)
        raw_bytes(elsewhere)[:] = np.frombuffer(noise, np.uint8)
        raw_bytes(mind)[:] = untouched
        decide = bind(think, mind, team.playbook)
        for percept, command in tape:
            raw_bytes(mind.percept)[:] = percept
            decide()
            assert raw_bytes(mind.command).tobytes() == command
            acts.add(mind.command.act)
    assert acts >= {Act.MOVE, Act.DASH, Act.TURN, Act.KICK}


def test_no_player_rolls_the_game_s_dice(team):
    state = BuiltinMatch(team, team, seed=3).state
    dice = [state.game.sensor_dice, *(mind.dice for mind in state.minds)]
    assert len({raw_bytes(die).tobytes() for die in dice}) == 23
