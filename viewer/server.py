"""The web server: on loopback, for its own page alone, with no file but the page's."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Coroutine
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from aiohttp import web

from ..soccer.errors import RegistaError
from .editor import Editor
from .hub import Hub
from .show import Show

LOOPBACK = "127.0.0.1"
PAGE = Path(str(files(__package__) / "page"))
LONGEST_REQUEST = 4096
HEARTBEAT_SECONDS = 20.0

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _file(path: Path) -> Handler:
    async def send(_request: web.Request) -> web.Response:
        kind = _TYPES[path.suffix]
        return web.Response(body=path.read_bytes(), content_type=kind, headers=_HEADERS)

    return send


def _application(hub: Hub, port: int) -> web.Application:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}

    @web.middleware
    async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Host stops a site that rebinds its name to loopback, and Origin stops any other."""
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        optional = origin is None and request.path != "/socket"
        if host not in hosts or not (optional or origin == f"http://{host}"):
            raise web.HTTPForbidden(text=f"Open http://{LOOPBACK}:{port}/ itself.")
        return await handler(request)

    async def connect(request: web.Request) -> web.WebSocketResponse:
        channel = web.WebSocketResponse(
            timeout=1.0, heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=LONGEST_REQUEST
        )
        await channel.prepare(request)
        await hub.serve(channel)
        return channel

    app = web.Application(middlewares=[own_page_only])
    app.router.add_get("/socket", connect)
    app.router.add_get("/", _file(PAGE / "index.html"))
    for path in PAGE.rglob("*"):
        if path.suffix in _TYPES:
            app.router.add_get(f"/{path.relative_to(PAGE).as_posix()}", _file(path))
    app.on_shutdown.append(lambda _: hub.dismiss_tabs())
    return app


class Viewer:
    """Serves `url` from a thread of its own until it is closed. A port of 0 is any free one."""

    def __init__(self, make_show: Callable[[], Show], editor: Editor, port: int = 0) -> None:
        try:
            listener = socket.create_server((LOOPBACK, port))
        except (OSError, OverflowError) as error:
            raise RegistaError(f"cannot listen on port {port}: {error}") from None
        try:
            self.show = make_show()
        except BaseException:
            listener.close()
            raise
        self.url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        self._hub, self._loop = Hub(self.show, editor), asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._await(self._start(listener))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _await(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _start(self, listener: socket.socket) -> None:
        self._runner = web.AppRunner(_application(self._hub, listener.getsockname()[1]))
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()
        self._clock = asyncio.create_task(self._hub.keep_time())

    async def _stop(self) -> None:
        self._clock.cancel()
        await self._runner.cleanup()

    def run(self, job: Callable[[], Any]) -> Any:
        """Do something to `show` between two cycles, and let the pages know."""
        return self._await(self._hub.run(job))

    def close(self) -> None:
        try:
            self._await(self._stop())
        finally:
            self._hub.close()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
