"""How much a team's coach may say."""

from collections import Counter

from ...soccer.modes import Mode
from ..state import Game
from .settings import Settings


class Rations:
    """They belong to the team, so a coach gains nothing by joining again."""

    def __init__(self, game: Game, settings: Settings) -> None:
        self._game, self._settings = game, settings
        self._freeforms = 0
        self._said: Counter[tuple[int, str]] = Counter()  # by window and kind

    def take(self, kind: str, play_on_since: int) -> str | None:
        """Count a message, or give the server's reason for refusing it."""
        game, settings = self._game, self._settings
        playing = game.calls.mode == Mode.PLAY_ON
        if kind == "freeform":
            return self._take_freeform(int(game.time) - play_on_since if playing else None)
        if playing:
            kind = "del" if kind == "delete" else kind
            window = int(game.time) // max(settings.clang_win_size, 1)
            if self._said[window, kind] >= getattr(settings, f"clang_{kind}_win"):
                return f"said_too_many_{kind}_messages"
            self._said[window, kind] += 1
        return None

    def _take_freeform(self, cycles_of_play: int | None) -> str | None:
        server, wait = self._game.rules.server, self._settings.freeform_wait_period
        if cycles_of_play is not None and not (
            cycles_of_play > wait and cycles_of_play % wait < self._settings.freeform_send_period
        ):
            return "cannot_say_freeform_while_playon"
        # The allowance is renewed for extra time.
        periods = 1 + self._game.calls.halves_played // max(server.nr_normal_halfs, 1)
        if 0 <= server.say_coach_cnt_max * min(periods, 2) <= self._freeforms:
            return "said_too_many_freeform_messages"
        self._freeforms += 1
        return None
