"""A built-in game on a cluster's node, which shares no folder with us."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..agents.team import Team
from .fixture import Fixture
from .in_process import InProcess
from .results import Game


class Tour(NamedTuple):
    """What all the games of a series share."""

    teams: Sequence[Team]
    options: Sequence[str]
    cup: bool
    keeps_logs: bool


class AwayGame(NamedTuple):
    game: Game
    folder: Path  # where its files belong at home
    files: dict[str, bytes]

    def bring_home(self) -> Game:
        for name, content in self.files.items():
            self.folder.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(content)
        log = self.game.log and str(self.folder / Path(self.game.log).name)
        return replace(self.game, log=log)


def play_away(tour: Tour, fixture: Fixture) -> AwayGame:
    ground = InProcess(tour.options, tour.cup, tour.keeps_logs, threading.Event())
    with TemporaryDirectory() as folder:
        game = ground.play(tour.teams, fixture._replace(folder=Path(folder)), lambda _: None)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    return AwayGame(game, fixture.folder, files)
