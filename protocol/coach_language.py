"""An online coach's `say`. Directives are checked for their outline only, and passed on."""

import re
from typing import NamedTuple

from .expressions import parse_all
from .tokens import SPEECH_CHARACTERS

RATIONED_KINDS = ("meta", "info", "advice", "define", "delete", "rule")

_QUOTED = rf'"[{re.escape(SPEECH_CHARACTERS)}]+"'
_SAY = re.compile(r"\s*\(\s*say\s*(\(\s*([a-z]++).*\))\s*+\)\s*", re.DOTALL)
_FREEFORM = re.compile(rf"\(\s*freeform\s*({_QUOTED})\s*\)")
_DIRECTIVE = re.compile(rf"(?:{_QUOTED}|[\w\s(){{}}.+\-*/<>=!])+", re.ASCII)
_SPACING = re.compile(rf"({_QUOTED})|\s+")


class Advice(NamedTuple):
    kind: str
    text: str

    def understood_by(self, versions: tuple[int, int]) -> bool:
        """`versions` are the lowest and highest that a player announced with `clang`."""
        oldest = 8 if self.kind in ("delete", "rule") else 7
        return versions[0] <= 8 and oldest <= versions[1]


def read_advice(command: str, freeform_limit: int) -> Advice | None:
    """None if it is not in the coach language."""
    if not (said := _SAY.fullmatch(command)):
        return None
    text, kind = said.groups()
    if (freeform := _FREEFORM.fullmatch(text)) and len(freeform[1]) - 2 <= freeform_limit:
        return Advice(kind, f"(freeform {freeform[1]})")
    if kind not in RATIONED_KINDS or not _DIRECTIVE.fullmatch(text):
        return None
    try:
        [[_, _, *_]] = parse_all(text)
    except ValueError:
        return None
    return Advice(kind, _SPACING.sub(lambda found: found[1] or " ", text))
