import numpy as np
import pytest

from regista.learning.c45.data_files import Names, read_names, read_rows
from regista.soccer.errors import RegistaError

NAMES = """\
| what to do with the ball
long pass,   shoot,
    hold.               | the classes
distance:  continuous
cycle: ignore.
marker: none, 1.5 m,
        two\\, or more.
"""


def read(folder, names=NAMES, data=""):
    (folder / "a.names").write_text(names, encoding="utf-8-sig", newline="\r\n")
    (folder / "a.data").write_text(data, encoding="utf-8")
    declared = read_names(folder / "a.names")
    return declared, *read_rows(folder / "a.data", declared)


def test_names_and_rows(tmp_path):
    data = "1.5, 10, 1.5 m, shoot.|note\n\n?,11,two\\, or more,long  pass\n-.5e1,12,?,hold"
    names, rows, labels = read(tmp_path, data=data)
    values = [[], ["none", "1.5 m", "two, or more"]]
    assert names == Names(["long pass", "shoot", "hold"], ["distance", "marker"], values, [1])
    assert names.value_counts == [0, 3]
    np.testing.assert_array_equal(rows, [[1.5, 1], [np.nan, 2], [-5, np.nan]])
    assert labels.tolist() == [1, 0, 2]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"data": "\n1, 2, hold"}, "a.data, line 2: expected 4 values with the class, found 3"),
        ({"data": "far, 2, none, hold"}, "line 1: distance must be a number or ., not 'far'"),
        ({"data": "1, 2, non, hold"}, "unknown marker value 'non'; did you mean 'none'"),
        ({"data": "1, 2, none, run"}, "unknown class 'run'"),
        ({"names": "a, b.\nx: continous."}, "a.names, line 2: 'x' needs 'continuous'"),
        ({"names": "a, a.\nx: continuous."}, "line 1: a name is empty or given twice"),
        ({"names": ""}, "expected the classes"),
    ],
)
def test_mistakes_are_named(tmp_path, files, message):
    with pytest.raises(RegistaError, match=message):
        read(tmp_path, **files)
