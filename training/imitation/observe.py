"""Observations from a team's logs, labelled with what its players did, in either vocabulary."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from ...agents.on_ball.options import Kind
from ...agents.paper.actions import shot_target
from ...agents.paper.vocabulary import PAPER, Main, aimed_label, angle_to, describe
from ...agents.team import Team
from ...agents.world.beliefs import World
from ...config.team_file import load_team_file
from ...learning.observations import Episode, Observations, join, observe
from ...protocol.log_files import find_game_logs
from ...soccer.compiled import compiled
from ...soccer.errors import RegistaError
from ...soccer.geometry import length
from ...soccer.pitch import HALF_LENGTH
from ...soccer.records import Floats, Ints
from .archive import read_archive, threads
from .footage import Footage, Moment
from .on_ball import duels_between_kinds, duels_within_kinds
from .positions import RUNNING
from .replay import Replay, enter, new_replay
from .shortlists import study_choices
from .situations import STRIDE, holding, in_play, on_stride


@compiled
def paper_label(world: World, moment: Moment, player: int) -> int:
    choice, run = moment.choice, moment.later[player] - world.me.pos
    if player != moment.holder or choice.kind > Kind.CLEAR:
        moving = length(run) > RUNNING
        return aimed_label(Main.DASH, angle_to(world, run)) if moving else Main.WAIT.value
    if choice.kind == Kind.SHOOT:
        y = (
            choice.start.imag
            + choice.vel.imag * (HALF_LENGTH - choice.start.real) / choice.vel.real
        )
        middle = Main.SHOOT.value + 1
        return middle + int(np.sign(y)) * (abs(y) > shot_target(world, middle + 1).imag / 2.0)
    if choice.kind == Kind.KEEP:
        return Main.KEEP.value
    if choice.kind == Kind.DRIBBLE:
        return aimed_label(Main.DRIBBLE, angle_to(world, choice.vel))
    return aimed_label(Main.KICK, angle_to(world, choice.vel))


@compiled
def _describe_all(
    replay: Replay, moments: list[Moment], cases: Ints, rows: Floats, labels: Ints
) -> None:
    for n in range(len(cases)):
        moment, player = moments[cases[n, 0]], cases[n, 1]
        enter(replay, moment, player)
        describe(replay.mind.world, rows[n])
        labels[n] = paper_label(replay.mind.world, moment, player)


def _in_paper_vocabulary(team: Team, footage: Footage) -> Observations:
    holder = holding(footage)
    wanted = in_play(footage) & (holder | on_stride(footage))
    cases = np.ascontiguousarray(np.argwhere(wanted))
    rows, labels = np.zeros((len(cases), len(PAPER.attributes))), np.zeros(len(cases), np.int64)
    _describe_all(new_replay(team, footage), footage.records, cases, rows, labels)
    at, player = cases.T
    return observe(
        PAPER,
        Episode(footage.name, "logs"),
        rows,
        labels,
        roles=footage.shirts[player],
        cycles=footage.moments["time"][at],
        weights=np.where(holder[at, player], 1.0, STRIDE),
    )


def _in_match_vocabulary(team: Team, footage: Footage) -> Observations:
    decisions = study_choices(team, footage)
    return join([duels_within_kinds(decisions), duels_between_kinds(decisions)])


VOCABULARIES = {"match": _in_match_vocabulary, "paper": _in_paper_vocabulary}


def _observe_match(team: Team, vocabulary: str, sides: Sequence[Footage]) -> Observations:
    """One episode even if the team played itself, so that a match is held out whole."""
    data = join([VOCABULARIES[vocabulary](team, side) for side in sides])
    episode = Episode(sides[0].path.name, "logs", notes={"teams": [side.team for side in sides]})
    return replace(data, episodes=(episode,), episode=np.zeros_like(data.episode))


def observe_logs(
    logs: Sequence[Path | str] | Path | str,
    team: str,
    vocabulary: str = "match",
    *,
    jobs: int | None = None,
    on_log: Callable[[], None] = lambda: None,
) -> tuple[Observations, list[str]]:
    """An episode for each log that shows `team`, and a sentence for each thing left out."""
    if vocabulary not in VOCABULARIES:
        raise RegistaError(f"the vocabulary must be match or paper, not {vocabulary!r}")
    paths = find_game_logs([logs] if isinstance(logs, str | Path) else logs)
    ours = Team(load_team_file())
    with threads(jobs) as pool:
        archive = read_archive(ours, paths, team, pool, on_log)
        episodes = list(pool.map(partial(_observe_match, ours, vocabulary), archive.matches))
    return join(episodes), archive.notes
