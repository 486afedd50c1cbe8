"""Expected messages are rcssserver 19's own, for the same commands."""

import pytest

from regista.soccer.modes import Mode

ILLEGAL = "(error illegal_command_form)"


def test_a_player_is_welcomed_with_the_parameters(ground):
    welcome = ground.player(extra=" (goalie)").welcome
    assert (welcome[0], welcome[-1]) == ("(init l 1 before_kick_off)", "(ok synch_see)")
    assert welcome[1].startswith(
        "(server_param (audio_cut_dist 50)(auto_mode 0)(back_dash_rate 0.7)"
    )
    assert welcome[2].startswith("(player_param (allow_mult_default_type 0)(catchable_area_l_")
    assert welcome[3].startswith("(player_type (id 0)(player_speed_max 1.05)(stamina_inc_max 45)")
    assert len(welcome) == 22
    assert "noise_rate" not in "".join(ground.player("B", version=18).welcome)


@pytest.mark.parametrize(
    ("greeting", "error"),
    [
        ("(init A (version 19) (goalie))", "no_more_player_or_goalie_or_illegal_client_version"),
        ("(init A (version 15))", "no_more_player_or_goalie_or_illegal_client_version"),
        ("(init C (version 19))", "no_more_team"),
        ("(init (version 19))", "illegal_teamname"),
        ("(init Sixteen_Letters_ (version 19))", "illegal_teamname_or_too_long_teamname"),
        ("(init ../A (version 19))", "illegal_teamname_or_too_long_teamname"),
        ("(init A (version x))", "illegal_command_form"),
        ("(reconnect A 2)", "no_such_team_or_player"),
        ("(dash 100)", "unknown_command"),
    ],
)
def test_refusals_at_the_door(ground, greeting, error):
    ground.player("A", " (goalie)"), ground.player("B")
    assert ground.caller(ground.server.ports.player).ask(greeting) == [f"(error {error})"]


def test_the_first_port_takes_nothing_but_init(ground):
    player = ground.player()
    player.address = ("127.0.0.1", ground.server.ports.player)
    assert player.ask("(turn 10)") == ["(error only_init_allowed_on_init_port)"]


def test_body_and_fullstate(open_ground):
    ground = open_ground("fullstate_l=true")
    goalie, _ = ground.player(extra=" (goalie)"), ground.player()
    goalie.say("(move -10 0.5)(attentionto our 2)")
    ground.cycle()
    goalie.ask("(change_view narrow)(change_focus 5.5 10.25)(pointto 7.3 33)")
    ground.cycle()
    body, fullstate, _ = goalie.read()
    arm = "(arm (movable 4) (expires 19) (target 7.3 33) (count 1))"
    assert body == (
        "(sense_body 0 (view_mode high narrow) (stamina 8000 1 130600) (speed 0 0) (head_angle 0)"
        " (kick 0) (dash 0) (turn 0) (say 0) (turn_neck 0) (catch 0) (move 1) (change_view 1)"
        f" (change_focus 1) {arm} (focus (target l 2) (count 1)) (tackle (expires 0) (count 0))"
        " (collision none) (foul (charged 0) (card none)) (focus_point 5.5 10.25))"
    )
    assert fullstate == (
        "(fullstate 0 (pmode before_kick_off) (vmode high narrow) (count 0 0 0 0 1 0 1 0 1)"
        f" {arm} (score 0 0) ((b) 0 0 0 0) ((p l 1 g 0) -10 0.5 0 0 0 0 7.3 0.575959"
        " (focus_point 5.5 10.25) (stamina 8000 1 1 130600))"
        " ((p l 2 0) -6 -37 0 0 0 0 (focus_point 0 0) (stamina 8000 1 1 130600)))"
    )


def test_sight(ground):
    ground.player(extra=" (goalie)")
    player = ground.player()
    ground.player("B")
    ground.cycle(2)
    [sight] = player.read("(see")
    assert sight.startswith(
        "(see 0 ((f c t) 6.7 27 0 0) ((f r t) 58.6 3) ((f r b) 91.8 51) ((f g r b) 73 37)"
        " ((g r) 69.4 32) ((f g r t) 66 27) ((f p r b) 70.8 54) ((f p r c) 55.7 41)"
        " ((f p r t) 45.2 22) ((f t 0) 6.3 -18 0 0) ((f t r 10) 16.1 -7 0 0) ((f t r 20) 26 -4"
    )
    assert sight.endswith(' ((p "A" 1 goalie) 3 0 0 0 0 0) ((p "B" 1) 9 0 0 0 0 0))')


def test_what_is_close_behind_has_no_name(ground):
    player, mate = ground.player(), ground.player()
    player.say("(move -2 0)"), mate.say("(move -1 1)")
    ground.cycle()
    ground.game.players[0].body = 180.0
    ground.cycle()
    [sight] = player.read("(see")
    assert [part for part in ("((F) 2 ", "((B) 2 ", "((P) 1.3 -135)") if part not in sight] == []


def test_hearing(ground):
    first, second, opponent = ground.player(), ground.player(), ground.player("B")
    coach = ground.coach()
    first.say("(move -10 0.5)"), second.say('(move -3 1)(say "hi (x)")')
    opponent.say("(ear (off opp))(say yo)")
    ground.cycle()
    assert first.read("(hear") == ['(hear 0 4 our 2 "hi (x)")', '(hear 0 -70 opp "yo")']
    assert opponent.read("(hear") == ['(hear 0 self "yo")']
    assert coach.read("(hear") == ['(hear 0 (p "A" 2) "hi (x)")', '(hear 0 (p "B" 1) "yo")']


@pytest.mark.parametrize(
    ("datagram", "dashes", "turns", "neck_turns", "says", "replies"),
    [
        ("(dash 100)(turn 30)(turn_neck 5)(turn_neck 5)", 1, 0, 1, 0, []),
        ("(kick 10 0)(turn 30)", 0, 0, 0, 0, []),
        ("(move 0 0)(turn 30)", 0, 1, 0, 0, []),
        ("(turn 1e-05) ( turn_neck +.5 )", 0, 1, 1, 0, []),
        ("(dash (r 50 0) (l 100 0))", 1, 0, 0, 0, []),
        ("(turn 30)(dash 1.)(turn_neck 5)", 0, 1, 0, 0, [ILLEGAL]),
        ("(turn nan)", 0, 0, 0, 0, [ILLEGAL]),
        ("(attentionto our 2.0)", 0, 0, 0, 0, [ILLEGAL]),
        ("(turn 30", 0, 0, 0, 0, [ILLEGAL]),
        ("", 0, 0, 0, 0, [ILLEGAL]),
        ("(say a)(turn 3)", 0, 0, 0, 1, []),
        ('(say "elevenchars")(turn 3)', 0, 1, 0, 0, []),
        ("(score)(clang (ver 7 8))(turn 3)", 0, 1, 0, 0, ["(score 0 0 0)", "(ok clang (ver 7 8))"]),
        ("(ear (on Nobody))", 0, 0, 0, 0, ["(error no team with name Nobody)"]),
    ],
)
def test_commands_are_judged_as_on_the_real_server(
    ground, datagram, dashes, turns, neck_turns, says, replies
):
    player = ground.player()
    ground.trainer().say("(change_mode play_on)")
    assert player.ask(datagram) == replies
    ground.cycle()
    n = ground.game.players[0].counts
    assert (n.dashes, n.turns, n.neck_turns, n.says) == (dashes, turns, neck_turns, says)


def test_warnings(ground):
    player = ground.player()
    player.send(b"(move 5 0)")
    ground.cycle()
    assert player.read("(warning") == [
        "(warning message_not_null_terminated)",
        "(warning moving_to_opponent_field)",
    ]


def test_bye_and_reconnect(ground):
    trainer, player = ground.trainer(), ground.player()
    player.say("(bye)")
    assert not ground.game.players[0].present
    trainer.say("(change_mode play_on)")
    again = ground.caller(ground.server.ports.player)
    assert again.ask("(reconnect A 1)") == ["(error cannot_reconnect_while_playon)"]
    trainer.say("(change_mode kick_in_l)")
    assert again.ask("(reconnect A 1)")[0] == "(reconnect l kick_in_l)"
    assert ground.game.players[0].present


def test_a_player_whose_socket_has_closed_leaves_the_pitch(ground):
    ground.player().socket.close()
    ground.cycle(2)
    assert not ground.game.players[0].present


def test_auto_mode_plays_a_match_in_real_time_and_files_the_logs(open_ground, tmp_path):
    waits = ("connect_wait=2", "kick_off_wait=2", "game_over_wait=2")
    ground = open_ground("auto_mode=true", "simulator_step=2", "half_time=300", *waits)
    ground.game.rules.server.nr_normal_halfs = ground.game.rules.server.nr_extra_halfs = 0
    ground.game.rules.server.penalty_shoot_outs = False
    player = ground.player()
    player.say("(turn 10)")
    ground.server.run()
    ground.server.stadium.logbook.frame()
    assert ground.game.calls.mode == Mode.TIME_OVER
    assert player.read("(hear")[0] == "(hear 0 referee kick_off_l)"
    assert (tmp_path / "incomplete.rcl").read_text().splitlines()[:2] == [
        "0,0\tRecv A_1: (init A (version 19))",
        "0,0\tRecv A_1: (turn 10)",
    ]
