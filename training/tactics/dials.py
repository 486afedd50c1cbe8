"""What can be tuned: each dial's range, and the step that makes a difference worth testing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import product
from typing import Any

from msgspec import inspect

from ...config.tactics import Tactics
from ...config.team import TeamFile
from ...config.team_file import load_team_file
from ...formations.draft import Draft
from ...formations.formation import Phase
from ...formations.lines import LINES, Shift, shirts_of
from ...soccer.errors import RegistaError
from ...soccer.spelling import unknown_key_message

Values = dict[str, float]  # by key; a switch is a bool

STEP_OF_RANGE = 0.2
STEP_OF_VALUE = 0.5  # where that is less: a weight of 0.04 has no use for steps of 0.2
SLACK = 1.0  # steps past a limit that cost nothing, so that a dial can rest on it

_STEPS = {"block_range": 12.0, "sprint_reserve": 400.0}  # where neither rule gives the scale
_USEFUL_UP_TO = {"block_range": 40.0}  # as far as a player looks ahead; 999 means no limit
_SHIFTS = {  # low, high and step
    "depth": (-15.0, 15.0, 3.0),
    "width": (0.4, 1.8, 0.15),
    "follow": (-0.4, 0.4, 0.08),
    "slide": (-0.5, 0.5, 0.1),
}
_OPEN_PLAY = (Phase.ATTACK, Phase.DEFENCE)
_RESTARTS = (Phase.OUR_RESTART, Phase.THEIR_RESTART)


@dataclass(frozen=True)
class Dial:
    key: str
    start: float
    low: float
    high: float
    step: float
    usual: bool = True  # or else it is tuned only when asked for
    barred: str | None = None  # why this team cannot have it tuned

    def _unbounded(self, steps: float) -> float:
        return min(self.start, self.high) + steps * self.step

    def value(self, steps: float) -> float:
        """So many steps from the start, rounded as a team file will hold it."""
        value = self._unbounded(steps)
        if isinstance(self.start, bool):
            return bool(value > 0.5)
        if not steps or value >= self.high:
            return max(self.start, self.high) if steps else self.start
        return min(max(float(f"{value:.4g}"), self.low), self.high)

    def overshoot(self, steps: float) -> float:
        """The steps past a limit and its slack, where no match can tell the way back."""
        value = self._unbounded(steps)
        return max(max(self.low - value, value - self.high) / self.step - SLACK, 0.0)


def _settings(file: TeamFile) -> Iterator[Dial]:
    shipped = load_team_file().tactics
    struct: Any = inspect.type_info(Tactics)
    plans = file.on_ball.chooser == "planner" or file.users_code()
    for field in struct.fields:
        name, kind = field.name, field.type.type
        key, start = f"tactics.{name}", getattr(file.tactics, name)
        if isinstance(kind, inspect.BoolType):
            yield Dial(key, start, 0.0, 1.0, 1.0, usual=False)
            continue
        low, high = float(kind.ge), float(_USEFUL_UP_TO.get(name, kind.le))
        step = STEP_OF_RANGE * (high - low)
        if low >= 0 and (typical := getattr(shipped, name)):
            step = min(step, STEP_OF_VALUE * max(start, typical))
        idle = name == "look_ahead_weight" and not plans
        barred = "only the planner uses it" if idle else None
        yield Dial(key, start, low, high, _STEPS.get(name, step), barred=barred)


def _shifts(file: TeamFile, draft: Draft) -> Iterator[Dial]:
    off_ball = file.off_ball
    learned = off_ball.model and off_ball.learner != "formation"
    over_cells = learned and not off_ball.resolved_preset().describe_candidates
    for phase, line, name in product((*_OPEN_PLAY, *_RESTARTS), LINES, Shift._fields):
        barred = None
        if len(shirts_of(draft, line)) < (2 if name == "width" else 1):
            barred = "the line has too few players"
        elif over_cells and phase == Phase.ATTACK:
            barred = "the positioning model was learned over the cells of this very attack"
        key = f"formation.{phase.name.lower()}.{line}.{name}"
        yield Dial(key, getattr(Shift(), name), *_SHIFTS[name], phase in _OPEN_PLAY, barred)


def shifts_in(values: Values) -> dict[tuple[Phase, str], Shift]:
    shifts: dict[tuple[Phase, str], Shift] = {}
    for key, value in values.items():
        if key.startswith("formation."):
            _, phase, line, name = key.split(".")
            place = Phase[phase.upper()], line
            shifts[place] = shifts.get(place, Shift())._replace(**{name: value})
    return shifts


def settings_in(values: Values) -> Values:
    prefix = "tactics."
    return {key.removeprefix(prefix): v for key, v in values.items() if key.startswith(prefix)}


def _names(dial: Dial) -> list[str]:
    """Its key, each group that holds it, and the key less its first word."""
    parts = dial.key.split(".")
    return [".".join(parts[first:end]) for first in (0, 1) for end in range(first + 1, 5)]


def _named(dials: list[Dial], wanted: str) -> list[Dial]:
    pattern = wanted.strip().lower()
    found = [d for d in dials if any(fnmatchcase(name, pattern) for name in _names(d))]
    if not found:
        names = dict.fromkeys(name for dial in dials for name in _names(dial))
        guess = unknown_key_message(wanted, names).partition("; choose from")[0]
        raise RegistaError(f"--tune: {guess} (`regista train tactics --list` has them all)")
    if not (free := [dial for dial in found if not dial.barred]):
        raise RegistaError(f"--tune {wanted}: {found[0].barred}")
    return [dial for dial in free if dial.usual] or free


def all_dials(file: TeamFile, draft: Draft) -> list[Dial]:
    return [*_settings(file), *_shifts(file, draft)]


def choose_dials(file: TeamFile, draft: Draft, wanted: Sequence[str] = ()) -> list[Dial]:
    """Each of `wanted` is a key, a group of keys or a pattern. With none, all the usual dials."""
    dials = all_dials(file, draft)
    chosen = {dial.key for each in wanted or ["*"] for dial in _named(dials, each)}
    return [dial for dial in dials if dial.key in chosen]
