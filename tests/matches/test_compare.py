import pytest

from regista import MatchSettings, compare_teams
from regista.matches.compare import judge
from regista.matches.results import Game, summarise_series


def series(*margins):
    games = [Game(5 + margin, 5, seed, False) for seed, margin in enumerate(margins)]
    return summarise_series(("team", "opponent"), games, 1.0, None)


def verdict(*pairs):
    return judge(("old", "new"), ["opponent"] * len(pairs), list(pairs))


def test_luck_that_both_teams_share_cancels_out():
    luck = [-4, 3, 0, 4, -3] * 2
    result = verdict((series(*luck), series(*(m + 1 + n % 2 for n, m in enumerate(luck)))))
    assert (result.difference, result.better, result.matches_needed) == (1.5, "B", 0)
    assert result.interval == pytest.approx((1.123, 1.877), abs=1e-3)


def test_an_open_question_says_how_many_matches_would_settle_it():
    pair = series(0, 0, 0, 0), series(-3, 1, -2, 2)
    result = verdict(pair, pair)
    # A mean of 0.5 with a deviation of 2.38 takes (2.80 * 2.38 / 0.5) ** 2 seeds.
    assert (result.difference, result.better, result.games_needed) == (-0.5, None, 178)
    assert (result.matches, result.matches_needed) == (16, (178 - 4) * 4)


def test_two_lucky_games_settle_nothing():
    result = verdict((series(1, 1), series(0, 0)))
    assert (result.better, result.games_needed) == (None, 10)


def test_a_change_reaches_its_own_team_alone(tmp_path):
    settings = MatchSettings(
        games=2, options=["server::half_time=3"], right_overrides=["name=New"], out=tmp_path
    )
    result = compare_teams("regista", "regista", ["regista"], settings)
    ((before, after),) = result.series
    assert (before.teams, after.teams) == (("Regista_A", "Regista_B"), ("New", "Regista"))
    assert {p.name for p in tmp_path.iterdir()} == {"A-against-1", "B-against-1", "comparison.json"}
