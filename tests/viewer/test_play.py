import shlex
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from regista import RegistaError
from regista.agents.paper.trees import load_paper_trees
from regista.agents.paper.vocabulary import PAPER
from regista.learning.observations import load_observations
from regista.matches.bundle import layout
from regista.matches.drills.drill_file import load_drill
from regista.matches.entrants import read_entrant
from regista.matches.rcssserver import builtin_server, free_ports
from regista.protocol.show_line import COUNTS
from regista.training.drills.trial_book import TrialBook
from regista.viewer.live_pages import play_in_browser
from regista.viewer.play import PlayShow
from regista.viewer.venues import DrillVenue, MatchVenue, Server

STRIKER = """
time_limit: 40
ball: OP1
players:
  OP1: {side: attack, number: 9, at: [44, 0], jitter: 0.5}
outcomes: [{name: success, scorer: OP1}, {name: failure}]
"""
PATIENT_SERVER = """
from regista.cli.main import main
from regista.simulator.udp import server
server.THINK_SECONDS = 60.0
main()
"""


def take(tab, role):
    tab(f"[data-role='{role}']").click()
    expect(tab(f"[data-role='{role}']")).to_contain_text("you")


def play_out(viewer):
    viewer.run(lambda: [viewer.show.on_step(0) for _ in range(200)])


def labels(data):
    return [PAPER.classes[label] for label in data.labels]


def test_the_papers_loop_by_clicking(visit, serve, team, tmp_path):
    (drill := tmp_path / "striker.yaml").write_text(STRIKER)
    folder = tmp_path / "trials"
    viewer = serve(play_in_browser(drill, team=team, trials=folder))
    tab = visit(viewer)
    tab("#speed").select_option("16")
    take(tab, "OP1")
    for count, (y, outcome) in enumerate([(0, "Success"), (1, "Success"), (30, "Failure")], 1):
        tab.click(52, y, button="right")
        expect(tab("#banner")).to_contain_text(outcome)
        assert len(list(folder.rglob("trial-*.npz"))) == count
        tab.press("n")
        expect(tab("#banner")).to_contain_text("to start")
    expect(tab("#kept-count")).to_have_text("2 of 3")
    tab("#trials input").nth(1).click()
    expect(tab("#kept-count")).to_have_text("1 of 3")
    assert [path.name for path in folder.glob("*.npz")] == ["trial-0001.npz"]
    tab("#trials input").nth(1).click()
    expect(tab("#kept-count")).to_have_text("2 of 3")
    kept = load_observations(folder, PAPER)
    assert (kept.sources(), [e.outcome for e in kept.episodes]) == (["person"], ["success"] * 2)

    tab.button("Learn").click()
    expect(tab("#learned")).to_contain_text(f"from {len(kept)} rows (person)")
    assert list(load_paper_trees(folder / "learned" / "trees-1.npz")) == ["OP1"]
    tab.button("Rules").click()
    expect(tab("#sheet pre")).to_contain_text("then kick")
    tab.button("Close").click()
    tab.button("Watch the imitation").click()
    expect(tab("#banner")).to_contain_text("Success (goal)")  # with no script, it would only wait
    assert len(list(folder.rglob("trial-*.npz"))) == 3
    tab.seek(0)
    tab(".chip:enabled").click()
    expect(tab(".path b").last).to_contain_text("kick")


def test_a_click_acts_in_the_next_cycle(visit, serve, team, tmp_path):
    viewer = serve(play_in_browser(team=team, trials=tmp_path))
    tab = visit(viewer)
    take(tab, "OP2")
    viewer.run(lambda: [viewer.show.on_step(0) for _ in range(5)])
    tab.await_cycle(5)
    player = viewer.show.bout.trial.pitch.game.players[10]
    dashes = int(player.counts.dashes)
    ahead = complex(player.pos) + 15 * np.exp(1j * np.radians(player.body))
    tab.click(ahead.real, ahead.imag)
    expect(tab(".orders .arrow")).to_have_count(1)
    tab.press("ArrowRight")
    tab.await_cycle(6)
    assert (dashes, player.counts.dashes) == (0, 1)
    play_out(viewer)
    (path,) = tmp_path.rglob("*.npz")
    assert labels(load_observations(path).of_role("OP2"))[:6] == ["Wait"] * 5 + ["dash0"]


def test_two_tabs_share_a_trial_and_a_closed_one_hands_back(visit, serve, team, tmp_path):
    viewer = serve(play_in_browser(team=team, trials=tmp_path))
    first, second = visit(viewer), visit(viewer)
    take(second, "OP2")
    expect(first("[data-role=OP2]")).to_be_disabled()
    take(first, "OP1")
    viewer.run(lambda: viewer.show.on_step(0))
    first.press("k")
    second.press("a")
    expect(first("#orders [aria-pressed=true]").last).to_contain_text("Keep")
    expect(second("#orders [aria-pressed=true]").last).to_contain_text("Auto")
    viewer.run(lambda: viewer.show.on_step(0))
    second.page.close()
    expect(first("[data-role=OP2]")).to_contain_text("program")
    play_out(viewer)
    (path,) = tmp_path.rglob("*.npz")
    data = load_observations(path)
    assert labels(data.of_role("OP2")) == ["Wait", "Auto"]
    assert labels(data.of_role("OP1"))[:3] == ["Wait", "Keep", "Keep"]
    assert viewer.run(lambda: viewer.show.explain(2, 10))["driver"] == "script"
    assert viewer.run(lambda: viewer.show.explain(1, 10))["driver"] == "person"


def test_a_shirt_in_a_match_obeys_is_recorded_and_is_imitated(team, tmp_path):
    with play_in_browser(against="regista", team=team, trials=tmp_path) as viewer:
        show = viewer.show
        while show.bout.scene().mode != "play_on":
            show.on_step(0)
        player = show.bout.match.state.game.players[3]
        goal = complex(player.pos) - 10
        show.on_take(1, "4")
        show.on_order(1, "dash", (goal.real, goal.imag))
        for _ in range(22):
            show.on_step(0)
        assert abs(player.pos - goal) < 2.0
        show.leave(1)
        data = load_observations(tmp_path, PAPER)
        assert (data.roles, len(data), data.episodes[0].outcome) == (("4",), 22, "handed-back")
        show.on_learn(0)
        show.on_imitate(0)
        for _ in range(60):
            show.on_step(0)
        drivers = {show.explain(frame, 3)["driver"] for frame in range(0, 60, 5)}
        assert drivers == {"brain", "trees"}


@pytest.fixture(params=["regista serve", "rcssserver"])
def server(request, tmp_path, monkeypatch):
    if request.param == "rcssserver":
        return Server(str(request.getfixturevalue("rcssserver")), tmp_path / "logs")
    # A busy machine must not lose a cycle, so both ends wait for longer.
    monkeypatch.setattr("regista.matches.lockstep.THINK_SECONDS", 90.0)
    *python, _, _, command = builtin_server([])
    return Server((*python, "-c", PATIENT_SERVER, command), tmp_path / "logs")


def test_on_a_server_an_order_acts_in_the_next_cycle(team, server, tmp_path):
    (drill := tmp_path / "striker.yaml").write_text(STRIKER)
    venue = DrillVenue(load_drill(drill), team, server, [])
    with closing(PlayShow(venue, 0, TrialBook(tmp_path))) as show:
        show.on_take(1, "OP1")
        for _ in range(2):  # the second starts with the ball in the net
            show.on_pause(1, False)
            show.tick()
            before = show.bout.scene()
            show.on_order(1, "kick", (52, 0))
            show.tick()
            after = show.bout.scene()
            kicks = after.rows[8, COUNTS] - before.rows[8, COUNTS]
            assert (after.time - before.time, kicks, after.mode) == (1, 1, "play_on")
            with pytest.raises(RegistaError, match="only the built-in simulator"):
                show.on_pause(1, True)
            while show.live:
                show.tick()
            show.on_new(1)
    assert [e.outcome for e in load_observations(tmp_path).episodes] == ["success"] * 2


def test_a_match_on_rcssserver_waits_for_the_start(team, rcssserver, tmp_path):
    server = Server(str(rcssserver), tmp_path / "logs")
    venue = MatchVenue(team, read_entrant("formation-only"), server, ["server::half_time=3"])
    with closing(PlayShow(venue, 0, TrialBook(tmp_path))) as show:
        show.tick()
        assert (show.tape.teams, len(show.tape)) == (("Regista", "null"), 1)
        show.on_take(1, "4")
        show.on_pause(1, False)
        while show.live:
            show.tick()
        assert (show.tape.teams, show.bout.scene().time) == (("Regista", "FormationOnly"), 60)
    data = load_observations(tmp_path)
    assert (data.roles, set(labels(data)), data.sources()) == (("4",), {"Wait"}, ["person"])


@pytest.mark.parametrize("bundled", [True, False])
def test_a_folders_agents_join_in_the_order_of_their_shirts(
    team, server, tmp_path, monkeypatch, bundled
):
    ports, folder = free_ports(), tmp_path / "Visitors"
    monkeypatch.setattr("regista.matches.entrants.TOURNAMENT_PORTS", ports)
    (folder / layout.RUNTIME).mkdir(parents=True)
    if bundled:
        (folder / layout.INTERPRETER).touch()
    agent = shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("fake_agent.py"))])
    port = f"${layout.PORT_VARIABLE}" if bundled else ports.player
    (folder / "start").write_text(f"#!/bin/sh\nexec {agent} {port} Visitors $3\n")
    (folder / "start").chmod(0o755)
    venue = MatchVenue(team, read_entrant(str(folder)), server, ["server::half_time=1"])
    with closing(PlayShow(venue, 0, TrialBook(tmp_path))) as show:
        show.on_pause(1, False)
        while show.live:
            show.tick()
        assert (show.tape.teams, show.bout.scene().time) == (("Regista", "Visitors"), 20)
    joined = (folder / "joined").read_text().splitlines()
    assert {f"{number} {number}" for number in range(1, 12)} <= set(joined)
