"""The uncompiled process that `debug_decision` starts. Arguments: a team file and a saved mind."""

import pdb
import sys
from pathlib import Path

from ...config.team_file import load_team_file
from ...soccer.records import raw_bytes
from ..brain import think
from ..explain import describe_decision, format_decision
from ..team import Team


def main(team_file: str, saved_mind: str) -> None:
    team = Team(load_team_file(team_file))
    mind = team.new_mind()
    raw_bytes(mind).data[:] = Path(saved_mind).read_bytes()

    def decide() -> str:
        think(mind, team.playbook)
        return format_decision(describe_decision(mind))

    if account := pdb.runcall(decide):  # None if the user quit
        print(account)


if __name__ == "__main__":
    main(*sys.argv[1:])
