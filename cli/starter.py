"""`regista init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..soccer.errors import RegistaError


def init(
    file: Annotated[Path, Argument(help="The team file to write.")] = Path("team.yaml"),
) -> None:
    """Write a commented starter team file."""
    from ..config.team_file import starter_team_file

    text = starter_team_file()
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        raise RegistaError(f"{file} already exists; give another name") from None
    print(f"Wrote {file}. Edit it, then: regista match --left {shlex.quote(str(file))}")
