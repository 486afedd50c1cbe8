import asyncio
import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import aiohttp
import pytest

from regista import RegistaError
from regista.cli.watch import watch
from regista.viewer.live_pages import play_in_browser
from regista.viewer.pages import edit_formation


@pytest.fixture(scope="module")
def viewer():
    with edit_formation() as viewer:
        yield viewer


def status(url, path, **headers):
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        connection.close()
        return response.status


def converse(viewer, *messages, origin):
    async def talk():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{viewer.url}socket", origin=origin) as socket,
        ):
            replies = []
            for message in messages:
                await socket.send_str(message if isinstance(message, str) else json.dumps(message))
                while "id" not in (reply := await socket.receive_json()):
                    pass
                replies.append(reply)
            return replies

    return asyncio.run(talk())


def test_only_the_pages_files_are_served_and_only_under_its_own_name(viewer):
    url, port = viewer.url, urlsplit(viewer.url).port
    assert urlsplit(url).hostname == "127.0.0.1"
    assert status(url, "/") == status(url, "/js/main.js", Host=f"localhost:{port}") == 200
    assert status(url, "/", Host=f"other.invalid:{port}") == 403
    assert status(url, "/", Origin="http://other.invalid") == 403
    for path in ("/server.py", "/../server.py", "/js/%2e%2e/%2e%2e/server.py", "/js/"):
        assert status(url, path) == 404


@pytest.mark.parametrize("origin", [None, "null", "http://other.invalid", "http://127.0.0.1:1"])
def test_only_its_own_page_may_connect(viewer, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        converse(viewer, origin=origin)


def test_bad_requests_are_refused_one_by_one(viewer):
    shape = {"id": 1, "do": "shape"}
    replies = converse(
        viewer,
        "{",
        {"id": 1, "do": "order"},
        shape,
        shape | {"arguments": {"phase": "attack", "ball": [1e9, 0]}},
        {"id": 1, "do": "save", "arguments": {"out": "elsewhere.yaml"}},
        shape | {"arguments": {"phase": "attack", "ball": [0, 0]}},
        origin=viewer.url.rstrip("/"),
    )
    causes = ["truncated", "cannot order", "`phase`", "$.ball[0]", "unknown field `out`"]
    assert [c in r["error"] for c, r in zip(causes, replies, strict=False)] == [True] * 5
    assert len(replies[-1]["result"]["players"]) == 11


def test_mistakes_are_named(viewer, team, tmp_path):
    with pytest.raises(RegistaError, match="cannot listen on port"):
        edit_formation(port=urlsplit(viewer.url).port)
    with pytest.raises(RegistaError, match="no role to play"):
        play_in_browser("lone-dribbler", team=team, trials=tmp_path)
    with pytest.raises(RegistaError, match="just one of"):
        watch(tmp_path, seed=1)
    with pytest.raises(RegistaError, match="expected HOST, HOST:PORT or PORT"):
        watch(connect="127.0.0.1:six")


def test_the_command_prints_its_address_and_stops_when_told(short_log, tmp_path):
    command = [sys.executable, "-m", "regista.cli", "watch", short_log.parent, "--no-browser"]
    with subprocess.Popen([*command, "--json"], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        try:
            assert status(json.loads(process.stdout.readline())["url"], "/") == 200
        finally:
            process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
