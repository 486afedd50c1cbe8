"""Everything that a match is, as one record: copy its bytes to save it or to roll it forward.

Positions and angles are in the server's frame. A player is known by its index in `Game.players`.
"""

from enum import IntEnum
from typing import Annotated

from ..soccer.chance import Dice
from ..soccer.commands import Speech, View
from ..soccer.compiled import compiled
from ..soccer.geometry import Vec
from ..soccer.modes import Side, side_index
from ..soccer.params import MAX_PLAYER_TYPES, Rules
from ..soccer.percepts import Calls
from ..soccer.pitch import TEAM_SIZE

PLAYER_COUNT = 2 * TEAM_SIZE
NOBODY = PLAYER_COUNT
LONG_AGO = -(10**9)  # a cycle before the match
ANNOUNCEMENTS_KEPT = 64


class Part(IntEnum):
    """One of the commands that a `Command` can hold."""

    BODY = 0
    LEFT_LEG = 1
    RIGHT_LEG = 2
    NECK = 3
    VIEW = 4
    FOCUS = 5
    ATTENTION = 6
    ARM = 7
    SPEECH = 8


class Reply(IntEnum):
    """The server's complaint about a command."""

    NONE = 0
    TOO_MANY_MOVES = 1
    MOVING_TO_OPPONENT_FIELD = 2


class Call(IntEnum):
    """What is announced. Those from GOAL to PENALTY_WINNER have the server's names."""

    MODE = 0
    GOAL = 1
    YELLOW_CARD = 2
    RED_CARD = 3
    GOALIE_CATCH_BALL = 4
    FOUL = 5
    HALF_TIME = 6
    TIME_EXTENDED = 7
    TIME_UP = 8
    TIME_UP_WITHOUT_A_TEAM = 9
    PENALTY_ONFIELD = 10
    PENALTY_FOUL = 11
    PENALTY_DRAW = 12
    PENALTY_WINNER = 13
    SUBSTITUTION = 14
    NEW_GOALIE = 15


class Announcement:
    call: int
    side: int
    figure: int  # the mode, the team's goals, or a shirt number
    type_id: int  # of a substitute
    time: int
    stopped: int


class Ball:
    pos: Vec
    vel: Vec
    accel: Vec  # the sum of this cycle's kicks
    last_pos: Vec  # when the referee last looked
    holder: int = NOBODY  # the goalie who has it in hand


class Counts:
    """Commands that took effect, as `sense_body` reports them."""

    kicks: int
    dashes: int
    turns: int
    says: int
    neck_turns: int
    catches: int
    moves: int
    view_changes: int
    focus_changes: int
    tackles: int
    points: int
    attentions: int


class Leg:
    used_at: int = LONG_AGO
    dashing: bool
    power: float
    direction: float


class Ear:
    """For the voices of one team."""

    complete: bool = True
    partial: bool  # tells who spoke, when there is no capacity left for the words
    capacity: int


class Voice:
    speaker: int
    complete: bool
    direction: float  # from the body


class Heard:
    count: int
    voices: Annotated[list[Voice], PLAYER_COUNT]


class Player:
    pos: Vec
    vel: Vec
    body: float
    neck: float  # from the body
    present: bool
    joined: bool  # even if it has left since
    side: int
    number: int
    goalie: bool
    type_id: int
    type_changes: int
    type_chosen: bool  # by the coach, so that the first kick-off leaves it alone
    stamina: float
    effort: float
    recovery: float
    capacity: float
    # Asked for in this cycle, and carried out when everything moves
    accel: Vec
    spin: float
    left_leg: Leg
    right_leg: Leg
    neck_turn: float
    # Cycles left
    tackle_freeze: int
    foul_freeze: int
    catch_ban: int
    # The last cycles in which it tried these
    acted_at: int = LONG_AGO
    kicked_at: int = LONG_AGO
    dashed_at: int = LONG_AGO
    turned_neck_at: int = LONG_AGO
    pointed_at: int = LONG_AGO
    arm_target: Vec
    neck_radians: float  # the server's own sum, whose rounding errors show in `head_angle`
    moves_since_catch: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    events: int  # the bits of a log's State that tell what it did
    counts: Counts
    # Senses
    gaussian: bool
    view_width: int = View.NORMAL
    cycles_unsighted: int
    focus_distance: float
    focus_direction: float  # from the face
    attention: int  # as in a Command
    ears: Annotated[list[Ear], 2]  # by `side_index`
    speech: Speech  # said in the last cycle
    last_pos: Vec  # where it spoke and listened from
    type_news: int  # a bit for each opponent whose change of type it has yet to hear of


class Bench:
    substitutions: int
    type_uses: Annotated[list[int], MAX_PLAYER_TYPES]


class Offside:
    judged_at: int = LONG_AGO
    marked: int  # a bit for each player who was offside at the last touch
    spots: Annotated[list[Vec], PLAYER_COUNT]  # where each would be called
    called_spot: Vec
    kicking_side: int  # is blamed, even for an offside after a deflection; 0 after a contest


class Restart:
    side: int = Side.LEFT  # who takes it
    cycles_left: int  # until the ball is dropped
    taker: int = NOBODY  # until someone else touches the ball
    taker_dashes: int
    goal_kicks: int  # in a row
    indirect: bool  # no goal counts yet
    indirect_taker: int = NOBODY


class Touch:
    """Who is blamed if the ball goes out: the strongest touch of the latest cycle."""

    player: int = NOBODY
    cycle: int = LONG_AGO
    strength: float


class Passes:
    """The last two players who kicked, for the back pass rule."""

    last: int = NOBODY
    before: int = NOBODY
    cycle: int = LONG_AGO
    touched_at: Annotated[list[int], 2] = LONG_AGO  # type: ignore[assignment]


class IllegalDefence:
    kicking_side: int
    kicked_at: int = LONG_AGO
    cycles: Annotated[list[int], 2]


class ShootOut:
    cycles_left: int
    taker: int = NOBODY
    have_shot: Annotated[list[int], 2]  # a bit for each shirt number
    over: bool
    winner: int  # a side


class Referee:
    off: bool  # a trainer referees instead
    waited: int  # cycles of the present stoppage
    clearing: bool  # players of `cleared_side` are about to be moved away from the ball
    cleared_side: int
    stuck_at: Vec
    stuck_cycles: int
    offside: Offside
    restart: Restart
    touch: Touch
    passes: Passes
    illegal_defence: IllegalDefence
    shoot_out: ShootOut


class Contact:
    """Scratch space for collisions: the mean of the targets is where an object ends up."""

    targets: Vec
    count: int
    bounced: bool


class Game:
    rules: Rules
    hosted: bool  # players join one by one, and the rules say when a half starts
    closed: bool  # a hosted match is over, and so is the wait after it
    waited_to_connect: int
    waited_to_start: int  # or to close
    taking_commands: bool  # the last cycle's events have been forgotten
    time: int  # the server's clock, which stands still in stoppages
    stopped: int  # cycles for which it has stood still
    cycle: int  # steps so far
    calls: Calls
    ball: Ball
    players: Annotated[list[Player], PLAYER_COUNT]  # left 1 to 11, then right
    benches: Annotated[list[Bench], 2]
    referee: Referee
    last_touch: int  # who last kicked, tackled, caught or touched the ball, once `touches` > 0
    touches: int
    announced: int
    announcements: Annotated[list[Announcement], ANNOUNCEMENTS_KEPT]  # a ring
    heard: Heard  # by the player who sensed last
    dice: Dice
    sensor_dice: Dice  # apart, so that looking never changes how the ball rolls
    order: Annotated[list[int], PLAYER_COUNT]  # in which commands arrive
    contacts: Annotated[list[Contact], PLAYER_COUNT + 1]  # the ball's is last
    noticed: Annotated[list[int], PLAYER_COUNT]  # scratch space for the players in a sight


@compiled
def first_of(side: int) -> int:
    """The index of a team's number 1."""
    return side_index(side) * TEAM_SIZE


@compiled
def side_of(index: int) -> int:
    """The side of a player, and 0 for NOBODY."""
    return 1 if index < TEAM_SIZE else -1 if index < NOBODY else 0
