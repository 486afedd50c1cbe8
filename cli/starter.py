"""`regista init`."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..soccer.errors import RegistaError
from ..soccer.files import write_text


def init(
    file: Annotated[Path, Argument(help="The team file to write.")] = Path("team.yaml"),
) -> None:
    """Write a commented starter team file."""
    from ..config.starter import starter_team_file

    if file.exists() or file.is_symlink():
        raise RegistaError(f"{file} already exists; give another name")
    if not file.parent.is_dir():
        raise RegistaError(f"{file}: expected a file in a folder that exists")
    write_text(file, starter_team_file())
    print(f"Wrote {file}. Edit it, then: regista match --left {shlex.quote(str(file))}")
