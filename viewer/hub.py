"""Between one show and its tabs: it keeps time, takes requests in turn, and tells every tab."""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import msgspec
from aiohttp import WSMsgType, web

from ..soccer.errors import RegistaError
from .editor import Editor
from .requests import Request, prepare
from .show import Show
from .tape import Tape

_log = logging.getLogger(__name__)


class _News(NamedTuple):
    """Taken on the show's thread, so its parts agree."""

    state: str
    tape: Tape
    length: int
    period: float | None


def _encode(message: object) -> str:
    # Numbers come as numpy's, and file names may hold bytes that are not text.
    plain = msgspec.to_builtins(message, enc_hook=lambda number: number.item())
    return json.dumps(plain)


def _complaint(error: Exception) -> str:
    if not isinstance(error, RegistaError | OSError):
        _log.error("the viewer met an error", exc_info=error)
    return str(error) or type(error).__name__


class Hub:
    def __init__(self, show: Show, editor: Editor) -> None:
        self.show, self._editor = show, editor
        self._thread = ThreadPoolExecutor(1, "show")
        self._aside = ThreadPoolExecutor(1, "slow")
        self._tab_numbers = count(1)
        self._listeners: set[asyncio.Event] = set()
        self._sockets: set[web.WebSocketResponse] = set()
        self._news = self._gather_news()

    def _gather_news(self) -> _News:
        show = self.show
        state = _encode({"state": show.state() | {"formation": self._editor.state()}})
        return _News(state, show.tape, len(show.tape), show.period())

    async def run(self, job: Callable[[], Any]) -> Any:
        """On the show's thread, after whatever is waiting there."""

        def work() -> Any:
            try:
                return job()
            finally:
                self._news = self._gather_news()

        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            for listener in self._listeners:
                listener.set()

    async def keep_time(self) -> None:
        """One tick is in line at a time, so a request never waits for more than one."""
        changed, clock, due = asyncio.Event(), asyncio.get_running_loop().time, 0.0
        self._listeners.add(changed)
        while True:
            changed.clear()
            if (period := self._news.period) is None:
                await changed.wait()
                continue
            due = max(due + period, clock())
            await asyncio.sleep(due - clock())
            await self.run(self._tick)

    def _tick(self) -> None:
        try:
            self.show.tick()
        except Exception as error:
            with suppress(Exception):  # the first complaint is the one that matters
                self.show.fail(_complaint(error))

    async def serve(self, socket: web.WebSocketResponse) -> None:
        tab, changed = next(self._tab_numbers), asyncio.Event()
        await socket.send_str(_encode({"tab": tab}))
        self._listeners.add(changed)
        self._sockets.add(socket)
        tasks = {asyncio.create_task(self._keep_informed(socket, changed))}
        try:
            await self.run(lambda: self.show.enter(tab))
            async for message in socket:
                if message.type == WSMsgType.TEXT:
                    tasks.add(task := asyncio.create_task(self._answer(socket, tab, message.data)))
                    task.add_done_callback(tasks.discard)
        finally:
            self._listeners.discard(changed)
            self._sockets.discard(socket)
            for task in tasks:
                task.cancel()
            await asyncio.shield(self.run(lambda: self.show.leave(tab)))

    async def _keep_informed(self, socket: web.WebSocketResponse, changed: asyncio.Event) -> None:
        """A tab that reads slowly gets fewer, longer messages, and holds nobody up."""
        state, serial, sent = "", 0, 0
        with suppress(ConnectionError):
            while await changed.wait():
                changed.clear()
                news = self._news
                if news.state != state:
                    await socket.send_str(state := news.state)
                if news.tape.serial != serial:
                    serial, sent = news.tape.serial, 0
                if news.length > sent:
                    await socket.send_bytes(news.tape.frames(sent, news.length))
                    sent = news.length

    async def _answer(self, socket: web.WebSocketResponse, tab: int, text: str) -> None:
        reply: dict[str, Any] = {"id": None}
        try:
            request = msgspec.json.decode(text, type=Request)
            reply["id"] = request.id
            call, is_slow = prepare(request, tab, (self.show, self._editor))
            if is_slow:
                result = await asyncio.wrap_future(self._aside.submit(call))
                reply["result"] = await self.run(lambda: result)
            else:
                reply["result"] = await self.run(call)
        except (msgspec.DecodeError, RecursionError) as error:
            reply["error"] = str(error)
        except Exception as error:
            reply["error"] = _complaint(error)
        with suppress(ConnectionError):
            await socket.send_str(_encode(reply))

    async def dismiss_tabs(self) -> None:
        await asyncio.gather(*(socket.close() for socket in list(self._sockets)))

    def close(self) -> None:
        self._aside.shutdown()
        self._thread.shutdown()
        self.show.close()
