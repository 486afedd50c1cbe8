"""docs/settings.md gives every key of the team file as config/ defines it."""

from operator import attrgetter

from msgspec import inspect

from regista import load_team_file
from regista.config.keys import KEYS, keys_in
from regista.config.presets import PRESETS


def rows_under(page, heading):
    rows = [row for head, *rows in page.tables if head[0] == heading for row in rows]
    return {key.strip("`"): cells for key, *cells in rows}


def default(key):
    return shown(attrgetter(key)(load_team_file()))


def shown(value):
    if isinstance(value, list):
        return f"[{', '.join(value)}]"
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else f"{value:g}"


def range_of(key):
    kind = KEYS[key].kind
    if isinstance(kind, inspect.BoolType):
        return "true, false"
    return f"{kind.ge:g} to {kind.le:g}" + ", whole" * isinstance(kind, inspect.IntType)


def test_the_teams_keys(manual):
    rows = rows_under(manual["settings.md"], "Key")
    own_tables = ("stages.", "tactics.", "off_ball.settings.")
    keys = [key for key in KEYS if not (KEYS[key].is_section or key.startswith(own_tables))]
    assert {key: row[0] for key, row in rows.items()} == {key: default(key) for key in keys}
    for key in keys:
        if isinstance(KEYS[key].kind, inspect.LiteralType):
            assert set(rows[key][1].split(", ")) == set(KEYS[key].kind.values)


def test_the_tactics(manual):
    assert rows_under(manual["settings.md"], "Key in `tactics`") == {
        name: [default(key), range_of(key), KEYS[key].meaning]
        for name, key in keys_in("tactics").items()
    }


def test_the_presets(manual):
    heading = "Key in `off_ball.settings`"
    (head,) = (table[0] for table in manual["settings.md"].tables if table[0][0] == heading)
    presets = [PRESETS[name.strip("`")] for name in head[1:-2]]
    assert len(presets) == len(PRESETS)
    rows = rows_under(manual["settings.md"], heading)
    assert list(rows) == list(keys_in("off_ball.settings"))
    for name, key in keys_in("off_ball.settings").items():
        *values, limits, meaning = rows[name]
        assert values == [shown(getattr(preset, name)) for preset in presets], name
        assert limits == range_of(key)
        assert KEYS[key].meaning in meaning


def test_the_stages(manual):
    assert list(rows_under(manual["stages.md"], "Key in `stages`")) == list(keys_in("stages"))
