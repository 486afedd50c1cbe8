"""A connected trainer, and its powers, which a monitor shares."""

import re

from ...protocol.referee import mode_name, parse_mode
from ...soccer.geometry import Vec
from ...soccer.pitch import TEAM_SIZE
from .network import Address
from .observer import WHOLE, Observer, read_switch
from .player import ILLEGAL_FORM
from .stadium import Stadium

_NUMBER = r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?"
_MOVE = re.compile(rf"\s*\(\s*move\s*\(\s*+([^)]++)\)((?:\s*{_NUMBER}(?![\d.])){{2,5}})")
_PLAYER = re.compile(rf"player\s+(\S+)\s+{WHOLE}")
_CHANGE_MODE = re.compile(r"\s*\(\s*change_mode\s+([-\w.+*/?<>]+)")
_CHANGE_TYPE = re.compile(rf"\s*\(\s*change_player_type\s+(\S+)\s+{WHOLE}\s+{WHOLE}")
_SAY = re.compile(r"\s*\(\s*say\s*([-\w ().+*/?<>]+)", re.ASCII)
_LARGEST = 1e6  # beyond it, squared distances lose all meaning


class Trainer(Observer):
    def __init__(self, stadium: Stadium, address: Address) -> None:
        super().__init__(stadium, address, "Coach")
        stadium.trainer = self

    def welcome(self, version: int) -> None:
        self.say_all(["(init ok)", *self.stadium.parameters(version)])

    def leave(self) -> None:
        if self.connected:
            super().leave()
            self.stadium.trainer = None
            self.stadium.tell("An offline coach disconnected")

    def on_start(self, _: str) -> str:
        self.stadium.do.start()
        return "(ok start)"

    def on_change_mode(self, command: str) -> str:
        return change_mode(self.stadium, command)

    def on_move(self, command: str) -> str:
        return move(self.stadium, command)

    def on_recover(self, _: str) -> str:
        self.stadium.do.recover_all()
        return "(ok recover)\n"

    def on_ear(self, command: str) -> str:
        if not (switch := read_switch(command)):
            return ILLEGAL_FORM
        self.listening = switch == "on"
        return f"(ok ear {switch})"

    def on_say(self, command: str) -> str:
        if not (said := _SAY.match(command)):
            return ILLEGAL_FORM
        stadium, time = self.stadium, self.stadium.game.time
        words = said[1].removesuffix(")")[: stadium.game.rules.server.say_coach_msg_size]
        for player in stadium.players.values():
            player.trainer_words.append(words)
        for coach in stadium.coaches.values():
            coach.say(f"(hear {time} referee {words})")
        if self.listening:
            self.say(f'(hear {time} referee "{words}")')
        return "(ok say)"

    def on_change_player_type(self, command: str) -> str:
        if not (change := _CHANGE_TYPE.match(command)):
            return ILLEGAL_FORM
        stadium, team, number, type_id = self.stadium, change[1], int(change[2]), int(change[3])
        if not (side := stadium.side_of(team)):
            return "(warning no_team_found)"
        if not 0 <= type_id < stadium.game.rules.player.player_types:
            return "(error out_of_range_player_type)"
        if (index := stadium.find_player(side, number)) is None:
            return "(warning no_such_player)"
        stadium.do.substitute(index, type_id)
        return f"(ok change_player_type {team} {number} {type_id})"


def change_mode(stadium: Stadium, command: str) -> str:
    if not (named := _CHANGE_MODE.match(command)):
        return ILLEGAL_FORM
    try:
        mode, side = parse_mode(named[1])
    except ValueError:
        return "(error illegal_mode)"
    if mode_name(mode, side) != named[1]:
        return "(error illegal_mode)"  # one that the referee never calls, and we do not simulate
    stadium.do.set_mode(mode, side)
    return "(ok change_mode)"


def move(stadium: Stadium, command: str) -> str:
    parts = _MOVE.match(command)
    numbers = [float(word) for word in re.findall(_NUMBER, parts[2])] if parts else []
    if not parts or max(map(abs, numbers)) > _LARGEST:
        return "(error illegal_object_form)"
    if len(numbers) == 4:
        return ILLEGAL_FORM
    pos, vel = Vec(*numbers[:2]), Vec(*numbers[3:])
    if parts[1] == "ball":
        stadium.do.move_ball(pos, vel)
        return "(ok move)"
    named = _PLAYER.match(parts[1])
    if not named or not 1 <= int(named[2]) <= TEAM_SIZE:
        return "(error illegal_object_form)"
    index = stadium.find_player(stadium.side_of(named[1]), int(named[2]))
    if index is not None and index in stadium.players:
        player = stadium.game.players[index]
        body = min(max(numbers[2], -180.0), 180.0) if len(numbers) > 2 else player.body
        stadium.do.move_player(index, pos, body, vel if len(numbers) > 3 else player.vel)
    return "(ok move)"
