"""Scenes without noise. Left players are 0 to 10, right ones 11 to 21; 0 and 11 keep goal."""

from types import MappingProxyType

import pytest

from regista.protocol.command_reader import read_command
from regista.protocol.expressions import parse_all
from regista.protocol.referee import mode_name, parse_mode
from regista.simulator.engine import obey, step
from regista.simulator.sensors import sense
from regista.simulator.setup import new_game
from regista.simulator.state import Part, Reply
from regista.simulator.whistle import award
from regista.soccer.commands import Act, Command
from regista.soccer.compiled import bind
from regista.soccer.params import default_rules
from regista.soccer.percepts import Percept
from regista.soccer.records import new, new_rows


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


class Post:
    """Hands a game the commands of a datagram one at a time, as a server does."""

    PARTS = MappingProxyType(
        {
            "turn_neck": Part.NECK,
            "change_view": Part.VIEW,
            "change_focus": Part.FOCUS,
            "attentionto": Part.ATTENTION,
            "pointto": Part.ARM,
            "say": Part.SPEECH,
        }
        | dict.fromkeys(("dash", "turn", "kick", "tackle", "catch", "move"), Part.BODY)
    )

    def __init__(self, game):
        self.game, self.command = game, new(Command)
        self._obey = bind(obey, game, self.command)

    def send(self, index, text):
        """Gives the server's complaints."""
        replies = [self._take(index, words) for words in parse_all(text)]
        return [Reply(reply).name.lower() for reply in replies if reply]

    def _take(self, index, words):
        command = self.command
        match words:
            case ["dash", [_, _, _], *_]:
                for leg, power, direction in words[1:]:
                    command.power = command.right_power = float(power)
                    command.direction = command.right_direction = float(direction)
                    self._obey(index, Part.LEFT_LEG if leg == "l" else Part.RIGHT_LEG)
                return None
            case ["ear", [switch, *which]]:
                return self._set_ears(index, switch == "on", which)
            case ["say", text]:
                command.speech.length = len(text)
                command.speech.text[: len(text)] = list(text.encode())
            case [verb, *arguments] if verb in self.PARTS:
                command.act, command.foul = Act.NONE, False
                command.focus_distance_change = command.focus_direction_change = 0
                read_command(f"({verb} {' '.join(arguments)})", command)
            case _:
                return None
        return self._obey(index, self.PARTS[words[0]])

    def _set_ears(self, index, on, which):
        teams = {"our": [index // 11], "opp": [1 - index // 11]}.get(which[0] if which else "")
        for team in teams or (0, 1):
            for kind in {"partial", "complete"} & set(which) or ("partial", "complete"):
                self.game.players[index].ears[team][kind] = on


@pytest.fixture
def post():
    return Post
