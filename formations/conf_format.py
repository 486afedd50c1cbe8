"""The `.conf` files of helios-base (JSON) and agent2d (text). Each holds one phase."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from ..soccer.errors import RegistaError
from ..soccer.geometry import Vec
from ..soccer.pitch import TEAM_SIZE
from .samples import Sample

_COMMENT = re.compile(r"^[ \t]*(#|//).*", re.MULTILINE)
_NUMBERS = [str(number) for number in range(1, TEAM_SIZE + 1)]


class Conf(NamedTuple):
    role_names: list[str]
    samples: list[Sample]


class _Point(msgspec.Struct):
    x: float
    y: float


class _Role(msgspec.Struct):
    number: int
    name: str


class _Json(msgspec.Struct):
    role: list[_Role]
    data: list[dict[str, object]]


def _json_sample(entry: dict[str, object], where: str) -> Sample:
    points = []
    for key in ["ball", *_NUMBERS]:
        try:
            point = msgspec.convert(entry.get(key), _Point, strict=False)
        except msgspec.ValidationError:
            raise RegistaError(f'{where}: "{key}" needs the numbers "x" and "y"') from None
        points.append(Vec(point.x, point.y))
    return Sample(points[0], points[1:], where)


def _json_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With its keys in lower case. Of two alike, `json` would silently keep the last."""
    keys = [key.lower() for key, _ in pairs]
    if len(set(keys)) < len(keys):
        raise ValueError(f'"{Counter(keys).most_common(1)[0][0]}" is given twice in one object')
    return {key.lower(): value for key, value in pairs}


def _parse_json(text: str, source: str) -> Conf:
    try:
        given = json.loads(text, object_pairs_hook=_json_object)
        document = msgspec.convert(given, _Json, strict=False)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        raise RegistaError(f"{source}, line {error.lineno}: {problem}") from None
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise RegistaError(f"{source}: not a helios-base formation: {error}") from None
    roles = sorted(document.role, key=lambda role: role.number)
    if [str(role.number) for role in roles] != _NUMBERS:
        raise RegistaError(f'{source}: "role" must list the numbers 1 to {TEAM_SIZE}, once each')
    samples = [_json_sample(entry, f"{source}: index {n}") for n, entry in enumerate(document.data)]
    return Conf([role.name for role in roles], samples)


class _Line(NamedTuple):
    words: list[str]
    where: str

    @property
    def keywords(self) -> list[str]:
        return [word.lower() for word in self.words]

    def unexpected(self, wanted: str) -> RegistaError:
        found = repr(" ".join(self.words)[:60]) if self.words else "the end of the file"
        return RegistaError(f"{self.where}: expected {wanted}, found {found}")

    def expect(self, start: str) -> "_Line":
        if self.keywords[: len(start.split())] != start.lower().split():
            raise self.unexpected(f"a line that starts with {start!r}")
        return self

    def points(self, skip: int, count: int) -> list[Vec]:
        """The rest of the line after `skip` words."""
        try:
            numbers = [float(word) for word in self.words[skip:]]
        except ValueError:
            numbers = []
        if len(numbers) != 2 * count:
            raise self.unexpected(f"a line that ends in {2 * count} numbers such as -10.5")
        return [Vec(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def _lines(text: str, source: str) -> Iterator[_Line]:
    """The lines that say something, and then empty ones for ever."""
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.partition("#")[0].split():
            yield _Line(words, f"{source}, line {number}")
    while True:
        yield _Line([], source)


def _parse_static(lines: Iterator[_Line], source: str) -> Conf:
    rows = [next(lines).expect(number) for number in _NUMBERS]
    players = [row.points(2, 1)[0] for row in rows]
    if (last := next(lines)).keywords not in ([], ["end"]):
        raise last.unexpected(f"nothing after player {TEAM_SIZE}")
    return Conf([row.words[1] for row in rows], [Sample(Vec(0.0, 0.0), players, source)])


def _parse_version_1(lines: Iterator[_Line]) -> Conf:
    """The roles share a line, and so does each sample."""
    roles, samples = next(lines), []
    if len(roles.words) != 2 * TEAM_SIZE:
        raise roles.unexpected(f"{TEAM_SIZE} role names, each followed by its mirror number")
    while (line := next(lines)).keywords not in ([], ["end"]):
        ball, *players = line.points(0, 1 + TEAM_SIZE)
        samples.append(Sample(ball, players, line.where))
    return Conf(roles.words[::2], samples)


def _parse_sections(lines: Iterator[_Line], name_column: int) -> Conf:
    """Versions 2 and 3. What follows the samples only guides the editor's triangulation."""
    next(lines).expect("Begin Roles")
    names = ["".join(next(lines).expect(n).words[name_column:][:1]) for n in _NUMBERS]
    next(lines).expect("End Roles")
    next(lines).expect("Begin Samples")
    samples = []
    while (line := next(lines)).keywords != ["end", "samples"]:
        if not line.words:
            raise line.unexpected("'End Samples'")
        if not line.words[0].startswith("---"):
            ball = line.expect("Ball").points(1, 1)[0]
            players = [next(lines).expect(number).points(1, 1)[0] for number in _NUMBERS]
            samples.append(Sample(ball, players, line.where))
    return Conf(names, samples)


def _parse_text(text: str, source: str) -> Conf:
    lines = _lines(text, source)
    header = next(lines)
    match header.keywords[1:]:
        case ["static", *_]:
            return _parse_static(lines, source)
        case ["delaunaytriangulation"] | ["delaunaytriangulation", "1"]:
            return _parse_version_1(lines)
        case ["delaunaytriangulation", "2" | "3" as version]:
            return _parse_sections(lines, name_column=int(version) - 1)
    raise header.unexpected("'Formation Static' or 'Formation DelaunayTriangulation' 1, 2 or 3")


def parse_conf(text: str, source: str) -> Conf | None:
    """None if the text is in neither family of formats."""
    text = _COMMENT.sub("", text)
    if re.match(r"(?i)\s*formation\s", text):
        conf = _parse_text(text, source)
    elif re.match(r"\s*\{", text) and re.search(r'(?i)"(method|role|data)"', text):
        conf = _parse_json(text, source)
    else:
        return None
    if not conf.samples:
        raise RegistaError(f"{source}: the formation has no samples")
    return conf
