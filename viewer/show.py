"""What a page shows. All of a show's methods run on one thread, one at a time."""

from typing import Annotated, Any

from msgspec import Meta

from ..protocol.show_line import PLAYERS
from ..soccer.errors import RegistaError
from .tape import Tape

Json = dict[str, Any]
Frame = Annotated[int, Meta(ge=0)]
PlayerIndex = Annotated[int, Meta(ge=0, lt=PLAYERS)]


class Show:
    """A method `on_x(tab, ...)` answers a page's request "x". Its annotations are enforced."""

    kind = "none"
    title = ""

    def __init__(self) -> None:
        self.tape = Tape()
        self.live = False  # whether the tape still grows
        self.notice = ""  # something that the person should know

    def state(self) -> dict[str, Any]:
        about = {"kind": self.kind, "title": self.title, "live": self.live, "notice": self.notice}
        return about | {"tape": self.tape.describe()}

    def period(self) -> float | None:
        """Seconds until the next `tick`, or None while there is nothing to do."""
        return None

    def tick(self) -> None:
        """Let time pass."""

    def fail(self, message: str) -> None:
        """A tick went wrong."""
        self.live, self.notice = False, message

    def enter(self, tab: int) -> None:
        """A page has opened."""

    def leave(self, tab: int) -> None:
        """It has closed."""

    def close(self) -> None:
        """Save what is unsaved, and end what was started."""

    def explain(self, frame: int, player: int) -> Json:
        raise RegistaError("a server shows what players do, not why: record them with --record")

    def on_explain(self, _tab: int, frame: Frame, player: PlayerIndex) -> Json:
        if frame >= len(self.tape):
            raise RegistaError("that cycle has not been played")
        return self.explain(frame, player)
