"""A scene: a few players on the built-in simulator, each run by the real brain."""

import pytest

from regista.agents.team import Team
from regista.agents.trace import Reason
from regista.config.team_file import load_team_file
from regista.matches.builtin import BuiltinMatch
from regista.simulator.whistle import award
from regista.soccer.modes import Mode, Side
from regista.soccer.params import default_rules


@pytest.fixture(scope="session")
def team():
    return Team(load_team_file("regista"))


class Scene:
    """Players are given as {shirt: (position, body)} in the server's frame; the rest are absent.
    They see everything, so that what is tested is their play and not their eyesight."""

    def __init__(
        self, team, left, right, ball, vel=0j, mode=Mode.PLAY_ON, side=0, seed=1, **server
    ):
        rules = default_rules()
        rules.server.fullstate_l = rules.server.fullstate_r = True
        for name, value in server.items():
            setattr(rules.server, name, value)
        self.match = BuiltinMatch(team, team, seed, rules)
        self.game, self.minds = self.match.state.game, self.match.state.minds
        for index, player in enumerate(self.game.players):
            place = (left if index < 11 else right).get(index % 11 + 1)
            player.present = place is not None
            if place:
                player.pos, player.body = place
        award(self.game, Mode.DROP_BALL, Side.NEITHER, ball)
        self.game.referee.clearing = self.game.referee.restart.indirect = False
        award(self.game, mode, side, ball)
        self.game.ball.last_pos, self.game.ball.vel = ball, vel

    def reason(self, index):
        return Reason(self.minds[index].why.reason)

    def play(self, cycles=1):
        self.match.advance(cycles)
        return self

    def until(self, condition, limit):
        """The cycles that it took."""
        for cycle in range(1, limit + 1):
            if condition(self.play()):
                return cycle
        pytest.fail(f"not within {limit} cycles")

    def touched_by(self, index):
        return self.game.touches > 0 and self.game.last_touch == index


@pytest.fixture
def scene(team):
    return lambda *place, team=team, **more: Scene(team, *place, **more)
