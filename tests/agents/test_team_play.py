import numpy as np
import pytest

from regista.agents.team import Team
from regista.agents.trace import Reason
from regista.config.team_file import load_team_file
from regista.formations.formation import Phase, positions
from regista.matches.builtin import BuiltinMatch
from regista.soccer.modes import Mode, Side
from regista.soccer.params import default_rules
from regista.soccer.records import raw_bytes

KEEPER = {1: (50 + 0j, 180)}


def test_a_striker_through_on_goal_often_scores(scene):
    goals = 0
    for seed in range(30):
        attack = scene({11: (25 + 5j, 0)}, KEEPER, 25.6 + 5j, seed=seed).play(60)
        goals += attack.game.calls.goals[0]
    assert goals >= 12


def test_the_right_team_attacks_the_left_goal(scene):
    attack = scene({}, {11: (-40 + 0j, 180)}, -40.6 + 0j)
    attack.until(lambda s: list(s.game.calls.goals) == [0, 1], 25)


def test_a_holder_under_pressure_finds_the_free_teammate(scene):
    defenders = {2: (23 + 1j, 180), 3: (23 - 2j, 180), 4: (40 + 20j, 180), **KEEPER}
    attack = scene({7: (20 + 0j, 0), 9: (24 - 16j, 0)}, defenders, 20.6 + 0j)
    attack.until(lambda s: s.reason(8) == Reason.RECEIVE_PASS, 8)
    attack.until(lambda s: s.touched_by(8), 25)


def test_nobody_passes_to_a_player_who_is_offside(scene):
    attack = scene(
        {7: (10 + 0j, 0), 9: (30 - 5j, 0)}, {2: (18 + 0j, 180), **KEEPER}, 10.6 + 0j
    ).play()
    why = attack.minds[6].why
    assert why.count > 0
    assert 9 not in why.options["player"][: why.count]


def test_a_rolling_ball_is_met_on_its_way(scene):
    loose = scene({7: (12 + 5j, 180)}, {}, 0j, 1.5 + 0j)
    assert loose.until(lambda s: s.touched_by(6), 20) <= 12


def test_the_goalie_catches_a_shot_and_then_distributes(scene):
    shot = scene({1: (-50 + 0j, 90), 4: (-35 - 20j, 0)}, {}, -30 + 0j, -2.5 + 0.3j)
    shot.until(lambda s: s.game.calls.caught, 15)
    shot.until(lambda s: s.game.calls.mode == Mode.PLAY_ON, 90)
    shot.until(lambda s: s.touched_by(3), 40)
    assert shot.game.calls.mode == Mode.PLAY_ON


def test_the_goalie_kicks_a_back_pass(scene):
    back = scene({1: (-49 + 0j, 0)}, {}, -42 + 0j, -1.2 + 0j)
    back.minds[0].world.ball.ours = True
    back.until(lambda s: s.touched_by(0), 12)
    assert (back.game.calls.mode, back.game.calls.caught) == (Mode.PLAY_ON, False)


def test_one_defender_blocks_and_another_marks(scene):
    ours = {2: (-28 - 4j, 0), 3: (-28 + 6j, 0)}
    defence = scene(ours, {9: (-15 - 6j, 180), 10: (-26 + 9j, 180)}, -15.6 - 6j).play(2)
    assert (defence.reason(1), defence.reason(2)) == (Reason.BLOCK, Reason.MARK)


def test_a_ball_just_out_of_reach_is_tackled(scene):
    duel = scene({2: (-20 + 0j, 0)}, {9: (-18.1 + 0j, 180)}, -18.8 + 0j).play()
    assert duel.reason(1) == Reason.TACKLE


@pytest.mark.parametrize("side", [Side.LEFT, Side.RIGHT])
@pytest.mark.parametrize(
    ("mode", "spot"),
    [
        (Mode.KICK_IN, 10 - 34j),
        (Mode.CORNER_KICK, 51.5 + 33j),
        (Mode.GOAL_KICK, -47 + 9.16j),
        (Mode.FREE_KICK, 20 + 5j),
        (Mode.INDIRECT_FREE_KICK, 40 + 3j),
    ],
)
def test_each_restart_is_taken_without_a_fault(scene, team, mode, spot, side):
    homes = positions(team.playbook.formation, Phase.ATTACK, spot)
    takers = {i + 1: (home * side, 0) for i, home in enumerate(homes)}
    teams = (takers, {}) if side == Side.LEFT else ({}, takers)
    restart = scene(*teams, spot * side, mode=mode, side=side, use_offside=False)
    restart.until(lambda s: s.game.touches > 0, 95)
    taker = restart.game.last_touch
    restart.until(lambda s: s.game.last_touch != taker or s.game.calls.mode == Mode.GOAL, 45)
    assert restart.game.calls.mode in (Mode.PLAY_ON, Mode.GOAL)


@pytest.mark.parametrize("formation", ["4-3-3", "4-4-2"])
def test_both_sides_kick_off_promptly(formation):
    team, rules = Team(load_team_file("regista", [f"formation={formation}"])), default_rules()
    rules.server.half_time = 10
    match, waits = BuiltinMatch(team, team, 1, rules), {Side.LEFT: 0, Side.RIGHT: 0}
    while match.state.game.time < 199:
        match.advance(1)
        if match.state.game.calls.mode == Mode.KICK_OFF:
            waits[match.state.game.calls.side] += 1
    assert all(0 < wait < 45 for wait in waits.values())


def test_a_level_cup_match_is_settled_by_penalties(team):
    rules = default_rules()
    rules.server.half_time = rules.server.extra_half_time = 2
    match = BuiltinMatch(team, team, 3, rules)
    result = match.finish()
    assert result.goals == (0, 0)
    assert min(match.state.game.calls.penalties_taken) >= 3
    assert sum(result.penalties) >= 2


def test_a_half_leaves_recovery_whole_and_every_decision_explained(team):
    match = BuiltinMatch(team, team, 5)
    minds, reasons = match.state.minds, set()
    while match.state.game.time < 2000:
        match.advance(1)
        reasons.update(minds["why"]["reason"].tolist())
        assert minds["why"]["count"].min() >= 1
    assert Reason.UNEXPLAINED not in reasons
    assert {Reason.PASS, Reason.DRIBBLE, Reason.LEARNED_POSITION, Reason.MARK} <= reasons
    assert np.all(match.state.game.players["recovery"] == 1.0)


def test_players_learn_their_own_copy_during_a_match(team):
    stored = raw_bytes(team.playbook.q_table).copy()
    match = BuiltinMatch(team, team, 2)
    match.advance(800)
    assert match.state.minds[8].tables.lessons.count > team.tables.lessons.count == 0
    assert np.array_equal(raw_bytes(team.playbook.q_table), stored)
