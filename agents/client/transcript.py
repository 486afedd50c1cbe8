"""Transcripts: one datagram a line, after `< ` if it was received and `> ` if it was sent."""

import gzip
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...soccer.errors import RegistaError

SUFFIX = ".transcript.gz"
RECEIVED, SENT = b"<", b">"

_GZIP_MAGIC = b"\x1f\x8b"


class Line(NamedTuple):
    number: int
    sent: bool
    datagram: bytes


def read_transcript(path: Path) -> Iterator[Line]:
    """Gzipped or not. One that was cut off, as by a killed player, is read as far as it goes."""
    for number, raw in enumerate(_raw_lines(path), start=1):
        line = raw.removeprefix(BOM_UTF8).strip()
        if line[:1] in (RECEIVED, SENT):
            yield Line(number, line[:1] == SENT, line[1:].lstrip())
        elif line:
            raise RegistaError(f"{path}, line {number}: a transcript's lines start with < or >")


def _raw_lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            zipped = file.peek(2).startswith(_GZIP_MAGIC)
            yield from gzip.GzipFile(fileobj=file) if zipped else file
    except EOFError:
        return
    except (OSError, zlib.error) as error:
        raise RegistaError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


class TranscriptWriter:
    """Holds its lines back until `open`, since a player's file is named after its number."""

    def __init__(self) -> None:
        self._early: list[bytes] = []
        self._file: gzip.GzipFile | None = None

    def open(self, path: Path) -> None:
        try:
            self._file = gzip.GzipFile(path, "xb", compresslevel=1)
        except OSError as error:
            raise RegistaError(f"cannot record to {path}: {error.strerror}") from error
        self._file.writelines(self._early)

    def add(self, direction: bytes, datagram: bytes) -> None:
        text = datagram.partition(b"\0")[0].replace(b"\n", b"\x7f")
        write = self._early.append if self._file is None else self._file.write
        write(b"%b %b\n" % (direction, text))

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
