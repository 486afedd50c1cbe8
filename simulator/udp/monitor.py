"""A connected monitor, such as rcssmonitor: it is shown every cycle, and may referee."""

from itertools import islice

from ...protocol.expressions import parse_all, whole
from ...soccer.geometry import Vec
from ...soccer.modes import Side
from ...soccer.percepts import Card
from ...soccer.pitch import TEAM_SIZE
from ..show import Show
from .network import Address, Client, text_of
from .observer import check_ball
from .player import ILLEGAL_FORM, NO_COMPRESSION
from .stadium import Stadium
from .trainer import change_mode, move

_STEPS_A_METRE = 16.0
_TILES_A_CYCLE = 32
_LARGEST = 10**6


class Monitor(Client):
    def __init__(self, stadium: Stadium, address: Address, version: int) -> None:
        super().__init__(stadium.board, address)
        self.stadium = stadium
        self._show = Show(stadium.game, version + 1)
        self._tiles_sent = 0
        stadium.monitors.append(self)

    def leave(self) -> None:
        if self.connected:
            super().leave()
            self.stadium.monitors.remove(self)
            self.stadium.tell("A monitor disconnected")

    def note(self, notice: str) -> None:
        self.say(f'(msg {self.stadium.game.time} 1 "{notice}")')

    def show(self) -> None:
        self.send(self._show.for_monitor(self.stadium.teams) + b"\0")
        first = self._tiles_sent
        for tile in islice(self.stadium.graphics.values(), first, first + _TILES_A_CYCLE):
            self.note(tile)
            self._tiles_sent += 1

    def handle(self, datagram: bytes) -> None:
        try:
            reply = self._obey(text_of(datagram))
        except (ValueError, RecursionError):
            reply = ILLEGAL_FORM
        self.stadium.relay_calls()
        if reply:
            self.note(reply)

    def _obey(self, command: str) -> str | None:
        stadium, do, server = self.stadium, self.stadium.do, self.stadium.game.rules.server
        match parse_all(command):
            case [["dispbye"]]:
                self.leave()
            case [["dispstart"]]:
                do.start()
            case [["dispfoul", x, y, side]] if whole(side, -1, 1) == Side.NEITHER:
                do.drop_ball_at(_point(x, y))
            case [["dispfoul", x, y, side]]:
                do.give_free_kick(whole(side, -1, 1), _point(x, y))
            case [["dispplayer", side, number, x, y, body]]:
                spot, angle = _point(x, y), whole(body, -_LARGEST, _LARGEST)
                if (index := self._find(side, number)) is not None:
                    do.move_player(index, spot, (angle + 180.0) % 360.0 - 180.0, 0j)
            case [["dispdiscard", side, number]]:
                if (index := self._find(side, number)) is not None:
                    do.leave(index)
                    stadium.dismiss_absent()
            case [["dispcard", side, number, "yellow" | "red" as card]]:
                if (index := self._find(side, number)) is not None:
                    do.book(index, Card[card.upper()])
            case [["compression", _]]:
                return NO_COMPRESSION
            case [[str(name), *_]] if server.coach or server.coach_w_referee:
                return self._train(name, command)
            case _:
                return ILLEGAL_FORM
        return None

    def _train(self, name: str, command: str) -> str:
        stadium = self.stadium
        match name:
            case "start":
                stadium.do.start()
            case "recover":
                stadium.do.recover_all()
            case "change_mode":
                return change_mode(stadium, command)
            case "move":
                return move(stadium, command)
            case "check_ball":
                return check_ball(stadium.game)
            case _:
                return ILLEGAL_FORM
        return f"(ok {name})"

    def _find(self, side: object, number: object) -> int | None:
        index = self.stadium.find_player(whole(side, -1, 1), whole(number, 0, TEAM_SIZE))
        return index if index in self.stadium.players else None


def _point(x: object, y: object) -> Vec:
    return Vec(whole(x, -_LARGEST, _LARGEST), whole(y, -_LARGEST, _LARGEST)) / _STEPS_A_METRE
