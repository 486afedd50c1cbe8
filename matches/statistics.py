"""What happened in a match, counted from its frames. docs/logs.md defines each figure."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..protocol.command_log import read_command_log
from ..protocol.game_log import Play, State, read_game_log
from ..protocol.log_files import command_log_beside
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Ints
from .touches import (
    BODY_COMMANDS,
    Flags,
    Flight,
    Outcome,
    Touch,
    call_frames,
    executed_commands,
    find_touches,
    follow_touches,
    players_of,
)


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


def summarise_log(path: Path | str) -> LogSummary:
    """Summarise a game log, with the command log of the same name if there is one."""
    log = read_game_log(path)
    command_log = command_log_beside(Path(path))
    return summarise_play(log, _body_commands(command_log, log) if command_log else None)


def summarise_play(log: Play, commanded: Flags | None = None) -> LogSummary:
    executed = executed_commands(log)
    touches, idle = find_touches(log, executed), _idle(log, executed)
    flights = follow_touches(log, touches)
    left, right = (_team_statistics(log, s, touches, flights, idle, commanded) for s in (0, 1))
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
    log: Play,
    side: int,
    touches: list[Touch],
    flights: list[Flight],
    idle: Flags,
    commanded: Flags | None,
) -> TeamStatistics:
    players = players_of(side)
    present = log.flagged(State.PRESENT)[:, players]
    playing = log.mode == "play_on"
    last = np.flatnonzero(playing).max(initial=0)
    gone = (
        present[: last + 1].any(axis=0)
        & ~log.flagged(State.PRESENT | State.RED_CARD)[last, players]
    )
    share = None
    if commanded is not None:
        share = _mean(commanded[:, players][(present & playing[:, None])[: len(commanded)]])
    kicks = Counter(flight.outcome for flight in flights if flight.touch.side == side)
    return TeamStatistics(
        goals=log.header.score[side],
        shots=kicks[Outcome.SHOT],
        possession=_mean(_last_side_to_touch(log, touches)[playing] == side) or 0.0,
        passes_tried=kicks[Outcome.COMPLETED] + kicks[Outcome.LOST],
        passes_completed=kicks[Outcome.COMPLETED],
        kicks=sum(touch.kicked and touch.side == side for touch in touches),
        offsides=_count_calls(log, "offside", side),
        fouls=_count_calls(log, "foul_charge", side) + _count_calls(log, "foul_push", side),
        final_stamina=_mean(log.stamina[last, players][present[last]]),
        idle_cycles=int(idle[:, players].sum()),
        body_command_share=share,
        players_lost=int(gone.sum()),
    )


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None


def _count_calls(log: Play, offence: str, side: int) -> int:
    return len(call_frames(log, f"{offence}_{'lr'[side]}"))


def _idle(log: Play, executed: dict[str, Flags]) -> Flags:
    """By frame and player: free to act in open play, and yet did nothing."""
    failed = log.flagged(State.KICK_FAILED | State.CATCH_FAILED)
    frozen = log.flagged(State.TACKLE | State.TACKLE_FAILED | State.FOULED)
    acted = np.any([*executed.values(), failed, frozen], axis=0)
    playing = log.mode == "play_on"
    free = log.flagged(State.PRESENT)[1:] & ~frozen[:-1] & (playing[:-1] & playing[1:])[:, None]
    return free & ~acted[1:]


def _last_side_to_touch(log: Play, touches: list[Touch]) -> Ints:
    """By frame; the left team opens the match."""
    sides = np.array([0, *(touch.side for touch in touches)])
    frames = [touch.frame for touch in touches]
    return sides[np.searchsorted(frames, np.arange(len(log.time)), side="right")]
