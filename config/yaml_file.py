"""The one place where users' YAML is read."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import yaml

from ..soccer.errors import RegistaError
from ..soccer.files import MAX_CHARACTERS, read_text
from ..soccer.spelling import as_declared, unknown_key_message

MAX_DEPTH = 20
MAX_VALUES = 200_000  # counted with every alias written out

_TAG = "tag:yaml.org,2002:"
_KEPT_TAGS = {_TAG + "bool", _TAG + "null", _TAG + "merge"}
_BLANK_LINE = re.compile(r"^[ \t]+$", re.MULTILINE)
_INTEGER = re.compile(r"[-+]?[0-9][0-9_]{0,24}$")
_FLOAT = re.compile(
    r"[-+]?(([0-9][0-9_]*(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))$|\.(nan|NaN|NAN)$"
)


class _Loader(yaml.CSafeLoader):
    """Numbers mean what people expect: 1e-3 is one, 010 is ten, and 1:30 and dates are text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag in _KEPT_TAGS]
        for first, resolvers in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_document(self, node: yaml.Node) -> Any:
        self._refuse_repeated_keys(node)
        return super().construct_document(node)

    def _refuse_repeated_keys(self, node: yaml.Node) -> None:
        if isinstance(node, yaml.SequenceNode):
            for item in node.value:
                self._refuse_repeated_keys(item)
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode) and key.tag != _TAG + "merge":
                    if (name := self.construct_object(key)) in seen:
                        raise _problem(f"the key {key.value!r} is given twice", key.start_mark)
                    seen.add(name)
                self._refuse_repeated_keys(value)


_Loader.add_implicit_resolver(_TAG + "int", _INTEGER, list("-+0123456789"))
_Loader.add_implicit_resolver(_TAG + "float", _FLOAT, list("-+.0123456789"))
_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value.replace("_", "")))


def _problem(text: str, mark: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=text, problem_mark=mark)


def _check_limits(text: str) -> None:
    """Measure the document from its events, before anything is built or recursed into."""
    values = 0
    unclosed: list[tuple[str | None, int]] = []  # each collection's anchor, and `values` before it
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(text, _Loader):
        if getattr(event, "tag", None):
            raise _problem(
                "YAML tags are not read; quote text that starts with !", event.start_mark
            )
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchored:
                raise _problem(f"*{event.anchor} names nothing finished above it", event.start_mark)
            values += anchored[event.anchor]
        elif isinstance(event, yaml.ScalarEvent):
            anchored[event.anchor] = 1
            values += 1
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, values))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            anchored[anchor] = values - before
        if len(unclosed) > MAX_DEPTH:
            raise _problem(f"nested more than {MAX_DEPTH} levels deep", event.start_mark)
        if values > MAX_VALUES:
            raise _problem(f"more than {MAX_VALUES:,} values, aliases included", event.start_mark)


def _describe(error: yaml.MarkedYAMLError, text: str) -> str:
    mark, start = error.problem_mark, error.context_mark
    assert mark is not None
    problem = error.problem
    line = "".join(text.split("\n")[mark.line : mark.line + 1])
    if "\t" in line[: mark.column + 1]:
        problem = f"{problem} (indent with spaces, not tabs)"
    elif problem == "found character that cannot start any token":
        problem = f"{line[mark.column : mark.column + 1]!r} cannot start a key or a value"
    elif error.context and start and start.line != mark.line:
        problem = f"{problem} ({error.context} from line {start.line + 1})"
    return f"line {mark.line + 1}: {problem}"


def parse_yaml(text: str, source: str) -> object:
    """Plain values, lists and dicts; None for an empty text. `source` names it in messages."""
    if len(text) > MAX_CHARACTERS:
        raise RegistaError(f"{source}: longer than {MAX_CHARACTERS:,} characters")
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    text = _BLANK_LINE.sub("", text)  # YAML refuses one that holds a tab
    try:
        _check_limits(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        raise RegistaError(f"{source}, {_describe(error, text)}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise RegistaError(f"{source}, line {line}: {error.reason}") from None
    except UnicodeEncodeError:
        raise RegistaError(f"{source}: not UTF-8 text") from None


def read_yaml(path: Path) -> object:
    return parse_yaml(read_text(path), str(path))


def with_declared_keys(
    section: dict[Any, Any], keys: Collection[str], where: str
) -> dict[str, Any]:
    """The section with its keys spelt as in `keys`. `where` starts each message."""
    respelt = {}
    for spelling, value in section.items():
        if (key := as_declared(spelling, keys)) is None:
            raise RegistaError(where + unknown_key_message(spelling, keys))
        if key in respelt:
            raise RegistaError(f"{where}the key {key!r} is given twice")
        respelt[key] = value
    return respelt
