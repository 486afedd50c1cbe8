import errno
import socket

import pytest

from regista.agents.client import link, player
from regista.agents.client.coach import run_coach
from regista.agents.client.player import run_player
from regista.agents.client.report import Report, combine_reports
from regista.soccer.errors import RegistaError

WELCOME = "(init l 7 before_kick_off)"
SYNCH_MODE = "(server_param (synch_mode 1))"
SLOW_REAL_TIME = "(server_param (simulator_step 3000))"
FINAL_WHISTLE = "(hear 0 referee time_over)"
FULL = "no_more_player_or_goalie_or_illegal_client_version"


def body(time, neck_turns=0, width="wide"):
    return (
        f"(sense_body {time} (view_mode high {width}) (stamina 8000 1 130600) "
        f"(turn_neck {neck_turns}))"
    )


def seated(server, *messages):
    seat = server.admit(WELCOME, *messages)
    assert seat.hear() == "(ear (off opp))(clang (ver 7 8))"
    return seat


def final_report(seat, running):
    seat.tell(FINAL_WHISTLE)
    assert seat.hear() == "(bye)"
    return running.result()


def test_a_match_in_synch_mode(server, team):
    joined = []
    running = server.start(run_player, team, on_joined=joined.append)
    seat = seated(server, SYNCH_MODE, "(player_type (id 0)(dist_noise_rate 0.0125))", "(think)")
    assert [seat.hear(), seat.hear()] == ["(gaussian_see)", "(done)"]
    seat.tell(body(0), "junk", "(warning moving_to_opponent_field)", "(think)")
    command = seat.hear()
    assert "(turn_neck " in command
    assert command.endswith("(done)")
    report = final_report(seat, running)
    assert joined == [report.agent] == ["left-7"]
    assert (report.finished, report.decisions, report.unreadable_messages) == (True, 1, 1)
    assert report.complaints == {"warning moving_to_opponent_field": 1}


def test_an_18_server_gets_nothing_that_it_does_not_know(server, team):
    running = server.start(run_player, team, goalie=True, name="Other")
    assert server.refuse(FULL) == "(init Other (version 19) (goalie))"
    seat = seated(server, SYNCH_MODE, "(player_type (id 0)(player_decay 0.4))", "(think)")
    assert seat.hear() == "(done)"
    assert final_report(seat, running).finished


def test_a_server_that_misses_the_first_greeting_is_joined(server, team):
    running = server.start(run_player, team)
    assert server.greeting() == "(init Us (version 19))"
    assert final_report(seated(server), running).finished


def test_a_network_that_is_down(server, team, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENETUNREACH, "Network is unreachable")

    monkeypatch.setattr(socket.socket, "sendto", fail)
    with pytest.raises(RegistaError, match=r"cannot reach 127\.0\.0\.1:\d+: Network is unreach"):
        run_player(team, *server.address)


def test_no_server(server, team):
    with pytest.raises(RegistaError, match=r"no server answered at 127\.0\.0\.1:"):
        run_player(team, *server.address, wait=0)


@pytest.mark.parametrize(
    ("errors", "reason"),
    [
        (["illegal_teamname"], "does not accept that team name"),
        (["no_more_team"], "two other teams"),
        ([FULL] * 3, "already has eleven players"),
        (["illegal_client_version"] * 2, "rcssserver 18 or later"),
    ],
)
def test_each_refusal_has_its_message(server, team, errors, reason):
    running = server.start(run_player, team)
    for error in errors:
        server.refuse(error)
    with pytest.raises(RegistaError, match=f"refused a player of Us: .*{reason}"):
        running.result()


def test_an_old_server_is_told_from_a_full_team(server, team):
    running = server.start(run_player, team)
    server.refuse(FULL)
    server.refuse(FULL)
    seat = server.admit()
    seat.tell(WELCOME)  # and no more, since the player hangs up at once
    assert seat.hear() == "(bye)"
    with pytest.raises(RegistaError, match="rcssserver 18 or later"):
        running.result()


def test_a_bad_name_never_reaches_the_wire(server, team):
    with pytest.raises(RegistaError, match="team name"):
        run_player(team, *server.address, name="a)(b")


def test_a_silent_server_is_left(server, team, monkeypatch):
    monkeypatch.setattr(link, "SILENCE_SECONDS", 1)
    running = server.start(run_player, team)
    assert seated(server).hear() == "(bye)"
    assert not running.result().finished


def test_an_error_costs_its_cycle_and_is_logged_once(server, team, monkeypatch, caplog):
    class Faulty(player.Decider):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            sound = self.think
            self.think = lambda: 1 / 0 if self.mind.percept.cycle < 3 else sound()

    monkeypatch.setattr(player, "Decider", Faulty)
    running = server.start(run_player, team)
    seat = seated(server, SYNCH_MODE, *[body(0), "(think)"] * 3)
    assert [seat.hear() == "(turn_neck 0)(done)" for _ in range(3)] == [True, True, False]
    assert final_report(seat, running).failed_decisions == 2
    assert caplog.text.count("ZeroDivisionError") == 1


def test_in_real_time_a_backlog_gets_one_command(server, team):
    running = server.start(run_player, team)
    seat = seated(server, SLOW_REAL_TIME, body(1), body(2), body(3), "(see 3)")
    assert "(done)" not in seat.hear()
    assert final_report(seat, running).decisions == 1


def test_a_late_command_keeps_the_next_cycle_to_itself(server, team):
    running = server.start(run_player, team)
    seat = seated(server, SLOW_REAL_TIME, body(1, neck_turns=0))
    seat.hear()
    seat.tell(body(2, neck_turns=0))
    seat.socket.settimeout(0.4)
    with pytest.raises(TimeoutError):
        seat.hear()
    seat.socket.settimeout(10)
    seat.tell(body(3, neck_turns=1), "(see 3)")
    seat.hear()
    assert final_report(seat, running).decisions == 2


def test_the_coach_waits_for_its_team_and_gives_a_type(server, team):
    running = server.start(run_coach, team)
    server.refuse("no_such_team")
    seat = server.admit("(init r ok)", "(player_param (player_types 1)(pt_max 11))")
    assert seat.hear() == "(eye on)"
    seat.tell('(see_global 0 ((b) 0 0 0 0) ((p "Us" 11) 3 -37 0 0 0 0))')
    seat.tell("(think)")
    assert [seat.hear(), seat.hear()] == ["(change_player_type 11 0)", "(done)"]
    assert final_report(seat, running).agent == "right-coach"


def test_percentiles_of_a_team():
    first, second = Report("left-1", finished=True), Report("left-2")
    first.durations.update({20: 998, 3000: 1})
    second.durations.update({500: 1})
    summary = combine_reports([first, second]).summary()
    assert (summary["decisions"], summary["finished"]) == (1000, False)
    assert [summary[f"decision_ms_{k}"] for k in ("p50", "p999", "max")] == [0.02, 0.5, 3.0]
