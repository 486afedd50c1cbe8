"""Times the simulator's step and senses over a match of players who chase and kick the ball.

python benchmarks/engine_speed.py
"""

import time

from regista.simulator.engine import step
from regista.simulator.sensors import sense
from regista.simulator.setup import new_game
from regista.simulator.state import PLAYER_COUNT, Game
from regista.soccer.commands import Act, Command, View
from regista.soccer.compiled import bind, compiled
from regista.soccer.geometry import bearing, length, wrap
from regista.soccer.percepts import Percept
from regista.soccer.records import new_rows

CYCLES = 6000


@compiled
def chase(game: Game, commands: list[Command], percepts: list[Percept], looking: bool) -> None:
    """Whoever is near the ball runs at it, and the others run to and fro."""
    for cycle in range(CYCLES):
        for index in range(PLAYER_COUNT):
            player, command = game.players[index], commands[index]
            if looking:
                sense(game, index, percepts[index])
            offset = game.ball.pos - player.pos
            command.act, command.power, command.direction = Act.DASH, 60.0, 0.0
            if length(offset) < 1.0:
                command.act, command.direction = Act.KICK, wrap(90 - 90 * player.side - player.body)
            elif (cycle + index) % 4 == 0:
                home = complex(-4 * player.number * player.side, 6 * (index * 5 % 11) - 30)
                aim = offset if length(offset) < 15.0 else home - player.pos
                command.act, command.direction = Act.TURN, wrap(bearing(aim) - player.body)
        step(game, commands)


def microseconds_a_cycle(view: View | None = None, gaussian: bool = False) -> float:
    """The least CPU time of ten matches, the players' choices included."""
    times = []
    for seed in range(10):
        game = new_game(seed)
        for player in game.players:
            player.view_width, player.gaussian = view or View.NORMAL, gaussian
        play = bind(chase, game, new_rows(Command, PLAYER_COUNT), new_rows(Percept, PLAYER_COUNT))
        start = time.process_time()
        play(view is not None)
        times.append(time.process_time() - start)
    return min(times) / CYCLES * 1e6


if __name__ == "__main__":
    blind = microseconds_a_cycle()
    print(f"step: {blind:.2f} µs, or {1e6 / blind:,.0f} cycles a second")
    for width in View:
        plain, noisy = (
            (microseconds_a_cycle(width, g) - blind) / PLAYER_COUNT for g in (False, True)
        )
        print(f"sense, {width.name.lower()}: {plain:.2f} µs; with Gaussian vision {noisy:.2f} µs")
