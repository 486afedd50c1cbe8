"""A bad network during a match."""

import random
import re
import socket
import time

import pytest

from regista.agents.client.player import run_player
from regista.agents.world.beliefs import new_world
from regista.agents.world.talk import Topic, tell_ball
from regista.soccer.commands import Speech
from regista.soccer.modes import Mode, Side
from regista.soccer.records import new


def test_the_team_plays_on_through_loss_duplicates_jitter_and_a_stall(
    open_pitch, rerun_before, tmp_path
):
    pitch = open_pitch(seed=1, loss=0.1, duplicates=0.1, jitter=0.03)
    process = pitch.field_team("--record", str(tmp_path / "record"))
    game, players = pitch.game, pitch.game.players[:11]
    pitch.until(lambda: players["gaussian"].all() and (players["pos"].imag > -34).all(), 300)
    pitch.stadium.do.start()
    pitch.until(lambda: game.calls.mode == Mode.PLAY_ON and game.time > 40, 150)
    pitch.relay.stalled_until = time.monotonic() + 2.0
    pitch.until(lambda: time.monotonic() > pitch.relay.stalled_until, 100)
    start, obeyed = game.cycle, players["counts"]["neck_turns"].copy()
    pitch.until(lambda: game.calls.goals[0] > 0 or game.ball.pos.real > 40, 600)
    pitch.until(lambda: game.cycle >= start + 60, 61)  # enough for chance to even out
    shares = (players["counts"]["neck_turns"] - obeyed) / (game.cycle - start)
    assert players["present"].all()
    assert shares.min() > 0.4  # a tenth is lost each way

    report, _ = pitch.result(process)
    assert (report["finished"], report["failed_decisions"]) == (True, 0)
    assert report["lost_commands"] > 0.05 * report["decisions"]
    assert rerun_before(tmp_path / "record", 11, game.time)["same_as_recorded"]


@pytest.fixture
def patience(monkeypatch):
    """Nothing is lost, so a player must not take a pause of this process for a loss."""
    monkeypatch.setattr("regista.agents.client.admission.PATIENCE_SECONDS", 20.0)
    monkeypatch.setattr("regista.agents.client.greeting.RETRY_SECONDS", 20.0)


def commands_of_a_lone_player(pitch, team, meddle):
    """In synch mode, where nothing but a message can change what he does."""
    sent, forward = [], pitch.relay.mistreat
    pitch.relay.mistreat = lambda datagram: [
        *meddle(datagram),
        *(sent.append(datagram) or [] if b"(done)" in datagram else []),
        *forward(datagram),
    ]
    running = pitch.start(run_player, team)
    while not pitch.game.players[0].gaussian:
        pitch.server.listen(0.01)
    pitch.stadium.do.start()
    pitch.stadium.do.set_mode(Mode.PLAY_ON, 0)
    pitch.stadium.do.move_ball(-45 + 0j, 0j)
    pitch.stadium.relay_calls()
    for _ in range(150):
        pitch.cycle()
    pitch.blow_final_whistle()
    return sent, running.result()


def test_junk_stale_messages_and_strangers_change_nothing(open_pitch, team, patience):
    expected, _ = commands_of_a_lone_player(open_pitch("synch_mode=true"), team, lambda _: [])
    pitch, dice, bodies = open_pitch("synch_mode=true"), random.Random(0), []

    def meddle(datagram):
        if datagram.startswith(b"(sense_body"):
            bodies.append(datagram)
        if not datagram.startswith(b"(think") or len(bodies) < 6:
            return []
        for player in list(pitch.relay.clients):
            stranger.sendto(b"(hear 0 referee time_over)\0", player)
        body = bodies[-1]
        cut_off, oversized = body[: dice.randrange(len(body) - 1)], body[:-2] + b" (x)" * 5000
        junk = [dice.randbytes(dice.randrange(200)), cut_off, oversized]
        stale = [bodies[-3], b"(see 1 ((b) 0.5 0))\0", b'(hear 1 0 our 3 "0123456789")\0']
        return [(0.0, each) for each in (*junk, *stale)]

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        sent, report = commands_of_a_lone_player(pitch, team, meddle)
    assert sum(b"(kick" in command for command in expected) > 0
    assert sent == expected
    assert report.unreadable_messages == 3 * (150 - 5)


def test_an_opponent_who_replays_or_imitates_our_talk_misleads_nobody(open_pitch, team, patience):
    """The forger knows our code. Only the server's word for who spoke gives him away."""
    expected, _ = commands_of_a_lone_player(open_pitch("synch_mode=true"), team, lambda _: [])

    def forger(label):
        def meddle(datagram):
            if not (sight := re.match(rb"\(see (\d+)", datagram)):
                return []
            world, speech = new_world(), new(Speech)
            world.side, world.time, world.me.number = Side.LEFT, int(sight[1]) - 1, 7
            tell_ball(world, speech, Topic.PASS, -2.5 + 0j, 0, -50 + 0j)
            words = speech.text[: speech.length].tobytes()
            return [(0.0, b'(hear %b 30 %b "%b")\0' % (sight[1], label, words))]

        return meddle

    for label, believed in [(b"opp", False), (b"our 7", True)]:
        sent, _ = commands_of_a_lone_player(open_pitch("synch_mode=true"), team, forger(label))
        assert (sent != expected) == believed
