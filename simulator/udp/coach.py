"""A connected online coach: substitutions, advice within its limits, and a team's logo."""

import re
from collections import deque

from ...protocol.coach_language import Advice, read_advice
from ...protocol.referee import SIDE_LETTERS
from ...soccer.modes import Mode, Side, side_index
from ..squad import Refusal
from .network import Address
from .observer import WHOLE, Observer
from .player import ILLEGAL_FORM
from .stadium import Stadium

_CHANGE = re.compile(rf"\s*\(\s*change_player_type\s*{WHOLE}\s*(?:{WHOLE}|goalie)")
_GRAPHIC = re.compile(r"\s*\(\s*team_graphic\s*\(\s*(\d{1,9})\s+(\d{1,9})")
_XPM_HEADING = re.compile(r"\s*(\d{1,4}) +(\d{1,4}) +(\d{1,4}) +(\d{1,4})\s*")
_TILE, _TILES_ACROSS, _TILES_DOWN = 8, 32, 8
_LONGEST_QUEUE = 1000


class Coach(Observer):
    def __init__(self, stadium: Stadium, address: Address, side: Side) -> None:
        self.side, self.team = side, stadium.teams[side_index(side)]
        super().__init__(stadium, address, f"{self.team}_Coach")
        self.listening = True
        self._waiting: deque[tuple[int, Advice]] = deque()  # with the time at which it was said
        stadium.coaches[side] = self

    def welcome(self, version: int) -> None:
        stadium = self.stadium
        self.say(f"(init {SIDE_LETTERS[self.side]} ok)")
        self.say_all([*stadium.parameters(version), *stadium.changed_types(self.side)])
        for player in stadium.players.values():
            if player.side == self.side and any(player.clang_versions):
                self.say(player.clang_notice())

    def leave(self) -> None:
        if self.connected:
            super().leave()
            del self.stadium.coaches[self.side]
            self.stadium.tell(f"An online coach disconnected : ({self.team})")

    def on_change_player_type(self, command: str) -> str:
        if not (change := _CHANGE.match(command)):
            return ILLEGAL_FORM
        number, do = int(change[1]), self.stadium.do
        if change[2] is None:
            return self._change_goalie(number)
        type_id = int(change[2])
        if refusal := Refusal(do.substitution_refusal(self.side, number, type_id)):
            kind = "error" if refusal == Refusal.OUT_OF_RANGE_PLAYER_TYPE else "warning"
            return f"({kind} {refusal.name.lower()})"
        do.substitute(self.stadium.find_player(self.side, number), type_id)
        return f"(ok change_player_type {number} {type_id})"

    def _change_goalie(self, number: int) -> str:
        game, index = self.stadium.game, self.stadium.find_player(self.side, number)
        if game.calls.mode == Mode.PLAY_ON:
            return "(warning cannot_change_goalie_while_playon)"
        if game.calls.mode in (Mode.PENALTY_READY, Mode.PENALTY_TAKEN):
            return "(warning cannot_change_goalie_while_penalty_taken)"
        if any(p.side == self.side and p.present and p.goalie for p in game.players):
            return "(error goalie_already_exists)"
        if index is None or not self.stadium.do.change_goalie(index):
            return "(warning no_such_player)"
        return f"(ok change_player_type {number} goalie)"

    def on_say(self, command: str) -> str:
        game = self.stadium.game
        if not (advice := read_advice(command, game.rules.server.say_coach_msg_size)):
            return "(error could_not_parse_say)"
        if len(self._waiting) >= _LONGEST_QUEUE:
            return "(error said_too_many_messages)"
        if refusal := self.stadium.rations[self.side].take(advice.kind, self.stadium.play_on_since):
            return f"(error {refusal})"
        self._waiting.append((int(game.time), advice))
        return "(ok say)"

    def deliver_advice(self) -> None:
        """At once in a stoppage, and otherwise after a delay."""
        game, delay = self.stadium.game, self.stadium.settings.clang_mess_delay
        while self._waiting and self.stadium.settings.clang_mess_per_cycle > 0:
            if game.calls.mode == Mode.PLAY_ON and game.time - self._waiting[0][0] < delay:
                return
            self._deliver(self._waiting.popleft()[1])

    def _deliver(self, advice: Advice) -> None:
        stadium = self.stadium
        opening = f"(hear {stadium.game.time} online_coach_{self.side.name.lower()}"
        for player in stadium.players.values():
            if player.side == self.side:
                understood = advice.understood_by(player.clang_versions)
                player.say(f"{opening} {advice.text if understood else '(unsupported_clang)'})")
        if stadium.trainer and stadium.trainer.listening:
            stadium.trainer.say(f'{opening} "{advice.text}")')

    def on_team_graphic(self, command: str) -> str:
        if self.stadium.game.calls.mode != Mode.BEFORE_KICK_OFF:
            return "(warning only_before_kick_off)"
        if not (place := _GRAPHIC.match(command)):
            return ILLEGAL_FORM
        x, y = int(place[1]), int(place[2])
        if x >= _TILES_ACROSS or y >= _TILES_DOWN:
            return "(warning invalid_tile_location)"
        rows = re.findall(r'"([ !#-~]+)"', command.replace("\t", " "))
        if not (size := _picture_size(rows)):
            return "(error invalid_xpm_data)"
        if size != (_TILE, _TILE):
            return "(warning invalid_tile_size)"
        self.stadium.add_graphic(self.side, x, y, " ".join(f'"{row}"' for row in rows))
        return f"(ok team_graphic {x} {y})"


def _picture_size(rows: list[str]) -> tuple[int, int] | None:
    """Of an XPM picture: a heading, the colours, then the pixels. None if it is malformed."""
    if not (rows and (heading := _XPM_HEADING.fullmatch(rows[0]))):
        return None
    width, height, colours, letters = map(int, heading.groups())
    lengths = [len(row) for row in rows[1 + colours :]]
    return (width, height) if lengths == [width * letters] * height else None
