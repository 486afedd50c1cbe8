"""Splits a game into the teams' spells with the ball, and says how each one ended."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple

from ...soccer.geometry import Vec
from ...soccer.pitch import HALF_LENGTH, in_our_penalty_area
from ..touches import GOALS, Flight, Outcome, Touch
from .passes import was_for_a_teammate
from .replay import Replay
from .shots import Result, Shot
from .tally import Tallies, Tally


class Zone(StrEnum):
    OWN_THIRD = auto()
    MIDDLE_THIRD = auto()
    FINAL_THIRD = auto()
    PENALTY_AREA = auto()


class Ending(StrEnum):
    GOAL = auto()
    SHOT_SAVED = auto()
    SHOT_BLOCKED = auto()
    SHOT_WIDE = auto()
    PASS_CUT_OUT = auto()
    DRIBBLE_LOST = auto()
    TACKLED = auto()
    SCRAMBLE_LOST = auto()
    OFFSIDE = auto()
    OUT = auto()
    OFFENCE = auto()
    FOULED = auto()
    SET_PIECE_WON = auto()
    OWN_GOAL = auto()
    STOPPED = auto()


_SHOT_ENDINGS = {
    Result.GOAL: Ending.GOAL,
    Result.SAVED: Ending.SHOT_SAVED,
    Result.BLOCKED: Ending.SHOT_BLOCKED,
    Result.WIDE: Ending.SHOT_WIDE,
}


class Spell(NamedTuple):
    side: int
    flights: list[Flight]  # with the opponents' stray touches
    taken: bool  # by the opponents, before any whistle

    @property
    def last(self) -> int:
        """The index of the team's last touch."""
        return max(i for i, flight in enumerate(self.flights) if flight.touch.side == self.side)


@dataclass(frozen=True)
class Attack:
    """How a spell ended. The team attacks toward +x."""

    cycle: int
    side: int
    x: float
    y: float
    zone: Zone
    ending: Ending


def zone_of(point: Vec) -> Zone:
    if in_our_penalty_area(-point, 0.0):
        return Zone.PENALTY_AREA
    if abs(point.real) <= HALF_LENGTH / 3:
        return Zone.MIDDLE_THIRD
    return Zone.FINAL_THIRD if point.real > 0 else Zone.OWN_THIRD


def find_spells(replay: Replay) -> Iterator[Spell]:
    for _, passage in groupby(replay.flights, lambda flight: flight.whistle):
        flights = list(passage)
        side, start = flights[0].touch.side, 0
        for index, flight in enumerate(flights):
            if flight.touch.side != side and _takes_over(replay, flight):
                yield Spell(side, flights[start:index], taken=True)
                side, start = flight.touch.side, index
        yield Spell(side, flights[start:], taken=False)


def judge_attack(replay: Replay, spell: Spell, shots: dict[Touch, Shot]) -> Attack:
    last = spell.flights[spell.last]
    ending = _ending(replay, spell, shots.get(last.touch))
    frame = (last.touch if ending in _SHOT_ENDINGS.values() else last.following).frame
    spot, cycle = replay.ball_before(frame, spell.side), int(replay.log.time[frame - 1])
    return Attack(cycle, spell.side, spot.real, spot.imag, zone_of(spot), ending)


def tally_attacks(attacks: list[Attack], side: int) -> Tallies:
    ours = [attack for attack in attacks if attack.side == side]
    counts = Counter((attack.ending, attack.zone) for attack in ours)
    tallies = {"attacks": Tally(len(ours))}
    for ending in Ending:
        tallies[f"attacks_{ending}"] = Tally(sum(counts[ending, zone] for zone in Zone))
        tallies |= {f"attacks_{ending}_{zone}": Tally(counts[ending, zone]) for zone in Zone}
    return tallies


def _takes_over(replay: Replay, flight: Flight) -> bool:
    """One touch is not possession: a block or a clearance may come straight back."""
    touch, following = flight.touch, flight.following
    if following.frame == flight.whistle and replay.call(flight.whistle) == GOALS[touch.side]:
        return True
    if replay.is_duel(touch):
        return False
    followed_up = following.side == touch.side and not replay.is_duel(following)
    return followed_up or flight.outcome == Outcome.SHOT


def _ending(replay: Replay, spell: Spell, shot: Shot | None) -> Ending:
    last = spell.flights[spell.last]
    call = "" if spell.taken else replay.call(last.whistle)
    if call == GOALS[spell.side]:
        return Ending.GOAL
    if call == f"offside_{'lr'[spell.side]}":
        return Ending.OFFSIDE
    if call == GOALS[1 - spell.side]:
        return Ending.OWN_GOAL
    if shot:
        return _SHOT_ENDINGS[shot.result]
    if spell.taken or call == f"free_kick_{'rl'[spell.side]}":  # which only a catch gives at once
        return _turnover(replay, spell)
    if (awarded := replay.awarded_to(last.whistle)) is None:
        return Ending.STOPPED
    if awarded == spell.side:
        return Ending.FOULED if call.startswith("foul") else Ending.SET_PIECE_WON
    return Ending.OFFENCE if replay.is_offence(last.whistle) else Ending.OUT


def _turnover(replay: Replay, spell: Spell) -> Ending:
    last = spell.flights[spell.last]
    if last.outcome == Outcome.LOST and was_for_a_teammate(replay, last):
        return Ending.PASS_CUT_OUT
    won = last.touch if replay.is_duel(last.touch) else last.following
    if replay.is_tackle(won.frame, 1 - spell.side):
        return Ending.TACKLED
    return Ending.DRIBBLE_LOST if _had_control(spell) else Ending.SCRAMBLE_LOST


def _had_control(spell: Spell) -> bool:
    """Whether the team's last touch was a kick, with no opponent's since the one before it."""
    last = spell.flights[spell.last].touch
    before = [flight.touch for flight in spell.flights if flight.touch.frame < last.frame]
    return last.kicked and all(touch.side == spell.side for touch in before[-1:])
