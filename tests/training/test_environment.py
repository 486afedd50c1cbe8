import runpy
from pathlib import Path

import numpy as np
import pytest

from regista import RegistaError, Team, load_team_file
from regista.matches.builtin import BuiltinMatch
from regista.matches.rules import rules_from_options
from regista.training.environment.batch import SoccerBatch
from regista.training.environment.observation import FEATURES, METRES
from regista.training.environment.seats import SKILLS

SHORT = ["server::half_time=10"]
WAIT = SKILLS.index("Wait")


@pytest.fixture(scope="module")
def team():
    return Team(load_team_file())


@pytest.fixture
def make_env(team):
    pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
    from regista.training.environment.parallel import SoccerEnv

    return lambda *drill, **settings: SoccerEnv(*drill, team=team, **settings)


@pytest.fixture
def open_goal(tmp_path):
    path = tmp_path / "open-goal.yaml"
    path.write_text(
        "time_limit: 30\nball: ST\nplayers:\n"
        "  DF: {side: defence, number: 4, at: [-20, 20]}\n"
        "  ST: {side: attack, number: 9, at: [40, 0], jitter: 2}\n"
        "outcomes: [{name: success, scorer: ST}, {name: failure}]\n"
    )
    return path


@pytest.mark.parametrize("actions", ["skills", "commands"])
@pytest.mark.parametrize("task", [{"drill": "two-against-two"}, {"options": SHORT}])
def test_pettingzoos_own_tests_pass(make_env, task, actions, capsys):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    parallel_api_test(make_env(actions=actions, **task), num_cycles=400)
    parallel_seed_test(lambda: make_env(actions=actions, **task))
    assert "Passed Parallel API test" in capsys.readouterr().out


def test_leaving_it_to_the_team_plays_the_built_in_match(team):
    batch = SoccerBatch(1, agents=["right_7", "left_1", "left_10"], team=team, options=SHORT)
    match = BuiltinMatch(team, team, 5, rules_from_options(SHORT, cup=False))
    batch.reset(5)
    while match.advance(1):
        assert not batch.step([[SKILLS.index("Team")] * 3]).results
        ball = match.state.game.ball.pos / METRES
        assert batch.states()[0, :2] == pytest.approx([ball.real, ball.imag], abs=1e-6)
    steps = batch.step([[WAIT] * 3])
    assert steps.terminated[0] and steps.results[0]["goals"] == tuple(match.state.game.calls.goals)


def play(env, seed, actions):
    env.reset(seed)
    returns = dict.fromkeys(env.agents, 0.0)
    while env.agents:
        _, rewards, terminated, truncated, infos = env.step(actions)
        returns = {agent: returns[agent] + rewards[agent] for agent in returns}
    return returns, terminated["ST"], truncated["ST"], infos["ST"]


def test_a_goal_rewards_one_side_and_costs_the_other(make_env, open_goal):
    env = make_env(open_goal, agents=["ST", "DF"])
    scored = {"ST": 1.0, "DF": -1.0}, True, False, {"ending": "goal", "outcome": "success"}
    assert play(env, 0, {"ST": SKILLS.index("ShootMid"), "DF": WAIT}) == scored
    idled = {"ST": 0.0, "DF": 0.0}, False, True, {"ending": "time", "outcome": "failure"}
    assert play(env, 0, {"ST": WAIT, "DF": WAIT}) == idled


def test_a_raw_kick_scores_and_shaping_pays_for_the_balls_way(make_env, open_goal):
    env = make_env(open_goal, actions="commands", shaping=1.0)
    env.reset(1)
    start = env.state()[0]
    returns, *_, info = play(env, 1, {"ST": np.array([0, 0, 1, 0, 0, 1, 0], np.float32)})
    assert info["ending"] == "goal"
    assert returns["ST"] == pytest.approx(1.0 + (env.state()[0] - start) * METRES / 105, abs=1e-5)


def test_an_observation_is_a_belief_in_the_teams_frame(team, open_goal):
    batch = SoccerBatch(8, open_goal, agents=["ST", "DF"], team=team)
    seen = dict(zip(FEATURES, batch.reset(0).T, strict=True))  # by agent, then game
    truth = batch.states().reshape(8, 23, 4)[:, 9, 0] * METRES
    errors = np.abs(seen["x"][0] * METRES - truth)
    assert 0.001 < errors.max() < 1.0
    assert 1.0 < np.ptp(truth) <= 4.0
    assert seen["x"][1] * METRES == pytest.approx(20.0, abs=1.0)
    assert seen["can_kick"].mean(axis=1).tolist() == [1.0, 0.0]
    assert not seen["opponent_7_freshness"].any()


def test_a_batch_plays_the_environments_games_on_any_number_of_threads(make_env, team):
    batch, env = SoccerBatch(3, "two-against-two", team=team, jobs=2), make_env("two-against-two")
    batch.reset(10)
    env.reset(11)
    ends = 0
    for actions in np.random.default_rng(0).integers(len(SKILLS), size=(320, 3, 2)):
        steps = batch.step(actions)
        observations = env.step(dict(zip(env.agents, actions[1], strict=True)))[0]
        if not env.agents:
            assert (steps.results[1]["final_observations"][1] == observations["OP2"]).all()
            ends += 1
            observations = env.reset(11 + 3 * ends)[0]
        assert (steps.observations[1, 1] == observations["OP2"]).all()
    assert ends >= 2


@pytest.mark.parametrize(
    ("actions", "message"),
    [([[64]], "from 0 to 63"), ([[-1]], "from 0 to 63"), ([[0.5]], "whole"), ([1], "shape")],
)
def test_a_bad_action_is_refused(team, open_goal, actions, message):
    batch = SoccerBatch(1, open_goal, team=team)
    batch.reset()
    with pytest.raises(RegistaError, match=message):
        batch.step(actions)


def test_an_unknown_agent_is_named():
    with pytest.raises(RegistaError, match="OP3"):
        SoccerBatch(1, "two-against-two", agents=["OP3"])


def test_the_manuals_learner_improves(make_env):
    example = runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/learn_to_score.py"))
    untrained = np.random.default_rng(0).normal(size=(60, *example["SHAPE"]))
    learned = example["learn"](0, generations=5, population=24, cycles=200)
    assert example["goals"]([learned] * 60) > example["goals"](untrained) + 15
