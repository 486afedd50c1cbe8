"""Trials of a drill on the built-in simulator, with the percepts and the referee of a match."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...agents.paper.script import Script
from ...agents.paper.seat import set_order
from ...agents.paper.vocabulary import PAPER
from ...agents.team import Team
from ...learning.class_trees import ClassTrees, pack_trees
from ...learning.observations import Episode, Observations, Source, observe
from ...simulator.setup import new_game
from ...simulator.whistle import award
from ...soccer.compiled import address_of
from ...soccer.errors import RegistaError
from ...soccer.geometry import Vec
from ...soccer.modes import Mode, Side
from ...soccer.pitch import TEAM_SIZE
from ...soccer.records import new, new_rows
from ...soccer.spelling import unknown_key_message
from .behaviours import BEHAVIOURS, look_around
from .drill_file import MAX_CYCLES, Drill, DrillPlayer, OutcomeRule, ScriptLine
from .loop import Actor, End, Pitch, Plans, play_trial

INCONSISTENCY = 0.2
LOOKING_CYCLES = 16  # before the start, in which the players find their bearings
AT_FEET = 0.45  # metres


@dataclass(frozen=True)
class Share:
    trials: int
    share: float
    interval: tuple[float, float]  # Wilson's, 95%


@dataclass(frozen=True)
class DrillReport:
    trials: int
    outcomes: dict[str, Share]
    endings: dict[str, int]


def share_of(count: int, trials: int) -> Share:
    z2, share = 1.959964**2, count / trials
    middle = (count + z2 / 2) / (trials + z2)
    margin = math.sqrt(z2 * (count * (1 - share) + z2 / 4)) / (trials + z2)
    return Share(count, share, (max(middle - margin, 0.0), min(middle + margin, 1.0)))


def _script(lines: Sequence[ScriptLine], inconsistency: float) -> Script:
    script = new(Script)
    script.count, script.inconsistency = len(lines), inconsistency
    for rule, line in zip(script.rules, lines, strict=False):
        rule.above[:], rule.below[:] = -math.inf, math.inf
        for cue, sign, number in line.tests():
            if sign == ">":
                rule.above[cue] = max(rule.above[cue], number)
            else:
                rule.below[cue] = min(rule.below[cue], number)
        set_order(rule.order, line.do, Vec(*line.to) if line.to else None)
    return script


def index_of(player: DrillPlayer) -> int:
    return player.number - 1 + (0 if player.side == "attack" else TEAM_SIZE)


class Practice:
    """A drill ready to run. The roles in `trees` are played by them, and the rest by script."""

    def __init__(
        self,
        drill: Drill,
        team: Team,
        trees: Mapping[str, ClassTrees] | None = None,
        inconsistency: float = INCONSISTENCY,
    ) -> None:
        if not 0.0 <= inconsistency < 1.0:
            raise RegistaError(f"the inconsistency must be from 0 up to 1, not {inconsistency}")
        self.drill, self.team, self.inconsistency = drill, team, inconsistency
        self.learned = {role: trees[role] for role in drill.roles if trees and role in trees}
        if trees and not self.learned:
            raise RegistaError(f"{drill.name} has no role for the trees of {', '.join(trees)}")
        self.plans = plans = new(Plans)
        plans.playbook = team.playbook
        if self.learned:
            plans.trees = pack_trees(*self.learned.values())
        self.scripts = [_script(player.script, inconsistency) for player in drill.players.values()]
        actor = new(Actor)
        self.looking = address_of(look_around, actor, plans)
        self.behaviours = [
            address_of(BEHAVIOURS[player.behaviour], actor, plans)
            for player in drill.players.values()
        ]

    def play(self, seed: int) -> "Trial":
        trial = Trial(self, seed)
        trial.advance(MAX_CYCLES)
        return trial

    def report(self, trials: Iterable["Trial"]) -> DrillReport:
        ends = [(trial.outcome, trial.ending) for trial in trials]
        counts = Counter(outcome for outcome, _ in ends)
        outcomes = {name: share_of(counts[name], len(ends)) for name in self.drill.outcome_names}
        return DrillReport(len(ends), outcomes, dict(Counter(end for _, end in ends).most_common()))

    def run(self, seeds: Iterable[int]) -> DrillReport:
        return self.report(map(self.play, seeds))


class Trial:
    """`advance(cycles)` plays on, and says whether the trial is still going."""

    def __init__(self, practice: Practice, seed: int) -> None:
        self.practice, self.drill, self.seed = practice, practice.drill, seed
        self.pitch = pitch = new(Pitch)
        pitch.game, pitch.time_limit = new_game(seed), self.drill.time_limit
        self._cast = new_rows(Actor, len(self.drill.players))
        self.actors = dict(zip(self.drill.players, self._cast, strict=True))
        self._place_everything()
        self._brief_players()
        self._prepare()

    def advance(self, cycles: int) -> bool:
        return play_trial(self.pitch, self._cast, self.practice.plans, cycles)

    def _prepare(self) -> None:
        self.pitch.cycle = -LOOKING_CYCLES
        self.advance(LOOKING_CYCLES)
        for actor, behaviour in zip(self._cast, self.practice.behaviours, strict=True):
            actor.behaviour = behaviour

    def _place_everything(self) -> None:
        game, chance = self.pitch.game, np.random.default_rng(self.seed)
        for absent in game.players:
            absent.present = False
        feet = {}
        for name, start in self.drill.players.items():
            player = game.players[index_of(start)]
            jitter = chance.uniform(-start.jitter, start.jitter, 2)
            player.pos = player.last_pos = Vec(*(start.at + jitter))
            facing = (
                (0 if start.side == "attack" else 180) if start.facing is None else start.facing
            )
            player.present, player.body = True, math.remainder(facing, 360.0)
            player.gaussian = self.practice.team.file.vision == "gaussian"
            feet[name] = player.pos + AT_FEET * np.exp(1j * math.radians(facing))
        ball = self.drill.ball
        game.ball.last_pos = feet[ball] if isinstance(ball, str) else Vec(*ball)
        award(game, int(Mode.PLAY_ON), int(Side.NEITHER), game.ball.last_pos)

    def _brief_players(self) -> None:
        practice, learned = self.practice, list(self.practice.learned)
        for (name, actor), script in zip(self.actors.items(), practice.scripts, strict=True):
            actor.index = index_of(self.drill.players[name])
            practice.team.prepare(actor.mind, self.seed, actor.index)
            actor.mind.world.rules = self.pitch.game.rules
            actor.script, actor.behaviour = script, practice.looking
            if name in learned:
                actor.by_trees, actor.role = True, learned.index(name)

    def _seat(self, role: str) -> Actor:
        if role not in self.drill.roles:
            raise RegistaError(unknown_key_message(role, self.drill.roles, "role"))
        return self.actors[role]

    def command(self, role: str, verb: str, point: Vec | None = None) -> None:
        """A person's composite command. The role is the person's until `hand_back`."""
        actor = self._seat(role)
        set_order(actor.order, verb, point)
        actor.by_person = True

    def hand_back(self, role: str) -> None:
        self._seat(role).by_person = False

    @property
    def ending(self) -> str:
        return End(self.pitch.end).name.lower().replace("_", "-")

    def _meets(self, rule: OutcomeRule) -> bool:
        pitch = self.pitch
        if rule.passed:
            passer, receiver = (self.actors[name].index for name in rule.passed)
            if not pitch.received_from[receiver] >> passer & 1:
                return False
        if rule.scorer and (pitch.end, pitch.kicker) != (End.GOAL, self.actors[rule.scorer].index):
            return False
        return rule.ending in (None, self.ending)

    @property
    def outcome(self) -> str:
        return next(rule.name for rule in self.drill.outcomes if self._meets(rule))

    def observations(self) -> Observations:
        """A row a cycle for each role. Of a role that a person played, only the person's rows."""
        noted: dict[str, Any] = {}
        people: dict[str, Source] = {}
        for role in self.drill.roles:
            rows = np.asarray(self.actors[role].noted[: self.actors[role].count])
            if rows["by_person"].any():
                rows, people[role] = rows[rows["by_person"]], "person"
            noted[role] = rows
        if not noted:
            raise RegistaError(f"{self.drill.name} has no scripted player to observe")
        notes = {
            "seed": self.seed,
            "ending": self.ending,
            "inconsistency": self.practice.inconsistency,
            "played_by_trees": list(self.practice.learned),
        }
        episode = Episode(f"{self.drill.name} {self.seed}", "program", self.outcome, people, notes)
        rows = np.concatenate(list(noted.values()))
        roles = np.repeat(list(noted), [len(part) for part in noted.values()])
        return observe(
            PAPER, episode, rows["row"], rows["label"], roles=roles, cycles=rows["cycle"]
        )
