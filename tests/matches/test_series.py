import pytest

from regista import MatchSettings, RegistaError, play_match
from regista.matches.entrants import Place, distinct_names, read_entrant
from regista.matches.rcssserver import Ports, server_options
from regista.matches.results import Game, summarise_series
from regista.matches.rules import rules_from_options


def test_the_interval_is_student_s():
    games = [Game(goals, 1, seed, False) for seed, goals in enumerate([0, 1, 2, 5])]
    series = summarise_series(("A", "B"), games, 1.0, None)
    assert (series.wins, series.draws, series.losses) == (2, 1, 1)
    assert series.goal_difference == 1.0
    assert series.interval == pytest.approx((-2.4374, 4.4374), abs=1e-4)


def test_a_shoot_out_decides_the_win_but_not_the_goal_difference():
    series = summarise_series(("A", "B"), [Game(1, 1, 0, False, penalties=(3, 4))], 1.0, None)
    assert (series.losses, series.goal_difference, series.interval) == (1, 0.0, None)


def test_namesakes_get_names_that_the_server_accepts():
    assert distinct_names("A", "B") == ("A", "B")
    assert distinct_names("Fifteen_letters", "Fifteen_letters") == (
        "Fifteen_lette_A",
        "Fifteen_lette_B",
    )


def test_a_start_command_is_split_into_words_and_never_reaches_a_shell(tmp_path):
    script = tmp_path / "my team" / "src" / "start.sh"
    script.parent.mkdir(parents=True)
    script.touch(0o755)
    team = read_entrant(f"'{script}' --at={{host}}:{{port}} -P {{coach_port}} -t {{name}} ; $HOME")

    (launch,) = team.launches(Place("Reds", Ports(7000, 7001, 7002), tmp_path, record=False))

    assert team.name == "myteam"
    assert launch.folder == script.parent
    assert launch.command[1:] == ["--at=127.0.0.1:7000", "-P", "7002", "-t", "Reds", ";", "$HOME"]


@pytest.mark.parametrize(
    ("team", "message"),
    [
        ("/bin/sh -p 6000", "needs {port}"),
        ("/bin/sh -p {prot}", "{prot} in a start command"),
        ("./absent.sh {port}", "absent.sh is not a program"),
        ("/bin/sh '{port}", "No closing quotation"),
        ("/", "has no executable `start`"),
    ],
)
def test_a_foreign_team_that_cannot_play_is_refused(team, message):
    with pytest.raises(RegistaError) as refusal:
        play_match("regista", team)
    assert message in str(refusal.value)


def test_the_user_s_options_come_last_and_a_cup_keeps_extra_time():
    options = server_options(["server::half_time=15"], real_time=True, cup=True)
    assert (options[0], options[-1]) == ("server::synch_mode=false", "server::half_time=15")
    assert "server::nr_extra_halfs=0" not in options


@pytest.mark.parametrize("option", ["half_time=1", "server::port=6000", "server::half_time"])
def test_an_option_that_rcssserver_cannot_take_is_refused_by_name(option):
    with pytest.raises(RegistaError, match=option):
        server_options([option], real_time=False, cup=False)


def test_options_become_the_built_in_rules():
    assert not rules_from_options([], cup=False).server.penalty_shoot_outs
    server = rules_from_options(
        ["server::half_time=9", "server::use_offside=off"], cup=False
    ).server
    assert (server.half_time, server.use_offside, server.nr_extra_halfs) == (9, False, 0)
    assert rules_from_options([], cup=True).server.penalty_shoot_outs


@pytest.mark.parametrize(
    "option", ["server::wind=1", "server::half_time=x", "server::ball_rand=nan"]
)
def test_an_option_that_the_built_in_simulator_cannot_take_is_refused_by_name(option):
    with pytest.raises(RegistaError, match=option.partition("=")[0]):
        rules_from_options([option], cup=False)


@pytest.mark.parametrize("setting", [{"games": 0}, {"seed": -1}, {"record": True}, {"server": "x"}])
def test_senseless_settings_are_refused_by_name(setting):
    with pytest.raises(RegistaError, match=f"--{next(iter(setting))}"):
        play_match(settings=MatchSettings(**setting))
