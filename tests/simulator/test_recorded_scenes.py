"""Scenes that benchmarks/record_scenes.py took from rcssserver, played again on the simulator.

Each is played from its first command to its last: nothing is copied from the server on the way.
"""

import gzip
import math
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from regista.protocol.expressions import parse_all
from regista.protocol.game_log import State
from regista.protocol.parameters import read_player_type
from regista.protocol.referee import mode_name, parse_mode
from regista.simulator import squad, trainer
from regista.simulator.arm import arm_from_face, is_pointing
from regista.simulator.calls import announcements_since, call_name
from regista.simulator.engine import advance
from regista.simulator.flags import state_flags, status_letter
from regista.simulator.sensors import sense
from regista.simulator.settings import apply_setting
from regista.simulator.setup import new_hosted_game
from regista.simulator.squad import leave
from regista.simulator.state import Call
from regista.simulator.vision import LandmarkDetails, see_landmark_details
from regista.soccer.chance import seed_dice
from regista.soccer.commands import View
from regista.soccer.compiled import bind, compiled
from regista.soccer.params import default_rules
from regista.soccer.percepts import Card, Percept
from regista.soccer.pitch import LANDMARK_NAMES, LINE_NAMES
from regista.soccer.records import new, raw_bytes

SCENES = sorted((Path(__file__).parents[1] / "data" / "scenes").glob("*.txt.gz"))
CAST = {"l1": 0, "l2": 1, "l3": 2, "r1": 11, "r2": 12, "r3": 13}
LETTERS = {1: "l", -1: "r"}
ANY = object()  # a value that chance decides


def flat(words):
    return [leaf for word in words for leaf in (flat(word) if isinstance(word, list) else [word])]


def agree(ours, theirs, tolerance):
    """Word for word, and numbers to the six digits that are printed."""
    ours, theirs = flat(ours), flat(theirs)
    return len(ours) == len(theirs) and all(
        a is ANY or (a == b if isinstance(a, str) else math.isclose(a, float(b), **tolerance))
        for a, b in zip(ours, theirs, strict=True)
    )


@compiled
def _sense_fully(game, percept, details, index: int):
    sense(game, index, percept)
    see_landmark_details(game, index, percept.sight, details)


class Replay:
    def __init__(self, lines, post):
        rules = default_rules()
        for line in lines:
            if line.startswith("set "):
                apply_setting(rules, *line.split()[1:])
        self.game = game = new_hosted_game(1, rules)
        self.post, self.percept, self.details = post(game), new(Percept), new(LandmarkDetails)
        for who, index in CAST.items():
            squad.join(game, 1 if index < 11 else -1, who in ("l1", "r3"))
            self.post.send(index, "(change_view narrow)")
        for line in lines:
            if line.startswith("l1 < (player_type") and not rules.player.allow_mult_default_type:
                read_player_type(game.rules, parse_all(line[5:])[0][1:])
        self._advance, self._flags = bind(advance, game), bind(state_flags, game)
        self._letter = bind(status_letter, game)
        self._sense = bind(_sense_fully, game, self.percept, self.details)
        self.announced, self.sent = 0, []  # what the simulator would send: receiver and message

    def take(self, who, text):
        if who in CAST:
            self.sent += [(who, ["complaint", word]) for word in self.post.send(CAST[who], text)]
        else:
            self._intervene(parse_all(text)[0])

    def _intervene(self, words):
        game = self.game
        match words:
            case ["start"]:
                trainer.start(game)
            case ["recover"]:
                trainer.recover_all(game)
            case ["change_mode", name]:
                trainer.set_mode(game, *parse_mode(name))
            case ["move", what, *numbers]:
                x, y, body, vx, vy = map(float, numbers)
                if what == ["ball"]:
                    trainer.move_ball(game, complex(x, y), complex(vx, vy))
                else:
                    index = CAST[what[1].lower() + what[2]]
                    trainer.move_player(game, index, complex(x, y), body, complex(vx, vy))
            case ["change_player_type", number, kind]:
                if refusal := squad.substitution_refusal(game, 1, int(number), int(kind)):
                    self.sent.append(("coach", ["complaint", squad.Refusal(refusal).name.lower()]))
                squad.change_player_type(game, 1, int(number), int(kind))
            case ["dispfoul", x, y, "0"]:
                trainer.drop_ball_at(game, complex(int(x), int(y)) / 16)
            case ["dispfoul", x, y, side]:
                trainer.give_free_kick(game, int(side), complex(int(x), int(y)) / 16)
            case ["dispcard", "1", number, colour]:
                trainer.book(game, int(number) - 1, Card[colour.upper()])
            case ["dispdiscard", "-1", number]:
                leave(game, int(number) + 10)
            case _:
                raise ValueError(words)

    def step(self, calls):
        """Coins are tossed again until they fall as the server's did."""
        before, tosses = raw_bytes(self.game).copy(), "penalty_onfield" in "".join(calls)
        for seed in range(100):
            raw_bytes(self.game)[:] = before
            seed_dice(self.game.dice, seed)
            self._advance()
            news = announcements_since(self.game, self.announced)
            if not tosses or [call_name(entry) for entry in news] == calls:
                break
        self.announced = self.game.announced
        self.sent += [("l1", self._announcement(entry)) for entry in news]
        self.sent.append(("monitor", ["states", *map(self._state, CAST.values())]))
        self.sent.append(("l1", self._fullstate()))
        for who, index in CAST.items():
            if self.game.players[index].present:
                self.sent += [(who, message) for message in self._senses(index)]

    def _state(self, index):
        return ANY if _has_caught(self.game.players[index]) else self._flags(index)

    def _announcement(self, entry):
        if entry.call == Call.SUBSTITUTION:
            return ["change_player_type", entry.figure, *[entry.type_id] * (int(entry.side) > 0)]
        return ["referee", entry.time, call_name(entry)]

    def _fullstate(self):
        game, calls, ball = self.game, self.game.calls, self.game.ball
        caught = f"goalie_catch_ball_{LETTERS[calls.side]}" if ball.holder < 22 else None
        words = ["fullstate", game.time, caught or mode_name(calls.mode, calls.side), *calls.goals]
        words.append(["b", ball.pos.real, ball.pos.imag, ball.vel.real, ball.vel.imag])
        for index in CAST.values():
            if (p := game.players[index]).present:
                arm = arm_from_face(p) if self._points(p) else None
                words.append([
                    "p", LETTERS[p.side], p.number, ["g"] * int(p.goalie), p.type_id,
                    p.pos.real, p.pos.imag, p.vel.real, p.vel.imag, p.body, p.neck,
                    [abs(arm), np.angle(arm)] if arm else [],
                    "focus_point", p.focus_distance, p.focus_direction,
                    "stamina", p.stamina, p.effort, p.recovery, p.capacity,
                    list(chr(self._letter(index)).strip("\0")), ["y"] * int(calls.cards[index]),
                ])  # fmt: skip
        return words

    def _points(self, player):
        return player.counts.points > 0 and is_pointing(self.game, player)

    def _senses(self, index):
        game, player = self.game, self.game.players[index]
        self._sense(index)
        yield self._body(player, self.percept.body)
        if player.speech.length:
            yield ["hear", game.time, "self", _words(player)]
        for voice in game.heard.voices[: game.heard.count]:
            speaker = game.players[voice.speaker]
            source = ["our", speaker.number] if speaker.side == player.side else ["opp"]
            full = [voice.direction, source, _words(speaker)]
            yield ["hear", game.time, full if voice.complete else source]
        if self.percept.sight.fresh:
            yield ["see", game.time, *self._sight(self.percept.sight)]

    def _body(self, player, b):
        side = player.side if b.attention else -player.side
        number = b.attention or b.attention_opponent
        hits = [name for name in ("ball", "player", "post") if b[f"hit_{name}"]]
        hits = [ANY] if _has_caught(player) else hits
        return [
            "sense_body", b.time, "view_mode", "high", View(b.view_width).name.lower(),
            "stamina", b.stamina, b.effort, b.capacity, "speed", b.speed, b.speed_direction,
            "head_angle", b.neck, "kick", b.kicks, "dash", b.dashes, "turn", b.turns, "say", b.says,
            "turn_neck", b.neck_turns, "catch", b.catches, "move", b.moves,
            "change_view", b.view_changes, "change_focus", b.focus_changes,
            "arm", "movable", b.arm_movable, "expires", b.arm_expires,
            "target", b.arm_distance, b.arm_direction, "count", b.points,
            "focus", "target", [LETTERS[side], number] if number else "none", "count", b.attentions,
            "tackle", "expires", b.tackle_freeze, "count", b.tackles, "collision", hits or "none",
            "foul", "charged", b.foul_freeze, "card", Card(b.card).name.lower(),
            "focus_point", b.focus_distance, b.focus_direction,
        ]  # fmt: skip

    def _sight(self, sight):
        """In the server's layout."""
        for place, seen in enumerate(sight.landmarks[: sight.landmark_count]):
            yield [LANDMARK_NAMES[seen.index].split(), *_numbers(self.details.marks[place])]
        for felt in self.details.felt[: self.details.felt_count]:
            yield [[LANDMARK_NAMES[felt.index][0].upper()], felt.distance, felt.direction]
        for line in sight.lines[: sight.line_count]:
            yield [LINE_NAMES[line.index].split(), line.distance, line.direction]
        if sight.ball_seen:
            yield [["b"], *_numbers(sight.ball)]
        for p in sight.players[: sight.player_count]:
            name = ["p", LETTERS[p.side].upper()] if p.side else ["P"]
            name += [str(p.number), *["goalie"] * int(p.goalie)] if p.number else []
            angles = [p.body, p.head] * int(p.detailed) + [ANY] * int(p.pointing)
            yield [name, *_numbers(p), *angles, *"k" * int(p.kicking), *"t" * int(p.tackling)]


def _has_caught(player):
    """A rounding error then decides whether it also collides with the ball."""
    return player.events & (State.CATCH | State.CATCH_FAILED) == State.CATCH


def _words(player):
    return player.speech.text[: player.speech.length].tobytes().decode()


def _numbers(seen):
    changes = [seen.distance_change, seen.direction_change] if seen.detailed else []
    return [seen.distance, seen.direction, *changes]


def _unfaded(entry):
    """Between 20 and 40 m, chance decides whether there is detail."""
    name, distance, direction = entry[:3]
    name = ["b"] if name == ["B"] else name
    if not 20 < float(distance) < 40:
        return [name, *entry[1:]]
    return [name[:2] if name[0] == "p" else name, distance, direction]


def _ordered(who, message):
    """A key to sort by, and the message without what differs only in form."""
    match message:
        case ["see", time, *entries]:
            entries = sorted(map(_unfaded, entries), key=lambda e: (e[0][0] != "p" and e[0]) or [])
            message = ["see", time, *entries]
        case ["hear", time, "referee", call]:
            message = ["referee", time, call]
        case ["warning" | "error", word]:
            message = ["complaint", word]
        case ["states", str(), *_]:
            message = ["states", *(int(word, 16) for word in message[1:])]
        case ["fullstate", time, ["pmode", mode], _, _, _, ["score", *goals], *objects]:
            message = ["fullstate", time, mode, goals, objects]
    return (who, message[0], flat(message).count("opp")), message


def cycles(lines):
    """For each: the commands, and everything received from then until the next commands."""
    sent, received, stepped = [], [], False
    for line in [*lines, "step"]:
        who, _, rest = line.partition(" ")
        if stepped and not rest.startswith("<"):
            yield sent, received
            sent, received, stepped = [], [], False
        stepped |= line == "step"
        if rest.startswith(">"):
            sent.append((who, rest[2:]))
        elif rest.startswith("<") and not rest.startswith("< (player_type"):
            received.append((who, parse_all(rest[2:])[0]))


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.name.partition(".")[0])
def test_the_simulator_sends_what_the_server_sent(path, post):
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    replay, compared, wrong = Replay(lines, post), Counter(), []
    # Only the server knows its player types beyond six digits.
    exact = replay.game.rules.player.allow_mult_default_type
    tolerance = {"rel_tol": 6e-6, "abs_tol": 1e-8 if exact else 1e-4}
    for cycle, (sent, received) in enumerate(cycles(lines)):
        for who, text in sent:
            replay.take(who, text)
        replay.step([words[3] for _, words in received if words[2:3] == ["referee"]])
        ours, theirs = (
            sorted((_ordered(*item) for item in items), key=lambda pair: pair[0])
            for items in (replay.sent, received)
        )
        calls = [message for key, message in ours + theirs if key[1] == "referee"]
        assert [key for key, _ in ours] == [key for key, _ in theirs], (cycle, calls, wrong[:1])
        for (key, our), (_, their) in zip(ours, theirs, strict=True):
            compared[key[1]] += 1
            if not agree(our, their, tolerance):
                wrong.append(f"cycle {cycle} {key[0]}\n{_show(our)}\n{_show(their)}")
        replay.sent = []
    print(dict(compared))
    assert not wrong, f"{len(wrong)} differ\n" + "\n".join(wrong[:2])


def _show(message):
    return " ".join(f"{w:g}" if isinstance(w, float) else str(w) for w in flat(message))
