"""Which interpreters and libraries would run on Ubuntu 22.04."""

import sys
from pathlib import Path

import pytest

from regista import RegistaError
from regista.matches.bundle import interpreter, libraries
from regista.matches.bundle.interpreter import choose_interpreter, find_interpreter
from regista.matches.bundle.libraries import UnfitError, choose_libraries, parse_links

LISTING = """\
/my python/python3:
\tlinux-vdso.so.1 (0x00007ffd)
\tlibffi.so.8 => /my libs/libffi.so.8 (0x00007f01)
\tlibstdc++.so.6 => /my libs/libstdc++.so.6 (0x00007f02)
\tlibc.so.6 => /my libs/libc.so.6 (0x00007f03)
\t/lib64/ld-linux-x86-64.so.2 (0x00007f04)

\tVersion information:
\t/my python/python3:
\t\tlibc.so.6 (GLIBC_2.4) => /my libs/libc.so.6
\t\tlibc.so.6 ({python}) => /my libs/libc.so.6
\t\tlibffi.so.8 (LIBFFI_BASE_8.0) => /my libs/libffi.so.8
\t\tlibstdc++.so.6 ({cpp}) => /my libs/libstdc++.so.6
\t/my libs/libffi.so.8:
\t\tlibc.so.6 ({ffi}) => /my libs/libc.so.6
\t/my libs/libstdc++.so.6:
\t\tlibc.so.6 ({stdcpp}) => /my libs/libc.so.6
\t/my libs/libc.so.6:
\t\tld-linux-x86-64.so.2 (GLIBC_PRIVATE) => /lib64/ld-linux-x86-64.so.2
"""


def choose(python="GLIBC_2.17", ffi="GLIBC_2.27", stdcpp="GLIBC_2.17", cpp="GLIBCXX_3.4.22"):
    listing = LISTING.format(python=python, ffi=ffi, stdcpp=stdcpp, cpp=cpp)
    return choose_libraries([Path("/my python/python3")], parse_links(listing))


def test_everything_but_glibc_is_carried():
    carried = {name: Path("/my libs", name) for name in ("libffi.so.8", "libstdc++.so.6")}
    assert choose(cpp="GLIBCXX_3.4.33") == (carried, [], "2.27")
    assert choose(python="GLIBC_2.35").glibc == "2.35"


def test_the_targets_cpp_library_stands_in_for_one_that_is_too_new():
    chosen = choose(stdcpp="GLIBC_2.36")
    assert (list(chosen.carried), chosen.borrowed) == (["libffi.so.8"], ["libstdc++.so.6"])


@pytest.mark.parametrize(
    ("versions", "complaint"),
    [
        ({"python": "GLIBC_2.36"}, "python3 needs GLIBC_2.36"),
        ({"python": "GLIBC_ABI_DT_RELR"}, "python3 needs GLIBC_ABI_DT_RELR"),
        ({"ffi": "GLIBC_2.38"}, "libffi.so.8 needs GLIBC_2.38"),
        ({"stdcpp": "GLIBC_2.38", "cpp": "GLIBCXX_3.4.32"}, "python3 needs GLIBCXX_3.4.32"),
    ],
)
def test_a_symbol_that_the_target_lacks_is_named(versions, complaint):
    with pytest.raises(UnfitError, match=complaint):
        choose(**versions)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("libtbb.so.12 => not found", "libtbb.so.12 is needed"),
        ("/nix/ld.so => /lib64/ld-linux-x86-64.so.2 (0x7f)", "/nix/ld.so is needed by its full"),
    ],
)
def test_a_library_that_cannot_be_carried_is_named(line, complaint):
    with pytest.raises(UnfitError, match=complaint):
        parse_links(f"\t{line}\n")


@pytest.fixture
def ancient_target(monkeypatch):
    monkeypatch.setitem(libraries._NEWEST, "GLIBC", "2.2.5")


def test_a_real_interpreter_that_is_too_new_is_refused_with_the_remedy(ancient_target, tmp_path):
    with pytest.raises(UnfitError, match=r"needs GLIBC_2\.\d+.*micromamba create.*--python"):
        choose_interpreter(sys.executable, {}, tmp_path, print)


def test_by_default_conda_is_asked_for_another(ancient_target, tmp_path, monkeypatch):
    conda = tmp_path / "micromamba"
    conda.write_text('#!/bin/sh\necho "offline: $*" >&2\nexit 1\n')
    conda.chmod(0o755)
    monkeypatch.setattr(interpreter, "find_conda", lambda: str(conda))
    with pytest.raises(RegistaError, match=r"offline: create .* -c conda-forge python=3\.\d+"):
        choose_interpreter(None, {}, tmp_path, print)


def test_what_is_not_this_python_is_refused(tmp_path):
    other = tmp_path / "bin" / "python3"
    with pytest.raises(RegistaError, match="expected a Python"):
        find_interpreter(tmp_path)
    with pytest.raises(RegistaError, match="did not answer as Python"):
        find_interpreter("true")
    other.parent.mkdir()
    other.write_text("""#!/bin/sh\necho '["3.9.1", ".cpython-39.so", "a", "b", "c", "d"]'\n""")
    other.chmod(0o755)
    with pytest.raises(RegistaError, match=r"is Python 3\.9\.1"):
        find_interpreter(tmp_path)
