"""The server's two logs, kept as its settings ask."""

import gzip
import shutil
from collections.abc import Sequence
from pathlib import Path

from ...soccer.files import replacing
from ..log_writer import COMMAND_LOG, GAME_LOG, LogWriter
from ..show import Show
from ..state import Announcement, Game
from .settings import Settings


class Logbook:
    def __init__(
        self, game: Game, settings: Settings, teams: list[str], parameters: Sequence[str]
    ) -> None:
        self._game, self._settings, self._teams = game, settings, teams
        self._parameters = parameters
        self._stamp = b"0,0\tRecv "
        Show(game, settings.game_log_version)  # compile before any file is made

    def open(self) -> None:
        settings = self._settings
        self._writer = LogWriter(
            self._game,
            Path(settings.game_log_dir).expanduser(),
            self._teams,
            settings.game_log_version,
            self._parameters,
            settings.game_logging,
            settings.text_logging,
            Path(settings.text_log_dir).expanduser(),
        )
        self._writer.flush()

    def received(self, sender: bytes, datagram: bytes) -> None:
        text = datagram.partition(b"\0")[0].replace(b"\n", b" ").replace(b"\r", b" ")
        self._writer.add_command_lines(b"%b%b: %b\n" % (self._stamp, sender, text))

    def called(self, call: str, announcement: Announcement) -> None:
        self._writer.called(call, announcement)

    def post(self, notice: str) -> None:
        self._writer.post(notice)

    def frame(self) -> None:
        self._writer.frame()
        self._writer.flush()
        self._stamp = b"%d,%d\tRecv " % (self._game.time, self._game.stopped)

    def close(self) -> list[Path]:
        self._writer.close()
        return [self._file(path) for path in self._writer.paths.values()]

    def _file(self, path: Path) -> Path:
        """Give a finished log its fixed name, and compress it."""
        kind = {GAME_LOG: "game", COMMAND_LOG: "text"}[path.suffix]
        fixed, name, level = (
            getattr(self._settings, f"{kind}_log_{key}")
            for key in ("fixed", "fixed_name", "compression")
        )
        if fixed:
            path = path.replace(path.parent / f"{name}{path.suffix}")
        if level == 0:
            return path
        packed = path.with_name(f"{path.name}.gz")
        with (
            path.open("rb") as source,
            replacing(packed) as file,
            gzip.GzipFile(path.name, "wb", level, file) as target,
        ):
            shutil.copyfileobj(source, target)
        path.unlink()
        return packed
