"""Learns the on-ball trees from the planner's recorded decisions.

In the first round the planner plays. In later ones the trees play and the planner judges the
situations that they reach, so that they also learn to recover from their own mistakes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...agents.on_ball.options import Shortlist
from ...agents.team import Team
from ...config.team import TeamFile
from ...learning.checkpoint import Checkpoint
from ...learning.observations import Episode, Observations, join, save_observations
from ...soccer.records import layout
from ..self_play import Schedule, split
from ..teams import team_choosing_by, team_settings
from .choices import Choices, summarise_choices
from .demonstrations import Lesson, demonstrate, observe_duels, regrets
from .duels import agreement, learn_duels


@dataclass(frozen=True)
class TreeReport:
    """Regrets are goals lost for each decision, by the planner's values, on held-out matches."""

    decisions: int
    held_out_decisions: int
    sizes: dict[str, int]
    regret: float
    top_score_regret: float
    random_regret: float
    chooser: str  # who played the last round, in which `choices` were counted
    choices: Choices


@dataclass(frozen=True)
class RefitReport:
    duels: int
    held_out_duels: int
    sizes: dict[str, int]
    agreement: float | None  # by weight, on the held-out duels if there are any


def observations_file(folder: Path, seed: int) -> Path:
    return folder / f"match-{seed:06}.npz"


def _duels(seed: int, lesson: Lesson) -> Observations:
    episode = Episode(f"match-{seed}", "planner", notes={"seed": seed})
    return observe_duels(episode, lesson.shortlists, lesson.roles, lesson.cycles)


def _lessons(
    team: Team, schedule: Schedule, number: int, checkpoint: Checkpoint
) -> Iterator[tuple[int, Lesson]]:
    """A round's matches by seed: those in the checkpoint, and then the rest as they are played."""
    seeds, done = schedule.seeds(number), 0
    while done < len(seeds) and (kept := checkpoint.load(f"match-{seeds[done]}")):
        arrays: Any = kept[0] | {"shortlists": kept[0]["shortlists"].view(layout(Shortlist))}
        yield seeds[done], Lesson(**arrays)
        done += 1
    played = schedule.play(number, team, demonstrate, done)
    for seed, lesson in zip(seeds[done:], played, strict=True):
        checkpoint.save(lesson._asdict(), {}, f"match-{seed}")
        yield seed, lesson


def train_trees(
    file: TeamFile,
    out: Path | str,
    schedule: Schedule,
    *,
    per_role: bool = False,
    resume: bool = False,
    observations: Path | str | None = None,
) -> TreeReport:
    """The trees are saved to `out` after each round, and each match's duels in `observations`."""
    schedule.check(fewest_matches=2)  # one is held out
    out, team = Path(out), team_choosing_by(file, "planner")
    settings = schedule.settings(__file__) | team_settings(team) | {"per-role": per_role}
    checkpoint = Checkpoint(out, settings, resume)
    lessons: list[tuple[int, Lesson]] = []
    for number in range(schedule.rounds):
        if number:
            team = team_choosing_by(file, "trees", model=str(out.absolute()))  # not a shipped name
        for seed, lesson in _lessons(team, schedule, number, checkpoint):
            lessons.append((seed, lesson))
            if observations:
                save_observations(observations_file(Path(observations), seed), _duels(seed, lesson))
        training, held_out = split(lessons)
        duels = join([_duels(seed, lesson) for seed, lesson in training])
        notes = schedule.notes(number) | {"teacher": "planner"}
        trees = learn_duels(duels, out, notes, per_role=per_role)
    losses = np.concatenate([regrets(m.shortlists, m.roles, trees.hierarchy) for _, m in held_out])
    regret, top_score_regret, random_regret = losses.mean(axis=0).tolist()
    causes = np.sum([lesson.causes for _, lesson in lessons[-schedule.matches :]], axis=0)
    checkpoint.remove()
    return TreeReport(
        sum(len(lesson.shortlists) for _, lesson in training),
        len(losses),
        trees.sizes,
        regret,
        top_score_regret,
        random_regret,
        team.file.on_ball.chooser,
        summarise_choices(causes),
    )


def refit_trees(data: Observations, out: Path | str, *, per_role: bool = False) -> RefitReport:
    """From saved duels, with no play. Matches are held out as `train_trees` holds them out."""
    training, held_out = map(data.of_episodes, split(range(len(data.episodes))))
    notes = {"matches": len(data.episodes), "teacher": ", ".join(data.sources())}
    trees = learn_duels(training, Path(out), notes, per_role=per_role)
    agreed = agreement(trees.hierarchy, held_out) if len(held_out) else None
    return RefitReport(len(training), len(held_out), trees.sizes, agreed)
