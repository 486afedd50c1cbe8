"""What a bundle's `start HOST BASEDIR NUM [MODE]` runs, in the bundle's folder."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING

from ...soccer.errors import RegistaError
from ..references import redirected
from . import layout

if TYPE_CHECKING:
    from ...agents.team import Team

GOALIE, COACH = 1, 12
PORT = 6000
USAGE = "usage: start HOST BASEDIR NUM, where 1 is the goalie, 2 to 11 the players and 12 the coach"


def load_team(on_progress: Callable[[str], None] | None = None) -> "Team":
    from .machine_code import cached_stage

    # isort: split
    from ...agents.team import Team
    from ...agents.users_code import users_function
    from ...config.team_file import load_team_file

    file = load_team_file(layout.TEAM_FILE)
    moved = {}
    for index, reference in enumerate(dict.fromkeys(file.users_code())):
        holder, name = ModuleType(f"{layout.HOLDER}{index}"), reference.rpartition(":")[2]
        setattr(holder, name, cached_stage(users_function(reference), holder.__name__))
        sys.modules[holder.__name__] = holder
        moved[reference] = f"{holder.__name__}:{name}"
    return Team(redirected(file, moved), on_progress)


def _port(variable: str, default: int) -> int:
    text = os.environ.get(variable) or str(default)
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise RegistaError(f"{variable} must be a port number, not {text!r}")
    return int(text)


def _joined(agent: str) -> None:
    gc.freeze()
    gc.enable()
    print(f"{agent} joined", file=sys.stderr)


def play(host: str, number: int) -> None:
    port = _port(layout.PORT_VARIABLE, PORT)
    coach_port = _port(layout.COACH_PORT_VARIABLE, port + 2)
    name = os.environ.get(layout.NAME_VARIABLE) or None
    gc.disable()  # until it has joined: loading makes many objects and little garbage

    from .machine_code import forbid_compiling

    forbid_compiling()
    if number == COACH:
        from ...agents.client.coach import run_coach

        report = run_coach(load_team(), host, coach_port, name=name, on_joined=_joined)
    else:
        from ...agents.client.player import run_player

        goalie = number == GOALIE
        report = run_player(load_team(), host, port, name=name, goalie=goalie, on_joined=_joined)
    print(
        f"{report.agent}: {report.decisions} decisions, {report.failed_decisions} failed",
        file=sys.stderr,
    )


def main(arguments: list[str]) -> None:
    if len(arguments) < 3 or not (arguments[2].isdecimal() and 0 < int(arguments[2]) <= COACH):
        sys.exit(USAGE)
    try:
        play(arguments[0], int(arguments[2]))
    except RegistaError as error:
        sys.exit(f"regista: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main(sys.argv[1:])
