"""Trees as condition-action rules in a text file, which can be edited and read back.

    attribute distance: continuous
    attribute marked: yes, no

    choose: shoot, hold
    if distance <= 16.5 and marked = no then shoot (41 cases)
    otherwise hold

`choose shoot: ...` starts the rules that pick among a class's subclasses.
"""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

from ..soccer.errors import RegistaError
from ..soccer.files import read_text
from ..soccer.spelling import as_declared, unknown_key_message
from .c45.data_files import MAX_CHARACTERS, Names, Remark
from .c45.predict import verdicts
from .c45.rule_tree import Bounds, GapError, Rule, narrowed, rules_of, tree_of
from .c45.tree import Tree
from .class_trees import ClassTrees
from .named_trees import NamedTrees
from .taxonomy import taxonomy

_PREFACE = "# The first rule that applies decides. `otherwise` takes what no rule covers."
_BARE = r"""[^\s"#,:()<>=!]+"""
_TOKEN = re.compile(rf'"(?:\\.|[^"\\])*"|#.*|[<>=!]=|{_BARE}|\S')
_AS_TYPED = str.maketrans({"≤": "<=", "≥": ">=", "\N{MINUS SIGN}": "-", "“": '"', "”": '"'})


def _quoted(name: object) -> str:
    text = str(name)
    retyped = text.translate(_AS_TYPED) != text
    if re.fullmatch(_BARE, text) and text.lower() != "continuous" and not retyped:
        return text
    return json.dumps(text, ensure_ascii=retyped)


def _conditions(bounds: Bounds, names: Names) -> Iterator[str]:
    for attribute, (low, high) in bounds.items():
        name, values = _quoted(names.attributes[attribute]), names.values[attribute]
        if values:
            yield f"{name} = {_quoted(values[int(high)])}"
            continue
        for sign, bound in ((">", low), ("<=", high)):
            if math.isfinite(bound):
                yield f"{name} {sign} {str(bound).removesuffix('.0')}"


def format_rules(trees: NamedTrees) -> str:
    model, names, lines = trees.model, trees.names, [_PREFACE]
    for name, values in zip(names.attributes, names.values, strict=True):
        lines.append(
            f"attribute {_quoted(name)}: {', '.join(map(_quoted, values)) or 'continuous'}"
        )
    for choice, tree in zip(model.taxonomy.choices, model.trees, strict=True):
        classes = [*map(_quoted, choice.classes)]
        head = "choose" if choice.parent is None else f"choose {_quoted(choice.parent)}"
        lines += ["", f"{head}: {', '.join(classes)}"]
        for rule in rules_of(tree):
            if tests := " and ".join(_conditions(rule.bounds, names)):
                cases = f"{rule.weight:g} case{'' if rule.weight == 1 else 's'}"
                lines.append(f"if {tests} then {classes[rule.label]} ({cases})")
        lines.append(f"otherwise {classes[verdicts(tree)[0]]}")
    return "\n".join(lines)


class _Line:
    """A line's words, taken from the left."""

    def __init__(self, text: str, place: str) -> None:
        self.place = place
        words = _TOKEN.findall(text.translate(_AS_TYPED))
        self.words: list[str] = [word for word in reversed(words) if not word.startswith("#")]

    def fail(self, fault: str) -> NoReturn:
        raise RegistaError(f"{self.place}: {fault}")

    def refuse(self, wanted: str) -> NoReturn:
        self.fail(f"expected {wanted}, found {repr(self.words[-1]) if self.words else 'nothing'}")

    def accept(self, *choices: str) -> str | None:
        found = self.words and self.words[-1].lower() in choices
        return self.words.pop().lower() if found else None

    def expect(self, *choices: str) -> str:
        return self.accept(*choices) or self.refuse(" or ".join(map(repr, choices)))

    def name(self) -> str:
        if self.words and re.fullmatch(_BARE, self.words[-1]):
            return self.words.pop()
        try:
            name: str = json.loads(self.words[-1])
            name.encode()  # an escape can give half a character, which could never be printed
        except (IndexError, ValueError):
            self.refuse("a name")
        self.words.pop()
        return name

    def names(self) -> list[str]:
        names = [self.name()]
        while self.accept(","):
            names.append(self.name())
        if len(set(names)) < len(names):
            self.fail(f"{max(names, key=names.count)!r} is given twice")
        return names

    def index(self, choices: list[str], what: str) -> int:
        if (choice := as_declared(name := self.name(), choices)) is None:
            self.fail(unknown_key_message(name, choices, what))
        return choices.index(choice)

    def number(self) -> float:
        try:
            value = float(self.words[-1])
        except (IndexError, ValueError):
            value = math.nan
        if not math.isfinite(value):
            self.refuse("a number")
        self.words.pop()
        if self.accept(","):
            self.fail("write numbers with a decimal point, and join conditions with 'and'")
        return value


@dataclass
class _Section:
    place: str
    classes: list[str]
    rules: list[Rule] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


def _condition(line: _Line, names: Names) -> tuple[int, float, float]:
    attribute = line.index(names.attributes, "attribute")
    if values := names.values[attribute]:
        line.expect("=", "==")
        value = line.index(values, f"{names.attributes[attribute]} value")
        return attribute, value - 1.0, float(value)
    sign, bound = line.expect("<=", "<", ">", ">="), line.number()
    if sign in ("<", ">="):
        bound = math.nextafter(bound, -math.inf)
    return (attribute, -math.inf, bound) if "<" in sign else (attribute, bound, math.inf)


def _rule(line: _Line, conditional: bool, names: Names, classes: list[str]) -> Rule:
    bounds: Bounds = {}
    while conditional:
        bounds = narrowed(bounds, *_condition(line, names))
        conditional = line.expect("and", "then") == "and"
    label, weight = line.index(classes, "class"), 1.0
    if line.accept("("):
        weight = line.number()
        line.expect("cases", "case")
        line.expect(")")
    return Rule(bounds, label, weight)


def _parse(path: Path) -> tuple[Names, dict[str | None, _Section]]:
    names, section = Names([], [], [], []), None
    sections: dict[str | None, _Section] = {}
    for number, text in enumerate(read_text(path, MAX_CHARACTERS).split("\n"), 1):
        line = _Line(text, f"{path}, line {number}")
        if not line.words:
            continue
        keyword = line.expect(*(("if", "otherwise") if section else ("attribute",)), "choose")
        if keyword == "attribute":
            if (name := line.name()) in names.attributes:
                line.fail(f"the attribute {name!r} is declared twice")
            line.expect(":")
            names.attributes.append(name)
            names.values.append([] if line.accept("continuous") else line.names())
        elif keyword == "choose":
            parent = None if line.words[-1:] == [":"] else line.name()
            line.expect(":")
            if parent in sections:
                line.fail(f"this choice was begun before, at {sections[parent].place}")
            section = sections[parent] = _Section(line.place, line.names())
        elif section:
            if keyword == "otherwise" and not all(rule.bounds for rule in section.rules):
                line.fail("this choice has an 'otherwise' already")
            section.rules.append(_rule(line, keyword == "if", names, section.classes))
            section.lines.append(number)
        if line.words:
            line.refuse("the end of the line (quote a name that has spaces)")
    return names, sections


def _declaration(unused: dict[str | None, _Section], parent: str | None) -> dict[str, Any]:
    """Takes the sections that it uses out of `unused`."""
    classes = unused.pop(parent).classes
    return {name: _declaration(unused, name) if name in unused else None for name in classes}


def _tree(section: _Section, names: Names, remark: Remark) -> tuple[Tree, dict[int, int]]:
    try:
        tree, deciding = tree_of(section.rules, names.value_counts, len(section.classes))
    except GapError as gap:
        example = " and ".join(_conditions(gap.bounds, names)) or "anything"
        fault = f"no rule covers {example}; add one, or end with 'otherwise CLASS'"
        raise RegistaError(f"{section.place}: {fault}") from None
    except RegistaError as error:
        raise RegistaError(f"{section.place}: {error}") from None
    used = set(deciding.tolist())
    for index, (rule, line) in enumerate(zip(section.rules, section.lines, strict=True)):
        if rule.bounds and index not in used:
            possible = all(low < high for low, high in rule.bounds.values())
            reason = "earlier rules take all its cases" if possible else "its conditions conflict"
            remark(f"line {line}: this rule never applies, since {reason}")
    return tree, {at: section.lines[index] for at, index in enumerate(deciding) if index >= 0}


def read_rules(path: Path, remark: Remark = lambda _: None) -> NamedTrees:
    """Trees that decide as the rules do. `remark` is told of each rule that can never apply."""
    names, sections = _parse(path)
    if None not in sections or not names.attributes:
        raise RegistaError(f"{path}: expected 'attribute' lines, and 'choose:' with the classes")
    unused = dict(sections)
    declared = _declaration(unused, None)
    for parent, section in unused.items():
        raise RegistaError(f"{section.place}: no choice leads to the class {parent!r}")
    try:
        classes = taxonomy(declared)
    except RegistaError as error:
        raise RegistaError(f"{path}: {error}") from None
    built = [
        _tree(sections[choice.parent], names, lambda text: remark(f"{path}, {text}"))
        for choice in classes.choices
    ]
    model = ClassTrees(classes, [tree for tree, _ in built])
    return NamedTrees(model, names._replace(classes=classes.labels), [lines for _, lines in built])
