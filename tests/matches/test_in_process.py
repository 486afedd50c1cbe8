"""Series on the built-in simulator, and the logs that they write."""

from dataclasses import asdict
from pathlib import Path

import pytest

from regista import (
    MatchSettings,
    Progress,
    play_match,
    read_command_log,
    read_game_log,
    summarise_log,
)
from regista.protocol.game_log import State
from regista.simulator.log_writer import LogWriter
from regista.simulator.setup import new_game
from regista.simulator.show import Show
from regista.simulator.whistle import award
from regista.soccer.modes import Mode, Side


def play(*options, progress=None, **settings):
    options = ["server::half_time=30", *options]
    return play_match(
        "regista", "formation-only", MatchSettings(options=options, **settings), progress
    )


@pytest.fixture
def game():
    game = new_game(seed=1)
    award(game, Mode.KICK_IN, Side.RIGHT, 10.5 - 34j)
    game.time, player = 77, game.players[0]
    player.pos, player.vel, player.body, player.neck = -49.12346 + 0.00004j, 0.0301j, -93.2924, 20
    player.stamina, player.effort, player.capacity = 7945.514, 0.9024968, 130555.2
    player.attention, player.counts.kicks, player.counts.focus_changes = 8, 3, 5
    return game


def test_a_show_line_has_the_server_s_digits(game):
    assert (
        Show(game)
        .for_log()
        .startswith(
            b"(show 77 ((b) 10.5 -34 0 0) ((l 1) 0 0x9 -49.1235 0 0 0.0301 -93.292 20 (v h 120) "
            b"(fp 0 0) (s 7945.51 0.902497 1 130555) (f l 8) (c 3 0 0 0 0 0 0 0 0 0 0 5)) ((l 2)"
        )
    )
    older = b"(v h 120) (s 7945.51 0.902497 1 130555) (f l 8) (c 3 0 0 0 0 0 0 0 0 0 0)) "
    assert older in Show(game, version=5).for_log()
    watched = Show(game).for_monitor(("Reds", ""))
    assert watched.startswith(b"(show 77 (pm 7) (tm Reds null 0 0) ((b) 10.5 ")


def test_logs_are_named_after_the_result_and_overwrite_nothing(game, tmp_path):
    game.calls.goals[:], game.calls.penalties_taken[:] = (1, 1), (5, 5)
    game.calls.penalties_scored[:] = 3, 4
    first, second = (LogWriter(game, tmp_path, ("Red_1", "Blue")) for _ in range(2))
    second.started = first.started
    first.frame()
    second.frame()

    logs = first.close(), second.close()

    assert logs[0].name == f"{first.started:%Y%m%d%H%M%S}-Red_1_1_3-vs-Blue_1_4.rcg"
    assert set(tmp_path.iterdir()) == {*logs, *(log.with_suffix(".rcl") for log in logs)}
    assert len(set(logs)) == 2
    assert read_game_log(logs[1]).header.penalties == (3, 4)


def test_a_game_s_statistics_are_those_of_its_log(tmp_path):
    for game in play(games=2, out=tmp_path).games:
        logged = summarise_log(game.log)
        order = -1 if game.swapped else 1
        assert logged.teams[::order][0] == "Regista"
        assert (logged.cycles, logged.dropped) == (600, [])
        for counted, read in zip(game.statistics, logged.statistics[::order], strict=True):
            assert asdict(counted) | {"body_command_share": 1.0} == pytest.approx(
                asdict(read), rel=1e-5
            )
        assert sum(team.passes_tried for team in game.statistics) > 0


def test_the_command_log_explains_the_game_log(tmp_path):
    path = Path(play("server::game_log_version=5", out=tmp_path).games[0].log)
    log, commands = read_game_log(path), read_command_log(path.with_suffix(".rcl"))

    assert path.read_bytes().startswith(b"ULG5\n(server_param ")
    assert (log.time[0], log.mode[0] in ("kick_off_l", "play_on"), log.mode[-1]) == (
        1,
        True,
        "time_over",
    )
    calls = commands.name[commands.sender == "referee"].tolist()
    assert (calls[0], calls[-1], calls.count("half_time")) == ("kick_off_l", "time_over", 1)
    assert "change_player_type" in commands.name[commands.sender == "Regista_Coach"]
    kicks = commands.name == "kick"
    sent = set(zip(commands.time[kicks] + 1, commands.player(log.header.teams)[kicks], strict=True))
    frames, players = (log.flagged(State.KICK) & ~log.flagged(State.KICK_FAILED)).nonzero()
    assert len(frames) > 10
    assert set(zip(log.time[frames], players, strict=True)) <= sent


def test_a_seed_repeats_a_game_whatever_is_played_beside_it(tmp_path):
    alone = play(seed=6, out=tmp_path / "alone").games[0]
    in_company = play(seed=4, games=3, jobs=3, out=tmp_path / "company").games[2]
    first, second = (Path(game.log).with_suffix(".rcl") for game in (alone, in_company))
    assert first.read_bytes() == second.read_bytes()
    assert alone.statistics == in_company.statistics


def test_an_interrupted_series_keeps_its_finished_games(tmp_path):
    class Impatient(Progress):
        def finished(self, number, game):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(games=10**6, jobs=2, out=tmp_path, progress=Impatient())
    assert (tmp_path / "result.json").read_text().count('"seed"') == 1
