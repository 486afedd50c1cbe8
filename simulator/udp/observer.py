"""What an online coach and a trainer have in common: one command a datagram, and exact sight."""

import re

from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH, POST_RADIUS
from ..state import Game
from .network import Address, Client, text_of
from .player import ILLEGAL_FORM, NO_COMPRESSION, UNTERMINATED
from .stadium import Stadium

COMMAND_NAME = re.compile(r"\s*\(\s*([-\w.+*/?<>]+)", re.ASCII)
WHOLE = r"([-+]?\d{1,9})(?!\d)"

_SWITCH = re.compile(r"\s*\(\s*\w+\s*(on|off)\)")
_GOAL_DEPTH = 2.44


class Observer(Client):
    """A command `(name ...)` is answered by the method `on_name`."""

    def __init__(self, stadium: Stadium, address: Address, sender: str) -> None:
        super().__init__(stadium.board, address)
        self.stadium, self.sender = stadium, sender.encode()
        self.watching = self.listening = False

    def leave(self) -> None:
        super().leave()
        self.stadium.thinking.discard(self)

    def handle(self, datagram: bytes) -> None:
        if datagram[-1] != 0:
            self.say(UNTERMINATED)
        self.stadium.logbook.received(self.sender, datagram)
        command = text_of(datagram)
        if not (name := COMMAND_NAME.match(command)):
            self.say(ILLEGAL_FORM)
        elif not (answer := getattr(self, f"on_{name[1]}", None)):
            self.say("(error unknown_command)")
        elif reply := answer(command):
            self.stadium.relay_calls()
            self.say(reply)

    def on_bye(self, _: str) -> None:
        self.leave()

    def on_done(self, _: str) -> None:
        self.stadium.thinking.discard(self)

    def on_eye(self, command: str) -> str:
        if not (switch := read_switch(command)):
            return ILLEGAL_FORM
        self.watching = switch == "on"
        return f"(ok eye {switch})"

    def on_look(self, _: str) -> None:
        self.send(self.stadium.outgoing[: self.stadium.do.overview(True)])

    def on_team_names(self, _: str) -> str:
        teams = zip("lr", self.stadium.teams, strict=True)
        return f"(ok team_names{''.join(f' (team {at} {name})' for at, name in teams if name)})\n"

    def on_check_ball(self, _: str) -> str:
        return check_ball(self.stadium.game)

    def on_compression(self, _: str) -> str:
        return NO_COMPRESSION


def read_switch(command: str) -> str | None:
    return switch[1] if (switch := _SWITCH.match(command)) else None


def check_ball(game: Game) -> str:
    server, ball = game.rules.server, complex(game.ball.pos)
    depth = abs(ball.real) - HALF_LENGTH - server.ball_size
    if 0.0 <= depth <= _GOAL_DEPTH and abs(ball.imag) <= (server.goal_width + POST_RADIUS) / 2.0:
        place = "goal_l" if ball.real < 0.0 else "goal_r"
    else:
        inside = max(depth, abs(ball.imag) - HALF_WIDTH - server.ball_size) <= 0.0
        place = "in_field" if inside else "out_of_field"
    return f"(ok check_ball {game.time} {place})"
