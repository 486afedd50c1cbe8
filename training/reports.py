"""The folder that a trainer writes its report and team file to."""

from pathlib import Path

from ..soccer.errors import RegistaError
from ..soccer.files import read_text

TEAM_FILE, FORMATION_FILE, RESULTS_FILE = "team.yaml", "formation.yaml", "results.json"


def claim_folder(folder: Path, option: str, heading: str, *names: str) -> None:
    """Before the training. A user's own files may have those names, but lack our heading."""
    for path in (folder / name for name in names):
        if path.exists() and not read_text(path).startswith(heading):
            raise RegistaError(f"the report would overwrite {path}; choose another {option}")
    folder.mkdir(parents=True, exist_ok=True)
