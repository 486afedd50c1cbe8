"""Seeded junk from every kind of client, at every port."""

import random

import numpy as np
import pytest

from regista.protocol.forms import put_real
from regista.protocol.scanner import Text
from regista.soccer.compiled import bind
from regista.soccer.records import new

SOUND = [
    "(dash 100 30)(turn_neck -5)(change_view wide high)(change_focus 3 4)",
    '(dash (l 50 0) (r 20 1e2))(pointto 5 5)(attentionto B 1)(say "ab (c)")',
    "(kick 100 0)(tackle 3 on)(catch 0)(move 1 2)(ear (on opp partial))(sense_body)(done)",
    "(move (player A 1) 1 2 3 4 5)",
    "(move (ball) 1 2 0 3 4)",
    "(change_mode corner_kick_l)",
    "(change_player_type 1 3)",
    "(change_player_type A 1 3)",
    '(say (freeform "a"))',
    "(say (advice (1 (true))))",
    '(team_graphic (0 0 "8 8 1 1" "a c red"))',
    "(dispplayer 1 1 2 3 4)",
    "(dispfoul 1 1 1)",
    "(init A (version 19))",
    "(look)",
]
SPLINTERS = [
    b"(",
    b")",
    b'"',
    b" ",
    b"\0",
    b"\n",
    b"\xff",
    b"-",
    b".",
    b"nan",
    b"1e999",
    b"9" * 400,
]


def junk(dice):
    datagram = bytearray(dice.choice(SOUND).encode() + b"\0")
    for _ in range(dice.randrange(4)):
        at = dice.randrange(len(datagram) + 1)
        splinter = dice.choice([*SPLINTERS, dice.randbytes(3), b"(" * 9000, b""])
        datagram[at : at + dice.randrange(3)] = splinter
    return bytes(datagram[:9000])


@pytest.mark.parametrize("seed", range(3))
def test_junk_from_anyone_leaves_the_game_sound(open_ground, seed):
    ground, dice = open_ground("fullstate_l=true"), random.Random(seed)
    senders = [ground.player(), ground.coach(), ground.trainer(), ground.monitor()]
    bystander = ground.player("B")
    for _ in range(200):
        stranger = ground.caller(dice.choice(ground.server.ports))
        for sender in (*senders, stranger):
            sender.send(junk(dice))
            sender.read()
        stranger.socket.close()
        ground.cycle()
        assert len(bystander.read("(sense_body")) == 1
    assert np.isfinite([*ground.game.players["pos"], ground.game.ball.pos]).all()


def test_a_player_s_junk_draws_an_error_and_changes_nothing_for_the_others(open_ground):
    seen = []
    for noisy in (False, True):
        ground, dice = open_ground(), random.Random(0)
        vandal, bystander = ground.player(), ground.player("B")
        ground.trainer().say("(change_mode play_on)")
        seen.append([])
        for _ in range(100):
            if noisy:
                vandal.send(b"(x" + junk(dice).replace(b"\0", b"")[:8000] + b"\0")
                assert vandal.read("(error") == ["(error illegal_command_form)"]
            bystander.say("(dash 80 10)")
            ground.cycle()
            seen[-1] += bystander.read()
    assert seen[0] == seen[1]


def test_numbers_are_printed_as_by_a_c_stream():
    text, dice = new(Text), random.Random(0)
    write = bind(put_real, text)
    values = [dice.uniform(-1, 1) * 10 ** dice.randint(-12, 8) for _ in range(2000)]
    for value in (*values, 0.0, -0.0, 0.9999999, 99999.99, 999999.9, 1e6, 0.0001, 130600.0):
        text.at = 0
        write(value)
        assert text.chars[: text.at].tobytes().decode() == f" {value:g}"
