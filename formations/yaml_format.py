"""Regista's own formation files."""

import reprlib
from collections.abc import Collection

from ..config.yaml_file import parse_yaml, with_declared_keys
from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.pitch import TEAM_SIZE
from ..soccer.spelling import as_declared, unknown_key_message
from .draft import Draft
from .formation import Phase, Role
from .samples import Sample, check_samples

ROLES = {role.name.lower(): role for role in Role}
PHASES = {phase.name.lower(): phase for phase in Phase}
SHIRTS = {str(index + 1): index for index in range(TEAM_SIZE)}


def _expected(what: str, found: object, where: str) -> RegistaError:
    shown = "nothing" if found is None else reprlib.repr(found)
    return RegistaError(f"{where}: expected {what}, found {shown}")


def _keyed(
    value: object, required: list[str], optional: Collection[str], where: str
) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _expected(f"the keys {' and '.join(required)}", value, where)
    section = with_declared_keys(value, dict.fromkeys([*required, *optional]), f"{where}: ")
    for key in required:
        if key not in section:
            raise RegistaError(f"{where}: the key {key!r} is missing")
    return section


def _shirt(number: object, where: str) -> int:
    if str(number) not in SHIRTS:
        hint = " (with a space after its colon)" if ":" in str(number) else ""
        raise _expected(f"a shirt number from 1 to {TEAM_SIZE}{hint}", number, where)
    return SHIRTS[str(number)]


def _by_shirt(value: object, where: str) -> list[object]:
    if not isinstance(value, dict):
        raise _expected("shirt numbers as keys, as in {1: ..., 2: ...}", value, where)
    entries = {_shirt(number, where): entry for number, entry in value.items()}
    if len(entries) < len(value):
        raise RegistaError(f"{where}: a shirt number is given twice")
    if missing := [number for number, index in SHIRTS.items() if index not in entries]:
        raise RegistaError(f"{where}: player {', '.join(missing)} is missing")
    return [entries[index] for index in range(TEAM_SIZE)]


def _point(value: object, where: str) -> Vec:
    match value:
        case [int() | float() as x, int() | float() as y] if bool not in (type(x), type(y)):
            return Vec(x, y)
    raise _expected("two numbers, as in [-10.5, 4]", value, where)


def _roles(value: object, where: str) -> list[Role]:
    roles = []
    for number, name in enumerate(_by_shirt(value, where), 1):
        if (role := as_declared(name, ROLES)) is None:
            raise RegistaError(
                f"{where}, player {number}: {unknown_key_message(name, ROLES, 'role')}"
            )
        roles.append(ROLES[role])
    if (goalies := roles.count(Role.GOALIE)) != 1:
        raise RegistaError(f"{where}: a team needs one goalie, not {goalies}")
    return roles


def _partners(value: object, where: str) -> list[int]:
    """Whose place each player takes in the mirror."""
    if not isinstance(value, list) or any(not isinstance(p, list) or len(p) != 2 for p in value):
        raise _expected("pairs of shirt numbers, as in [[2, 3], [4, 5]]", value, where)
    partners, paired = list(range(TEAM_SIZE)), set()
    for pair in value:
        first, second = (_shirt(number, where) for number in pair)
        for index in (first, second):
            if index in paired:
                raise RegistaError(f"{where}: player {index + 1} is named twice")
            paired.add(index)
        partners[first], partners[second] = second, first
    return partners


def _sample(value: object, where: str) -> Sample:
    entry = _keyed(value, ["ball", "players"], (), where)
    ball = _point(entry["ball"], f"{where}, ball")
    places = enumerate(_by_shirt(entry["players"], f"{where}, players"), 1)
    return Sample(ball, [_point(place, f"{where}, player {n}") for n, place in places], where)


def _samples(value: object, where: str) -> list[Sample]:
    if not isinstance(value, list) or not value:
        raise _expected("a list of samples, each starting with '- ball:'", value, where)
    samples = [_sample(entry, f"{where}, sample {n}") for n, entry in enumerate(value, 1)]
    check_samples(samples)
    return samples


def parse_draft(text: str, source: str) -> Draft:
    document = _keyed(parse_yaml(text, source), ["roles", "attack"], ["mirror", *PHASES], source)
    roles = _roles(document["roles"], f"{source}: roles")
    phases = {
        phase: _samples(document[name], f"{source}: {name}")
        for name, phase in PHASES.items()
        if name in document
    }
    partners = _partners(document["mirror"], f"{source}: mirror") if "mirror" in document else None
    return Draft(roles, phases, partners)


def _pair(point: Vec) -> str:
    return f"[{round(point.real, 3) + 0.0:g}, {round(point.imag, 3) + 0.0:g}]"


def _sample_lines(sample: Sample) -> list[str]:
    places = [f"{number}: {_pair(place)}" for number, place in enumerate(sample.players, 1)]
    return [
        f"  - ball: {_pair(sample.ball)}",
        f"    players: {{{', '.join(places[:5])},",
        f"              {', '.join(places[5:])}}}",
    ]


def format_draft(draft: Draft) -> str:
    """Positions are kept to the millimetre."""
    lines = ["# A Regista formation. Metres, attacking toward +x.", "roles:"]
    lines += [f"  {number}: {role.name.lower()}" for number, role in enumerate(draft.roles, 1)]
    if draft.partners:
        pairs = [[one + 1, other + 1] for one, other in enumerate(draft.partners) if one < other]
        lines.append(f"mirror: {pairs}")
    for phase, samples in draft.phases.items():
        lines += ["", f"{phase.name.lower()}:"]
        lines += [line for sample in samples for line in _sample_lines(sample)]
    return "\n".join(lines) + "\n"
