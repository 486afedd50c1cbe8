"""A small process that starts programs, answers for all their descendants, and ends them.

It reads one launch a line from standard input and answers each with a line: empty, or what went
wrong. When its input closes, which happens however its owner dies, it ends every process under it
and prints the CPU seconds that they used.
"""

import ctypes
import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil

GRACE_SECONDS = 3.0  # between SIGTERM and SIGKILL
ADOPTS_ORPHANS = sys.platform == "linux"
_PR_SET_CHILD_SUBREAPER = 36


def charges(keeper: int) -> list[psutil.Process]:
    """The living processes that a keeper answers for."""
    # Where orphans cannot be adopted, they still share the keeper's session.
    parent = psutil.Process(keeper)
    living = []
    for process in parent.children(recursive=True) if ADOPTS_ORPHANS else psutil.process_iter():
        with suppress(psutil.Error, OSError):
            ours = ADOPTS_ORPHANS or (process.pid != keeper and os.getsid(process.pid) == keeper)
            if ours and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def _launch(command: list[str], folder: str | None) -> subprocess.Popen[bytes]:
    # In a group of its own, a script's `kill 0` spares the keeper.
    return subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=sys.stderr, process_group=0
    )


def _end_all() -> None:
    deadline = time.monotonic() + GRACE_SECONDS
    asked: set[psutil.Process] = set()
    while remaining := charges(os.getpid()):
        overdue = time.monotonic() > deadline
        for process in remaining if overdue else set(remaining) - asked:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGKILL if overdue else signal.SIGTERM)
        asked.update(remaining)
        time.sleep(0.02)


def _collect_cpu_seconds() -> float:
    with suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    if ADOPTS_ORPHANS:
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        for line in sys.stdin:
            try:
                _launch(*json.loads(line))
                print(flush=True)
            except OSError as error:
                print(error.strerror, flush=True)
    finally:
        _end_all()
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), f"{_collect_cpu_seconds()}\n".encode())


if __name__ == "__main__":
    main()
