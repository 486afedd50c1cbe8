"""The commented team file that `regista init` writes."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import inspect

from .keys import KEYS, allowed_values, keys_in
from .team import TeamFile
from .team_file import load_team_file

_HEADING = "# A Regista team. Uncomment a key to change it; the values shown are the defaults."


def _lines(defaults: TeamFile, section: str = "") -> Iterator[str]:
    indent = "  " if section else ""
    for name, key in keys_in(section).items():
        kind, meaning = KEYS[key]
        if isinstance(kind, inspect.StructType):
            yield from ["", *([f"# {meaning}"] if meaning else []), f"{name}:"]
            yield from _lines(defaults, key)
            continue
        limits, value = allowed_values(kind), attrgetter(key)(defaults)
        yield f"{indent}# {meaning}" + ("" if limits == "text" else f" ({limits})")
        if key == "name":
            yield "name: MyTeam"
        else:
            yield f"{indent}# {name}: {f'my_stages:{name}' if value is None else value}"


def starter_team_file() -> str:
    return "\n".join([_HEADING, *_lines(load_team_file())]) + "\n"
