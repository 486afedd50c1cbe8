"""`regista serve`."""

import signal
from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from .output import BuildNotes


def serve(
    options: Annotated[
        list[str] | None,
        Argument(
            metavar="[SETTING]...",
            help="As for rcssserver: server::key=value, player::key=value or include=FILE.",
            show_default=False,
        ),
    ] = None,
    seed: Annotated[int | None, Option(min=0, help="Fixes the player types and all noise.")] = None,
    host: Annotated[
        str, Option(help="The address to listen on; 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
) -> None:
    """Run the built-in simulator as a UDP server, in place of rcssserver."""
    from ..simulator.udp.server import Server

    with closing(BuildNotes()) as notes:
        notes.begin("the server")
        server = Server(options or (), seed, host, _tell)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: server.stop())
    with server:
        player, trainer, coach = server.ports
        _tell(f"Listening on {host}: players {player}, trainer {trainer}, coaches {coach}")
        _tell(f"Seed: {server.seed}")
        server.run()
    game, (left, right) = server.stadium.game, server.stadium.teams
    _tell("Game Over." if game.closed else "Stopped.")
    _tell(f"{left or 'null'} {game.calls.goals[0]} - {game.calls.goals[1]} {right or 'null'}")
    for log in server.logs:
        _tell(f"Log: {log}")


def _tell(line: str) -> None:
    print(line, flush=True)
