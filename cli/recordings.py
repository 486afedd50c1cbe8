"""`regista why` and `beliefs`."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ..soccer.errors import RegistaError
from .options import Json, Overrides, load_team
from .output import print_json


def why(
    record: Annotated[Path, Argument(help="A folder written by --record, or one transcript.")],
    cycle: Annotated[int, Option(min=0, help="The time of the decision.")],
    player: Annotated[int | None, Option(min=1, max=11, help="The shirt number.")] = None,
    stopped: Annotated[
        int, Option(min=0, help="A later decision, where the clock stood still at that time.")
    ] = 0,
    team: Annotated[
        str | None, Option("--team", metavar="TEAM", help="Decide as this team, not the recorded.")
    ] = None,
    overrides: Overrides = None,
    debug: Annotated[bool, Option("--debug", help="Step through it uncompiled, in pdb.")] = False,
    as_json: Json = False,
) -> None:
    """Make a recorded decision again, and show its reason and the options weighed."""
    from ..agents.explain import format_decision
    from ..agents.recordings.folder import TEAM_FILE, find_transcript
    from ..agents.recordings.why import debug_decision, rerun_decision

    transcript, _ = find_transcript(record, player, cycle, stopped)
    transcript.stat()  # a mistyped path should not first wait for the compiler
    recorded = transcript.parent / TEAM_FILE
    if team is None and not recorded.exists():
        raise RegistaError(f"{recorded} is missing; say which team played with --team")
    squad = load_team(team or str(recorded), overrides)
    if debug:
        raise Exit(debug_decision(record, player, cycle, stopped=stopped, team=squad))
    decision = rerun_decision(record, player, cycle, stopped=stopped, team=squad)
    if as_json:
        print_json(decision)
        return
    print(format_decision(decision))
    if not decision["same_as_recorded"]:
        print(f"This sends {decision['sent']}, but the recording has {decision['recorded']}.")


def beliefs(
    transcript: Annotated[Path, Argument(help="One player's transcript, gzipped or not.")],
) -> None:
    """Replay a transcript through the world model, and print the beliefs as CSV."""
    from ..agents.recordings.beliefs import BeliefRow, replay_beliefs

    rows = replay_beliefs(transcript)
    first = list(islice(rows, 1))  # a bad file fails here, before any output
    print(",".join(BeliefRow._fields))
    for cycle, *values in chain(first, rows):
        print(",".join([str(cycle), *(f"{value:.4f}" for value in values)]))
