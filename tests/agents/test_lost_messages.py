"""The world model of a player to whom some messages never came."""

import pytest

from regista.agents.brain import think
from regista.agents.trace import Reason
from regista.protocol.command_writer import command_text
from regista.protocol.inbox import PlayerInbox
from regista.soccer.compiled import bind
from regista.soccer.modes import Mode


class Listener:
    """Left 7, who is told messages as text. He stands on the centre spot and faces +x."""

    def __init__(self, team, mode):
        self.mind = team.new_mind()
        self.world, self.neck_turns = self.mind.world, 0
        self.inbox = PlayerInbox(self.mind.percept, self.world.rules, "Us")
        self.think = bind(think, self.mind, team.playbook)
        self.inbox.feed(f"(init l 7 {mode})".encode())

    def cycle(self, time, ball="10 0 0 0", *messages, obeyed=True):
        self.neck_turns += obeyed
        body = f"(sense_body {time} (stamina 8000 1 130600) (turn_neck {self.neck_turns}))"
        sight = f"(see {time} ((g r) 52.5 0) ((b) {ball}) ((l r) 52.5 90))"
        for message in (body, sight, *messages):
            self.inbox.feed(message.encode())
        self.think()
        return Mode(self.world.mode), self.world.our_mode


def test_a_rolling_ball_shows_that_play_has_resumed(team):
    player = Listener(team, "kick_in_r")
    assert {player.cycle(time)[0] for time in range(1, 20)} == {Mode.KICK_IN}
    modes = [player.cycle(20 + n, f"{11 + n} 0 1 0")[0] for n in range(4)]
    assert modes == [Mode.KICK_IN] * 3 + [Mode.PLAY_ON]
    assert player.cycle(24, "15 0 0 0", "(hear 24 referee free_kick_l)") == (Mode.FREE_KICK, True)


def test_a_restart_cannot_outlast_the_drop_ball(team):
    player = Listener(team, "free_kick_r")
    modes = [player.cycle(time)[0] for time in range(1, 110)]
    assert (modes[100], modes[-1]) == (Mode.FREE_KICK, Mode.PLAY_ON)


@pytest.mark.parametrize(
    ("heard", "next_mode"),
    [
        ("before_kick_off", (Mode.KICK_OFF, True)),
        ("goal_l", (Mode.KICK_OFF, False)),
        ("offside_r", (Mode.FREE_KICK, True)),
    ],
)
def test_a_running_clock_shows_that_a_stop_is_over(team, heard, next_mode):
    player = Listener(team, heard)
    assert len({player.cycle(500) for _ in range(40)}) == 1
    assert [player.cycle(time) for time in (501, 502, 503)][-1] == next_mode


@pytest.mark.parametrize("obeyed", [True, False])
def test_a_restart_whose_kick_was_lost_is_taken_again(team, obeyed):
    player = Listener(team, "free_kick_l")
    player.mind.percept.our_types[:] = [0 if i == 6 else -1 for i in range(11)]  # he is alone
    time = next(t for t in range(1, 100) if player.cycle(t, "0.6 0 0 0") and kicks(player))
    player.cycle(time + 1, "0.6 0 0 0", obeyed=obeyed)
    assert kicks(player) != obeyed
    assert (player.mind.why.reason == Reason.FORMATION_POSITION) == obeyed


def kicks(player):
    return command_text(player.mind.command).startswith("(kick")


def test_messages_out_of_order_are_put_right_or_dropped(team):
    player = Listener(team, "play_on")
    percept = player.mind.percept
    player.cycle(10)
    for message in (
        "(see 13 ((b) 7 0))",
        "(hear 13 referee kick_in_l)",
        "(sense_body 13 (stamina 7000 1 130600))",
        "(sense_body 11 (stamina 1 1 1))",
        "(hear 12 referee offside_r)",
        "(hear 12 referee yellow_card_r_2)",
    ):
        player.inbox.feed(message.encode())
    assert (percept.cycle, percept.body.stamina) == (4, 7000)
    assert (percept.sight.fresh, percept.sight.ball.distance) == (True, 7)
    assert (percept.calls.mode, percept.calls.cards[12]) == (Mode.KICK_IN, 1)
