"""Every play-on frame of a match on rcssserver, stepped with the commands that were logged.

A step without noise gives each velocity, which must lie within the noise bounds of the logged one.
A second step at the logged velocities must then give the logged positions, collisions and calls.
"""

import gzip
import os
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from regista.protocol.expressions import parse_all
from regista.protocol.game_log import State, read_game_log
from regista.protocol.log_files import command_log_beside
from regista.protocol.parameters import read_player_type
from regista.protocol.referee import mode_name, parse_mode
from regista.simulator.engine import advance
from regista.simulator.flags import state_flags
from regista.simulator.setup import new_game
from regista.simulator.state import NOBODY
from regista.simulator.whistle import change_mode
from regista.soccer.chance import seed_dice
from regista.soccer.compiled import bind
from regista.soccer.modes import Mode
from regista.soccer.records import raw_bytes

BALL = re.compile(r"\(show (\d+) \(\(b\) ([^)]*)\)")
PLAYER = re.compile(r"\(\([lr] \d+\) (\d+) (\w+)((?: [^ ]+){6}) .*?\(s ([^)]*)\)")
ORDER = re.compile(r"(\d+),(\d+)\tRecv (\S+)_(\d+): (\((?:dash|turn|kick|tackle|catch) [^)]*\))")
COLLISIONS = State.BALL_TO_PLAYER | State.BALL_COLLISION | State.PLAYER_COLLISION
FAILURES = State.TACKLE_FAILED | State.CATCH_FAILED
ROUNDING = 1e-4  # of a logged point, generously


class Frame:
    """Arrays hold the 22 players and then the ball."""

    def __init__(self, line, mode):
        time, ball = BALL.match(line).groups()
        types, states, motion, stamina = zip(*PLAYER.findall(line), strict=True)
        rows = np.array(f"{' '.join(motion)} {ball} 0 0".split(), float).reshape(23, 6)
        self.time, self.mode, self.types = int(time), mode, np.array(types, int)
        self.states = np.array([int(state, 16) for state in states])
        self.pos, self.vel = rows[:, 0] + 1j * rows[:, 1], rows[:, 2] + 1j * rows[:, 3]
        self.body = rows[:22, 4]
        self.stamina = np.array(" ".join(stamina).split(), float).reshape(22, 4).T

    def load(self, game):
        players = game.players
        players["pos"], players["vel"], players["body"] = self.pos[:22], self.vel[:22], self.body
        players["type_id"], players["present"] = self.types, self.states & State.PRESENT
        for name, values in zip(
            ("stamina", "effort", "recovery", "capacity"), self.stamina, strict=True
        ):
            players[name] = values
        game.ball.pos = game.ball.last_pos = self.pos[22]
        game.ball.vel, game.time = self.vel[22], self.time


def opened(path):
    return (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig")


def read_frames(path, rules):
    mode = "before_kick_off"
    with opened(path) as lines:
        for line in lines:
            if line.startswith("(show"):
                yield Frame(line, mode)
            elif line.startswith("(playmode"):
                mode = line.split()[2].rstrip(")")
            elif line.startswith("(player_type"):
                read_player_type(rules, parse_all(line)[0][1:])


def read_orders(path):
    orders, right = defaultdict(list), read_game_log(path).header.teams[1]
    with opened(command_log_beside(path)) as log:
        for time, stopped, team, number, text in ORDER.findall(log.read()):
            orders[int(time), int(stopped)].append((int(number) - 1 + 11 * (team == right), text))
    return orders


def of_all(game, field):
    return np.append(game.players[field], game.ball[field])


class Stepper:
    def __init__(self, post):
        self.game = game = new_game(1)
        game.rules.server.player_rand = game.rules.server.ball_rand = 0
        game.rules.server.half_time = 0
        self.post, self.advance = post(game), bind(advance, game)
        self.flags, self.tally, self.shares = bind(state_flags, game), Counter(), []

    def obey(self, orders, after):
        """Chance is told how it fell. Gives the most that noise can have added to the kicks."""
        game, noise = self.game, 0.0
        types = game.rules.types
        spread, types["kick_rand"] = types["kick_rand"].copy(), 0
        types["foul_detect_probability"] = after.mode.startswith("foul")
        for index, text in orders:
            accel, pace = game.ball.accel, 0.5 + 0.5 * abs(game.ball.vel) / 2.82
            self._send(index, text, after.states[index])
            if game.ball.accel != accel and "catch" not in text:
                effort = 2 if "tackle" in text else abs(float(text.split()[1])) / 100
                noise += spread[game.players[index].type_id] * effort * (1 + pace)
                self.tally[text[1:].split()[0] + "s"] += 1
        types["kick_rand"] = spread
        return noise

    def _send(self, index, text, state):
        """A tackle or a catch is tried until it ends as it did, if it can."""
        if text.startswith(("(tackle", "(catch")):
            saved = raw_bytes(self.game).copy()
            for seed in range(1000):
                seed_dice(self.game.dice, seed)
                self.post.send(index, text)
                if self.game.players[index].events & FAILURES == state & FAILURES:
                    return
                raw_bytes(self.game)[:] = saved
        self.post.send(index, text)

    def steps(self, vel, states):
        """The moves that leave these velocities, and the error of each from a logged velocity."""
        hits = states & COLLISIONS != 0
        hits = np.append(hits, (states & State.BALL_COLLISION).any())
        decay = np.append(self.game.rules.types["player_decay"][self.game.players["type_id"]], 0.94)
        factor = decay * np.where(hits, -0.1, 1)
        return vel / factor, ROUNDING / abs(factor) + 2 * ROUNDING

    def states(self):
        return np.array([self.flags(index) for index in range(22)])

    def check(self, before, after, orders):
        game = self.game
        before.load(game)
        kick_noise = self.obey(orders, after)
        saved, holder = raw_bytes(game).copy(), game.ball.holder
        announced, game.referee.off = game.announced, True
        self.advance()
        expected, _ = self.steps(of_all(game, "vel"), self.states())
        logged, error = self.steps(after.vel, after.states)
        bound = 0.1 * abs(expected)
        bound[22] = kick_noise + 0.05 * (abs(expected[22]) + kick_noise)
        turned = (game.players["body"] - before.body + 180) % 360 - 180
        body_error = abs((game.players["body"] - after.body + 180) % 360 - 180)
        stamina_error = abs(game.players["stamina"] - after.stamina[0])
        raw_bytes(game)[:] = saved
        # A whistle stops the ball, so its step is unknown.
        if after.mode != "play_on" or not after.vel[22]:
            logged[22], error[22] = expected[22], bound[22] + 3 * ROUNDING
        self._move_at(logged)
        if (called := mode_name(game.calls.mode, game.calls.side)) != after.mode:
            return f"called {called}, not {after.mode}"
        whistled = after.mode != "play_on" or game.announced > announced
        self.tally["whistles" if whistled else "frames"] += 1
        if whistled:
            near = abs(game.ball.pos - after.pos[22]) <= error[22] or holder != NOBODY
            return None if near else "put the ball elsewhere"
        self.tally["collisions"] += int((after.states & COLLISIONS != 0).sum())
        brisk = (abs(expected) > 0.1) & (error < 0.001)
        brisk[22] &= kick_noise == 0
        self.shares.append(np.where(brisk, abs(logged - expected) / (abs(expected) + 1e-9), np.nan))
        slack = np.where(error > 0.001, 4 * error.max(), error)
        # Players who overlap by less than the log's rounding may just miss each other here.
        grazed = after.states & ~self.states() == State.PLAYER_COLLISION
        self.tally["grazes"] += int(grazed.sum())
        failures = {
            "velocity": abs(logged - expected) > bound + error,
            "position": abs(of_all(game, "pos") - after.pos) > slack,
            "body": (body_error > 0.1 * abs(turned) + 0.05) & (abs(turned) < 160),
            "stamina": stamina_error > 0.011,
            "flags": (self.states() != after.states) & ~grazed,
        }
        return {k: np.flatnonzero(v).tolist() for k, v in failures.items() if v.any()} or None

    def _move_at(self, steps):
        players = self.game.players
        players["left_leg"]["power"] = players["right_leg"]["power"] = 0
        players["vel"], self.game.ball.vel, self.game.ball.accel = steps[:22], steps[22], 0
        self.advance()

    def follow(self, before, after, orders):
        """Outside play, only keep the referee's memory and the freezes up to date."""
        before.load(self.game)
        if before.mode != mode_name(self.game.calls.mode, self.game.calls.side):
            change_mode(self.game, *parse_mode(before.mode))
        self.obey(orders, after)
        self.advance()


def step_through(log, post):
    stepper, wrong, stopped = Stepper(post), {}, 0
    game, orders = stepper.game, read_orders(log)
    frames = read_frames(log, game.rules)
    for before, after in pairwise(frames):
        sent, stopped = orders[before.time, stopped], (stopped + 1) * (after.time == before.time)
        if before.mode != "play_on" or after.time % 3000 == 0:
            stepper.follow(before, after, sent)
            continue
        if game.calls.mode != Mode.PLAY_ON:
            change_mode(game, Mode.PLAY_ON, 0)
        game.calls.cards[:] = before.states & State.YELLOW_CARD != 0
        if failure := stepper.check(before, after, sent):
            wrong[before.time] = failure
        stepper.tally["offsides"] += after.mode.startswith("offside")
    return stepper, wrong


def test_each_frame_of_a_real_match_leads_to_the_next(shared_data, post):
    stepper, wrong = step_through(shared_data / "logs" / "full-v6.rcg.gz", post)
    shares = np.array(stepper.shares)
    players, ball = np.nanmean(shares[:, :22]), np.nanmean(shares[:, 22])
    print(dict(stepper.tally), f"mean errors: players {players:.2%}, ball {ball:.2%}")
    assert not wrong, f"{len(wrong)} frames differ: {wrong}"
    assert stepper.tally["frames"] > 4500 and stepper.tally["collisions"] > 500
    assert stepper.tally["grazes"] <= 4
    assert (players, ball) == (approx(0.05, rel=0.02), approx(0.025, rel=0.05))


@pytest.mark.skipif("REAL_LOGS" not in os.environ, reason="REAL_LOGS names no folder of logs")
def test_the_referee_calls_the_offsides_of_many_real_matches_and_no_others(post):
    tally, miscalled = Counter(), []
    for log in sorted(Path(os.environ["REAL_LOGS"]).rglob("*.rcg")):
        stepper, wrong = step_through(log, post)
        tally += stepper.tally
        miscalled += [(log.name, time, why) for time, why in wrong.items() if "offside" in why]
    print(dict(tally))
    assert tally["offsides"] > 0
    assert miscalled == []
