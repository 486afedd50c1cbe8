"""A team that is short of a player, or of a message."""

import pytest

from regista.agents.team import Team
from regista.agents.trace import Reason
from regista.config.team_file import load_team_file
from regista.formations.formation import Phase, positions
from regista.matches.builtin import BuiltinMatch
from regista.simulator.squad import show_card
from regista.simulator.whistle import award
from regista.soccer.commands import Act
from regista.soccer.modes import Mode, Side
from regista.soccer.percepts import Card


def full_side(scene, team, ball=20 + 0j, **more):
    homes = positions(team.playbook.formation, Phase.DEFENCE, ball)
    return scene({i + 1: (home, 0) for i, home in enumerate(homes)}, {}, ball, **more)


@pytest.mark.parametrize(
    ("sent_off", "covers"),
    [
        ([3], {6: 3, 9: 6}),
        ([4], {7: 4, 9: 7}),
        ([8], {10: 8}),
        ([11], {}),
        ([1], {2: 1, 6: 2, 9: 6}),
        ([2, 3], {6: 2, 8: 3, 9: 6, 10: 8}),
    ],
)
def test_places_are_filled_from_the_back_and_everyone_agrees(scene, team, sent_off, covers):
    short = full_side(scene, team, mode=Mode.KICK_IN, side=Side.RIGHT, ball=20 + 34j)
    for shirt in sent_off:
        show_card(short.game, shirt - 1, Card.RED)
    short.play()
    places = positions(team.playbook.formation, Phase.THEIR_RESTART, 20 + 34j)
    playing = [shirt for shirt in range(1, 12) if shirt not in sent_off]
    expected = [places[covers.get(shirt, shirt) - 1] for shirt in playing]
    for shirt in playing:
        assert [short.minds[shirt - 1].homes[n - 1] for n in playing] == pytest.approx(expected)


def test_a_back_stands_in_goal_and_catches_once_the_coach_has_appointed_him(scene, team):
    short = full_side(scene, team)
    short.game.players["pos"][5:11] -= 30j * (short.game.players["pos"][5:11].imag == 0)
    show_card(short.game, 0, Card.RED)
    assert short.play(2).reason(1) == Reason.GUARD_GOAL
    award(short.game, Mode.KICK_IN, Side.RIGHT, 10 + 34j)
    short.until(lambda s: s.game.players[1].goalie, 10)
    short.until(lambda s: s.game.players[1].pos.real < -42, 90)
    award(short.game, Mode.PLAY_ON, Side.NEITHER, short.game.players[1].pos + 8)
    short.game.ball.vel = -2.5 + 0j
    short.minds[1].world.ball.ours = False
    short.until(lambda s: s.game.calls.caught, 8)
    assert short.game.ball.holder == 1


def test_nobody_is_thought_absent_and_no_mode_is_guessed_when_nothing_is_amiss(team):
    match = BuiltinMatch(team, team, 4)
    worlds = match.state.minds["world"]
    while match.advance(1):
        assert not (worlds["mates_absent"].any() or worlds["mode_guessed"].any())


def foul(mind, playbook):
    mind.command.act, mind.command.foul = Act.TACKLE, True


def test_a_booked_player_makes_no_deliberate_foul_even_if_a_stage_asks_for_one(scene):
    rough = Team(load_team_file("regista", [f"stages.win_ball={__file__}:foul"]))
    duel = scene({2: (-20 + 0j, 0), 3: (-20 + 9j, 0)}, {}, 0j, team=rough)
    show_card(duel.game, 1, Card.YELLOW)
    duel.play()
    assert [(m.command.act, m.command.foul) for m in duel.minds[1:3]] == [
        (Act.TACKLE, False),
        (Act.TACKLE, True),
    ]
