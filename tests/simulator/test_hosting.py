"""A game that players join, and the settings that it takes."""

import pytest

from regista.simulator.calls import announcements_since, call_name
from regista.simulator.engine import advance
from regista.simulator.settings import Effect, apply_setting, effect_of
from regista.simulator.setup import new_hosted_game
from regista.simulator.squad import change_goalie, join, leave, rejoin
from regista.simulator.state import NOBODY
from regista.simulator.trainer import book
from regista.soccer.compiled import bind
from regista.soccer.errors import RegistaError
from regista.soccer.modes import Mode, Side
from regista.soccer.params import default_rules
from regista.soccer.percepts import Card


def hosted(players, **settings):
    rules = default_rules()
    for name, value in settings.items():
        apply_setting(rules, f"server::{name}", str(value))
    game = new_hosted_game(1, rules)
    for index in range(players):
        join(game, 1 if index < 11 else -1, False)
    return game


def cycles_until(game, condition):
    step = bind(advance, game)
    return next((n for n in range(1, 500) if step() or condition()), None)


@pytest.mark.parametrize(
    ("players", "auto_mode", "cycles"), [(22, True, 100), (21, True, 300), (22, False, None)]
)
def test_the_kick_off_waits(players, auto_mode, cycles):
    game = hosted(players, auto_mode=auto_mode)
    assert cycles_until(game, lambda: game.calls.mode == Mode.KICK_OFF) == cycles


def test_a_match_without_an_opponent_has_no_extra_time():
    game = hosted(1, auto_mode=True, connect_wait=5, kick_off_wait=3, half_time=1, game_over_wait=7)
    assert cycles_until(game, lambda: game.closed) == 5 + 10 + 2 + 10 + 6
    assert [call_name(call) for call in announcements_since(game, 0)] == [
        "kick_off_l", "half_time", "before_kick_off", "kick_off_r", "time_up_without_a_team",
        "time_over",
    ]  # fmt: skip


def test_a_team_has_eleven_shirts_and_one_goalie():
    game = hosted(4)
    assert [join(game, Side.LEFT, True) for _ in range(2)] == [4, NOBODY]
    assert [join(game, Side.LEFT, False) for _ in range(7)] == [5, 6, 7, 8, 9, 10, NOBODY]
    assert not change_goalie(game, 2)
    leave(game, 4)
    assert change_goalie(game, 2)
    assert call_name(announcements_since(game, 0)[0]) == "change_player_type l 3 goalie"


def test_only_a_player_who_left_of_its_own_accord_may_come_back():
    game = hosted(2)
    leave(game, 0)
    book(game, 1, Card.RED.value)
    assert [rejoin(game, index) for index in range(3)] == [True, False, False]
    assert list(game.players["present"][:3]) == [True, False, False]


def test_a_setting_of_the_default_player_reaches_every_type():
    types = hosted(0, player_size=0.4, wind_force=0, port=7000).rules.types
    assert set(types["player_size"]) == {0.4}


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("server::wind_force", "5", "not simulated"),
        ("server::keepaway", "on", "not simulated"),
        ("server::say_msg_size", "17", "only up to 16"),
        ("server::halftime", "3", "no setting"),
        ("server::half_time", "1.5", "whole number"),
        ("server::ball_decay", "nan", "a number"),
    ],
)
def test_a_setting_is_refused_by_name(key, text, reason):
    with pytest.raises(RegistaError, match=key) as refusal:
        apply_setting(default_rules(), key, text)
    assert reason in str(refusal.value)


def test_the_competitions_settings_are_all_known(shared_data):
    for path in (shared_data / "conf").glob("*.conf"):
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        settings = dict(line.split(" = ") for line in lines if line.startswith("server::"))
        for key, text in settings.items():
            apply_setting(default_rules(), key, text)
        assert sum(effect_of(key) == Effect.SIMULATED for key in settings) > 100
