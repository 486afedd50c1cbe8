"""Writing a file so that a crash or a full disk leaves the earlier one whole."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import RegistaError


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
