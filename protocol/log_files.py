"""Finds log files and gets their bytes, however they were packed or broken off."""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

from ..soccer.errors import RegistaError

MAX_BYTES = 1 << 29  # unpacked; a match with extra time and a shoot-out takes under 100 MB as JSON


def find_game_logs(paths: Iterable[Path | str]) -> list[Path]:
    """The files given, and the logs of finished games anywhere in the folders given; each once."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        for log in _logs_in(path) if path.is_dir() else [path]:
            found.setdefault(log.resolve().with_name(log.name.removesuffix(".gz")), log)
    return list(found.values())


def _logs_in(folder: Path) -> list[Path]:
    logs = [*folder.rglob("*.rcg"), *folder.rglob("*.rcg.gz")]
    if finished := sorted(log for log in logs if not log.name.startswith("incomplete")):
        return finished
    raise RegistaError(f"{folder} holds no .rcg or .rcg.gz file of a finished game")


def command_log_beside(game_log: Path) -> Path | None:
    stem = game_log.name.removesuffix(".gz").removesuffix(".rcg")
    candidates = (game_log.with_name(stem + suffix) for suffix in (".rcl", ".rcl.gz"))
    return next((path for path in candidates if path.is_file()), None)


def read_log_bytes(path: Path, dropped: list[str]) -> bytes:
    """Without the NULs that a server that was killed leaves at the end."""
    if path.stat().st_size > MAX_BYTES:
        raise _too_large(path)
    text = _read_pieces(path, dropped).rstrip(b"\0")
    if text.startswith(b"\x1f\x8b"):
        raise RegistaError(f"{path} is gzipped, so its name must end in .gz")
    return text


def whole_lines(path: Path, text: bytes, dropped: list[str]) -> bytes:
    last_line = text[text.rfind(b"\n") + 1 :].strip()
    whole = last_line.endswith(b")") and last_line.count(b"(") == last_line.count(b")")
    if last_line and not whole and b"\n" in text:
        dropped.append(f"{path.name}: the last line is cut off")
        return text[: text.rfind(b"\n") + 1]
    return text


def check_count(path: Path, count: int, limit: int, what: str) -> int:
    """Before memory is set aside for so many."""
    if count > limit:
        raise RegistaError(f"{path}: more than {limit:,} {what}, which no match comes near")
    return count


def _too_large(path: Path) -> RegistaError:
    return RegistaError(f"{path}: more than {MAX_BYTES >> 20} MB, which no match comes near")


def _read_pieces(path: Path, dropped: list[str]) -> bytes:
    pieces, size = [], 0
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            while piece := file.read1(1 << 20):
                pieces.append(piece)
                if (size := size + len(piece)) > MAX_BYTES:
                    raise _too_large(path)
    except EOFError:
        dropped.append(f"{path.name}: the compressed data ends early")
    except (gzip.BadGzipFile, zlib.error) as error:
        raise RegistaError(f"{path}: {error}") from None
    return b"".join(pieces)
