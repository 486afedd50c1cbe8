"""What a player believes. Everything is in the team's frame, where we attack toward +x."""

from typing import Annotated

from ...soccer.commands import View
from ...soccer.geometry import Vec
from ...soccer.params import PlayerType, Rules, place_landmarks
from ...soccer.percepts import BodySense
from ...soccer.pitch import TEAM_SIZE, THEIR_GOAL
from ...soccer.records import Floats, Points, new

HORIZON = 40  # cycles of the ball's path that a player looks ahead
NEVER = 999  # as a number of cycles
COAST_CYCLES = 8  # after which a player's momentum is spent
SECTORS = 24  # slices of the compass, to remember where we have looked
SECTOR_WIDTH = 360.0 / SECTORS
TRIALS = 81  # positions that `rings` tests, in a square
NO_TYPE_YET = -2
UNKNOWN = 1e4  # as a variance
ANYWHERE = 50.0  # as an error in metres


class Me:
    number: int
    goalie: bool
    kind: PlayerType
    reach: float  # the kickable distance
    pos: Vec
    vel: Vec
    body: float
    neck: float
    pos_variance: float = UNKNOWN
    face_variance: float = UNKNOWN  # square degrees
    focus: Vec  # the focus point, from the player
    view_width: int = View.NORMAL
    sight_age: int  # cycles since the last `see`
    stamina: float
    effort: float = 1.0
    capacity: float
    frozen: int  # cycles until a tackle or foul lets the body act again
    booked: bool
    unheard: bool  # the server never got the last command
    offside: bool  # when a teammate last had the ball
    catch_age: int = NEVER  # cycles since the last attempt
    sensed: BodySense  # the last one, to tell from its counters which commands were obeyed


class Spread:
    """Covariance of position and velocity along one axis."""

    pos: float = UNKNOWN
    cross: float
    vel: float = 1.0


class Ball:
    pos: Vec
    vel: Vec
    age: int = NEVER  # cycles since it was seen or heard of
    missed: int  # sights in a row that should have shown it
    # The eye errs far more along the line of sight than across it, so each has its own filter.
    radial: Spread
    lateral: Spread
    ours: bool  # whether a teammate seems to have kicked it last


class Player:
    """A teammate or an opponent."""

    pos: Vec
    vel: Vec
    facing: Vec  # the body's unit vector, or 0 once that is stale
    age: int = NEVER
    error: float = ANYWHERE  # how far off `pos` may well be
    lost: bool = True  # never seen, sent off, or not where it was thought to be
    absent: bool  # a teammate who is out of the match
    goalie: bool
    frozen: int
    type_id: int = NO_TYPE_YET
    reach: float
    top_speed: float
    decay: float
    coast: Annotated[Floats, COAST_CYCLES]  # distance that a unit velocity carries in n cycles


class Race:
    """Who reaches the ball first. `mate` and `opponent` are indices, valid unless NEVER."""

    path: Annotated[list[Vec], HORIZON + 1]
    my_cycles: int = NEVER
    mate: int
    mate_cycles: int = NEVER
    opponent: int
    opponent_cycles: int = NEVER
    point: Vec  # where the winner gets it
    focus: Vec  # the ball position that the team takes its shape from
    attacking: bool


class PassCall:
    """The last pass that a teammate announced."""

    receiver: int  # a shirt number
    target: Vec
    age: int = NEVER


class World:
    rules: Rules
    side: int
    frame: int  # the sign that gives the server's frame: `side`, except in a shoot-out
    two_legs: bool
    cycle: int  # never stands still, unlike `time`
    time: int
    mode: int
    our_mode: bool  # whether the mode's side is ours; see `Mode` for what that means
    mode_age: int
    mode_changes: int
    mode_guessed: bool  # the referee's call of it was lost
    signs_of_play: int  # that the stoppage is over
    me: Me
    ball: Ball
    mates: Annotated[list[Player], TEAM_SIZE]  # by shirt number - 1, this player included
    opponents: Annotated[list[Player], TEAM_SIZE]
    mates_absent: int
    offside_line: float  # the x that our attackers must not pass
    race: Race
    call: PassCall
    looked: Annotated[list[int], SECTORS]  # the cycle in which each sector was last in view
    costs: Annotated[Floats, TEAM_SIZE + 1, TEAM_SIZE + 1]  # room for `tracking` to work in
    rays: Annotated[Points, 2 * TEAM_SIZE]  # and for its unit vector to each player in sight
    safeties: Annotated[Floats, TEAM_SIZE]  # and for `marking`: the lower, the more dangerous
    trial_faces: Annotated[Floats, TRIALS, 2]  # and for `rings`
    places: Annotated[Points, TEAM_SIZE]  # and for `cover`: the formation's positions
    holders: Annotated[list[int], TEAM_SIZE]  # and the teammate who fills each


def new_world() -> World:
    world = new(World)
    place_landmarks(world.rules)
    keeper = world.opponents[0]
    keeper.goalie, keeper.pos = True, THEIR_GOAL - 3.0
    return world
