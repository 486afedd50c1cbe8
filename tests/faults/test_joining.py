"""One datagram of the welcome goes missing, or the server comes late."""

import socket
from contextlib import ExitStack

import pytest

from regista.agents.client.coach import run_coach
from regista.agents.client.link import Link
from regista.agents.client.player import run_player
from regista.agents.recordings.playback import Playback
from regista.simulator.udp.server import LOOPBACK
from regista.soccer.modes import Side
from regista.soccer.params import default_rules
from regista.soccer.percepts import Percept
from regista.soccer.records import new

QUICK = "simulator_step=20"


@pytest.fixture
def seat():
    """Puts silent players on the pitch, past the relay."""
    with ExitStack() as stack:

        def seat(pitch, *teams):
            for name in teams:
                link = stack.enter_context(Link(LOOPBACK, pitch.server.ports.player))
                joining = pitch.pool.submit(link.join, name, f"(init {name} (version 19))", 60)
                pitch.until(joining.done, 3000)

        yield seat


def is_ready(pitch, index):
    player = pitch.stadium.players.get(index)
    return player and player.clang_versions[0] and pitch.game.players[index].counts.moves > 0


@pytest.mark.parametrize(
    ("lost", "earlier", "agent"),
    [
        ([b"(init Regista"], [], "left-1"),
        ([b"(init l"], [], "left-1"),
        ([b"(init r"], ["Other"], "right-1"),
        ([b"(init r"], ["Other", "Regista", "Regista"], "right-3"),
        ([b"(server_param", b"(player_type (id 17)"], ["Regista"], "left-2"),
        ([b"(player_param", b"(bye)", b"(reconnect R", b"(reconnect l"], [], "left-1"),
        ([b"(gaussian_see", b"(ear", b"(ok gaussian_see"], [], "left-1"),
    ],
)
def test_a_player_ends_up_knowing_all_that_he_should(
    open_pitch, seat, team, tmp_path, lost, earlier, agent
):
    pitch = open_pitch(QUICK, "ball_decay=0.9")
    seat(pitch, *earlier)
    pitch.relay.doomed += lost
    side, number = agent.split("-")
    index = 11 * (side == "right") + int(number) - 1
    running = pitch.start(run_player, team, record=tmp_path / "record")
    pitch.until(lambda: is_ready(pitch, index) and not pitch.relay.doomed, 3000)
    turns = pitch.game.players[index].counts.neck_turns
    pitch.until(lambda: pitch.game.players[index].counts.neck_turns > turns + 25, 3000)
    pitch.blow_final_whistle()
    assert running.result().agent == agent
    assert pitch.game.players["joined"].sum() == len(earlier) + 1

    percept, rules = new(Percept), default_rules()
    list(Playback(tmp_path / "record" / f"{agent}.transcript.gz", percept, rules).decisions())
    assert (percept.side, percept.number, percept.gaussian) == (
        Side[side.upper()],
        int(number),
        True,
    )
    assert rules.server.ball_decay == 0.9
    decays = pitch.game.rules.types["player_decay"][:18]
    assert rules.types["player_decay"][:18] == pytest.approx(decays, abs=1e-5)


def test_a_coach_whose_welcome_and_orders_were_lost_still_gives_out_types(open_pitch, seat, team):
    pitch = open_pitch(QUICK)
    seat(pitch, "Other", "Regista", "Regista")
    pitch.relay.doomed += [b"(init r ok", b"(team_names", b"(eye on", b"(change_player_type 2"]
    running = pitch.start(run_coach, team, port=pitch.coach_port)
    pitch.until(lambda: pitch.game.players["type_chosen"][11:13].all(), 3000)
    pitch.blow_final_whistle()
    assert (running.result().agent, pitch.relay.doomed) == ("right-coach", [])


def test_a_late_server_is_waited_for_and_strangers_are_not_taken_for_it(open_pitch, team):
    pitch = open_pitch(QUICK)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as door:
        door.bind((LOOPBACK, 0))
        door.settimeout(60)
        port = door.getsockname()[1]
        running = pitch.start(run_player, team, port=port)
        _, player = door.recvfrom(8192)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        for junk in (b"(error no_more_team)\0", b"\xff" * 9000, b"", b"(server_param)\0"):
            stranger.sendto(junk, player)
    for _ in range(60):  # the port is closed
        pitch.cycle()
    pitch.open_door(port)
    pitch.until(lambda: is_ready(pitch, 0), 3000)
    pitch.blow_final_whistle()
    assert (running.result().finished, running.result().unreadable_messages) == (True, 0)
