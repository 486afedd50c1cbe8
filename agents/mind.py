"""The two records that every stage of the brain is given."""

from enum import IntEnum
from typing import Annotated

from ..config.presets import Preset
from ..config.tactics import Tactics
from ..formations.formation import Formation
from ..learning.ammql import MAX_ELEMENTS, Candidates, Choice, Tables
from ..learning.hierarchy import Hierarchy
from ..learning.q_table import Stored
from ..soccer.chance import Dice
from ..soccer.commands import Command
from ..soccer.compiled import call_address, compiled
from ..soccer.geometry import Vec
from ..soccer.percepts import Percept
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Points
from .on_ball.options import Option, Outlook, Shortlist
from .trace import Trace
from .world.beliefs import NEVER, World


class Stage(IntEnum):
    """The parts of the brain, each a procedure `(mind, playbook)` that a team file can replace."""

    PERCEIVE = 0
    ON_BALL = 1
    CHOOSE = 2
    WIN_BALL = 3
    OFF_BALL = 4
    DEFEND = 5
    GOALIE = 6
    RESTART = 7
    SHOOT_OUT = 8
    LOOK = 9
    TALK = 10


class Plan:
    """The option that the player last chose on the ball."""

    option: Option
    cycle: int = -NEVER  # when it was chosen
    touches: int  # kicks spent on it so far
    released: bool  # the last of them sent the ball on its way
    held: int  # cycles in a row on the ball
    carried: int  # the stoppage, by `mode_changes`, in which the goalie last carried the ball
    took_restart: bool  # and must not touch the ball again before somebody else does


class Run:
    """The positioning decision that is open, and what its reward will be worked out from."""

    open: bool
    choice: Choice
    destination: Vec  # a cell's centre, or an offset from the formation position
    start: int
    ball_x: float
    ball_x_sum: float
    origin: Vec  # where the player stood
    samples: int
    candidates: Candidates
    point: Vec  # the candidate that a user's own module is asked about
    state: int  # and its answer


class Mind:
    """Everything that one player knows. No other player can read it."""

    percept: Percept
    world: World
    command: Command
    why: Trace
    homes: Annotated[Points, TEAM_SIZE]  # the formation's positions for this cycle
    marks: Annotated[list[int], TEAM_SIZE]  # whom each teammate is thought to mark, or 0
    shortlist: Shortlist
    plan: Plan
    run: Run
    dice: Dice
    tables: Tables  # the player's own learner, which goes on learning in a match


class Pupils:
    """The shirts that follow trees in the paper's vocabulary."""

    roles: Annotated[list[int], TEAM_SIZE]  # among the trees, counted from 1; 0 for none
    trees: Hierarchy
    on_ball: int  # the addresses of the two stages that the trees pre-empt
    win_ball: int


class Playbook:
    """What the whole team agreed before the match. Nothing writes to it during one."""

    stages: Annotated[list[int], len(Stage)]
    pupils: Pupils
    tactics: Tactics
    preset: Preset
    learned_positions: bool
    elements: Annotated[list[int], MAX_ELEMENTS]  # the addresses of a user's own modules, or 0
    q_table: Stored
    formation: Formation
    outlook: Outlook
    trees: Hierarchy


@compiled
def run_stage(stage: int, mind: Mind, playbook: Playbook) -> None:
    call_address(playbook.stages[stage], mind, playbook)
