from itertools import product

import numpy as np
import pytest

from regista.learning.c45.csv_cells import UNKNOWN, number, plain_numbers
from regista.learning.c45.csv_files import CsvOptions, read_csv, read_training_csv
from regista.learning.c45.data_files import Names
from regista.soccer.errors import RegistaError

CLEAN = "x,marker,action\n1.5,tight,hold\n?,free,pass\n1200,?,hold\n"
NAMES = Names(["hold", "pass"], ["x", "marker"], [[], ["free", "tight"]], [])
ROWS = [[1.5, 1], [np.nan, 0], [1200, np.nan]]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "a.csv").write_text(text, encoding="utf-8", newline="")
        return tmp_path / "a.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffx;marker;action\r\n1,5;tight;hold\r\n;;\r\n\r\n;free;pass\r\n1.200;;hold",
        'x, marker, action,\n"1,5", tight , hold,\nNA, free, pass,\n1 200, , hold,\n',
        "Match 3\t\t\n\n" + CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\t\n\t\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("1200", "x,marker,action\n1200"),
    ],
)
def test_a_table_as_people_save_it(saved, text):
    names, table = read_training_csv(saved(text), CsvOptions())
    assert (names, table.classes) == (NAMES, ["hold", "pass", "hold"])
    np.testing.assert_array_equal(table.rows, ROWS)


def test_a_table_without_a_header(saved):
    names, table = read_training_csv(saved(CLEAN.partition("\n")[2]), CsvOptions())
    assert names.attributes == ["column1", "column2"]
    np.testing.assert_array_equal(table.rows, ROWS)


def test_options_settle_doubts(saved):
    path = saved(";shirt;x;note;action\n0;7;1.200;a;hold\n1;9;3;b;pass")
    names, table = read_training_csv(path, CsvOptions(None, ",", ["shirt"], ["note"]))
    assert names == Names(["hold", "pass"], ["shirt", "x"], [["7", "9"], []], [0, 3])
    assert table.rows.tolist() == [[0, 1200], [1, 3]]


def test_new_rows_go_by_name_and_a_new_value_is_unknown(saved):
    remarks = []
    table = read_csv(saved("marker,x,note\ndoubled,2,late\n"), NAMES, CsvOptions(), remarks.append)
    assert remarks == ["marker: the tree has not seen 'doubled'; taken as unknown"]
    np.testing.assert_array_equal(table.rows, [[2, np.nan]])
    assert table.classes == [None]
    assert read_csv(saved("2,free,pass"), NAMES, CsvOptions()).classes == ["pass"]


def test_new_rows_may_be_in_other_letter_case(saved):
    table = read_csv(saved(CLEAN.upper()), NAMES, CsvOptions(), pytest.fail)
    np.testing.assert_array_equal(table.rows, ROWS)
    assert table.classes == ["hold", "pass", "hold"]
    assert read_csv(saved("X,x,marker\n1,2,free"), NAMES, CsvOptions()).rows.tolist() == [[2, 0]]


def test_classes_that_are_not_last_are_remarked_on(saved):
    remarks = []
    table = read_csv(saved("action,x,marker\nhold,2,free"), NAMES, CsvOptions(), remarks.append)
    assert table.classes == [None]
    assert remarks == ["to count errors against 'action', put that column last"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "1O,free,pass", "line 5: x must be a number such as 1.5, or ., not '1O'"),
        (CLEAN + "1,5,free,pass", "line 5: expected 3 values as on line 1, found 4"),
        (CLEAN + "1,free,", "line 5: the class, in the last column, is missing"),
        (CLEAN + '1,"free,pass\n2,free,pass', "line 5: a quotation mark is not closed"),
        ("x;action\n1.200;hold\n3;pass", "line 2: '1.200' could be 1.2 or 1200"),
        ("1,2,rare\n3,4,hold\n5,6,hold", "line 1: names or a row"),
        ("x,x,action\n1,2,hold", "two columns are named 'x'"),
        ("\n", "there are no rows"),
    ],
)
def test_mistakes_are_named(saved, text, message):
    with pytest.raises(RegistaError, match=message):
        read_training_csv(saved(text), CsvOptions())


@pytest.mark.parametrize("decimal", ".,")
def test_a_column_at_once_reads_as_its_cells_do(decimal):
    cells = ["".join(marks) for size in range(5) for marks in product("-+1e.,?", repeat=size)]
    read = {cell: plain_numbers([cell, "2"], decimal) for cell in [*cells, "1e999"]}
    for cell, values in read.items():
        if values is not None and cell not in UNKNOWN:
            assert values.tolist() == [number(cell, decimal), 2.0], cell
    assert read[f"-1{decimal}1"][0] == -1.1
    assert np.isnan([read["?"][0], read[""][0]]).all()
