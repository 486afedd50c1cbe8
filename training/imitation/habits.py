"""The settings that can be read straight off the logs."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ...agents.on_ball.options import Kind
from ...protocol.command_log import CommandLog, read_command_log
from ...protocol.log_files import command_log_beside
from ...soccer.commands import Act, View
from ...soccer.errors import RegistaError
from ...soccer.modes import Mode
from ...soccer.pitch import TEAM_SIZE, THEIR_GOAL
from ...soccer.records import Floats, Ints
from .footage import Footage

FEWEST = 10  # examples; with fewer, a setting keeps its default
NEARLY_ALL = 0.99  # the quantile that is taken for a limit: the rest are accidents
HABIT = 0.02  # a smaller share of dashes or tackles is no habit
EYESIGHT_LOGS = 4  # command logs are slow to read, and a few tell how a team looks

Examples = dict[str, Floats]
QUANTILES = {
    "arrival_speed": 0.8,  # a cap, which the receiver's run often keeps a pass under
    "longest_pass": NEARLY_ALL,
    "longest_lead": NEARLY_ALL,
    "longest_dribble": NEARLY_ALL,
    "shot_range": NEARLY_ALL,
    "restart_wait": 0.5,
    "kick_off_wait": 0.5,
    "goalie_stance": 0.5,
}


def _on_ball_examples(footage: Footage) -> Examples:
    moments = footage.moments[footage.moments["choice"]["released"]]
    choices, decay = moments["choice"], footage.rules.server.ball_decay
    passes, shots, dribbles = (choices["kind"] == k for k in (Kind.PASS, Kind.SHOOT, Kind.DRIBBLE))
    receivers = moments["pos"][passes, choices["receiver"][passes] - 1]
    lengths = np.abs(choices["target"] - choices["start"])[passes]
    return {
        "arrival_speed": np.abs(choices["vel"][passes]) - lengths * (1.0 - decay),
        "longest_pass": lengths,
        "longest_lead": np.abs(choices["target"][passes] - receivers),
        "longest_dribble": choices["cycles"][dribbles & (choices["cycles"] > 0)],
        "shot_range": np.abs(THEIR_GOAL - choices["start"][shots]),
    }


def _off_ball_examples(footage: Footage) -> Examples:
    moments = footage.moments
    ends = moments[moments["last_of_mode"]]
    waits, ours = np.diff(ends["time"], prepend=0), ends["our_mode"]
    playing = moments[moments["mode"] == Mode.PLAY_ON]
    waiting = playing[~playing["attacking"] & (playing["act"][:, 0] == Act.TURN)]
    facing = np.exp(1j * np.radians(waiting["body"][:, 0]))
    pairs = np.flatnonzero(np.diff(playing["frame"]) == 1)
    turned = (playing["body"][pairs + 1] - playing["body"][pairs])[:, :TEAM_SIZE]
    tackles = (playing["act"] == Act.TACKLE).any(axis=1)
    return {
        "restart_wait": waits[ours & np.isin(ends["mode"], (Mode.KICK_IN, Mode.CORNER_KICK))],
        "kick_off_wait": waits[ours & (ends["mode"] == Mode.KICK_OFF)],
        "goalie_stance": np.abs(np.angle((waiting["ball"] - waiting["pos"][:, 0]) / facing, True)),
        "two_legs": np.abs(turned[playing["act"][pairs] == Act.DASH]) > 5.0,
        "fouls": playing["felled"][tackles],
    }


def read_habits(footage: Sequence[Footage]) -> dict[str, float]:
    sides = [_on_ball_examples(side) | _off_ball_examples(side) for side in footage]
    examples = {name: np.concatenate([side[name] for side in sides]) for name in sides[0]}
    return {
        name: float(
            np.quantile(seen, QUANTILES[name]) if name in QUANTILES else seen.mean() > HABIT
        )
        for name, seen in examples.items()
        if len(seen) >= FEWEST
    }


def _view_widths(commands: CommandLog, sent: np.ndarray, times: Ints) -> Ints:
    """One player's, at those times."""
    rows = np.flatnonzero(sent & (commands.name == "change_view")).tolist()
    named = ([view for view in View if view.name.lower() in commands.text(row)] for row in rows)
    widths = [View.NORMAL, *(views[0] if views else View.NORMAL for views in named)]
    return np.array(widths)[np.searchsorted(commands.time[rows], times)]


def _views(footage: Footage) -> tuple[bool, Floats, Ints] | None:
    """Whether vision is Gaussian, and outfield players' distances to the ball and view widths."""
    if (path := command_log_beside(footage.path)) is None:
        return None
    try:
        commands = read_command_log(path)
    except RegistaError:
        return None
    moments = footage.moments[footage.moments["mode"] == Mode.PLAY_ON]
    senders = [commands.sender == f"{footage.team}_{shirt}" for shirt in footage.shirts]
    if not np.any(senders):
        return None
    widths = [_view_widths(commands, sent, moments["time"]) for sent in senders[1:]]
    gaussian = (np.any(senders, axis=0) & (commands.name == "gaussian_see")).any()
    distances = np.abs(moments["pos"][:, 1:TEAM_SIZE] - moments["ball"][:, None])
    return bool(gaussian), distances.ravel(), np.array(widths).T.ravel()


def read_eyesight(footage: Sequence[Footage]) -> tuple[str, dict[str, float]] | None:
    """The kind of vision, and the ranges that give each view width its logged share of the time.
    Only command logs show these."""
    sides = list(islice(filter(None, map(_views, footage)), EYESIGHT_LOGS))
    if not sides:
        return None
    gaussian, distances, widths = (np.hstack(column) for column in zip(*sides, strict=True))
    limits = {"narrow_view_range": View.NARROW, "normal_view_range": View.NORMAL}
    ranges = {
        name: float(np.quantile(distances, np.mean(widths <= w))) for name, w in limits.items()
    }
    return "gaussian" if gaussian.any() else "quantised", ranges
