"""Reading a user's text, and saving so that a crash or a full disk leaves the old file whole."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import RegistaError

MAX_CHARACTERS = 1_000_000


def read_text(path: Path, limit: int = MAX_CHARACTERS) -> str:
    """A user's text file, of at most `limit` characters."""
    try:
        if path.stat().st_size > 4 * (limit + 1):  # no character takes more bytes
            raise RegistaError(f"{path}: longer than {limit:,} characters")
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise RegistaError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise RegistaError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    if len(text) > limit:
        raise RegistaError(f"{path}: longer than {limit:,} characters")
    return text


@contextmanager
def replacing(path: Path, what: str = "it") -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once all of it is on the disk."""
    target = path.resolve()  # a link stays a link
    partial = target.parent / f".{target.name[:100]}.{os.getpid()}.{threading.get_ident()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not (target.is_file() or target.is_dir()):
            raise RegistaError(f"{path}: cannot save {what}: not a regular file")
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RegistaError(f"{path}: cannot save {what}: {error.strerror}") from None


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())
