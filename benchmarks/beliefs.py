"""The world model's mean errors over play-on cycles.

python benchmarks/beliefs.py FOLDER

The folder holds transcripts, each with a .truth.csv.gz beside it, or is one game's folder from
`regista match --server rcssserver --record`, whose game log is then the truth.
"""

import sys
from pathlib import Path

import numpy as np

from regista.agents.recordings.beliefs import replay_beliefs
from regista.protocol.game_log import GameLog, read_game_log
from regista.soccer.pitch import TEAM_SIZE


def logged_truth(log: GameLog, player: str) -> np.ndarray:
    side, shirt = player.split("-")
    column = int(shirt) - 1 + (TEAM_SIZE if side == "right" else 0)
    # A cycle that repeats was cut short by a stoppage.
    rows = (log.mode == "play_on") & (np.bincount(log.time)[log.time] == 1)
    pos, ball, vel = log.position[rows, column], log.ball[rows], log.ball_velocity[rows]
    own = (log.time[rows], pos.real, pos.imag, log.body[rows, column])
    return np.column_stack((*own, ball.real, ball.imag, vel.real, vel.imag))


def mean_errors(transcript: Path, truth: np.ndarray) -> list[float]:
    beliefs = {row.cycle: row for row in replay_beliefs(transcript)}
    misses = np.array([beliefs[int(cycle)] for cycle in truth[:, 0]]) - truth
    return [np.hypot(misses[:, x], misses[:, x + 1]).mean() for x in (1, 4, 6)]


def main(folder: Path) -> None:
    log = next(map(read_game_log, folder.glob("*.rcg")), None)
    errors = {}
    for transcript in sorted(folder.rglob("*-[0-9]*.transcript.gz")):
        player = transcript.name.partition(".")[0]
        table = transcript.with_name(f"{player}.truth.csv.gz")
        truth = logged_truth(log, player) if log else np.loadtxt(table, delimiter=",", skiprows=1)
        errors[player] = mean_errors(transcript, truth)
    print(f"{'':10}{'position':>10}{'ball':>10}{'velocity':>10}")
    for player, row in (*errors.items(), ("mean", np.mean(list(errors.values()), axis=0))):
        print(f"{player:10}" + "".join(f"{error:10.4f}" for error in row))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
