"""Writes the logs of a match that is played in process, where no command was ever text."""

from pathlib import Path
from typing import Annotated

import numpy as np

from ..protocol.coaching import order_texts
from ..protocol.command_writer import write_command
from ..protocol.printer import put, put_all, put_digits
from ..protocol.scanner import Text
from ..simulator.calls import announcements_since, call_name
from ..simulator.log_writer import LogWriter
from ..simulator.state import PLAYER_COUNT, Call
from ..soccer.commands import KEEP, CoachOrders
from ..soccer.compiled import bind, compiled
from ..soccer.pitch import TEAM_SIZE
from ..soccer.records import Bytes, Ints, new
from .builtin import BuiltinMatch, Match

_COMMA, _NEWLINE = b",\n"


class _Page:
    """A cycle's lines of the command log."""

    time: int  # before the step
    stopped: int
    senders: Annotated[Bytes, PLAYER_COUNT, 32]
    sender_lengths: Annotated[Ints, PLAYER_COUNT]
    datagram: Text
    lines: Text


class Scribe:
    """Plays a match a cycle at a time, and writes each down."""

    def __init__(
        self, match: BuiltinMatch, folder: Path, teams: tuple[str, str], version: int
    ) -> None:
        self._match, self._teams = match, teams
        self._announced = 0
        self._page = page = new(_Page)
        for index in range(PLAYER_COUNT):
            sender = f"\tRecv {teams[index // TEAM_SIZE]}_{index % TEAM_SIZE + 1}: ".encode()
            page.senders[index, : len(sender)] = np.frombuffer(sender, np.uint8)
            page.sender_lengths[index] = len(sender)
        self._write_page = bind(_write_page, page, match.state)
        self._coached = bind(_coached, match.state)
        self.logs = LogWriter(match.state.game, folder, teams, version)

    def advance(self, cycles: int) -> bool:
        game, page, chars = self._match.state.game, self._page, self._page.lines.chars
        for _ in range(cycles):
            page.time, page.stopped = game.time, game.stopped
            going = self._match.advance(1)
            self.logs.add_command_lines(chars[: self._write_page()].tobytes())
            if self._coached():
                self._write_orders()
            if game.announced > self._announced:
                self._write_calls()
            self.logs.frame()
            if not going:
                return False
        return True

    def _write_calls(self) -> None:
        game = self.logs.game
        for announcement in announcements_since(game, self._announced):
            if announcement.call not in (Call.SUBSTITUTION, Call.NEW_GOALIE):
                self.logs.called(call_name(announcement), announcement)
        self._announced = game.announced

    def _write_orders(self) -> None:
        for team, bench in zip(self._teams, self._match.state.benches, strict=True):
            for text in order_texts(bench.orders):
                line = f"{self._page.time},{self._page.stopped}\tRecv {team}_Coach: {text}\n"
                self.logs.add_command_lines(line.encode())


@compiled
def _write_page(page: _Page, match: Match) -> int:
    lines = page.lines
    lines.at = 0
    for index in match.game.order:
        put_digits(lines, page.time, 1)
        put(lines, _COMMA)
        put_digits(lines, page.stopped, 1)
        put_all(lines, page.senders[index, : page.sender_lengths[index]])
        size = write_command(page.datagram, match.commands[index], False)
        put_all(lines, page.datagram.chars[: size - 1])
        put(lines, _NEWLINE)
    return lines.at


@compiled
def _coached(match: Match) -> bool:
    return _has_orders(match.benches[0].orders) or _has_orders(match.benches[1].orders)


@compiled
def _has_orders(orders: CoachOrders) -> bool:
    changes = 0
    for kind in orders.new_types:
        changes += kind != KEEP
    return orders.announce or changes > 0
