"""A recorded decision, made again: everything before it is replayed through the same brain."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ...config.team_file import dump_team_file, load_team_file
from ...protocol.command_writer import command_text
from ...soccer.compiled import bind
from ...soccer.errors import RegistaError
from ...soccer.records import raw_bytes
from ..brain import think
from ..explain import describe_decision
from ..team import Team
from .folder import TEAM_FILE, find_transcript
from .playback import Playback, recorded_shirt


class _Rerun:
    """Stops with the mind just about to make the decision."""

    def __init__(
        self, record: Path, player: int | None, cycle: int, stopped: int, team: Team | None
    ) -> None:
        path, stopped = find_transcript(Path(record), player, cycle, stopped)
        shirt = recorded_shirt(path)
        if player not in (None, shirt):
            raise RegistaError(f"{path} is the transcript of player {shirt}, not {player}")
        self.team = team or _recorded_team(path.parent)
        self.mind = self.team.new_mind(shirt)
        self.think = bind(think, self.mind, self.team.playbook)
        self._playback = Playback(path, self.mind.percept, self.mind.world.rules)
        self._decisions: Iterator[bool] = filter(None, self._playback.decisions())
        self._replay_to(cycle, stopped)

    def _replay_to(self, cycle: int, stopped: int) -> None:
        body, repeats = self.mind.percept.body, 0
        for _ in self._decisions:
            raw_bytes(self.mind.command)[:] = raw_bytes(self._playback.sent)
            if body.time == cycle:
                if repeats == stopped:
                    return
                repeats += 1
            with suppress(Exception):  # it cost the player that cycle and no more
                self.think()
        found = f"only {repeats}" if repeats else "no"
        raise RegistaError(
            f"{self._playback.path} has {found} decisions at cycle {cycle}; it ends at {body.time}"
        )

    def recorded_command(self) -> str:
        """Moves on past the decision."""
        next(self._decisions, None)
        return command_text(self._playback.sent)


def _recorded_team(folder: Path) -> Team:
    path = folder / TEAM_FILE
    if not path.exists():
        raise RegistaError(f"{path} is missing; say which team to replay with")
    return Team(load_team_file(str(path)))


def rerun_decision(
    record: Path, player: int | None, cycle: int, *, stopped: int = 0, team: Team | None = None
) -> dict[str, Any]:
    """`describe_decision`, with `sent`, `recorded` (both wire text) and `same_as_recorded`.

    `stopped` picks a later decision where the clock stood still at `cycle`. `team` takes the
    place of the recorded one, to see what a change would have done.
    """
    rerun = _Rerun(record, player, cycle, stopped, team)
    rerun.think()
    decision = describe_decision(rerun.mind)
    sent, recorded = command_text(rerun.mind.command), rerun.recorded_command()
    return decision | {"sent": sent, "recorded": recorded, "same_as_recorded": sent == recorded}


def debug_decision(
    record: Path, player: int | None, cycle: int, *, stopped: int = 0, team: Team | None = None
) -> int:
    """Make just that decision uncompiled, under pdb on this terminal. Gives the exit status."""
    rerun = _Rerun(record, player, cycle, stopped, team)
    with TemporaryDirectory() as folder:
        team_file, mind = Path(folder, TEAM_FILE), Path(folder, "mind")
        team_file.write_text(dump_team_file(rerun.team.file), encoding="utf-8")
        mind.write_bytes(raw_bytes(rerun.mind).tobytes())
        command = [sys.executable, "-P", "-m", f"{__package__}.debugger", str(team_file), str(mind)]
        return subprocess.call(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
