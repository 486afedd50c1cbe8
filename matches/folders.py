"""A folder for a run's logs and results, which never holds an earlier run's."""

import time
from itertools import count
from pathlib import Path


def fresh_folder(out: Path | str | None) -> Path:
    """`out` itself if nothing is in it; otherwise a new folder in it, named after the time."""
    base = Path(out or "logs").absolute()
    base.mkdir(parents=True, exist_ok=True)
    if out and not any(base.iterdir()):
        return base
    stamp, copies = time.strftime("%Y%m%d-%H%M%S"), count(2)
    folder = base / stamp
    while True:
        try:
            folder.mkdir()
            return folder
        except FileExistsError:
            folder = base / f"{stamp}-{next(copies)}"
