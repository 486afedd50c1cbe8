"""A match at hand in Python: set a situation, roll it forward, and go back to try another."""

from collections.abc import Mapping

from ..soccer.chance import seed_dice
from ..soccer.commands import Command
from ..soccer.compiled import bind, compiled
from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.modes import Mode, Side
from ..soccer.params import Rules
from ..soccer.records import Bytes, new_rows, raw_bytes
from .engine import step
from .setup import new_game
from .state import PLAYER_COUNT, Game
from .whistle import award


@compiled
def roll(game: Game, commands: list[Command], cycles: int) -> None:
    """Step so many times, with the same commands each time."""
    for _ in range(cycles):
        step(game, commands)


class Drill:
    """Starts in open play, with the ball on the centre spot and everyone beside the pitch."""

    def __init__(self, seed: int = 0, rules: Rules | None = None) -> None:
        self.game = new_game(seed, rules)
        self._commands = new_rows(Command, PLAYER_COUNT)
        self._silence = new_rows(Command, PLAYER_COUNT)
        self._roll = bind(roll, self.game, self._commands)
        self._award = bind(award, self.game)
        self.set_play(Mode.PLAY_ON)

    def set_play(
        self, mode: Mode, side: Side = Side.NEITHER, ball: Vec = 0j, vel: Vec = 0j
    ) -> None:
        """The referee forgets the touches so far."""
        if (mode >= Mode.KICK_OFF) != (side != Side.NEITHER):
            raise RegistaError(f"{mode.name} cannot go with the side {side.name}")
        self._award(Mode.DROP_BALL, Side.NEITHER, ball)
        self.game.referee.clearing = self.game.referee.restart.indirect = False
        self._award(mode, side, ball)
        self.game.ball.last_pos, self.game.ball.vel = ball, vel

    def place(self, index: int, pos: Vec, body: float = 0.0, vel: Vec = 0j) -> None:
        player = self.game.players[_checked(index)]
        player.pos, player.body, player.vel = pos, body, vel

    def play(self, commands: Mapping[int, Command] | None = None, cycles: int = 1) -> None:
        """Commands are by player index, and are given again in each cycle."""
        self._commands[:] = self._silence
        for index, command in (commands or {}).items():
            self._commands[_checked(index)] = command
        self._roll(cycles)

    def save(self) -> Bytes:
        return raw_bytes(self.game).copy()

    def restore(self, saved: Bytes, seed: int | None = None) -> None:
        """The same commands then give the same future, unless a seed brings other noise."""
        raw_bytes(self.game)[:] = saved
        if seed is not None:
            seed_dice(self.game.dice, seed % 2**64, 0)


def _checked(index: int) -> int:
    if not 0 <= index < PLAYER_COUNT:
        raise RegistaError(f"a player's index is from 0 to {PLAYER_COUNT - 1}, not {index}")
    return index
