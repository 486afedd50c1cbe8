"""Shows of matches that are played elsewhere: a log, a log that is being written, or a server."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ..agents.recordings.folder import TEAM_FILE
from ..matches.monitor import Monitor, SceneReader
from ..protocol.game_log import read_game_log
from ..protocol.show_line import COUNTS
from ..soccer.errors import RegistaError
from .show import Json, Show
from .tape import Tape

if TYPE_CHECKING:
    from .witnesses import Witness

FULL_MATCH = 6000  # cycles
POLL_SECONDS = 0.05
BYTES_A_POLL = 1 << 20


class LogShow(Show):
    kind = "log"

    def __init__(self, path: Path, records: list[Path]) -> None:
        super().__init__()
        for record in records:
            if not (record / TEAM_FILE).is_file():
                raise RegistaError(f"--record {record}: not a recording; it has no {TEAM_FILE}")
        self._open(path, records)

    def _open(self, path: Path, records: list[Path]) -> None:
        log = read_game_log(path)
        self.tape = Tape()
        self.tape.add_log(log)
        self.title, self.notice = path.name, "; ".join(log.header.dropped)
        self._evidence = log, path.parent, records
        self._witness: Witness | None = None

    def explain(self, frame: int, player: int) -> Json:
        from .witnesses import Witness  # the players' code would slow the opening of every log

        self._witness = self._witness or Witness(*self._evidence)
        return self._witness.explain(frame, player)


class GrowingLogShow(LogShow):
    """The first game of a series that is being played into `folder`."""

    def __init__(self, folder: Path) -> None:
        Show.__init__(self)
        self.title, self.live, self.tape = folder.name, True, Tape(FULL_MATCH)
        self._folder, self._reader, self._rest = folder, SceneReader(), b""
        self._file: BinaryIO | None = None

    def period(self) -> float | None:
        return POLL_SECONDS if self.live else None

    def tick(self) -> None:
        if not self._file and (path := next(self._folder.glob("game-001/*.rcg"), None)):
            with suppress(FileNotFoundError):  # it is renamed as the game ends
                self._file = path.open("rb")
        if self._file:
            *lines, self._rest = (self._rest + self._file.read(BYTES_A_POLL)).split(b"\n")
            for scene in filter(None, map(self._reader.read, lines)):
                self.tape.add(scene)

    def finish(self, log: Path) -> None:
        """The series is over, so its players can be explained."""
        serial = self.tape.serial
        self._open(log, [])
        self.tape.serial, self.live = serial, False  # the same frames, so pages keep their place

    def explain(self, frame: int, player: int) -> Json:
        if self.live:
            raise RegistaError("players can be explained once the last game is over")
        return super().explain(frame, player)

    def close(self) -> None:
        if self._file:
            self._file.close()


class MonitorShow(Show):
    kind = "monitor"

    def __init__(self, host: str, port: int) -> None:
        super().__init__()
        self._monitor = Monitor(host, port)
        self.title, self.live, self.tape = self._monitor.where, True, Tape(FULL_MATCH)
        self._time, self._still = 0, b""

    def period(self) -> float:
        return POLL_SECONDS

    def tick(self) -> None:
        for scene in self._monitor.scenes():
            if scene.time < self._time:  # the server has been started again
                self.tape = Tape(FULL_MATCH)
            # A server can wait for hours before a kick-off, or after the end.
            picture = repr(scene[:-1]).encode() + scene.rows[:, :COUNTS].tobytes()
            if picture != self._still or scene.mode not in ("before_kick_off", "time_over"):
                self.tape.add(scene)
            self._time, self._still = scene.time, picture
        self.notice = "" if self._monitor.connected else f"waiting for a server at {self.title}"

    def close(self) -> None:
        self._monitor.close()
