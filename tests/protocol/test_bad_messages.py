"""Run as a script, this mangles messages under whatever numba settings the environment has."""

import os
import random
import subprocess
import sys

import pytest

from regista.protocol.command_reader import read_command
from regista.protocol.inbox import CoachInbox, PlayerInbox
from regista.protocol.senses import Kind
from regista.soccer.commands import Command
from regista.soccer.params import default_rules
from regista.soccer.percepts import CoachPercept, Percept
from regista.soccer.records import new

SOUND = [
    b'(see 0 ((f c) 15.8 -55 0 0) ((B) 1 170) ((p "Us" 9 goalie) 3 4 0 0 5 6 k) ((l t) 40.9 -74))',
    b"(sense_body 0 (view_mode high wide) (stamina 8000 1 1e+05) (kick 2) (collision (ball)) "
    b"(focus (target l 3) (count 0)) (tackle (expires 0) (count 0)) (foul (charged 0) (card red)))",
    b'(hear 0 -31 our 9 "a(b)c")',
    b"(hear 0 referee yellow_card_l_11)",
    b"(hear 0 referee goal_r_1)",
    b'(hear 0 online_coach_left (freeform "types 0 1 2 3 4 5 6 7 8 9 -"))',
    b"(fullstate 0 (pmode play_on) ((b) 1 2 3 4) ((p r 11 g 17) 5 6 0 0 1 9 (stamina 1 1 1 1) y))",
    b'(see_global 0 ((g r) 52.5 0) ((b) 3 4 -1 0) ((p "Us" 11) -9 8 0.1 0 45 10 t))',
    b"(server_param (ball_decay 0.9)(half_time 30)(goal_width 15))",
    b"(player_type (id 17)(player_decay 0.47))",
    b"(change_player_type 11 17)",
    b"(ok team_names (team l Us))",
    b"(think)",
]
COMMANDS = [b'(dash (l 1 2) (r 3 4))(attentionto our 3)(say "a)")', b"(tackle 5 on)(turn_neck 1)"]
SPLINTERS = [*(bytes([char]) for char in b'()" -.e09\0\xff\n'), b"1e999", b"nan", b"9" * 400, b"()"]


def mangled(chance, messages):
    message = bytearray(chance.choice(messages))
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(message) + 1)
        end = start + chance.choice([0, 1, 5, 30, 1000])
        repeat = message[start:end] * chance.choice([2, 60])
        message[start:end] = chance.choice([b"", repeat, chance.choice(SPLINTERS)])
    return bytes(message)


def inboxes():
    player = PlayerInbox(new(Percept), default_rules(), "Us")
    coach = CoachInbox(new(CoachPercept), default_rules(), "Us")
    player.feed(b"(init l 3 play_on)")
    coach.feed(b"(init l ok)")
    return player, coach


def is_skipped(inbox, message):
    """Checks too that skipping left no trace but the count."""
    before = inbox.unreadable + 1, inbox.percept.tobytes(), inbox.rules.tobytes()
    if inbox.feed(message) != Kind.UNREADABLE:
        return False
    assert (inbox.unreadable, inbox.percept.tobytes(), inbox.rules.tobytes()) == before, message
    return True


def mangle_many(count):
    chance = random.Random(1)
    for inbox in inboxes():
        skipped = sum(is_skipped(inbox, mangled(chance, SOUND)) for _ in range(count))
        assert count / 2 < skipped < count


@pytest.mark.parametrize(("setting", "count"), [("BOUNDSCHECK", 20000), ("DISABLE_JIT", 500)])
def test_mangled_messages_change_nothing_and_stay_in_bounds(setting, count):
    environment = os.environ | {f"NUMBA_{setting}": "1"}
    subprocess.run([sys.executable, "-P", __file__, str(count)], env=environment, check=True)


def test_every_message_that_is_cut_off_is_skipped():
    for inbox in inboxes():
        assert all(is_skipped(inbox, m[:size]) for m in SOUND for size in range(len(m)))


@pytest.mark.parametrize(
    "message",
    [
        b"(see 0" + b" ((f c) 1 2)" * 56 + b")",
        b"(see 0" + b" ((l t) 1 2)" * 5 + b")",
        b"(see 0" + b" ((p) 1 2)" * 23 + b")",
        b"(see 0 ((f x) 1 2))",
        b"(see 0 ((b) -1 2))",
        b"(see 0 ((b) nan 2))",
        b"(see 0 ((b) 1e99 2))",
        b'(see 0 ((p "Us" 12) 1 2))',
        b"(see 0) trailing",
        b'(hear 0 1 our 0 "a")',
        b'(hear 0 1 our 2 "' + b"a" * 17 + b'")',
        b"(hear 0 referee red_card_l_12)",
        b"(hear 0 referee kick_in)",
        b"(hear 0 referee tea_break)",
        b"(server_param (ball_decay 0.5)(ball_size inf))",
        b"(player_type (id 32)(player_decay 0.5))",
        b"(change_player_type 0 3)",
        b"(init r 4 play_on)",
        b"(" * 20000,
    ],
)
def test_impossible_messages_are_skipped(message):
    assert is_skipped(inboxes()[0], message)


def test_a_mangled_command_is_read_or_refused_with_a_value_error():
    chance, refused = random.Random(2), 0
    for _ in range(3000):
        try:
            read_command(mangled(chance, COMMANDS).decode("latin-1"), new(Command))
        except ValueError:
            refused += 1
    assert 1500 < refused < 3000


if __name__ == "__main__":
    mangle_many(int(sys.argv[1]))
