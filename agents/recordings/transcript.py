"""Transcripts: one datagram a line, after `< ` if it was received and `> ` if it was sent."""

import gzip
import logging
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...soccer.errors import RegistaError

SUFFIX = ".transcript.gz"
RECEIVED, SENT = b"<", b">"

LONGEST_LINE = 1 << 16  # bytes; a datagram has at most 8,192

_GZIP_MAGIC = b"\x1f\x8b"
_BODY_SENSE = re.compile(rb"\(sense_body (\d{1,9})\b")
_log = logging.getLogger(__name__)


class Line(NamedTuple):
    number: int
    sent: bool
    datagram: bytes


def read_transcript(path: Path) -> Iterator[Line]:
    """Gzipped or not. One that was cut off, as by a killed player, is read as far as it goes."""
    for number, raw in enumerate(_raw_lines(path), start=1):
        if len(raw) > LONGEST_LINE:
            raise RegistaError(f"{path}, line {number}: longer than {LONGEST_LINE:,} bytes")
        line = raw.removeprefix(BOM_UTF8).strip()
        if line[:1] in (RECEIVED, SENT):
            yield Line(number, line[:1] == SENT, line[1:].lstrip())
        elif line:
            raise RegistaError(f"{path}, line {number}: a transcript's lines start with < or >")


def read_times(path: Path) -> Iterator[int]:
    """The clock at each cycle that a player was told of."""
    matches = (_BODY_SENSE.match(line.datagram) for line in read_transcript(path))
    return (int(match[1]) for match in matches if match)


def _raw_lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            zipped = file.peek(2).startswith(_GZIP_MAGIC)
            source = gzip.GzipFile(fileobj=file) if zipped else file
            yield from iter(lambda: source.readline(LONGEST_LINE + 1), b"")
    except EOFError:
        return
    except (OSError, zlib.error) as error:
        raise RegistaError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


class TranscriptWriter:
    """A disk that fills up ends the transcript, not the match."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._file: gzip.GzipFile | None = gzip.GzipFile(path, "xb", compresslevel=1)
        except OSError as error:
            raise RegistaError(f"cannot record to {path}: {error.strerror}") from error

    def add(self, direction: bytes, datagram: bytes) -> None:
        text = datagram.partition(b"\0")[0].replace(b"\n", b"\x7f")
        try:
            if self._file is not None:
                self._file.write(b"%b %b\n" % (direction, text))
        except OSError as error:
            self._finish(error)

    def close(self) -> None:
        self._finish(None)

    def _finish(self, failure: OSError | None) -> None:
        file, self._file = self._file, None
        try:
            if file is not None:
                file.close()
        except OSError as error:
            failure = failure or error
        if failure:
            _log.error("%s is cut short: %s", self._path, failure.strerror)
