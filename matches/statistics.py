"""What happened in a match, counted from its frames. docs/logs.md defines each figure."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..protocol.command_log import read_command_log
from ..protocol.game_log import Play, State, read_game_log
from ..protocol.log_files import command_log_beside
from ..soccer.params import ServerParams
from ..soccer.pitch import HALF_LENGTH, TEAM_SIZE
from ..soccer.records import Ints

SHOT_MARGIN = 3.0  # a ball this far wide of a post was still a shot
SHORTEST_PASS = 3.0  # below this many metres, the ball was merely lost or nudged
BODY_COMMANDS = ("kick", "dash", "turn", "catch", "move", "tackle")

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class TeamStatistics:
    goals: int
    shots: int
    possession: float
    passes_tried: int
    passes_completed: int
    kicks: int
    offsides: int
    fouls: int
    final_stamina: float | None  # None for a team with nobody on the pitch
    idle_cycles: int
    body_command_share: float | None  # None without the command log, too
    players_lost: int  # gone during play without a red card


@dataclass(frozen=True)
class LogSummary:
    """Pairs are left first."""

    teams: tuple[str, str]
    score: tuple[int, int]
    penalties: tuple[int, int] | None
    cycles: int
    statistics: tuple[TeamStatistics, TeamStatistics]
    dropped: list[str]


class Touch(NamedTuple):
    frame: int  # the first that shows its effect
    player: int
    kicked: bool

    @property
    def side(self) -> int:
        return self.player // TEAM_SIZE


def summarise_log(path: Path | str) -> LogSummary:
    """Summarise a game log, with the command log of the same name if there is one."""
    log = read_game_log(path)
    command_log = command_log_beside(Path(path))
    return summarise_play(log, _body_commands(command_log, log) if command_log else None)


def summarise_play(log: Play, commanded: Flags | None = None) -> LogSummary:
    executed = {name: _rises(log.counters[name]) for name in BODY_COMMANDS}
    touches, idle = _touches(log, executed), _idle(log, executed)
    left, right = (_team_statistics(log, side, touches, idle, commanded) for side in (0, 1))
    header, cycles = log.header, int(log.time[-1])
    return LogSummary(
        header.teams, header.score, header.penalties, cycles, (left, right), header.dropped
    )


def _body_commands(path: Path, log: Play) -> Flags:
    """By frame and player: whether the server received a body command in that running cycle.

    The rows stop where the command log does.
    """
    commands = read_command_log(path)
    log.header.dropped += commands.dropped
    player, end = commands.player(log.header.teams), commands.time.max(initial=0)
    sent = np.isin(commands.name, BODY_COMMANDS) & (commands.stopped == 0) & (player >= 0)
    by_cycle = np.zeros((end + 1, 2 * TEAM_SIZE), np.bool_)
    by_cycle[commands.time[sent], player[sent]] = True
    return by_cycle[log.time[log.time < end]]


def _team_statistics(
    log: Play, side: int, touches: list[Touch], idle: Flags, commanded: Flags | None
) -> TeamStatistics:
    team = slice(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)
    present = log.flagged(State.PRESENT)[:, team]
    playing = log.mode == "play_on"
    last = np.flatnonzero(playing).max(initial=0)
    gone = (
        present[: last + 1].any(axis=0) & ~log.flagged(State.PRESENT | State.RED_CARD)[last, team]
    )
    share = None
    if commanded is not None:
        share = _mean(commanded[:, team][(present & playing[:, None])[: len(commanded)]])
    kicks = _count_kicks(log, touches, side)
    return TeamStatistics(
        goals=log.header.score[side],
        shots=kicks["shot"],
        possession=_mean(_last_side_to_touch(log, touches)[playing] == side) or 0.0,
        passes_tried=kicks["completed"] + kicks["lost"],
        passes_completed=kicks["completed"],
        kicks=sum(touch.kicked and touch.side == side for touch in touches),
        offsides=_count_calls(log, "offside", side),
        fouls=_count_calls(log, "foul_charge", side) + _count_calls(log, "foul_push", side),
        final_stamina=_mean(log.stamina[last, team][present[last]]),
        idle_cycles=int(idle[:, team].sum()),
        body_command_share=share,
        players_lost=int(gone.sum()),
    )


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None


def _count_calls(log: Play, offence: str, side: int) -> int:
    called = log.mode == f"{offence}_{'lr'[side]}"
    return int((called[1:] & ~called[:-1]).sum())


def _rises(counter: Ints) -> Flags:
    return np.diff(counter, axis=0, prepend=counter[:1]) > 0


def _idle(log: Play, executed: dict[str, Flags]) -> Flags:
    """By frame and player: free to act in open play, and yet did nothing."""
    failed = log.flagged(State.KICK_FAILED | State.CATCH_FAILED)
    frozen = log.flagged(State.TACKLE | State.TACKLE_FAILED | State.FOULED)
    acted = np.any([*executed.values(), failed, frozen], axis=0)
    playing = log.mode == "play_on"
    free = log.flagged(State.PRESENT)[1:] & ~frozen[:-1] & (playing[:-1] & playing[1:])[:, None]
    return free & ~acted[1:]


def _touches(log: Play, executed: dict[str, Flags]) -> list[Touch]:
    """Every kick, tackle and catch that reached the ball, in order."""
    kicked = executed["kick"]
    tackled = executed["tackle"] & ~log.flagged(State.TACKLE_FAILED)
    caught = executed["catch"] & ~log.flagged(State.CATCH_FAILED)
    found = np.argwhere(kicked | tackled | caught).tolist()
    return [Touch(frame, player, bool(kicked[frame, player])) for frame, player in found]


def _last_side_to_touch(log: Play, touches: list[Touch]) -> Ints:
    """By frame; the left team opens the match."""
    sides = np.array([0, *(touch.side for touch in touches)])
    frames = [touch.frame for touch in touches]
    return sides[np.searchsorted(frames, np.arange(len(log.time)), side="right")]


def _count_kicks(log: Play, touches: list[Touch], side: int) -> Counter[str]:
    stoppages = np.append(np.flatnonzero(log.mode != "play_on"), len(log.time))
    nobody = Touch(len(log.time), -1, kicked=False)
    outcomes: Counter[str] = Counter()
    for touch, following in pairwise([*touches, nobody]):
        live = log.mode[touch.frame].startswith(("play_on", "goal_"))
        if touch.kicked and touch.side == side and live:
            whistle = _next_whistle(log, stoppages, touch.frame)
            if following.frame > whistle:
                following = nobody._replace(frame=whistle)
            outcomes[_outcome(log, touch, following)] += 1
    return outcomes


def _next_whistle(log: Play, stoppages: Ints, frame: int) -> int:
    """A goal kick keeps its mode until the ball has left the area, which is no whistle."""
    while frame < len(log.time) and log.mode[frame].startswith("goal_kick"):
        frame += 1
    return int(stoppages[np.searchsorted(stoppages, frame)])


def _outcome(log: Play, kick: Touch, following: Touch) -> str:
    if following.player == kick.player:
        return "kept"
    completed = following.side == kick.side
    if not completed and following.frame > kick.frame and _is_shot(log, kick):
        return "shot"
    if log.mode[kick.frame] in ("goal_l", "goal_r"):
        return "shot" if _is_shot(log, kick) else "own goal"
    if abs(log.ball[following.frame - 1] - log.ball[kick.frame - 1]) < SHORTEST_PASS:
        return "contested"
    return "completed" if completed else "lost"


def _is_shot(log: Play, kick: Touch) -> bool:
    """Whether the ball, left alone, would cross the goal line in or near the goal."""
    params = log.header.server_params
    forward = -1 if kick.side else 1
    start = forward * log.ball[kick.frame - 1]
    path = (forward * log.ball[kick.frame] - start) / (
        1 - params.get("ball_decay", ServerParams.ball_decay)
    )
    if path.real <= max(HALF_LENGTH - start.real, 0.0):
        return False
    crossing = start.imag + path.imag * (HALF_LENGTH - start.real) / path.real
    return abs(crossing) <= params.get("goal_width", ServerParams.goal_width) / 2 + SHOT_MARGIN
