"""Where things are in a bundle, and what passes between its scripts and its agents."""

from pathlib import Path

MANIFEST = Path("bundle.json")
CODE = Path("code")
TEAM = Path("team")
TEAM_FILE = TEAM / "team.yaml"
OWN_FILES = TEAM / "own"
RUNTIME = Path("runtime")
INTERPRETER = RUNTIME / "regista"  # not "python", which another team's `killall` might name
STANDARD_LIBRARY = RUNTIME / "stdlib"
EXTENSIONS = RUNTIME / "extensions"
PACKAGES = RUNTIME / "packages"
LIBRARIES = RUNTIME / "lib"

HOLDER = "own_code_"  # and a number: a module that an agent makes for a user's compiled function

# A tournament sets none of these.
PORT_VARIABLE = "REGISTA_PORT"
COACH_PORT_VARIABLE = "REGISTA_COACH_PORT"
NAME_VARIABLE = "REGISTA_NAME"

Files = dict[Path, Path]  # for each place in the bundle, the file to copy there
