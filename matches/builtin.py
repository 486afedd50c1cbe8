"""A whole match in one compiled loop: the simulator, 22 minds and two coaches, with no text."""

from typing import Annotated, NamedTuple

from ..agents.brain import think
from ..agents.coach.brain import coach_think
from ..agents.coach.mind import CoachMind
from ..agents.mind import Mind, Playbook
from ..agents.team import Team
from ..simulator.engine import step
from ..simulator.film import Reel, film
from ..simulator.sensors import sense, sense_coach
from ..simulator.setup import new_game
from ..simulator.squad import change_player_type
from ..simulator.state import Game
from ..soccer.commands import KEEP, CoachOrders, Command
from ..soccer.compiled import bind, compiled
from ..soccer.errors import RegistaError
from ..soccer.modes import Mode, Side, side_index
from ..soccer.params import Rules
from ..soccer.percepts import CoachPercept
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import new
from .rules import rules_from_options

CYCLES_A_CALL = 1000  # between returns to Python, where Ctrl-C is noticed
_MIND_DICE = 2  # the game rolls the streams 0 and 1 of a seed, which no player may share


class Bench:
    percept: CoachPercept
    memory: CoachMind
    orders: CoachOrders


class Match:
    """Each mind is handed its own percept and its team's playbook, and never the game."""

    game: Game
    minds: Annotated[list[Mind], 2 * TEAM_SIZE]
    commands: Annotated[list[Command], 2 * TEAM_SIZE]
    benches: Annotated[list[Bench], 2]
    reel: Reel


class BuiltinResult(NamedTuple):
    goals: tuple[int, int]
    penalties: tuple[int, int]


@compiled
def consult_coach(match: Match, side: int, playbook: Playbook) -> None:
    game, bench = match.game, match.benches[side_index(side)]
    sense_coach(game, side, bench.percept)
    coach_think(bench.memory, bench.percept, game.rules, playbook.formation.roles, bench.orders)
    for i in range(TEAM_SIZE):
        if bench.orders.new_types[i] != KEEP:
            change_player_type(game, side, i + 1, bench.orders.new_types[i])
        if bench.orders.announce:
            percept = match.minds[side_index(side) * TEAM_SIZE + i].percept
            for opponent in range(TEAM_SIZE):
                percept.their_types[opponent] = bench.orders.opponent_types[opponent]


@compiled
def decide(match: Match, left: Playbook, right: Playbook) -> None:
    """The first half of a cycle, which leaves each mind with its command."""
    for i in range(2 * TEAM_SIZE):
        mind = match.minds[i]
        sense(match.game, i, mind.percept)
        think(mind, left if i < TEAM_SIZE else right)
    consult_coach(match, Side.LEFT, left)
    consult_coach(match, Side.RIGHT, right)


@compiled
def resolve(match: Match) -> bool:
    """The second half. Says whether the match is still going."""
    for i in range(2 * TEAM_SIZE):
        match.commands[i] = match.minds[i].command
    step(match.game, match.commands)
    film(match.game, match.reel)
    return match.game.calls.mode != Mode.TIME_OVER


@compiled
def play_cycles(match: Match, left: Playbook, right: Playbook, cycles: int) -> bool:
    for _ in range(cycles):
        decide(match, left, right)
        if not resolve(match):
            return False
    return True


class BuiltinMatch:
    """`advance(cycles)` plays on, and says whether the match is still going."""

    def __init__(self, left: Team, right: Team, seed: int, rules: Rules | None = None) -> None:
        self.state = match = new(Match)
        match.game = new_game(seed, rules_from_options([], cup=False) if rules is None else rules)
        for index, mind in enumerate(match.minds):
            team = left if index < TEAM_SIZE else right
            team.prepare(mind, seed, _MIND_DICE, index)
            mind.world.rules = match.game.rules
            match.game.players[index].gaussian = team.file.vision == "gaussian"
        self._play = bind(play_cycles, match, left.playbook, right.playbook)
        self._users_code = {*left.file.users_code(), *right.file.users_code()}

    def advance(self, cycles: int) -> bool:
        try:
            return self._play(cycles)
        except Exception as error:
            if not self._users_code:
                raise
            where = f"cycle {self.state.game.time}, with {' and '.join(sorted(self._users_code))}"
            raise RegistaError(f"a decision failed in {where}: {error!r}") from error

    def finish(self) -> BuiltinResult:
        while self.advance(CYCLES_A_CALL):
            pass
        goals, penalties = self.state.game.calls.goals, self.state.game.calls.penalties_scored
        return BuiltinResult((int(goals[0]), int(goals[1])), (int(penalties[0]), int(penalties[1])))


def play_builtin(left: Team, right: Team, seed: int, rules: Rules | None = None) -> BuiltinResult:
    """Without `rules`, a league match: no extra time and no shoot-out."""
    return BuiltinMatch(left, right, seed, rules).finish()
