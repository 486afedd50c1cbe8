"""The record in which the server's compiled code reads and writes datagrams."""

from typing import Annotated

from ...protocol.forms import put_text, put_whole
from ...protocol.printer import chars, put, put_all
from ...protocol.requests import Request
from ...protocol.scanner import CLOSE, QUOTE, SPACE, Text
from ...soccer.chance import Dice
from ...soccer.commands import Command, Speech
from ...soccer.compiled import compiled
from ...soccer.modes import Side, side_index
from ...soccer.percepts import BodySense, Percept
from ...soccer.pitch import LANDMARK_COUNT
from ...soccer.records import Bytes
from ..state import PLAYER_COUNT, Player
from ..vision import LandmarkDetails

LONGEST_NAME = 15
BODY_COMMAND_KINDS = 8  # six acts, and a dash with either leg

_PLAYER, _GOALIE = chars('(p "'), chars(" goalie")
_LEFT, _RIGHT = chars(" l"), chars(" r")


class TeamName:
    letters: Annotated[Bytes, LONGEST_NAME]  # padded with NULs
    code: int


class Queue:
    """A player's body commands in this cycle: the first of each kind, in order of arrival."""

    count: int
    parts: Annotated[list[int], BODY_COMMAND_KINDS]
    commands: Annotated[list[Command], BODY_COMMAND_KINDS]


class Desk:
    incoming: Text
    outgoing: Text
    request: Request
    command: Command
    queues: Annotated[list[Queue], PLAYER_COUNT]
    replies: Annotated[list[int], PLAYER_COUNT]  # to the queued commands
    teams: Annotated[list[TeamName], 2]
    percept: Percept  # of the player who is being written to
    body: BodySense
    details: LandmarkDetails
    places: Annotated[list[int], LANDMARK_COUNT]  # of each landmark in the sight
    dice: Dice  # for what only the text shows, so that percepts are those of a match in process


@compiled
def put_side(text: Text, side: int) -> None:
    put_all(text, _LEFT if side == Side.LEFT else _RIGHT)


@compiled
def put_name(desk: Desk, side: int, number: int, goalie: bool) -> None:
    """`(p "Team" 7 goalie)`; a number of 0 is left out."""
    text = desk.outgoing
    put_all(text, _PLAYER)
    put_text(text, desk.teams[side_index(side)].letters)
    put(text, QUOTE)
    if number > 0:
        put_whole(text, number)
    if goalie:
        put_all(text, _GOALIE)
    put(text, CLOSE)


@compiled
def put_player_name(desk: Desk, player: Player) -> None:
    put(desk.outgoing, SPACE)
    put_name(desk, player.side, player.number, player.goalie)


@compiled
def put_speech(text: Text, speech: Speech) -> None:
    put(text, SPACE)
    put(text, QUOTE)
    for place in range(speech.length):
        put(text, speech.text[place])
    put(text, QUOTE)
