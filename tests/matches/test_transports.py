"""One brain, two transports: the same seed leads to the same commands in process and over UDP."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest

from regista.agents.client.coach import compile_coach, run_coach
from regista.agents.client.player import compile_player, run_player
from regista.agents.team import Team
from regista.config.team_file import load_team_file
from regista.matches.builtin import BuiltinMatch
from regista.matches.rules import rules_from_options
from regista.protocol.command_writer import command_text
from regista.simulator.clock import KICK_OFF_WAIT
from regista.simulator.udp import server as serving
from regista.soccer.chance import seed_dice

SEED, NAMES = 7, ("A", "B")
RULES = ["server::half_time=40", "server::nr_extra_halfs=0", "server::penalty_shoot_outs=false"]
DECISION = re.compile(r"Recv (\w+_\d+): (.*turn_neck.*)\(done\)")


def commands_in_process(team):
    match = BuiltinMatch(team, team, SEED, rules_from_options(RULES, cup=False))
    minds, commands, playing = match.state.minds, defaultdict(list), True
    for index, mind in enumerate(minds):
        seed_dice(mind.dice, index % 11 + 1)  # as a client does, which knows only its shirt
    while playing:
        playing = match.advance(1)
        for index, mind in enumerate(minds):
            commands[f"{NAMES[index // 11]}_{index % 11 + 1}"].append(command_text(mind.command))
    return commands


def commands_over_udp(team, folder):
    """Everyone joins before the first cycle, as in process."""
    options = ["port=0", "coach_port=0", "olcoach_port=0", "game_logging=false"]
    options += ["synch_mode=true", "auto_mode=true", "game_over_wait=1"]
    options += [f"kick_off_wait={KICK_OFF_WAIT + 1}", f"text_log_dir={folder}"]
    compile_player(team), compile_coach(team)
    server = serving.Server([*RULES, *(f"server::{option}" for option in options)], SEED)
    stadium, agents = server.stadium, []
    # A server counts the cycle of the half-time whistle as waited; the first half has none.
    stadium.game.waited_to_start = 1

    def admit(run, port, is_ready, **settings):
        agents.append(pool.submit(run, team, serving.LOOPBACK, port, **settings))
        while not (is_ready() or agents[-1].done()):
            server.listen(0.005)

    def is_ready(index):
        player = stadium.game.players[index]
        sees_right = player.gaussian == (team.file.vision == "gaussian")
        return sees_right and index in stadium.players and stadium.players[index].clang_versions[0]

    def coaches_watch():
        return sum(coach.watching for coach in stadium.coaches.values()) == len(agents) - 22

    with ThreadPoolExecutor(24) as pool, server:
        for index in range(22):
            name, goalie = NAMES[index // 11], index % 11 == 0
            port = server.ports.player
            admit(run_player, port, lambda i=index: is_ready(i), name=name, goalie=goalie)
        for name in NAMES:
            admit(run_coach, server.ports.coach, coaches_watch, name=name)
        server.run()
    reports = [agent.result() for agent in agents]
    assert [(r.unreadable_messages, dict(r.complaints)) for r in reports] == [(0, {})] * 24
    commands = defaultdict(list)
    for sender, command in DECISION.findall(next(folder.glob("*.rcl")).read_text()):
        commands[sender].append(command)
    return commands


@pytest.mark.parametrize("vision", ["gaussian", "quantised"])
def test_both_transports_lead_to_the_same_commands(vision, tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "THINK_SECONDS", 60.0)  # a busy machine must not lose a cycle
    team = Team(load_team_file("regista", [f"vision={vision}"]))
    expected, received = commands_in_process(team), commands_over_udp(team, tmp_path)
    assert len(expected["A_1"]) > 800
    assert sum("(kick" in command for commands in expected.values() for command in commands) > 30
    for cycle in range(len(expected["A_1"])):
        at = {player: commands[cycle] for player, commands in received.items()}
        assert (cycle, at) == (cycle, {p: commands[cycle] for p, commands in expected.items()})
