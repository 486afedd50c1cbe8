"""Writes a game log (.rcg) and a command log (.rcl) as rcssserver does, and names them likewise."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from ..config.team_file import check_team_name
from ..protocol.parameter_writer import parameter_messages
from ..protocol.referee import mode_name
from ..soccer.compiled import bind
from .film import awaits_kick_off
from .show import Names, Show, score_text
from .state import Announcement, Game

GAME_LOG, COMMAND_LOG = ".rcg", ".rcl"


class LogWriter:
    """The files are called `incomplete` until `close`. No file is ever overwritten."""

    def __init__(
        self,
        game: Game,
        folder: Path,
        teams: Names = ("", ""),
        version: int = 6,
        parameters: Sequence[str] | None = None,
        game_logging: bool = True,
        text_logging: bool = True,
        text_folder: Path | None = None,
    ) -> None:
        for name in filter(None, teams):  # they end up in the files' names
            check_team_name(name)
        self.game, self.teams, self.started = game, teams, datetime.now()
        self._show, self._awaits_kick_off = Show(game, version), bind(awaits_kick_off, game)
        self._folders = {GAME_LOG: folder} if game_logging else {}
        if text_logging:
            self._folders[COMMAND_LOG] = text_folder or folder
        for place in self._folders.values():
            place.mkdir(parents=True, exist_ok=True)
        self.paths = self._reserve("incomplete" + (f"-{n}" if n > 1 else "") for n in count(1))
        self._files = {suffix: path.open("wb") for suffix, path in self.paths.items()}
        self._mode = self._score = ""
        heading = [f"ULG{version}", *(parameters or parameter_messages(game.rules))]
        self._note("\n".join(heading))

    def received(self, sender: str, text: str) -> None:
        self._list(f"Recv {sender}: {text}", self.game)

    def called(self, call: str, when: Announcement | None = None) -> None:
        self._list(f"(referee {call})", self.game if when is None else when)

    def post(self, notice: str) -> None:
        self._note(f'(msg {self.game.time} 1 "{notice}")')

    def add_command_lines(self, lines: bytes) -> None:
        if file := self._files.get(COMMAND_LOG):
            file.write(lines)

    def frame(self) -> None:
        """Call this after each step. The waits before a kick-off and after the end are left out."""
        game, file = self.game, self._files.get(GAME_LOG)
        calls = game.calls
        if file is None or self._awaits_kick_off() or self._mode == "time_over":
            return
        mode, score = mode_name(calls.mode, calls.side), score_text(game, self.teams)
        if mode != self._mode:
            self._note(f"(playmode {game.time} {mode})")
        if score != self._score:
            self._note(f"(team {game.time} {score})")
        self._mode, self._score = mode, score
        file.write(self._show.for_log() + b"\n")

    def flush(self) -> None:
        for file in self._files.values():
            file.flush()

    def abandon(self) -> None:
        """Keep the files as they are, still called `incomplete`."""
        with ExitStack() as files:  # so that each is closed, even if the disk is full
            for file in self._files.values():
                files.callback(file.close)

    def close(self) -> Path | None:
        """Add the result, and name the files after it. Gives the game log."""
        result = "-vs-".join(map(self._result, (0, 1)))
        self.post(f"(result {self.started:%Y%m%d%H%M} {result})")
        self._note(f"(team {self.game.time} {score_text(self.game, self.teams)})")
        self.abandon()
        named = self._reserve(
            f"{date:%Y%m%d%H%M%S}-{result}" for date in self._seconds_from_start()
        )
        for suffix, path in self.paths.items():
            path.replace(named[suffix])
        self.paths = named
        return named.get(GAME_LOG)

    def _note(self, line: str) -> None:
        if file := self._files.get(GAME_LOG):
            file.write(f"{line}\n".encode())

    def _list(self, line: str, when: Game | Announcement) -> None:
        stamped = f"{when.time},{when.stopped}\t{line}\n"
        self.add_command_lines(stamped.encode(errors="replace"))

    def _result(self, index: int) -> str:
        calls = self.game.calls
        if not (name := self.teams[index]):
            return "null"
        shoot_out = f"_{calls.penalties_scored[index]}" if all(calls.penalties_taken) else ""
        return f"{name}_{calls.goals[index]}{shoot_out}"

    def _seconds_from_start(self) -> Iterator[datetime]:
        return (self.started + timedelta(seconds=seconds) for seconds in count())

    def _reserve(self, stems: Iterable[str]) -> dict[str, Path]:
        """Create empty files under the first stem that is free in every folder."""
        for stem in stems:
            made = {}
            try:
                for suffix, folder in self._folders.items():
                    (path := folder / (stem + suffix)).touch(exist_ok=False)
                    made[suffix] = path
                    if path.with_name(f"{path.name}.gz").exists():  # which it may yet become
                        raise FileExistsError
                break
            except FileExistsError:
                for path in made.values():
                    path.unlink()
        return made
