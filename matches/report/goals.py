"""How each goal came about."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ...soccer.pitch import GOAL_AREA_HALF_WIDTH, TEAM_SIZE
from ..touches import GOALS, Flight, Outcome, Touch, call_frames
from .attacks import Spell, Zone, zone_of
from .passes import PassKind, pass_kind
from .replay import Replay
from .tally import Tallies, Tally

QUICK = 100  # cycles within which a goal is put down to how the attack began
REBOUND = 30  # cycles from one shot to the next
CARRY = 10.0  # metres
WING = 14.0  # metres from the middle of the pitch


class Finish(StrEnum):
    OWN_GOAL = auto()
    REBOUND = auto()
    CROSS = auto()
    THROUGH_BALL = auto()
    DRIBBLE = auto()
    PASS = auto()
    LOOSE_BALL = auto()


class Origin(StrEnum):
    SET_PIECE = auto()
    OWN_THIRD_TURNOVER = auto()
    COUNTER_ATTACK = auto()
    BUILD_UP = auto()


@dataclass(frozen=True)
class Goal:
    cycle: int
    side: int  # that it counts for
    shirt: int | None  # of the scorer; None for an own goal
    finish: Finish
    origin: Origin
    began: int  # the cycle of the attack's first touch


def find_goals(replay: Replay, spells: list[Spell]) -> list[Goal]:
    """From the referee's calls, so that none is missed."""
    closing = {spell.flights[-1].whistle: spell for spell in spells}
    calls = [(int(f), side) for side in (0, 1) for f in call_frames(replay.log, GOALS[side])]
    return [_goal(replay, frame, side, closing.get(frame)) for frame, side in sorted(calls)]


def tally_goals(goals: list[Goal], side: int) -> Tallies:
    conceded = [goal for goal in goals if goal.side != side]
    causes = [cause for goal in conceded for cause in (goal.finish, goal.origin)]
    return {
        "conceded": Tally(len(conceded)),
        **{f"conceded_{cause}": Tally(causes.count(cause)) for cause in (*Finish, *Origin)},
    }


def _goal(replay: Replay, frame: int, side: int, spell: Spell | None) -> Goal:
    cycle = int(replay.log.time[frame])
    if spell is None:  # nobody touched the ball, as when a trainer moves it
        return Goal(cycle, side, None, Finish.LOOSE_BALL, Origin.SET_PIECE, cycle)
    began = replay.cycle(spell.flights[0].touch)
    if spell.side != side:
        return Goal(cycle, side, None, Finish.OWN_GOAL, Origin.OWN_THIRD_TURNOVER, began)
    finish, scorer = _finish(replay, spell), spell.flights[spell.last].touch.player
    shirt = None if finish == Finish.OWN_GOAL else scorer % TEAM_SIZE + 1
    origin = _origin(replay, spell.flights[0].touch) if cycle - began <= QUICK else Origin.BUILD_UP
    return Goal(cycle, side, shirt, finish, origin, began)


def _origin(replay: Replay, first: Touch) -> Origin:
    if replay.log.mode[first.frame - 1] != "play_on":
        return Origin.SET_PIECE
    deep = zone_of(replay.ball_before(first.frame, 1 - first.side)) == Zone.OWN_THIRD
    return Origin.OWN_THIRD_TURNOVER if deep else Origin.COUNTER_ATTACK


def _finish(replay: Replay, spell: Spell) -> Finish:
    side, last = spell.side, spell.flights[spell.last]
    deflected = spell.flights[-1].touch.frame > last.touch.frame
    if deflected and last.outcome != Outcome.SHOT:
        return Finish.OWN_GOAL
    earlier = [f for f in spell.flights[: spell.last] if f.touch.side == side]
    recent = [f for f in earlier if last.touch.frame - f.touch.frame <= REBOUND]
    if any(flight.outcome == Outcome.SHOT for flight in recent):
        return Finish.REBOUND
    received = last.touch
    while earlier and earlier[-1].touch.player == last.touch.player:
        received = earlier.pop().touch
    assist = earlier[-1] if earlier and earlier[-1].outcome == Outcome.COMPLETED else None
    start, end = (replay.ball_before(touch.frame, side) for touch in (received, last.touch))
    if assist and _is_cross(replay, assist):
        return Finish.CROSS
    if assist and pass_kind(replay, assist) == PassKind.THROUGH:
        return Finish.THROUGH_BALL
    if abs(end - start) >= CARRY:
        return Finish.DRIBBLE
    return Finish.PASS if assist else Finish.LOOSE_BALL


def _is_cross(replay: Replay, assist: Flight) -> bool:
    """From the wing in the final third, to the front of the goal."""
    side = assist.touch.side
    start, end = (replay.ball_before(t.frame, side) for t in (assist.touch, assist.following))
    wide = abs(start.imag) >= WING and zone_of(start) in (Zone.FINAL_THIRD, Zone.PENALTY_AREA)
    return wide and zone_of(end) == Zone.PENALTY_AREA and abs(end.imag) <= GOAL_AREA_HALF_WIDTH
