"""Series and training on a Ray cluster of two nodes, all on loopback."""

import socket
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from regista import (
    Budget,
    MatchSettings,
    RegistaError,
    load_team_file,
    play_match,
    run_positioning_experiment,
)
from regista.matches.workers import Workers
from regista.training.outlook.train import train_outlook
from regista.training.positioning.train import Regime, train_positioning
from regista.training.self_play import Schedule
from regista.training.tactics.tuning import Tuning, train_tactics
from regista.training.trees.train import train_trees

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")

NODE = {"node_ip_address": "127.0.0.1", "include_log_monitor": False}
SHORT = MatchSettings(games=2, options=["server::half_time=20"])


@pytest.fixture(scope="module", autouse=True)
def loopback_only():
    # Ray's sockets need a shorter path than pytest's folders have.
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as folder:
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # on any system: stay on loopback
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_worker_niceness", "0")  # at Ray's 15, a busy machine starves them
        # A dead node fails a check at once, while a slow one still has 10 s for each.
        patch.setenv("RAY_health_check_initial_delay_ms", "0")
        patch.setenv("RAY_health_check_period_ms", "500")
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("HOME", folder)  # for the cluster's token
        # Even with the dashboard and the statistics off, this server calls other hosts.
        patch.setattr(
            "ray._private.node.Node.start_api_server",
            lambda node, **_: setattr(node, "_webui_url", None),
        )
        yield


@pytest.fixture(scope="module")
def cluster():
    import ray
    from ray.cluster_utils import Cluster

    cluster = Cluster(True, head_node_args=NODE | {"include_dashboard": False, "no_monitor": True})
    yield cluster
    ray.shutdown()
    cluster.shutdown()


def test_a_wrong_address_is_named():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(RegistaError, match="no cluster answers"):
            list(Workers(ray=f"127.0.0.1:{unheard.getsockname()[1]}").map(pow, 2, [1]))
    with pytest.raises(RegistaError, match="expected HOST:PORT"):
        list(Workers(ray="127.0.0.1").map(pow, 2, [1]))


def test_a_game_over_udp_is_refused():
    with pytest.raises(RegistaError, match="--ray needs two Regista teams"):
        play_match(settings=MatchSettings(server="rcssserver", ray="127.0.0.1"))


def test_a_series_brings_the_same_games_and_logs_home(cluster, tmp_path):
    here, away = (
        play_match("regista", "formation-only", replace(SHORT, out=tmp_path / name, ray=address))
        for name, address in (("here", None), ("away", cluster.address))
    )
    for ours, theirs in zip(here.games, away.games, strict=True):
        assert replace(theirs, log=ours.log) == ours
        commands = [Path(game.log).with_suffix(".rcl").read_bytes() for game in (ours, theirs)]
        assert commands[0] == commands[1]
    assert Path(away.games[1].log).parent == tmp_path / "away" / "game-002"


def test_positioning_learns_the_same_tables(cluster, tmp_path):
    regime = Regime(review=1, series=0, options=SHORT.options)
    here, away = tmp_path / "here.npz", tmp_path / "away.npz"
    for out, address in ((here, None), (away, cluster.address)):
        report = train_positioning(load_team_file(), out, Schedule(2, 2, ray=address), regime)
    assert report.history[-1].decisions > 0
    assert here.read_bytes() == away.read_bytes()


def test_the_outlook_learns_the_same_weights(cluster, tmp_path):
    here, away = tmp_path / "here.npz", tmp_path / "away.npz"
    for out, address in ((here, None), (away, cluster.address)):
        report = train_outlook(load_team_file(), out, Schedule(2, 1, ray=address))
    assert report.decisions > 1000
    assert here.read_bytes() == away.read_bytes()


def test_the_positioning_experiment_finds_the_same(cluster):
    teams, budget = [load_team_file()] * 2, Budget(1, 1, 0, ["server::half_time=3"])
    here, away = (
        run_positioning_experiment(*teams, budget, [0], Workers(ray=address)).outcomes
        for address in (None, cluster.address)
    )
    assert any(outcome.surprise[0] for outcome in here)
    assert [outcome.surprise for outcome in here] == [outcome.surprise for outcome in away]


def test_tuning_writes_the_same_files(cluster, tmp_path, monkeypatch):
    pytest.importorskip("cma")
    monkeypatch.setattr("regista.training.tactics.report.can_draw", lambda: False)
    options = [*SHORT.options, "server::goal_width=60"]  # goalless matches would all be alike
    tuning = Tuning(population=4, series=2, options=options)
    here, away = tmp_path / "here", tmp_path / "away"
    for out, address in ((here, None), (away, cluster.address)):
        train_tactics(load_team_file(), out, Schedule(1, 2, ray=address), tuning)
    ours, theirs = ({p.name: p.read_bytes() for p in out.iterdir()} for out in (here, away))
    assert ours == theirs


def test_a_users_mistake_on_a_node_is_still_one_line(cluster, tmp_path):
    (tmp_path / "mine.py").write_text("def look(mind, _):\n    raise ValueError('stiff neck')\n")
    settings = replace(
        SHORT, ray=cluster.address, overrides=[f"stages.look={tmp_path}/mine.py:look"]
    )
    with pytest.raises(RegistaError, match=r"^a decision failed in cycle 0, with .*stiff neck'\)$"):
        play_match(settings=settings)


def test_a_node_with_other_code_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("regista.matches.cluster.code_version", "older".lower)
    with pytest.raises(RegistaError, match="has another version of Regista"):
        list(Workers(ray=cluster.address).map(pow, 2, [1]))


def kill_in_play(cluster, node, over):
    """Ray names a worker's process after the call that it is running."""
    raylet = psutil.Process(node.all_processes["raylet"][0].process.pid)
    while not over.wait(0.05):
        with suppress(psutil.NoSuchProcess):
            for worker in raylet.children(recursive=True):
                if "ray::_call" in " ".join(worker.cmdline()):
                    worker.kill()
                    cluster.remove_node(node, allow_graceful=False)
                    return True
    return False


def test_training_loses_a_node_and_learns_the_same_trees(cluster, tmp_path):
    from ray.util import placement_group, remove_placement_group

    from regista.matches.cluster import connect

    here, away, over = tmp_path / "here.npz", tmp_path / "away.npz", threading.Event()
    expected = train_trees(load_team_file(), here, Schedule(1, 2))  # first, to compile for all
    connect(cluster.address)
    # Or the head might play both matches before the doomed node has begun one.
    heads_core = placement_group([{"CPU": 1}])
    assert heads_core.wait(120)
    with ThreadPoolExecutor() as pool:
        killed = pool.submit(kill_in_play, cluster, cluster.add_node(**NODE), over)
        killed.add_done_callback(lambda _: remove_placement_group(heads_core))
        try:
            report = train_trees(load_team_file(), away, Schedule(1, 2, ray=cluster.address))
        finally:
            over.set()
    assert killed.result()
    assert report == expected
    assert here.read_bytes() == away.read_bytes()
