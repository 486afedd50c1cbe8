"""A trial's compiled loop: a few minds, the simulator, and a note of who passed and scored."""

from enum import IntEnum
from typing import Annotated

from ...agents.mind import Mind, Playbook
from ...agents.paper.orders import Order
from ...agents.paper.script import Script
from ...agents.paper.vocabulary import ATTRIBUTES
from ...learning.hierarchy import Hierarchy
from ...simulator.engine import step
from ...simulator.sensors import sense
from ...simulator.state import NOBODY, PLAYER_COUNT, Game
from ...soccer.commands import Act, Command
from ...soccer.compiled import call_address, compiled
from ...soccer.modes import Mode, Side
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Floats
from .drill_file import MAX_CYCLES


class End(IntEnum):
    NOT_YET = 0
    GOAL = 1
    OWN_GOAL = 2
    OFFSIDE = 3
    CAUGHT = 4
    LOST = 5
    OUT = 6
    WHISTLE = 7
    TIME = 8


class Noted:
    row: Annotated[Floats, len(ATTRIBUTES)]
    label: int
    cycle: int
    by_person: bool


class Actor:
    """A mind, and whoever gives it orders."""

    mind: Mind
    index: int  # in the game
    behaviour: int  # the address of a procedure `(actor, plans)`
    order: Order
    script: Script
    by_person: bool
    by_trees: bool
    role: int  # among the trees
    count: int
    noted: Annotated[list[Noted], MAX_CYCLES]


class Plans:
    """What all the trials of a run share."""

    playbook: Playbook
    trees: Hierarchy


class Pitch:
    game: Game
    commands: Annotated[list[Command], PLAYER_COUNT]
    cycle: int
    time_limit: int
    end: int
    kicker: int = NOBODY  # the last attacker who kicked
    received_from: Annotated[list[int], PLAYER_COUNT]  # a bit for each passer


@compiled
def _whistle(game: Game) -> int:
    mode = game.calls.mode
    if mode == Mode.GOAL:
        return End.GOAL.value if game.calls.side == Side.LEFT else End.OWN_GOAL.value
    if mode == Mode.OFFSIDE:
        return End.OFFSIDE.value
    if mode == Mode.KICK_IN or mode == Mode.CORNER_KICK or mode == Mode.GOAL_KICK:
        return End.OUT.value
    return End.CAUGHT.value if game.calls.caught else End.WHISTLE.value


@compiled
def _note_touch(pitch: Pitch, player: int) -> None:
    """A ball that merely bounces off somebody is neither received nor lost."""
    deed = pitch.commands[player].act
    if deed != Act.KICK and deed != Act.TACKLE:
        return
    if player >= TEAM_SIZE:
        pitch.end = End.LOST
        return
    if pitch.kicker != NOBODY and pitch.kicker != player:
        pitch.received_from[player] |= 1 << pitch.kicker
    pitch.kicker = player


@compiled
def judge(pitch: Pitch, touches: int, mode_changes: int) -> None:
    """After a cycle, given the game's counts from before it."""
    game = pitch.game
    if game.touches > touches and game.calls.mode != Mode.OFFSIDE:
        _note_touch(pitch, game.last_touch)
    if game.calls.mode_changes > mode_changes:
        pitch.end = _whistle(game)
    elif pitch.end == End.NOT_YET and pitch.cycle >= pitch.time_limit:
        pitch.end = End.TIME


@compiled
def act(actor: Actor, plans: Plans) -> None:
    call_address(actor.behaviour, actor, plans)


@compiled
def play_trial(pitch: Pitch, actors: list[Actor], plans: Plans, cycles: int) -> bool:
    """Play on for so many cycles, and say whether the trial is still going."""
    game = pitch.game
    for _ in range(cycles):
        if pitch.end != End.NOT_YET:
            break
        for actor in actors:
            sense(game, actor.index, actor.mind.percept)
            act(actor, plans)
            pitch.commands[actor.index] = actor.mind.command
        touches, mode_changes = game.touches, game.calls.mode_changes
        step(game, pitch.commands)
        pitch.cycle += 1
        judge(pitch, touches, mode_changes)
    return pitch.end == End.NOT_YET
