import numpy as np
import pytest

from regista.agents.recordings.beliefs import replay_beliefs
from regista.agents.team import Team
from regista.agents.world.beliefs import NEVER, new_world
from regista.agents.world.race import cycles_to_ball, shortfall
from regista.agents.world.rings import ring
from regista.agents.world.talk import Topic, listen, tell_ball
from regista.agents.world.tracking import correct_players, place_player
from regista.config.team_file import load_team_file
from regista.matches.builtin import BuiltinMatch
from regista.soccer.modes import Mode, Side
from regista.soccer.percepts import Percept
from regista.soccer.records import new


@pytest.mark.parametrize("vision", ["gaussian", "quantised"])
def test_beliefs_follow_the_truth_on_both_sides(vision):
    team = Team(load_team_file("regista", [f"vision={vision}"]))
    match = BuiltinMatch(team, team, 4)
    game, worlds = match.state.game, match.state.minds["world"]
    frames, own, ball, others = np.repeat([1, -1], 11), [], [], []
    while game.time < 500:
        players, true_ball, playing = game.players["pos"].copy(), game.ball.pos, game.calls.mode
        match.advance(1)
        if playing == Mode.PLAY_ON:
            own += list(abs(worlds["me"]["pos"] * frames - players))
            ball += list(
                abs(worlds["ball"]["pos"] * frames - true_ball)[abs(players - true_ball) < 10]
            )
            seen = worlds["opponents"][6]
            others += list(abs(seen["pos"] - players[11:])[seen["age"] == 0])
    assert np.mean(own) < 0.05
    assert np.mean(ball) < 0.3
    assert np.mean(others) < 1.0


@pytest.mark.parametrize(
    ("player", "helios_base"),
    [
        ("left-2", (0.0432, 0.917, 0.376)),
        ("left-11", (0.0520, 0.676, 0.253)),
        ("right-1", (0.0218, 1.756, 0.742)),
        ("right-7", (0.0460, 0.866, 0.337)),
    ],
)
def test_errors_are_lower_than_helios_bases_on_its_transcripts(shared_data, player, helios_base):
    folder = shared_data / "transcripts"
    beliefs = {row.cycle: row for row in replay_beliefs(folder / f"{player}.transcript.gz")}
    truth = np.loadtxt(folder / f"{player}.truth.csv.gz", delimiter=",", skiprows=1)
    misses = np.array([beliefs[int(cycle)] for cycle in truth[:, 0]]) - truth
    errors = [np.hypot(misses[:, x], misses[:, x + 1]).mean() for x in (1, 4, 6)]
    assert np.all(np.less(errors, helios_base))


@pytest.mark.parametrize("distance", [0.7, 3.21, 9.96, 10.04, 33.3, 78.9])
def test_a_ring_holds_the_true_distance(distance):
    reported = round(np.exp(round(np.log(distance), 2)), 1)
    inner, outer = ring(reported, 0.01)
    assert inner <= distance <= outer < inner + 0.011 * distance + 0.11


def test_the_order_of_sightings_tells_who_an_unnumbered_player_is():
    world, percept = new_world(), new(Percept)
    world.side = world.frame = Side.LEFT
    world.me.number = 1
    # Number 9 was nearer to the spot, but the server lists this player before number 5.
    place_player(world.opponents[8], 40 + 0j, 2.0)
    place_player(world.opponents[2], 40 + 3j, 2.0)
    sight = percept.sight
    sight.fresh, sight.player_count = True, 2
    sight.players["side"][:2] = Side.RIGHT
    sight.players["distance"][:2] = 40.0, 15.0
    sight.players[1].number = 5
    correct_players(world, percept)
    assert [i + 1 for i in range(11) if world.opponents[i].error < 2.0] == [3, 5]
    assert world.opponents[2].pos == pytest.approx(40 + 0j, abs=0.1)


def heard_call(*, time=101, speaker=7, side=Side.LEFT):
    passer, listener, percept = new_world(), new_world(), new(Percept)
    passer.side, passer.time, passer.me.number, passer.ball.pos = Side.LEFT, 100, 7, 10 - 5j
    tell_ball(passer, percept.hearing.speech, Topic.PASS, 2.1 - 0.6j, 8, 30 - 11j)
    listener.side, listener.time = side, time
    percept.hearing.fresh, percept.hearing.speaker = True, speaker
    listen(listener, percept)
    return listener


def test_a_pass_call_gives_the_ball_the_receiver_and_the_point():
    world = heard_call()
    assert world.call.receiver == 9
    assert world.call.target == pytest.approx(30 - 11j, abs=0.5)
    assert world.ball.pos == pytest.approx(10 - 5j, abs=0.09)
    assert world.ball.vel == pytest.approx(2.1 - 0.6j, abs=0.053)


@pytest.mark.parametrize("echo", [{"time": 102}, {"speaker": 8}, {"side": Side.RIGHT}])
def test_an_echoed_call_is_ignored(echo):
    world = heard_call(**echo)
    assert (world.call.receiver, world.ball.pos) == (0, 0j)


def test_the_offside_line_is_the_second_last_opponent(scene):
    theirs = {1: (49 + 0j, 180), 2: (31 + 9j, 180), 3: (24 - 9j, 180)}
    assert scene({9: (0j, 0)}, theirs, -20 + 0j).play().minds[8].world.offside_line == 31


def test_the_race_goes_to_whoever_the_ball_rolls_toward(scene):
    race = scene({7: (-6 + 0j, 0)}, {7: (12 + 0j, 180)}, 0j, 1.8 + 0j).play().minds[6].world.race
    assert (race.opponent, race.attacking) == (6, False)
    assert race.opponent_cycles == 5 < race.my_cycles


def test_the_races_bounds_skip_no_cycle_in_which_a_teammate_has_the_ball(team):
    match, reached = BuiltinMatch(team, team, 3), 0
    for turn in range(300):
        match.advance(5)
        world = match.state.minds[turn % 22].world
        mate, path = world.mates[world.race.mate], world.race.path
        times = (n for n in range(mate.frozen, len(path)) if shortfall(mate, path[n], n, 0.0) <= 0)
        if world.race.mate_cycles < NEVER:
            assert next(times, len(path)) == min(world.race.mate_cycles, len(path))
            reached += world.race.mate_cycles < len(path)
    assert reached > 200


def test_ruling_players_out_of_the_race_early_never_changes_its_winners(team):
    match = BuiltinMatch(team, team, 2)
    for turn in range(300):
        match.advance(5)
        world = match.state.minds[turn % 22].world
        race, cycles = world.race, [cycles_to_ball(world, i, NEVER) for i in range(22)]
        if min(cycles[11:]) < NEVER:
            assert (race.opponent_cycles, race.opponent) == min(
                zip(cycles[11:], range(11), strict=True)
            )
        mates = [(cycles[i], i) for i in range(1, 11) if i != world.me.number - 1]
        if race.mate != 0:  # the goalie counts only in its area
            assert (race.mate_cycles, race.mate) == min(mates)
