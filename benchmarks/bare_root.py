"""Plays a bundle from a root file system that holds only a shell and the C library.

    sudo python benchmarks/bare_root.py Regista.tar.gz --busybox /bin/busybox

The root is mounted read-only, the agents run as a user with no name and no environment, and the
only network is a private loopback. It plays a match, times each `start`, and tries `kill`.
It needs root, a static busybox, `unshare`, `ip` and `chroot`.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from regista.matches.entrants import TOURNAMENT_PORTS
from regista.matches.rcssserver import find_rcssserver, running_server
from regista.matches.series import MatchSettings, play_match

TEAM, RIVAL = "/home/our team", "/home/our team 2"
GLIBC = ("libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0", "libutil.so.1")
LOADER = "ld-linux-x86-64.so.2"
EMULATED = 10  # a forward
INSIDE = "REGISTA_BARE_ROOT"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def furnish(root: Path, given: argparse.Namespace) -> None:
    team = root / TEAM[1:]
    for folder in (team, root / "bin", root / "lib64", root / "proc", root / "dev"):
        folder.mkdir(parents=True)
    run("tar", "-xzf", given.bundle, "-C", team, "--strip-components=1")
    shutil.copytree(team, root / RIVAL[1:], copy_function=os.link)
    for program in ("sh", "sleep"):
        shutil.copy(given.busybox, root / "bin" / program)
    borrowed = json.loads((team / "bundle.json").read_text())["system_libraries"]
    for library in (LOADER, *GLIBC, *borrowed):
        shutil.copy(given.libraries / library, root / "lib64")
    (root / "lib").mkdir()
    (root / "lib" / "x86_64-linux-gnu").symlink_to("/lib64")  # where Debian's loader looks
    if given.qemu:
        shutil.copy(given.qemu, root / "bin" / "qemu")
        script = (
            (team / "start").read_text().replace(" exec ", f" exec /bin/qemu -cpu {given.cpu} ")
        )
        shutil.copy(team / "start", team / "emulated").write_text(script)
    (root / "dev" / "null").touch()


def mount(root: Path, undo: ExitStack) -> None:
    run("mount", "--bind", "--read-only", root, root)
    undo.callback(run, "umount", "--recursive", "--lazy", root)
    run("mount", "--types", "proc", "proc", root / "proc")
    run("mount", "--bind", "/dev/null", root / "dev" / "null")


def inside(root: Path, *command: str) -> list[str]:
    return ["env", "-i", shutil.which("chroot") or "", "--userspec=4242:4242", str(root), *command]


def play(root: Path, given: argparse.Namespace) -> dict[str, object]:
    """The match runner takes the bundle for any tournament folder."""
    door = root.with_name("bundle")
    door.mkdir()
    script = f'[ "$3" = {EMULATED} ] && script=emulated\n' if given.qemu else ""
    command = f'{shlex.join(inside(root))} "{TEAM}/${{script:-start}}" "$1" "{TEAM}" "$3"'
    (door / "start").write_text(f"#!/bin/sh\n{script}exec {command}\n")
    (door / "start").chmod(0o755)
    options = [f"server::half_time={given.half_time}"]
    settings = MatchSettings(server="rcssserver", options=options, out=root.with_name("match"))
    game = play_match(str(door), given.against, settings).games[0]
    assert game.log and game.left_team
    return {
        "score": [game.left, game.right],
        "late_cycles": game.late_cycles,
        "cpu_seconds": game.left_team.cpu_seconds,
        "peak_pss_mb": game.left_team.peak_pss_mb,
        "said": Path(game.log).with_name("bundle.txt").read_text().splitlines(),
    }


def start(root: Path, folder: str, number: int, undo: ExitStack) -> subprocess.Popen[str]:
    """Returns once the agent has joined."""
    command = inside(root, f"{folder}/start", "127.0.0.1", folder, str(number))
    agent = undo.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
    undo.callback(agent.terminate)
    assert agent.stderr
    if "joined" not in (said := agent.stderr.readline()):
        sys.exit(f"agent {number} did not join: {said}{agent.stderr.read()}")
    return agent


def start_and_kill(root: Path) -> dict[str, object]:
    """One player comes from a copy of the bundle, and `kill` must spare it."""
    server = running_server(find_rcssserver(None), [], root.parent, TOURNAMENT_PORTS)
    with server, ExitStack() as undo:
        agents, wall, cpu = [], [], []
        for number in range(1, 13):
            started = time.monotonic()
            agents.append(start(root, RIVAL if number == 11 else TEAM, number, undo))
            wall.append(round(time.monotonic() - started, 2))
            cpu.append(round(sum(psutil.Process(agents[-1].pid).cpu_times()[:2]), 2))
        run(*inside(root, f"{TEAM}/kill"))
        for agent in (*agents[:10], agents[11]):
            agent.wait(5)  # the kernel may still be freeing its memory
        statuses = [agent.poll() for agent in agents]
    if statuses != [143] * 10 + [None, 143]:
        sys.exit(f"after `kill`, the agents' statuses were {statuses}")
    return {"start_seconds": wall, "start_cpu_seconds": cpu, "statuses_after_kill": statuses}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("--busybox", type=Path, required=True)
    parser.add_argument(
        "--libraries", type=Path, default="/lib/x86_64-linux-gnu", help="a folder with a glibc"
    )
    parser.add_argument("--qemu", type=Path, help=f"a static qemu-x86_64, for player {EMULATED}")
    parser.add_argument("--cpu", default="Nehalem", help="the CPU that it emulates")
    parser.add_argument("--against", default="formation-only")
    parser.add_argument("--half-time", type=int, default=30, help="seconds")
    return parser.parse_args()


def main() -> None:
    given = arguments()
    if INSIDE not in os.environ:
        os.environ[INSIDE] = "1"
        os.execvp("unshare", ["unshare", "--mount", "--net", sys.executable, *sys.argv])
    run("ip", "link", "set", "lo", "up")
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as scratch, ExitStack() as undo:
        root = Path(scratch, "root")
        furnish(root, given)
        mount(root, undo)
        print(json.dumps(play(root, given) | start_and_kill(root), indent=2))


if __name__ == "__main__":
    main()
