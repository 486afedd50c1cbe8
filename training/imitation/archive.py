"""Finds a team in a folder of logs, and takes the footage that the fits need."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...agents.team import Team
from ...matches.entrants import distinct_names
from ...matches.printable import printable
from ...protocol.game_log import read_game_log
from ...protocol.log_rules import logged_rules
from ...soccer.errors import RegistaError
from ...soccer.modes import Mode
from .choices import name_choices
from .footage import NOBODY, Footage, take_footage
from .replay import follow_race, new_replay
from .situations import STRIDE, can_tackle, shot_at_us


@dataclass
class Archive:
    """`matches` has an entry for each log that shows the team: two sides if it played itself."""

    matches: list[list[Footage]] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)  # of all the teams in the logs
    notes: list[str] = field(default_factory=list)  # a sentence for each thing left out


@contextmanager
def threads(jobs: int | None) -> Iterator[Executor]:
    """Compiled code releases the GIL. On Ctrl-C, work that is still waiting is dropped."""
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def is_named(logged: str, wanted: str) -> bool:
    """A team that plays itself is renamed, and those copies count as the team."""
    return logged.lower() in map(str.lower, (wanted, *distinct_names(wanted, wanted)))


def _studied(team: Team, footage: Footage) -> Footage:
    follow_race(new_replay(team, footage), footage.records)
    name_choices(footage.rules.server, footage.records)
    moments = footage.moments
    special = (moments["holder"] != NOBODY) | can_tackle(footage).any(axis=1) | shot_at_us(footage)
    special &= moments["mode"] == Mode.PLAY_ON
    kept = special | moments["last_of_mode"] | (moments["frame"] % STRIDE == 0)
    return replace(footage, moments=moments[kept])


def _read_one(team: Team, path: Path, wanted: str) -> Archive:
    try:
        log = read_game_log(path)
        sides = [side for side in (0, 1) if is_named(log.header.teams[side], wanted)]
        rules = logged_rules(path, log.header)
        footage = [take_footage(path, log, rules, side) for side in sides]
    except RegistaError as error:
        return Archive(notes=[f"left out {error}"])
    archive = Archive(names=Counter(set(log.header.teams) - {"null"}))
    if footage and not (log.mode == "play_on").any():
        archive.notes.append(f"left out {path}: it has no open play")
    elif footage:
        archive.matches.append([_studied(team, side) for side in footage])
        archive.notes += [f"dropped from {path}: {part}" for part in log.header.dropped]
    return archive


def read_archive(
    team: Team,
    logs: Sequence[Path],
    wanted: str,
    pool: Executor,
    on_log: Callable[[], None],
) -> Archive:
    """One bad log among many is left out with a note."""
    archive = Archive()
    for part in pool.map(lambda path: _read_one(team, path, wanted), logs):
        archive.matches += part.matches
        archive.names += part.names
        archive.notes += part.notes
        on_log()
    if archive.matches:
        return archive
    if not archive.names or any(is_named(name, wanted) for name in archive.names):
        raise RegistaError(next(iter(archive.notes), "no team played").removeprefix("left out "))
    names = ", ".join(printable(name) for name, _ in archive.names.most_common())
    raise RegistaError(f"no log has a team named {wanted!r}; the teams are {names}")
