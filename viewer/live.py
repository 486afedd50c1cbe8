"""A bout that is played as it is watched, at the pace that the page asks for."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from ..agents.insight import Json, describe_mind
from ..matches.seated import Trees
from ..soccer.errors import RegistaError
from .reruns import Diary
from .show import Show
from .tape import Tape
from .venues import Venue

CYCLE_SECONDS = 0.1
SLOWEST, FASTEST = 0.1, 16.0
SLOWEST_ON_A_SERVER = 0.25  # it waits 1.25 s for a player, and then goes on without
FRAMES_OF_LAG = 5  # by which a page may be behind, and still ask about the present


class LiveShow(Show):
    kind = "match"

    def __init__(self, venue: Venue, seed: int) -> None:
        super().__init__()
        self.venue, self.speed, self._opened = venue, 1.0, False
        self.begin(seed, {})

    def begin(self, seed: int, trees: Trees) -> None:
        """A new bout stands still until it is started."""
        self.live = False
        self.bout = self.venue.bout(seed, trees)
        self.diary = Diary(partial(self.venue.bout, seed, trees))
        self.title, self.notice = f"{self.venue.title}, seed {seed}", ""
        self.tape, self.live, self.paused = Tape(self.venue.cycles), True, True
        self.tape.add(self.bout.scene())

    @property
    def started(self) -> bool:
        return len(self.tape) > 1

    @property
    def can_pause(self) -> bool:
        return not self.venue.server or not self.started

    @property
    def slowest(self) -> float:
        return SLOWEST_ON_A_SERVER if self.venue.server else SLOWEST

    def state(self) -> dict[str, Any]:
        names = ("paused", "speed", "can_pause", "slowest", "started")
        return super().state() | {"clock": {name: getattr(self, name) for name in names}}

    def period(self) -> float | None:
        if self.live and not self.paused:
            return CYCLE_SECONDS / self.speed
        return None if self.venue.ground is None else CYCLE_SECONDS

    def tick(self) -> None:
        if self.live and not self.paused:
            self.play_cycle()
        elif self.venue.ground is not None:
            self.venue.ground.idle()

    def play_cycle(self) -> None:
        self.live = self.bout.step()
        self.tape.add(self.bout.scene())
        if not self.live:
            self.venue.after_bout()

    def fail(self, message: str) -> None:
        super().fail(message)
        self.venue.close()

    def enter(self, tab: int) -> None:
        if not self._opened:
            self._opened, self.paused = True, False

    def close(self) -> None:
        self.venue.close()

    def explain(self, frame: int, player: int) -> Json:
        if not self.venue.server:
            return describe_mind(self.diary.after(frame).thinker(player))
        if not self.started or frame < len(self.tape) - FRAMES_OF_LAG:
            raise RegistaError("on a server, only the cycle that is being played can be explained")
        return describe_mind(self.bout.thinker(player))

    def on_pause(self, _tab: int, paused: bool) -> None:
        if paused and not self.can_pause:
            raise RegistaError("only the built-in simulator can be paused")
        self.paused = paused

    def on_step(self, tab: int) -> None:
        if self.venue.server:
            raise RegistaError("only the built-in simulator can be stepped")
        self.paused = True
        if self.live:
            self.play_cycle()

    def on_speed(self, _tab: int, speed: Annotated[float, Meta(ge=SLOWEST, le=FASTEST)]) -> None:
        self.speed = max(speed, self.slowest)
