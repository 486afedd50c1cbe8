"""Draws each kind of noise from the rcssserver on PATH and from the simulator, and compares them.

    python benchmarks/compare_noise.py [SAMPLES]

Every cycle is the same trial, and the simulator runs ten times as many.
A small p, from Kolmogorov and Smirnov's test, means a difference.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.stats import ks_2samp
from scripted_server import GOALIES, PLAYERS, scripted_server
from stage import Stage

from regista.protocol.command_reader import read_command
from regista.protocol.inbox import PlayerInbox
from regista.simulator.drill import Drill
from regista.simulator.sensors import sense
from regista.simulator.settings import apply_setting
from regista.soccer.commands import Command, View
from regista.soccer.compiled import bind
from regista.soccer.modes import Mode
from regista.soccer.params import default_rules
from regista.soccer.percepts import Percept
from regista.soccer.pitch import LANDMARK_NAMES
from regista.soccer.records import new

Samples = dict[str, list[float]]
SETTINGS: dict[str, object] = {
    "server::coach_w_referee": "true",
    "server::fullstate_l": "true",
    "server::tackle_cycles": 1,
    "server::ball_stuck_area": 0,
    "server::use_offside": "false",
    "server::half_time": 100000,
    "server::stamina_inc_max": 100,
    "server::stamina_capacity": -1,
    "player::allow_mult_default_type": "true",
}
INDEX = dict(zip(PLAYERS, (0, 1, 2, 11, 12, 13), strict=True))
BALL, BALL_VEL = 5 + 1j, 1.5 + 0.5j
# Place, velocity and command. l1 watches, and r2 plays the ball in turn by PLAYS.
CAST = {
    "l1": (-20 + 0j, 0j, "(turn 0)"),
    "l2": (-5 + 3j, 0.3 + 0j, "(dash 100 20)"),
    "l3": (10 - 8j, 0.2 + 0j, "(turn 90)"),
    "r1": (15 + 9j, 0j, "(dash (l 100 0) (r 20 0))"),
}
PLAYS = {
    "rolling": (20j, "(turn 0)"),
    "kick": (4.3 + 0.6j, "(kick 80 40)"),
    "tackle": (3.3 + 0.3j, "(tackle 30)"),
}
GOAL = LANDMARK_NAMES.index("g r")


def _note(samples: Samples, play: str, percept: Percept) -> None:
    players, sight = percept.fullstate.players, percept.sight
    ball, runner = percept.fullstate.ball_vel, players[INDEX["l2"]].vel
    played = abs(ball - 0.94 * BALL_VEL) > 0.1
    values = {"dash, x speed": runner.real, "dash, y speed": runner.imag}
    values |= {"turn": players[INDEX["l3"]].body, "two-leg turn": players[INDEX["r1"]].body}
    if play == "tackle":
        values["tackle, success"] = played
    if play != "tackle" or played:
        values |= {f"{play}, ball x speed": ball.real, f"{play}, ball y speed": ball.imag}
    if play == "rolling":
        values["Gaussian ball at 27 m"] = sight.ball.distance
        values["fading, ball at 27 m"] = sight.ball.detailed
    marks = sight.landmarks[: sight.landmark_count]
    values["Gaussian goal at 72 m"] = next(mark.distance for mark in marks if mark.index == GOAL)
    mates = [seen for seen in sight.players[: sight.player_count] if seen.side == 1]
    values["Gaussian player at 15 m"] = mates[0].distance
    values["Gaussian change of distance"] = mates[0].distance_change
    values["fading, number at 31 m"] = mates[1].number > 0
    for name, value in values.items():
        samples[name].append(float(value))


def _trials(count: int) -> Iterator[tuple[str, dict[str, tuple[complex, complex, str]]]]:
    for _ in range(count):
        for play, (pos, command) in PLAYS.items():
            yield play, CAST | {"r2": (pos, 0j, command)}


def from_server(count: int) -> Samples:
    samples: Samples = defaultdict(list)
    inbox = PlayerInbox(new(Percept), default_rules(), "L", goalie="l1" in GOALIES)
    inbox.feed(b"(init l 1 play_on)")
    with scripted_server(SETTINGS) as session:
        stage = Stage(session)
        stage.kick_off()
        stage.open_play(BALL)
        stage.play(l1="(gaussian_see)(change_focus 10 15)")
        for play, cast in _trials(count):
            stage.ball(BALL, BALL_VEL)
            for who, (pos, vel, _) in cast.items():
                stage.put(who, pos, 0.0, vel)
            stage.play(**{who: command for who, (_, _, command) in cast.items()})
            for kind in ("sense_body", "fullstate", "see"):
                inbox.feed(session.latest["l1", kind].encode())
            _note(samples, play, inbox.percept)
    return samples


def from_simulator(count: int) -> Samples:
    samples: Samples = defaultdict(list)
    rules, percept = default_rules(), new(Percept)
    for key, value in SETTINGS.items():
        apply_setting(rules, key, str(value))
    drill = Drill(1, rules)
    look, watcher = bind(sense, drill.game, 0, percept), drill.game.players[0]
    watcher.gaussian, watcher.view_width = True, View.NARROW
    watcher.focus_distance, watcher.focus_direction = 10.0, 15.0
    for play, cast in _trials(count):
        drill.set_play(Mode.PLAY_ON, ball=BALL, vel=BALL_VEL)
        commands = {INDEX[who]: new(Command) for who in cast}
        for who, (pos, vel, text) in cast.items():
            drill.place(INDEX[who], pos, 0.0, vel)
            read_command(text, commands[INDEX[who]])
        drill.play(commands)
        look()
        _note(samples, play, percept)
    return samples


if __name__ == "__main__":
    trials = int(sys.argv[1]) if sys.argv[1:] else 1000
    theirs, ours = from_server(trials), from_simulator(10 * trials)
    print("| Quantity | Samples | rcssserver | Simulator | p |\n|---|---|---|---|---|")
    for name in sorted(theirs, key=str.lower):
        both = theirs[name], ours[name]
        spreads = " | ".join(f"{np.mean(side):.4f} ± {np.std(side):.4f}" for side in both)
        print(f"| {name} | {len(both[0])} | {spreads} | {ks_2samp(*both).pvalue:.2f} |")
