"""The formation editor's side of the page. The players' own interpolation draws every picture."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from ..formations.draft import Draft
from ..formations.formation import Phase, positions
from ..formations.samples import FALLBACKS
from ..formations.yaml_format import PHASES, ROLES, format_draft
from ..soccer.errors import RegistaError
from ..soccer.files import replacing
from ..soccer.geometry import Vec
from ..soccer.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE
from ..soccer.spelling import unknown_key_message

_X, _Y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN
Point = tuple[Annotated[float, Meta(ge=-_X, le=_X)], Annotated[float, Meta(ge=-_Y, le=_Y)]]
Shirt = Annotated[int, Meta(ge=1, le=TEAM_SIZE)]


def _phase(name: str) -> Phase:
    if name not in PHASES:
        raise RegistaError(unknown_key_message(name, PHASES, "phase"))
    return PHASES[name]


def _pairs(points: Any) -> list[list[float]]:
    return [[round(float(point.real), 3), round(float(point.imag), 3)] for point in points]


class Editor:
    """It writes to `out` alone, and asks before replacing what it did not write itself."""

    def __init__(self, draft: Draft, name: str, out: Path) -> None:
        self._name, self._out = name, out
        self._history, self._at = [draft], 0
        self._formation = draft.build()
        self._saved, self._written, self._revision = draft, b"", 0

    @property
    def draft(self) -> Draft:
        return self._history[self._at]

    def state(self) -> dict[str, Any]:
        draft = self.draft
        return {
            "revision": self._revision,
            "name": self._name,
            "out": str(self._out),
            "unsaved": draft is not self._saved,
            "saved": bool(self._written),
            "can_undo": self._at > 0,
            "can_redo": self._at < len(self._history) - 1,
            "mirrored": bool(draft.partners),
            "roles": [role.name.lower() for role in draft.roles],
            "role_names": list(ROLES),
            "phases": {name: self._borrows_from(phase) for name, phase in PHASES.items()},
        }

    def _borrows_from(self, phase: Phase) -> str | None:
        own = phase in self.draft.phases
        return None if own else FALLBACKS.get(phase, Phase.DEFENCE).name.lower()

    def _go_to(self, at: int) -> None:
        self._at, self._revision = min(max(at, 0), len(self._history) - 1), self._revision + 1
        self._formation = self.draft.build()

    def _adopt(self, draft: Draft) -> None:
        draft.build()  # a bad edit changes nothing
        self._history[self._at + 1 :] = [draft]
        self._go_to(self._at + 1)

    def on_shape(self, _tab: int, phase: str, ball: Point) -> dict[str, Any]:
        shape = self._formation.shapes[_phase(phase)]
        return {
            "players": _pairs(positions(self._formation, _phase(phase), Vec(*ball))),
            "samples": _pairs(shape.balls[: shape.sample_count]),
            "triangles": shape.corners[: shape.triangle_count].tolist(),
        }

    def on_move_player(self, _tab: int, phase: str, ball: Point, number: Shirt, to: Point) -> None:
        self._adopt(self.draft.move_player(_phase(phase), Vec(*ball), number, Vec(*to)))

    def on_remove_sample(self, _tab: int, phase: str, ball: Point) -> None:
        self._adopt(self.draft.remove_sample(_phase(phase), Vec(*ball)))

    def on_give_role(self, _tab: int, number: Shirt, role: str) -> None:
        if role not in ROLES:
            raise RegistaError(unknown_key_message(role, ROLES, "role"))
        self._adopt(self.draft.give_role(number, ROLES[role]))

    def on_undo(self, _tab: int) -> None:
        self._go_to(self._at - 1)

    def on_redo(self, _tab: int) -> None:
        self._go_to(self._at + 1)

    def on_yaml(self, _tab: int) -> str:
        return format_draft(self.draft)

    def on_save(self, _tab: int, replace: bool = False) -> bool:
        """False if the person must first agree to replace the file."""
        out, text = self._out, format_draft(self.draft).encode()
        if out.is_file() and not replace and out.read_bytes() != self._written:
            return False
        with replacing(out, "the formation") as file:
            file.write(text)
        self._saved, self._written = self.draft, text
        return True
