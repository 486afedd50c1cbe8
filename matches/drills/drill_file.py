"""Drill files: who stands where, what each player does, and how a trial is judged."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ...agents.paper.orders import POINTED, VERBS
from ...agents.paper.script import CUES, MAX_RULES
from ...config.yaml_file import read_yaml, with_declared_keys
from ...soccer.errors import RegistaError
from ...soccer.pitch import HALF_LENGTH, HALF_WIDTH, TEAM_SIZE
from ...soccer.spelling import as_declared, unknown_key_message

SHIPPED = Path(__file__).parent / "shipped"
MAX_CYCLES = 2000

Point = tuple[
    Annotated[float, Meta(ge=-HALF_LENGTH, le=HALF_LENGTH)],
    Annotated[float, Meta(ge=-HALF_WIDTH, le=HALF_WIDTH)],
]
Ending = Literal["goal", "own-goal", "offside", "caught", "lost", "out", "whistle", "time"]
Section = TypeVar("Section", bound=Struct)

_TEST = re.compile(r"\s*(\w+)\s*([<>])\s*([-+]?(?:\d{1,6}\.?\d*|\.\d+))\s*")


class ScriptLine(Struct, frozen=True):
    do: Literal["kick", "dash", "dribble", "shoot", "wait", "auto", "keep"]
    to: Point | None = None
    when: str = ""

    def tests(self) -> list[tuple[int, str, float]]:
        """Each comparison's cue, sign and number."""
        parts = re.split(r"(?i)\sand\s", self.when) if self.when else []
        return [_parse_test(part) for part in parts]


class DrillPlayer(Struct, frozen=True):
    side: Literal["attack", "defence"]
    number: Annotated[int, Meta(ge=1, le=TEAM_SIZE)]
    at: Point
    behaviour: Literal["script", "chase", "team"] = "script"
    jitter: Annotated[float, Meta(ge=0, le=30)] = 0.0
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None  # by default, the far goal
    script: tuple[ScriptLine, ...] = ()


class OutcomeRule(Struct, frozen=True):
    name: str
    passed: tuple[str, str] | None = None
    scorer: str | None = None
    ending: Ending | None = None


class Drill(Struct, frozen=True):
    players: dict[str, DrillPlayer]
    ball: str | Point
    outcomes: Annotated[tuple[OutcomeRule, ...], Meta(min_length=1)]
    time_limit: Annotated[int, Meta(ge=1, le=MAX_CYCLES)] = 200
    name: str = ""

    @property
    def outcome_names(self) -> list[str]:
        """In the order of their last mention, which leaves the catch-all at the end."""
        return list(dict.fromkeys(rule.name for rule in self.outcomes[::-1]))[::-1]

    @property
    def roles(self) -> list[str]:
        """The players that take composite commands, and that trees can be learned for."""
        return [name for name, player in self.players.items() if player.behaviour == "script"]


def _parse_test(text: str) -> tuple[int, str, float]:
    if not (found := _TEST.fullmatch(text)):
        raise RegistaError(f"expected a test such as 'ballDistance < 2', not {text.strip()!r}")
    if (cue := as_declared(found[1], CUES)) is None:
        raise RegistaError(unknown_key_message(found[1], CUES, "cue"))
    return CUES.index(cue), found[2], float(found[3])


def _choices(hint: Any) -> tuple[str, ...]:
    if get_origin(hint) is Literal:
        return get_args(hint)
    return next((get_args(one) for one in get_args(hint) if get_origin(one) is Literal), ())


def _keys(given: object, kind: type[Struct], where: str) -> dict[str, Any]:
    """The section with its keys and fixed words in lower case, once they are known to exist."""
    if not isinstance(given, dict):
        raise RegistaError(f"{where}expected `key: value` lines")
    hints = get_type_hints(kind)
    section = with_declared_keys(given, hints, where)
    for key, value in section.items():
        if value is None and key not in ("script", "facing"):  # a lost test would always hold
            raise RegistaError(f"{where}`{key}` has no value")
        if choices := _choices(hints[key]):
            section[key] = as_declared(value, choices)
            if section[key] is None:
                raise RegistaError(where + unknown_key_message(value, choices, f"`{key}`"))
    return {key: value for key, value in section.items() if value is not None}


def _convert(section: dict[str, Any], kind: type[Section], where: str) -> Section:
    try:
        return msgspec.convert(section, kind, strict=False)
    except msgspec.ValidationError as error:
        fault, _, key = str(error).partition(" - at `$.")
        fault = fault.replace("Object missing required field", "missing key")
        key = key.rstrip("`") + ": " if key else ""
        raise RegistaError(f"{where}{key}{fault[0].lower()}{fault[1:]}") from None


def _items(given: object, kind: type[Section], where: str) -> list[Section]:
    if not isinstance(given, list):
        raise RegistaError(f"{where}: expected a list, each item starting with `- `")
    places = [f"{where}, item {count}: " for count in range(1, len(given) + 1)]
    return [_convert(_keys(one, kind, at), kind, at) for one, at in zip(given, places, strict=True)]


def _check_line(line: ScriptLine) -> None:
    line.tests()
    if line.to is None and VERBS[line.do] in POINTED:
        raise RegistaError(f"{line.do} needs a point, such as `to: [30, -20]`")
    if line.to is not None and VERBS[line.do] not in POINTED and line.do != "shoot":
        raise RegistaError(f"{line.do} takes no `to`")


def _player(name: str, given: object) -> DrillPlayer:
    section = _keys(given, DrillPlayer, f"players.{name}: ")
    section["script"] = _items(section.get("script", []), ScriptLine, f"players.{name}.script")
    player = _convert(section, DrillPlayer, f"players.{name}: ")
    if player.script and player.behaviour != "script":
        raise RegistaError(f"players.{name}: the behaviour {player.behaviour} follows no script")
    if len(player.script) > MAX_RULES:
        raise RegistaError(f"players.{name}.script: more than {MAX_RULES} items")
    for count, line in enumerate(player.script, 1):
        try:
            _check_line(line)
        except RegistaError as error:
            raise RegistaError(f"players.{name}.script, item {count}: {error}") from None
    return player


def _check_names(drill: Drill) -> None:
    shirts: dict[tuple[str, int], str] = {}
    for name, player in drill.players.items():
        if (other := shirts.setdefault((player.side, player.number), name)) != name:
            raise RegistaError(f"players.{name}: {other} has the number {player.number} too")
    named = [("ball", drill.ball)]
    for rule in drill.outcomes:
        named += [("outcomes", name) for name in (*(rule.passed or ()), rule.scorer) if name]
    for where, who in named:
        if isinstance(who, str) and who not in drill.players:
            raise RegistaError(f"{where}: {unknown_key_message(who, drill.players, 'player')}")
    if drill.outcomes[-1] != OutcomeRule(drill.outcomes[-1].name):
        raise RegistaError("outcomes: the last item takes all other trials, so give it just a name")


def _drill(given: object, name: str) -> Drill:
    section = {"name": name} | _keys(given, Drill, "")
    if not isinstance(players := section.get("players"), dict) or not players:
        raise RegistaError("players: expected a section with a name for each player")
    section["players"] = {str(role): _player(role, one) for role, one in players.items()}
    rules = _items(section.get("outcomes"), OutcomeRule, "outcomes")
    section["outcomes"] = [replace(rule, name=rule.name.lower()) for rule in rules]
    drill = _convert(section, Drill, "")
    _check_names(drill)
    return drill


def load_drill(name_or_path: str | Path) -> Drill:
    """A shipped drill or a drill file."""
    shipped = sorted(path.stem for path in SHIPPED.glob("*.yaml"))
    path = SHIPPED / f"{name_or_path}.yaml" if name_or_path in shipped else Path(name_or_path)
    if not path.is_file():
        raise RegistaError(f"no drill file {path}; the shipped drills are {', '.join(shipped)}")
    given = read_yaml(path)
    try:
        return _drill(given, path.stem)
    except RegistaError as error:
        raise RegistaError(f"{path}: {error}") from None
