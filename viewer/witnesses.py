"""Who can tell why a player in a log acted: the match played again, or the player's transcript."""

from pathlib import Path

import numpy as np

from ..agents.insight import Json, Thinker, describe_mind
from ..agents.recordings.folder import TEAM_FILE, agent_name, transcript_at, transcript_path
from ..agents.recordings.hindsight import Hindsight
from ..agents.team import Team
from ..config.team_file import load_team_file
from ..matches.rematch import NOTE, found_team, rematch
from ..protocol.game_log import GameLog
from ..protocol.show_line import PLAYERS, X, Y
from ..soccer.errors import RegistaError
from ..soccer.modes import Side
from ..soccer.pitch import TEAM_SIZE
from .bouts import MatchBout
from .reruns import Rerun

SAME_PLACE = 0.01  # metres; logs are rounded


class Witness:
    """Looks beside the log, in `folder`, and in the recordings that the user named."""

    def __init__(self, log: GameLog, folder: Path, records: list[Path]) -> None:
        self._log, self._folder, self._named = log, folder, records
        self._rerun: Rerun | None = None
        self._teams: dict[Path, Team] = {}
        self._hindsights: dict[Path, Hindsight] = {}

    def explain(self, frame: int, player: int) -> Json:
        if (self._folder / NOTE).is_file() and not self._named:
            return self._from_seed(frame, player)
        times = self._log.time
        cycle, stopped = int(times[frame]), int((times[:frame] == times[frame]).sum())
        record, agent = self._recording(player)
        path, stopped = transcript_at(record, agent, cycle, stopped)
        if path not in self._hindsights:
            self._hindsights[path] = Hindsight(path, self._team(record))
        hindsight = self._hindsights[path]
        hindsight.seek(cycle, stopped)
        return describe_mind(Thinker(hindsight.mind, hindsight.team))

    def _from_seed(self, frame: int, player: int) -> Json:
        self._rerun = self._rerun or Rerun(MatchBout(rematch(self._folder)))
        bout = self._rerun.after(frame)
        rows, logged = bout.scene().rows[:PLAYERS], self._log.position[frame + 1 : frame + 2]
        if (np.abs(rows[:, X] + 1j * rows[:, Y] - logged) > SAME_PLACE).any():
            raise RegistaError(
                "the seed no longer gives this match: the code, a model or a formation has changed"
            )
        return describe_mind(bout.thinker(player))

    def _recording(self, player: int) -> tuple[Path, str]:
        """Its folder, and the player's name there."""
        end, shirt = divmod(player, TEAM_SIZE)
        agent = agent_name((Side.LEFT, Side.RIGHT)[end], shirt + 1)
        # The name comes from the log, so it picks among the folders here and is never a path.
        beside = [one for one in self._folder.iterdir() if one.name == self._log.header.teams[end]]
        for record in (*self._named, *beside):
            if transcript_path(record, agent).is_file():
                return record, agent
        raise RegistaError(
            "no record of this player's mind; a Regista team leaves one on the built-in server, "
            "or with --record"
        )

    def _team(self, record: Path) -> Team:
        if record not in self._teams:
            path = record / TEAM_FILE
            named = record in self._named
            self._teams[record] = Team(load_team_file(path)) if named else found_team(path)
        return self._teams[record]
