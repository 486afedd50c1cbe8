import asyncio
import json
import random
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
                async for news in socket:
                    if news.type == aiohttp.WSMsgType.TEXT and "id" in news.json():
                        replies.append(news.json())
                        break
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


SOUND_REQUESTS = {
    "take": {"role": "OP1"},
    "order": {"verb": "kick", "point": [10, -5]},
    "step": {},
    "new": {},
    "imitate": {},
    "pause": {"paused": True},
    "speed": {"speed": 2},
    "explain": {"frame": 0, "player": 9},
    "keep": {"name": "trial-0001.npz", "kept": True},
    "rules": {"role": "OP1"},
    "shape": {"phase": "attack", "ball": [0, 0]},
    "move_player": {"phase": "defence", "ball": [3, 4], "number": 4, "to": [1, 2]},
    "remove_sample": {"phase": "attack", "ball": [0, 0]},
    "give_role": {"number": 4, "role": "winger"},
    "undo": {},
    "redo": {},
    "yaml": {},
}
ODD_VALUES = [None, True, -1, 0, 1, 21, 22, 2**70, 0.5, 1e308, "", "../x", "\ud800", "a\0", {}, []]
ODD_VALUES += [[0], [0, 0], [57.5, -39], [1e-300, 0], [0, "a"]]
ODD_VALUES += ["goalie", "kick_off", "shoot", "OP2"]


def mutated_request(dice):
    do, arguments = dice.choice(list(SOUND_REQUESTS.items()))
    request = {"id": 1, "do": do, "arguments": dict(arguments)}
    holder = request["arguments"] if arguments and dice.random() < 0.9 else request
    if dice.random() < 0.6:
        holder[dice.choice(list(holder))] = dice.choice(ODD_VALUES)
    text = json.dumps(request)
    return text if dice.random() < 0.95 else text[: dice.randrange(len(text))] + "[" * 2000


def test_mutated_requests_are_answered_or_refused_and_break_nothing(
    team, tmp_path, caplog, monkeypatch
):
    # With no clock, only the requests move the trial on, and every run meets the same states.
    monkeypatch.setattr("regista.viewer.live.LiveShow.period", lambda _: None)
    dice = random.Random(0)
    requests = [mutated_request(dice) for _ in range(400)]
    with play_in_browser(team=team, trials=tmp_path) as viewer:
        replies = converse(viewer, *requests, origin=viewer.url.rstrip("/"))
        assert viewer.show.notice == ""
    assert len(replies) == len(requests)
    assert 100 < sum("error" in reply for reply in replies) < 300
    assert caplog.text == ""  # an error that is not a refusal is logged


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
