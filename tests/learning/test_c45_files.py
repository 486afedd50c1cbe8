import numpy as np
import pytest

from regista.learning.c45.csv_files import CsvOptions
from regista.learning.c45.data_files import Names, read_names, read_rows
from regista.learning.c45.tables import companion_test, read_table, read_training_table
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


@pytest.mark.parametrize("given", ["A.DATA", "A.Names"])
def test_words_and_suffixes_may_be_in_other_letter_case(tmp_path, given):
    (tmp_path / "A.Names").write_text("hold, pass.\nN: Ignore.\nX: CONTINUOUS.\nM: a, b, c, d.")
    (tmp_path / "A.DATA").write_text("1, 2.5, B, HOLD\n2, 3, c, Pass")
    (tmp_path / "A.TEST").touch()
    names, table = read_training_table(tmp_path / given, CsvOptions())
    assert names == Names(["hold", "pass"], ["X", "M"], [[], ["a", "b", "c", "d"]], [0])
    assert (table.rows.tolist(), table.classes) == ([[2.5, 1], [3, 2]], ["hold", "pass"])
    assert companion_test(tmp_path / given) == tmp_path / "A.TEST"

    fitted, remarks = Names(["Hold", "Pass"], ["m", "x"], [["B", "A"], []], []), []
    table = read_table(tmp_path / given, fitted, CsvOptions(), remarks.append)
    np.testing.assert_array_equal(table.rows, [[0, 2.5], [np.nan, 3]])
    assert table.classes == ["Hold", "Pass"]
    assert remarks == ["m: the tree has not seen 'c'; taken as unknown"]


def test_names_that_differ_only_in_letter_case_stay_apart(tmp_path):
    (tmp_path / "a.names").write_text("hold, pass.\nX: continuous.\nx: continuous.")
    (data := tmp_path / "a.data").write_text("1, 2, hold")
    (tmp_path / "A.test").touch()  # of another table
    assert companion_test(data) is None
    fitted = Names(["hold", "pass"], ["x"], [[]], [])
    assert read_table(data, fitted, CsvOptions(), pytest.fail).rows.tolist() == [[2]]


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
