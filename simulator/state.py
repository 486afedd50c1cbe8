"""Everything that a match is, as one record: copy its bytes to save it or to roll it forward.

Positions and angles are in the server's frame. A player is known by its index in `Game.players`.
"""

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
LONG_AGO = -10  # a cycle before the match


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


class Player:
    pos: Vec
    vel: Vec
    body: float
    neck: float  # from the body
    present: bool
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
    # Cycles left
    tackle_freeze: int
    foul_freeze: int
    catch_ban: int
    # The last cycles in which it tried these
    kicked_at: int = LONG_AGO
    dashed_at: int = LONG_AGO
    moves_since_catch: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    counts: Counts
    # Senses
    gaussian: bool
    view_width: int = View.NORMAL
    cycles_unsighted: int
    focus_distance: float
    focus_direction: float  # from the face
    attention: int  # the number of the teammate listened to, or 0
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
    dice: Dice
    sensor_dice: Dice  # apart, so that looking never changes how the ball rolls
    order: Annotated[list[int], PLAYER_COUNT]  # in which commands arrive
    contacts: Annotated[list[Contact], PLAYER_COUNT + 1]  # the ball's is last


@compiled
def first_of(side: int) -> int:
    """The index of a team's number 1."""
    return side_index(side) * TEAM_SIZE


@compiled
def side_of(index: int) -> int:
    """The side of a player, and 0 for NOBODY."""
    return 1 if index < TEAM_SIZE else -1 if index < NOBODY else 0
