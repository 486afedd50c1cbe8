import os
import subprocess
import sys
from pathlib import Path
from shutil import copytree, ignore_patterns

import pytest

import regista.soccer
from regista.soccer.compiled import JIT
from regista.soccer.geometry import clamp
from regista.soccer.modes import Side
from regista.soccer.records import layout

CALLER = """
from .soccer.compiled import compiled
from .settings import INDEX

@compiled
def pick(values):
    return values[INDEX]
"""
PROGRAM = """
import numpy
from club.caller import pick
print(pick(numpy.arange(10)[:3]), sum(pick.stats.cache_hits.values()))
"""
needs_jit = pytest.mark.skipif(not JIT, reason="nothing is compiled")


@needs_jit
def test_cached_code_is_reused_but_never_stale(tmp_path):
    club = tmp_path / "club"
    copytree(Path(regista.soccer.__file__).parent, club / "soccer", ignore=ignore_patterns("__py*"))
    (club / "caller.py").write_text(CALLER)

    def run(index, checks="0"):
        (club / "settings.py").write_text(f"INDEX = {index}\n")
        env = os.environ | {"NUMBA_BOUNDSCHECK": checks}
        command = [sys.executable, "-B", "-c", PROGRAM]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        return done.stdout.strip() or done.stderr.splitlines()[-1]

    assert [run(1), run(1), run(5)] == ["1 0", "1 1", "5 0"]
    assert run(5, checks="1").startswith("IndexError")


@needs_jit
def test_a_warm_match_does_not_load_the_compiler(tmp_path):
    program = """
import sys, regista
regista.play_match(settings=regista.MatchSettings(options=["server::half_time=1"]))
print("numba.np.linalg" in sys.modules)
"""
    command = [sys.executable, "-c", program]
    _, warm = (subprocess.check_output(command, cwd=tmp_path, text=True) for _ in range(2))
    assert warm == "False\n"


@needs_jit
def test_constants_of_any_type_share_one_compiled_copy():
    assert [clamp(5, 0, 3), clamp(0.5, Side.RIGHT, True)] == [3.0, 0.5]
    assert len(clamp.signatures) == 1


def test_a_field_that_numpy_would_hide_is_refused():
    class Ball:
        size: float

    with pytest.raises(TypeError, match="size"):
        layout(Ball)
