"""Scenes without noise. Left players are 0 to 10, right ones 11 to 21; 0 and 11 keep goal."""

import pytest

from regista.protocol.command_reader import read_command
from regista.protocol.referee import mode_name, parse_mode
from regista.simulator.engine import step
from regista.simulator.sensors import sense
from regista.simulator.setup import new_game
from regista.simulator.whistle import award
from regista.soccer.commands import Command
from regista.soccer.compiled import bind
from regista.soccer.params import default_rules
from regista.soccer.percepts import Percept
from regista.soccer.records import new_rows


class Scene:
    def __init__(self, mode="play_on", ball=0j, seed=1, **settings):
        rules = default_rules()
        rules.types[0].kick_rand = rules.player.kick_rand_delta_factor = 0
        for name, value in ({"player_rand": 0, "ball_rand": 0} | settings).items():
            rules.server[name] = value
        self.game = game = new_game(seed, rules)
        self.ball, self.players, self.calls = game.ball, game.players, game.calls
        self.commands = new_rows(Command, 22)
        self.percepts = new_rows(Percept, 22)
        self._step = bind(step, game, self.commands)
        if mode != "before_kick_off":
            award(game, *parse_mode(mode), ball)
            game.ball.last_pos = ball

    def put(self, index, pos, body=0.0, vel=0j):
        player = self.players[index]
        player.pos, player.body, player.vel = pos, body, vel
        return player

    def play(self, orders=None):
        """One cycle, with commands in the server's words by player index."""
        for index, text in (orders or {}).items():
            read_command(text, self.commands[index])
        self._step()
        if orders:
            self.commands[:] = new_rows(Command, 22)
        return self

    def wait(self, cycles):
        for _ in range(cycles):
            self._step()
        return self

    def wait_out(self):
        """The number of cycles until the mode changes."""
        changes = self.calls.mode_changes
        return next(n for n in range(1, 7000) if self.wait(1).calls.mode_changes != changes)

    def touch(self, index, command="(kick 10 0)"):
        """Bring a player to the ball, stopped for it, and play it toward +x."""
        self.ball.vel = 0j
        self.put(index, self.ball.pos - 0.5)
        return self.play({index: command})

    def sense(self, index):
        sense(self.game, index, self.percepts[index])
        return self.percepts[index]

    @property
    def mode(self):
        return mode_name(self.calls.mode, self.calls.side)


@pytest.fixture
def scene():
    return Scene
