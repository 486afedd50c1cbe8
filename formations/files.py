"""Finding and loading a formation: a shipped name, a file in any format, or a folder."""

from importlib.resources import files
from pathlib import Path

from ..soccer.errors import RegistaError
from ..soccer.files import read_text
from .conf_format import Conf, parse_conf
from .draft import Draft
from .formation import Formation, Phase
from .roles import infer_roles
from .samples import around_centre, build_shape
from .yaml_format import parse_draft

SHIPPED = Path(str(files(__package__) / "shipped"))

# A folder's file for each phase, best first, without "-formation" and ".conf".
FOLDER_FILES = {
    Phase.ATTACK: ("offense", "normal", "defense"),
    Phase.DEFENCE: ("defense", "normal"),
    Phase.KICK_OFF: ("before-kick-off",),
    Phase.OUR_RESTART: ("setplay-our", "kickin-our"),
    Phase.THEIR_RESTART: ("setplay-opp",),
    Phase.OUR_GOAL_KICK: ("goal-kick-our", "goalie-kick-our"),
    Phase.THEIR_GOAL_KICK: ("goal-kick-opp", "goalie-kick-opp"),
}


def shipped_formations() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def _from_confs(confs: dict[Phase, Conf]) -> Draft:
    attack = confs[Phase.ATTACK]
    roles = infer_roles(attack.role_names, around_centre(build_shape(attack.samples)))
    return Draft(roles, {phase: conf.samples for phase, conf in confs.items()})


def _read_conf(path: Path) -> Conf:
    if conf := parse_conf(read_text(path), str(path)):
        return conf
    raise RegistaError(f"{path}: neither helios-base's JSON nor a text that starts 'Formation'")


def conf_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".conf")


def _phase_file(folder: Path, names: tuple[str, ...]) -> Path | None:
    stems = {
        p: p.stem.lower().replace("_", "-").removesuffix("-formation") for p in conf_files(folder)
    }
    for name in names:
        found = [path for path, stem in stems.items() if stem == name]
        if len(found) > 1:
            raise RegistaError(f"{folder}: keep only one of {found[0].name} and {found[1].name}")
        if found:
            return found[0]
    return None


def _load_folder(folder: Path) -> Draft:
    paths = {phase: _phase_file(folder, names) for phase, names in FOLDER_FILES.items()}
    confs = {phase: _read_conf(path) for phase, path in paths.items() if path}
    if Phase.ATTACK not in confs:
        raise RegistaError(
            f"{folder}: no offense-, normal- or defense-formation.conf in the folder"
        )
    return _from_confs(confs)


def _load_file(path: Path) -> Draft:
    text = read_text(path)
    if conf := parse_conf(text, str(path)):
        return _from_confs({Phase.ATTACK: conf})
    return parse_draft(text, str(path))


def load_draft(name_or_path: str | Path) -> Draft:
    """A shipped name comes first; write ./4-3-3 for a file or folder of that name."""
    if name_or_path in shipped_formations():
        return _load_file(SHIPPED / f"{name_or_path}.yaml")
    path = Path(name_or_path).expanduser()
    if not name_or_path or not path.exists():
        raise RegistaError(
            f"no formation {str(name_or_path)!r}: it is not a file, a folder "
            f"or a shipped name ({', '.join(shipped_formations())})"
        )
    return _load_folder(path) if path.is_dir() else _load_file(path)


def load_formation(name_or_path: str | Path) -> Formation:
    return load_draft(name_or_path).build()
