"""One training match for a positioning learner, and all that is kept of it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import numpy as np
from msgspec.structs import replace

from ...agents.brain import think
from ...agents.mind import Mind, Playbook
from ...agents.play.grid import CELLS, cell_of
from ...agents.recordings.folder import agent_name, transcript_path
from ...agents.recordings.playback import Playback
from ...agents.team import Team
from ...agents.trace import Reason
from ...config.team_file import dump_team_file
from ...learning.ammql import ROLES
from ...learning.experience import Experience, experience_of
from ...learning.q_model import save_q_model
from ...matches.builtin import BuiltinMatch, Match
from ...matches.rules import finite_rules
from ...matches.series import play_match
from ...matches.settings import MatchSettings
from ...soccer.compiled import bind, compiled
from ...soccer.modes import Side, side_index
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import Ints, new_rows, raw_bytes
from .state_value import (
    SAMPLE_CYCLES,
    Possession,
    Possessions,
    no_possessions,
    note_holder,
    with_outcomes,
)

MAX_MOMENTS = 4000  # of a match; 1,300 are usual

Opponent = Team | str | None  # one of ours, a foreign team, or the learner itself


@dataclass(frozen=True)
class Camp:
    """The learner and its pool of opponents, who take turns by the seed."""

    team: Team
    pool: Sequence[Opponent]
    server: str = "builtin"
    options: Sequence[str] = ()  # the server's

    def draw(self, seed: int) -> tuple[Opponent, Side]:
        """The opponent, and the learner's end."""
        meeting, turn = divmod(seed, len(self.pool))
        return self.pool[turn], Side.RIGHT if meeting % 2 else Side.LEFT


@dataclass(frozen=True)
class Practice:
    margin: int | None  # the learner's goal difference, unless it played itself
    players: list[Experience]
    cells: Ints  # how often each role made for each cell
    possessions: Possessions
    cpu_seconds: float


@compiled
def _note_destination(mind: Mind, playbook: Playbook, cells: Ints) -> None:
    if mind.why.reason == Reason.LEARNED_POSITION:
        cells[playbook.formation.roles[mind.world.me.number - 1], cell_of(mind.why.target)] += 1


@compiled
def _sample(
    match: Match, playbook: Playbook, cells: Ints, moments: list[Possession], side: int, now: int
) -> None:
    moments[now].lead = match.game.calls.goals[0] - match.game.calls.goals[1]
    for mind in match.minds:
        note_holder(mind, moments[now])
        if mind.world.side == side:
            _note_destination(mind, playbook, cells)


def _in_process(camp: Camp, opponent: Team | None, side: Side, seed: int) -> Practice:
    started, team = time.thread_time(), camp.team
    left, right = (team, opponent or team)[::side]
    match = BuiltinMatch(left, right, seed, finite_rules(camp.options, cup=False))
    cells, moments = np.zeros((ROLES, CELLS), np.int64), new_rows(Possession, MAX_MOMENTS)
    sample, count = bind(_sample, match.state, team.playbook, cells, moments), 0
    while count < MAX_MOMENTS and match.advance(SAMPLE_CYCLES):
        sample(side.value, count)
        count += 1
    goals, first = match.finish().goals, side_index(side) * TEAM_SIZE
    minds = match.state.minds[first : first + TEAM_SIZE] if opponent else match.state.minds
    return Practice(
        (goals[0] - goals[1]) * side if opponent else None,
        [experience_of(mind.tables) for mind in minds],
        cells,
        with_outcomes(cast(Possessions, moments[:count])),
        time.thread_time() - started,
    )


def _on_disk(team: Team | str, path: Path) -> str:
    if isinstance(team, str):
        return team
    model = path.with_suffix(".npz")
    save_q_model(model, team.model, team.setting, {})
    file = replace(team.file, off_ball=replace(team.file.off_ball, model=str(model)))
    path.write_text(dump_team_file(file), encoding="utf-8")
    return str(path)


def _relive(team: Team, transcript: Path, shirt: int, cells: Ints) -> Experience:
    """The same messages through the same brain teach it the same lessons."""
    mind = team.new_mind(shirt)
    playback = Playback(transcript, mind.percept, mind.world.rules)
    decide = bind(think, mind, team.playbook)
    note = bind(_note_destination, mind, team.playbook, cells)
    for count, _ in enumerate(filter(None, playback.decisions())):
        raw_bytes(mind.command)[:] = raw_bytes(playback.sent)
        with suppress(Exception):  # it cost the player that cycle and no more
            decide()
        if count % SAMPLE_CYCLES == 0:
            note()
    return experience_of(mind.tables)


def _over_udp(camp: Camp, opponent: Opponent, side: Side, seed: int) -> Practice:
    started, cells, players = time.thread_time(), np.zeros((ROLES, CELLS), np.int64), []
    with TemporaryDirectory() as name:
        folder = Path(name)
        ours = _on_disk(camp.team, folder / "learner.yaml")
        left, right = (ours, _on_disk(opponent or ours, folder / "opponent.yaml"))[::side]
        settings = MatchSettings(
            camp.server, seed=seed, out=folder / "match", options=camp.options, record=True
        )
        game = play_match(left, right, settings).games[0]
        for end in (side,) if opponent else (Side.LEFT, Side.RIGHT):
            for shirt in range(1, TEAM_SIZE + 1):
                for path in folder.rglob(transcript_path(Path(), agent_name(end, shirt)).name):
                    players.append(_relive(camp.team, path, shirt, cells))
    margin = (game.left - game.right) * side if opponent else None
    return Practice(margin, players, cells, no_possessions(), time.thread_time() - started)


def practise(camp: Camp, seed: int) -> Practice:
    opponent, side = camp.draw(seed)
    if camp.server == "builtin" and not isinstance(opponent, str):
        return _in_process(camp, opponent, side, seed)
    return _over_udp(camp, opponent, side, seed)
