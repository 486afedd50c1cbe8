"""`regista bundle`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from .options import Json, Name, Overrides, Replace, TeamName
from .output import note, print_json


def bundle(
    out: Annotated[Path, Option(metavar="FILE.tar.gz", help="The archive to write.")],
    team: TeamName = "regista",
    overrides: Overrides = None,
    name: Name = None,
    country: Annotated[
        str | None, Option(help="For team.yml; by default, the team's name.")
    ] = None,
    python: Annotated[
        str | None,
        Option(
            metavar="PATH",
            help="The interpreter to pack, or its environment's folder. By default this one, "
            "or conda-forge's if this one would not run on Ubuntu 22.04.",
        ),
    ] = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Pack a team for a competition, with an interpreter and machine code of its own."""
    from ..config.team_file import load_team_file
    from ..matches.bundle.build import build_bundle

    file = load_team_file(team, overrides or ())
    made = build_bundle(
        file, out, name=name, country=country, python=python, overwrite=replace, on_progress=note
    )
    if as_json:
        print_json(asdict(made))
    else:
        needs = ", ".join([f"glibc {made.glibc} or later", *made.system_libraries])
        print(f"{made.file}: {made.name}, {made.megabytes} MB, Python {made.python}; needs {needs}")
