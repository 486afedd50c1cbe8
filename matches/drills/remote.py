"""A drill's trials on rcssserver: a trainer sets the scene, and the same rules judge it."""

from collections.abc import Sequence
from pathlib import Path

from ...agents.client.trainer import Trainer
from ...protocol.game_log import State
from ...protocol.show_line import STATE
from ...soccer.commands import Act
from ...soccer.modes import Mode
from ...soccer.pitch import TEAM_SIZE
from ..lockstep import Lockstep
from ..monitor import Scene
from ..rcssserver import HOST, Program
from .loop import End, act, judge
from .practice import Practice, Trial, index_of

TEAM_NAMES = ("Attack", "Defence")
_OPTIONS = (
    "server::coach_w_referee=true",
    "server::half_time=-1",
    "player::allow_mult_default_type=true",
)
_SUCCESS = {
    Act.KICK: (State.KICK, State.KICK_FAILED),
    Act.TACKLE: (State.TACKLE, State.TACKLE_FAILED),
}


class TrainingGround(Lockstep):
    """A server with a drill's players and a trainer on it, for one trial after another."""

    def __init__(
        self, practice: Practice, program: Program, options: Sequence[str], folder: Path
    ) -> None:
        super().__init__(program, [*_OPTIONS, *options], folder)
        indices = [*map(index_of, practice.drill.players.values())]
        try:
            for side, name in enumerate(TEAM_NAMES):
                ours = [index for index in indices if index // TEAM_SIZE == side]
                self.field(practice.team, name, ours, side)
            self.trainer = self.enter_context(Trainer(HOST, self.server.ports.trainer))
        except BaseException:
            self.close()
            raise


class RemoteTrial(Trial):
    """`pitch.game` holds the start, and after it only what judging needs."""

    def __init__(self, practice: Practice, seed: int, ground: TrainingGround) -> None:
        self.scene: Scene | None = None  # the latest
        self._ground, self._staged = ground, False
        super().__init__(practice, seed)

    def _prepare(self) -> None:
        """Not until the first cycle: the server cannot hold a scene still."""

    def advance(self, cycles: int) -> bool:
        if not self._staged:
            self._staged = True
            self._stage()
            super()._prepare()
        for _ in range(cycles):
            if self.pitch.end == End.NOT_YET:
                self._play_cycle()
        return bool(self.pitch.end == End.NOT_YET)

    def _stage(self) -> None:
        game, trainer = self.pitch.game, self._ground.trainer
        trainer.move_ball(0j)  # or it may still lie in the goal, and be called out
        trainer.change_mode(Mode.DROP_BALL)  # the referee forgets who was offside
        trainer.change_mode(Mode.PLAY_ON)
        self._ground.idle()
        for actor in self._cast:
            player, name = game.players[actor.index], TEAM_NAMES[actor.index // TEAM_SIZE]
            trainer.move_player(name, int(player.number), player.pos, player.body)
        trainer.move_ball(game.ball.pos)
        trainer.recover()
        for client in self._ground.clients.values():
            client.inbox.percept.cycle = 0  # as the new minds count
        self._ground.idle()

    def _decide(self) -> None:
        for actor in self._cast:
            act(actor, self.practice.plans)
            self.pitch.commands[actor.index] = actor.mind.command

    def _play_cycle(self) -> None:
        game, inbox = self.pitch.game, self._ground.clients[self._cast[0].index].inbox
        touches, mode_changes = game.touches, inbox.percept.calls.mode_changes
        minds = {int(actor.index): actor.mind for actor in self._cast}
        for scene in self._ground.step(minds, self._decide):
            self.scene = scene
            self._note_touches(scene)
        game.calls = inbox.percept.calls
        self.pitch.cycle += 1
        judge(self.pitch, touches, mode_changes)

    def _note_touches(self, scene: Scene) -> None:
        game = self.pitch.game
        for actor in sorted(self._cast, key=lambda actor: actor.index):
            if flags := _SUCCESS.get(Act(actor.mind.command.act)):
                tried, failed = flags
                if int(scene.rows[actor.index, STATE]) & (tried | failed) == tried:
                    game.touches, game.last_touch = game.touches + 1, actor.index
