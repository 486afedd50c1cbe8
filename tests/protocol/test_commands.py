import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regista.protocol import coaching
from regista.protocol.command_reader import read_command
from regista.protocol.command_writer import command_text, write_command
from regista.protocol.scanner import Text
from regista.soccer.commands import Act, CoachOrders, Command
from regista.soccer.modes import Mode, Side
from regista.soccer.records import new


def command_of(*datagrams):
    command = new(Command)
    for datagram in datagrams:
        read_command(datagram, command, "Us")
    return command


@pytest.mark.parametrize(
    "text",
    [
        "(turn_neck 0)",
        "(dash 100 -0.005)(turn_neck 12.5)(change_view narrow)",
        "(dash (l 100 0) (r 35.25 180))(turn_neck 0)(change_view normal)",
        "(turn -179.999)(turn_neck -90)(change_view wide)(change_focus -3.1 0)",
        '(kick 55.01 10)(turn_neck 0)(attentionto our 11)(say ")( a")',
        "(tackle -30)(turn_neck 0)(attentionto off)",
        "(tackle 30 on)(turn_neck 0)",
        "(catch 45)(turn_neck 0)",
        "(turn_neck 0)(attentionto opp 4)(pointto 7.5 -30)",
        "(turn_neck 0)(pointto off)",
        "(move -50 0.1)(turn_neck 0)",
    ],
)
def test_our_text_is_read_back_to_itself(text):
    assert command_text(command_of(text)) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(-(10**9), 10**9))
def test_three_decimals_cross_the_wire_exactly(thousandths):
    command = new(Command)
    command.act, command.direction = Act.TURN, thousandths / 1000
    assert command_of(command_text(command)).direction == command.direction


@pytest.mark.parametrize(
    ("datagrams", "ours"),
    [
        (["(dash 72.5)(pointto 5 3)(done)"], "(dash 72.5 0)(turn_neck 0)(pointto 5 3)"),
        (["(dash (r 50 10))"], "(dash (l 0 0) (r 50 10))(turn_neck 0)"),
        (["(kick 10 1e-05)", "(turn 5)", "(turn_neck 3)"], "(kick 10 0)(turn_neck 3)"),
        (["(tackle 9 true)(attentionto Us 4)"], "(tackle 9 on)(turn_neck 0)(attentionto our 4)"),
        (["(change_view wide high)(say hi)"], '(turn_neck 0)(change_view wide)(say "hi")'),
        (["(change_focus 1 2)(change_focus 3 4)"], "(turn_neck 0)(change_focus 4 6)"),
    ],
)
def test_other_teams_spellings(datagrams, ours):
    assert command_text(command_of(*datagrams)) == ours


def test_preferences_are_not_a_decision():
    assert not read_command("(ear (off opp))(clang (ver 7 8))(done)", new(Command))


def test_a_datagram_ends_with_done_and_a_nul():
    text = new(Text)
    size = write_command(text, command_of("(turn 1)"), True)
    assert text.chars[:size].tobytes() == b"(turn 1)(turn_neck 0)(done)\0"


def test_a_nan_never_reaches_the_wire():
    command = new(Command)
    command.neck_turn = float("nan")
    with pytest.raises(ValueError, match="not finite"):
        command_text(command)


def test_coach_orders():
    orders = new(CoachOrders)
    assert coaching.order_texts(orders) == []
    orders.new_types[0], orders.new_types[10], orders.announce = 0, 17, True
    orders.opponent_types[:] = [-1, *range(8, 18)]
    assert coaching.order_texts(orders) == [
        "(change_player_type 1 0)",
        "(change_player_type 11 17)",
        '(say (freeform "types - 8 9 10 11 12 13 14 15 16 17"))',
    ]


def test_trainer_commands():
    assert coaching.move_ball(1 + 2j, -0.5j) == "(move (ball) 1.0000 2.0000 0 -0.0000 -0.5000)"
    assert coaching.change_mode(Mode.GOAL_KICK, Side.RIGHT) == "(change_mode goal_kick_r)"
