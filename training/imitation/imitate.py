"""From logs to a team file, with its formation and trees beside it."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from msgspec import inspect

from ...agents.team import Team
from ...config.tactics import Tactics
from ...config.team_file import check_team_name, load_team_file
from ...formations.files import load_formation
from ...protocol.log_files import find_game_logs
from ...soccer.errors import RegistaError
from ..reports import FORMATION_FILE, TEAM_FILE
from ..self_play import split
from .agreement import Agreement, Style, compare_with_logs
from .archive import read_archive, threads
from .footage import Footage
from .habits import read_eyesight, read_habits
from .movement import fit_movement
from .on_ball import fit_trees
from .positions import fit_positions, formation_text
from .shortlists import study_choices

TREES_FILE = "trees.npz"
FEW_CYCLES = 12_000  # of footage to fit to; with less, much of the pitch is guessed


@dataclass(frozen=True)
class Imitation:
    """The figures are from the held-out logs, or from the one log if there is no other."""

    team_file: str
    name: str
    fitted_logs: int
    held_out_logs: int
    tactics: dict[str, float]  # those that the logs decided
    agreement: Agreement
    shipped_agreement: Agreement  # of our own team, for comparison
    logged_style: Style
    style: Style
    shipped_style: Style
    notes: list[str]


def _allowed(settings: dict[str, float]) -> dict[str, Any]:
    """As a team file takes them: within their ranges, and in their order."""
    struct: Any = inspect.type_info(Tactics)
    kinds = {field.name: field.type.type for field in struct.fields if field.name in settings}
    return {
        name: bool(settings[name])
        if isinstance(kind, inspect.BoolType)
        else round(float(min(max(settings[name], kind.ge), kind.le)), 3)
        for name, kind in kinds.items()
    }


def _fit(
    footage: Sequence[Footage], folder: Path, pool: Executor, notes: list[str]
) -> dict[str, Any]:
    """Write the formation and trees, and give the team file's keys. Each fit builds on the last."""
    team = Team(load_team_file("formation-only"))
    (folder / FORMATION_FILE).write_text(
        formation_text(fit_positions(footage, pool)), encoding="utf-8"
    )
    team.playbook.formation = load_formation(folder / FORMATION_FILE)
    keys: dict[str, Any] = {"formation": FORMATION_FILE}
    settings = read_habits(footage)
    if eyesight := read_eyesight(footage):
        keys["vision"], settings = eyesight[0], settings | eyesight[1]
    else:
        notes.append("no command log (.rcl) shows the team, so its vision and view widths are ours")
    for name, value in _allowed(settings).items():
        setattr(team.playbook.tactics, name, value)
    settings |= fit_movement(team, footage, pool)
    if fit_trees(list(pool.map(partial(study_choices, team), footage)), folder / TREES_FILE, pool):
        keys["on_ball"] = {"chooser": "trees", "model": TREES_FILE}
    else:
        notes.append("the logs show no choice on the ball, so the trees are ours")
    if (cycles := sum(side.moments["time"][-1] for side in footage)) < FEW_CYCLES:
        notes.append(f"only {cycles:,} cycles to fit to: five full matches give a closer likeness")
    return keys | {"off_ball": {"learner": "formation"}, "tactics": _allowed(settings)}


def _check_out(out: Path, replace: bool) -> None:
    if out.exists() and not out.is_dir():
        raise RegistaError(f"--out {out}: expected a folder")
    for name in (TEAM_FILE, FORMATION_FILE, TREES_FILE):
        if (out / name).exists() and not replace:
            raise RegistaError(f"{out / name} exists; choose another --out, or add --replace")


def imitate_team(
    logs: Sequence[Path | str] | Path | str,
    team: str,
    out: Path | str,
    *,
    name: str | None = None,
    replace: bool = False,
    jobs: int | None = None,
    on_log: Callable[[], None] = lambda: None,
) -> Imitation:
    """`logs` are files or folders, and `team` is a name in them. One log in five is held out."""
    out, paths = Path(out), find_game_logs([logs] if isinstance(logs, str | Path) else logs)
    name = check_team_name(name or re.sub(r"^-|[^A-Za-z0-9_-]", "_", team)[:11] + "-ish")
    _check_out(out, replace)
    shipped = Team(load_team_file())
    with threads(jobs) as pool:
        archive = read_archive(shipped, paths, team, pool, on_log)
        training, held_out = split(archive.matches)
        fitted, judged = (list(chain(*logs)) for logs in (training, held_out or training))
        if not held_out:
            archive.notes.append("with one log none is held out, so the figures flatter the fit")
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=out) as scratch:  # so that a failure leaves no half of a team
            draft = Path(scratch)
            keys: dict[str, Any] = {"name": name, **_fit(fitted, draft, pool, archive.notes)}
            heading = f"# Imitates {team!r}. Logs fitted to: {len(training)}.\n"
            (draft / TEAM_FILE).write_text(
                heading + yaml.safe_dump(keys, sort_keys=False), encoding="utf-8"
            )
            imitation = Team(load_team_file(draft / TEAM_FILE))
            agreement, logged_style, style = compare_with_logs(imitation, judged, pool)
            shipped_agreement, _, shipped_style = compare_with_logs(shipped, judged, pool)
            for file in sorted(draft.iterdir()):
                file.replace(out / file.name)
    return Imitation(
        str(out / TEAM_FILE),
        name,
        len(training),
        len(held_out),
        keys["tactics"],
        agreement,
        shipped_agreement,
        logged_style,
        style,
        shipped_style,
        archive.notes,
    )
