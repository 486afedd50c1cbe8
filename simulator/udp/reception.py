"""Admits clients. Each method answers a knock on one port with None, or with an error's name."""

import re

from ...soccer.modes import Mode, Side
from ...soccer.percepts import Card
from ..state import NOBODY
from .coach import Coach
from .desk import LONGEST_NAME
from .monitor import Monitor
from .network import Address
from .observer import COMMAND_NAME, WHOLE
from .player import Player
from .stadium import SIDES, Stadium
from .trainer import Trainer

VERSIONS = (18, 19)
MONITOR_VERSIONS = (3, 4, 5)
MOST_MONITORS = 64  # each takes a socket, and some must be left for the players

_ILLEGAL_FORM, _ILLEGAL_VERSION = "illegal_command_form", "illegal_client_version"
_NO_ROOM = "no_more_player_or_goalie_or_illegal_client_version"
_NAME = r"[-+.\w]"  # no slash: a name ends up in the names of the logs
_VERSION = r"\(\s*version\s+(-?\d{1,9})(?:\.\d*)?\s*\)\s*"
_TEAM = re.compile(rf"\(init\s+({_NAME}{{1,{LONGEST_NAME}}})\s*", re.ASCII)
_PLAYER_OPTIONS = re.compile(rf"(?:{_VERSION}|(\(goalie\))\s*)*\)")
_COACH_OPTIONS = re.compile(rf"(?:(?<=\s){_NAME}+\s*)?(?:{_VERSION})?\)", re.ASCII)
_TRAINER = re.compile(rf"\s*\(\s*init\s*(?:{_VERSION})?\)")
_RECONNECT = re.compile(rf"\(reconnect\s+(\S+)\s+{WHOLE}")
_MONITOR = re.compile(r"\(dispinit\)|\s*\(\s*dispinit\s+version\s+(-?\d{1,9})")


class Reception:
    def __init__(self, stadium: Stadium) -> None:
        self.stadium = stadium
        self._versions: dict[int, int] = {}  # of the players, who name none when they reconnect

    def greet_player(self, message: str, address: Address) -> str | None:
        if self._turn_back(address):
            return None
        if asked := _MONITOR.match(message):
            return self._admit_monitor(int(asked[1] or 1), address)
        if message.startswith("(init "):
            return self._admit_player(message, address)
        if message.startswith("(reconnect "):
            return self._readmit_player(message, address)
        return "unknown_command"

    def greet_coach(self, message: str, address: Address) -> str | None:
        stadium, team = self.stadium, _TEAM.match(message)
        if self._turn_back(address):
            return None
        if not team or not (options := _COACH_OPTIONS.match(message, team.end())):
            return _ILLEGAL_FORM
        if not (side := stadium.side_of(team[1])):
            return "no_such_team"
        if side in stadium.coaches:
            return "already_have_coach"
        if (version := int(options[1] or 0)) not in VERSIONS:
            return _ILLEGAL_VERSION
        coach = Coach(stadium, address, side)
        coach.welcome(version)
        stadium.logbook.received(coach.sender, message.encode("latin-1"))
        stadium.tell(f"A new (v{version}) online coach ({coach.team}) connected.")
        return None

    def greet_trainer(self, message: str, address: Address) -> str | None:
        stadium, server = self.stadium, self.stadium.game.rules.server
        if not (server.coach or server.coach_w_referee):
            return "connected_offline_coach_without_coach_mode"
        if self._turn_back(address):
            return None
        if stadium.trainer:
            return "already_have_offline_coach"
        if not (asked := _TRAINER.match(message)):
            name = COMMAND_NAME.match(message)
            return "unknown_command" if name and name[1] != "init" else _ILLEGAL_FORM
        if (version := int(asked[1] or 0)) not in VERSIONS:
            return _ILLEGAL_VERSION
        trainer = Trainer(stadium, address)
        trainer.welcome(version)
        stadium.logbook.received(trainer.sender, message.encode("latin-1"))
        stadium.tell(f"A new (v{version}) offline coach connected")
        return None

    def _turn_back(self, address: Address) -> bool:
        """A client that is in already must use its own line."""
        for client in self.stadium.clients():
            if client.address == address:
                client.say("(error only_init_allowed_on_init_port)")
                return True
        return False

    def _admit_player(self, message: str, address: Address) -> str | None:
        stadium = self.stadium
        if not (named := _TEAM.match(message)):
            return "illegal_teamname"
        if not message.startswith(("(", ")"), named.end()):
            return "illegal_teamname_or_too_long_teamname"
        if not (options := _PLAYER_OPTIONS.match(message, named.end())):
            return _ILLEGAL_FORM
        team, version = named[1], int(options[1] or 0)
        if not (side := stadium.side_of(team) or self._vacant_side()):
            return "no_more_team"
        if version not in VERSIONS or (index := stadium.do.join(side, bool(options[2]))) == NOBODY:
            return _NO_ROOM
        stadium.name_team(side, team)
        self._versions[index] = version
        player = Player(stadium, address, index, version)
        player.welcome(again=False)
        stadium.logbook.received(player.sender, message.encode("latin-1"))
        stadium.tell(f"A new (v{version}) player ({team} {player.number}) connected.")
        return None

    def _vacant_side(self) -> Side:
        teams = self.stadium.teams
        return SIDES[teams.index("")] if "" in teams else Side.NEITHER

    def _readmit_player(self, message: str, address: Address) -> str | None:
        stadium, calls = self.stadium, self.stadium.game.calls
        if calls.mode == Mode.PLAY_ON:
            return "cannot_reconnect_while_playon"
        if not (named := _RECONNECT.match(message)):
            return _ILLEGAL_FORM
        if (index := stadium.find_player(stadium.side_of(named[1]), int(named[2]))) is None:
            return "no_such_team_or_player"
        if calls.cards[index] == Card.RED:
            return "red_carded_player"
        if former := stadium.players.get(index):
            former.hang_up()
        stadium.do.rejoin(index)
        player = Player(stadium, address, index, self._versions[index])
        player.welcome(again=True)
        stadium.logbook.received(player.sender, message.encode("latin-1"))
        stadium.tell(f"A player ({player.team} {player.number}) reconnected.")
        return None

    def _admit_monitor(self, version: int, address: Address) -> str | None:
        stadium, most = self.stadium, self.stadium.settings.max_monitors
        if len(stadium.monitors) >= (min(most, MOST_MONITORS) if most > 0 else MOST_MONITORS):
            return "no_more_monitor"
        if version not in MONITOR_VERSIONS:
            return _ILLEGAL_VERSION
        Monitor(stadium, address, version).say_all(stadium.parameters(VERSIONS[-1]))
        stadium.tell(f"A new (v{version}) monitor connected.")
        return None
