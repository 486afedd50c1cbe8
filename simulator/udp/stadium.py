"""What every client's handler shares: the game, who is connected, and the logs."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ...protocol.parameter_writer import parameter_messages
from ...protocol.referee import SIDE_LETTERS
from ...protocol.scanner import code
from ...soccer.chance import seed_dice
from ...soccer.modes import Side, side_index
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import new
from ..calls import announcements_since, call_name
from ..setup import new_hosted_game
from ..state import Announcement, Call, first_of
from .desk import LONGEST_NAME, Desk
from .logbook import Logbook
from .network import Client, Switchboard
from .rations import Rations
from .routines import Routines
from .settings import Setup

if TYPE_CHECKING:
    from .coach import Coach
    from .monitor import Monitor
    from .player import Player
    from .trainer import Trainer

SIDES = (Side.LEFT, Side.RIGHT)

_SINCE_19 = re.compile(r"\(\w*dist_noise_rate [^)]*\)")


class Stadium:
    def __init__(self, setup: Setup, seed: int, host: str, tell: Callable[[str], None]) -> None:
        self.game = new_hosted_game(seed, setup.rules)
        self.settings, self.tell = setup.settings, tell
        self.desk = new(Desk)
        seed_dice(self.desk.dice, seed, 2)
        self.do = Routines(self.desk, self.game)
        self.incoming, self.outgoing = self.desk.incoming.chars.data, self.desk.outgoing.chars.data
        self.teams = ["", ""]
        self._parameters = parameter_messages(self.game.rules, self.settings.announced(), seed)
        self.logbook = Logbook(self.game, self.settings, self.teams, self._parameters)
        self.board = Switchboard(host)
        self.players: dict[int, Player] = {}
        self.coaches: dict[int, Coach] = {}  # by side
        self.trainer: Trainer | None = None
        self.monitors: list[Monitor] = []
        self.thinking: set[Client] = set()  # those whose `(done)` the cycle waits for
        self.graphics: dict[tuple[int, int, int], str] = {}  # the tiles of the teams' logos
        self.rations = {side: Rations(self.game, self.settings) for side in SIDES}
        self.play_on_since = 0
        self._announced = 0

    def observers(self) -> "list[Coach | Trainer]":
        return [*self.coaches.values(), *([self.trainer] if self.trainer else [])]

    def team_members(self) -> "list[Player | Coach]":
        return [*self.players.values(), *self.coaches.values()]

    def clients(self) -> list[Client]:
        return [*self.players.values(), *self.observers(), *self.monitors]

    def side_of(self, team: str) -> Side:
        return SIDES[self.teams.index(team)] if team and team in self.teams else Side.NEITHER

    def name_team(self, side: int, team: str) -> None:
        self.teams[side_index(side)] = team
        name = self.desk.teams[side_index(side)]
        name.letters[:], name.code = list(team.encode().ljust(LONGEST_NAME, b"\0")), code(team)

    def find_player(self, side: int, number: int) -> int | None:
        """The index of one who has joined, even if it has left since."""
        if side not in SIDES or not 1 <= number <= TEAM_SIZE:
            return None
        index = int(first_of(side)) + number - 1
        return index if self.game.players[index].joined else None

    def parameters(self, version: int) -> list[str]:
        return [_SINCE_19.sub("", text) if version < 19 else text for text in self._parameters]

    def changed_types(self, side: int) -> Iterator[str]:
        for player in self.game.players:
            if player.type_id != 0:
                yield _change_of_type(player.number, player.type_id, player.side == side)

    def written(self, size: int) -> list[bytes]:
        """The datagrams that a writer of several has left on the desk."""
        return [text + b"\0" for text in bytes(self.outgoing[:size]).split(b"\0")[:-1]]

    def relay_calls(self) -> None:
        """Pass on what the referee has announced, and close the lines of players sent off."""
        if self.game.announced == self._announced:
            return
        for announcement in announcements_since(self.game, self._announced):
            if announcement.call in (Call.SUBSTITUTION, Call.NEW_GOALIE):
                self._relay_change(announcement)
            else:
                self._relay_call(call_name(announcement), announcement)
        self._announced = int(self.game.announced)
        self.dismiss_absent()

    def dismiss_absent(self) -> None:
        for index, player in list(self.players.items()):
            if not self.game.players[index].present:
                player.leave()

    def _relay_call(self, name: str, announcement: Announcement) -> None:
        time = int(announcement.time)
        self.logbook.called(name, announcement)
        for client in self.team_members():
            client.say(f"(hear {time} referee {name})")
        if self.trainer and self.trainer.listening:
            self.trainer.say(f"(hear referee {time} {name})")
        if name == "play_on":
            self.play_on_since = time

    def _relay_change(self, change: Announcement) -> None:
        notice = f"({call_name(change)})"
        for client in self.team_members():
            own = client.side == change.side
            typed = _change_of_type(change.figure, change.type_id, own)
            client.say(typed if change.call == Call.SUBSTITUTION else notice)
        self.post(notice)

    def post(self, notice: str) -> None:
        """Put a line on the monitors' message board."""
        for monitor in self.monitors:
            monitor.note(notice)

    def add_graphic(self, side: int, x: int, y: int, tile: str) -> None:
        notice = f"(team_graphic_{SIDE_LETTERS[Side(side)]} ({x} {y} {tile}))"
        self.graphics[side, x, y] = notice
        self.logbook.post(notice)


def _change_of_type(number: int, type_id: int, own: bool) -> str:
    return f"(change_player_type {number} {type_id})" if own else f"(change_player_type {number})"
