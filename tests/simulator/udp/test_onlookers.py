"""Online coaches, the trainer and monitors."""

import pytest

from regista.protocol.referee import mode_name
from regista.soccer.modes import Mode, Side


def test_a_coach_sees_everything(ground):
    ground.player(extra=" (goalie)"), ground.player("B")
    coach = ground.coach()
    assert coach.welcome[0] == "(init l ok)"
    assert coach.ask("(eye on)") == ["(ok eye on)"]
    ground.game.ball.pos = 1.2345678 - 0.0000123456789j
    ground.cycle()
    assert coach.read() == [
        "(see_global 0 ((g r) 52.5 0) ((g l) -52.5 0) ((b) 1.23457 -1.23457e-05 0 0)"
        ' ((p "A" 1 goalie) -3 -37 0 0 0 0) ((p "B" 1) 3 -37 0 0 0 0))'
    ]
    assert coach.ask("(team_names)") == ["(ok team_names (team l A) (team r B))\n"]
    assert coach.ask("(check_ball)") == ["(ok check_ball 0 in_field)"]
    assert coach.ask("(start)") == ["(error unknown_command)"]
    assert ground.coach().welcome == ["(error already_have_coach)"]
    assert ground.coach("C").welcome == ["(error no_such_team)"]


def test_opponents_are_not_told_a_substitute_s_type(ground):
    player, opponent, coach = ground.player(), ground.player("B"), ground.coach()
    assert coach.ask("(change_player_type 1 5)") == [
        "(change_player_type 1 5)",
        "(ok change_player_type 1 5)",
    ]
    assert (player.read(), opponent.read()) == (
        ["(change_player_type 1 5)"],
        ["(change_player_type 1)"],
    )
    assert coach.ask("(change_player_type 1 18)") == ["(error out_of_range_player_type)"]
    assert coach.ask("(change_player_type 2 4)") == ["(warning no_such_player)"]


def test_freeform_reaches_those_who_speak_the_language(open_ground):
    ground = open_ground("say_coach_cnt_max=1")
    fluent, other, coach = ground.player(), ground.player(), ground.coach()
    fluent.say("(clang (ver 7 8))")
    assert coach.read() == ['(clang (ver (p "A" 1) 7 8))']
    assert coach.ask(f'(say (freeform "{"x" * 129}"))') == ["(error could_not_parse_say)"]
    assert coach.ask('(say (freeform "go on"))') == ["(ok say)"]
    assert coach.ask('(say (freeform "go"))') == ["(error said_too_many_freeform_messages)"]
    ground.cycle()
    assert fluent.read("(hear") == ['(hear 0 online_coach_left (freeform "go on"))']
    assert other.read("(hear") == ["(hear 0 online_coach_left (unsupported_clang))"]


def test_advice_during_play_is_rationed_and_late(open_ground):
    ground = open_ground("clang_mess_delay=5", "freeform_wait_period=8", "freeform_send_period=3")
    player, coach = ground.player(), ground.coach()
    player.say("(clang (ver 7 8))")
    ground.trainer().say("(change_mode play_on)")
    info = "(info (6000 (true) (do our {1} (pos (pt 0 0)))))"
    assert coach.ask(f"(say {info})") == ["(ok say)"]
    assert coach.ask(f"(say {info})") == ["(error said_too_many_info_messages)"]
    assert coach.ask('(say (freeform "a"))') == ["(error cannot_say_freeform_while_playon)"]
    ground.cycle(9)
    assert player.read("(hear 5") == [f"(hear 5 online_coach_left {info})"]
    assert coach.ask('(say (freeform "a"))') == ["(ok say)"]


def test_a_logo_reaches_the_monitor(ground):
    ground.player()
    coach, monitor = ground.coach(), ground.monitor()
    tile = '"8 8 1 1" "a c #FF0000"' + ' "aaaaaaaa"' * 8
    assert coach.ask(f"(team_graphic (2 1 {tile}))") == ["(ok team_graphic 2 1)"]
    assert coach.ask('(team_graphic (2 1 "8 8 1 1"))') == ["(error invalid_xpm_data)"]
    ground.cycle()
    assert monitor.read("(msg") == [f'(msg 0 1 "(team_graphic_l (2 1 {tile}))")']


def test_a_trainer_sets_a_scene(ground):
    player, trainer = ground.player(), ground.trainer()
    trainer.say("(ear on)")
    assert trainer.ask("(start)") == ["(hear referee 0 kick_off_l)", "(ok start)"]
    assert trainer.ask("(move (ball) 30 5 0 1 -1)") == ["(ok move)"]
    assert trainer.ask("(move (player A 1) -20 3 90)") == ["(ok move)"]
    assert trainer.ask("(move (ball) nan 0)") == ["(error illegal_object_form)"]
    assert trainer.ask("(change_mode lunch)") == ["(error illegal_mode)"]
    ball, placed = ground.game.ball, ground.game.players[0]
    assert (ball.pos, ball.vel, placed.pos, placed.body) == (30 + 5j, 1 - 1j, -20 + 3j, 90)
    trainer.say("(say hello there)")
    ground.cycle()
    assert player.read("(hear")[-1] == '(hear 1 coach "hello there")'


def test_a_trainer_can_start_any_mode(ground):
    player, _, trainer = ground.player(), ground.player("B"), ground.trainer()
    for mode in Mode:
        name = mode_name(mode, Side.RIGHT)
        assert trainer.ask(f"(change_mode {name})") == ["(ok change_mode)"]
        assert ground.game.calls.mode == mode
        player.say("(kick 100 0)")
        ground.cycle(2)


def test_a_trainer_needs_leave(open_ground):
    welcome = open_ground("coach_w_referee=false").trainer().welcome
    assert welcome == ["(error connected_offline_coach_without_coach_mode)"]


@pytest.mark.parametrize(
    ("command", "mode", "side", "ball"),
    [
        ("(dispstart)", Mode.KICK_OFF, Side.LEFT, 0j),
        ("(dispfoul 160 -32 -1)", Mode.FREE_KICK, Side.RIGHT, 10 - 2j),
        ("(dispfoul 0 0 -0)", Mode.PLAY_ON, Side.NEITHER, 0j),
        (f"(dispfoul {'(' * 4000}{')' * 4000} 0 1)", Mode.BEFORE_KICK_OFF, Side.NEITHER, 0j),
        ("(dispfoul 160 -32 0)", Mode.PLAY_ON, Side.NEITHER, 10 - 2j),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_monitor_referees(ground, command, mode, side, ball):
    ground.monitor().say(command)
    game = ground.game
    assert (game.calls.mode, game.calls.side, game.ball.pos) == (mode, side, ball)


def test_a_monitor_is_shown_each_cycle_and_can_send_a_player_off(ground):
    player, monitor = ground.player(extra=" (goalie)"), ground.monitor()
    assert len(monitor.welcome) == 20
    ground.cycle()
    [show] = monitor.read()
    assert show.startswith(
        "(show 0 (pm 1) (tm A null 0 0) ((b) 0 0 0 0) ((l 1) 0 0x9 -3 -37 0 0 0 0 (v h 120)"
    )
    monitor.say("(dispcard 1 1 red)")
    assert player.read("(hear") == ["(hear 0 referee red_card_l_1)"]
    again = ground.caller(ground.server.ports.player)
    assert again.ask("(reconnect A 1)") == ["(error red_carded_player)"]
