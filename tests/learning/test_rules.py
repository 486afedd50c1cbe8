import numpy as np
import pytest

from regista.learning.class_trees import fit_trees, pack_trees
from regista.learning.descent import choose_label
from regista.learning.named_trees import explain_decision, named, predict_names
from regista.learning.rules import format_rules, read_rules
from regista.learning.taxonomy import taxonomy
from regista.soccer.errors import RegistaError

HEAD = "attribute x: continuous\nattribute marker: tight, free\nchoose: shoot, pass, hold\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, *remark):
        (tmp_path / "a.rules").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return read_rules(tmp_path / "a.rules", *remark)

    return read_text


def test_printed_rules_decide_as_their_trees(read):
    rng = np.random.default_rng(0)
    rows = np.column_stack([rng.normal(size=(1200, 2)), rng.integers(3, size=1200)])
    labels = (rows @ rng.normal(size=(3, 4)) + rng.normal(size=(1200, 4))).argmax(axis=1)
    classes = taxonomy({"then": None, "kick it": ['a "long" one', "#9", "x≤1"]})
    model = fit_trees(rows[:600], labels[:600], classes, value_counts=[0, 0, 3])
    trees = named(model, ["and", "goal distance", "z"], [[], [], ["Continuous", "a, b", "<3"]])
    remarks = []
    loaded = read(format_rules(trees), remarks.append)
    assert (loaded.names, loaded.model.size, remarks) == (trees.names, model.size, [])
    assert predict_names(loaded, rows) == predict_names(trees, rows)


def test_overlapping_rules_decide_as_the_first_that_applies(read):
    rng = np.random.default_rng(1)
    boxes = [(*sorted(rng.integers(20, size=2)), *rng.integers((2, 3))) for _ in range(12)]
    markers, actions = ["tight", "free"], ["shoot", "pass", "hold"]
    text = "".join(
        f"if x >= {low} and marker = {markers[m]} and x < {high} then {actions[action]}\n"
        for low, high, m, action in boxes
    )
    packed = pack_trees(read(f"{HEAD}{text}otherwise hold").model)
    for x in np.arange(-1, 21, 0.5):
        for marker in (0, 1):
            first = next((a for low, high, m, a in boxes if low <= x < high and m == marker), 2)
            assert choose_label(packed, 0, np.array([x, marker])) == first


def test_names_may_be_in_other_letter_case(read):
    trees = read(HEAD + "\n\tIF X > 1 AND Marker = FREE\tTHEN Pass\n\nOtherwise HOLD")
    assert predict_names(trees, [[2, 1], [2, 0]]) == ["pass", "hold"]


def test_rules_that_never_apply_are_reported(read):
    remarks = []
    rules = "IF x>1 THEN pass\nif x > 2 then shoot\nif x < 0 and x > 0 then shoot\notherwise hold"
    read(HEAD + rules, remarks.append)
    assert [remark.partition("rules, ")[2] for remark in remarks] == [
        "line 5: this rule never applies, since earlier rules take all its cases",
        "line 6: this rule never applies, since its conditions conflict",
    ]


def test_a_decision_names_its_rule_and_an_unknown_value_goes_by_weight(read):
    trees = read(HEAD + "if x <= 16 then shoot (1 case)  # close in\notherwise pass (3 cases)")
    assert str(*explain_decision(trees, [9, 0])) == "shoot: x 9 <= 16, the rule on line 4"
    unknown = "pass: x is unknown, the branches below give it 75%"
    assert str(*explain_decision(trees, [np.nan, 0])) == unknown


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("if x <= 1 then pass\nif marker = free then hold", "covers x > 1 and marker = tight"),
        ("", "line 3: no rule covers anything"),
        ("if y > 1 then pass", "line 4: unknown attribute 'y'"),
        ("if x > 1,5 then pass", "line 4: write numbers with a decimal point"),
        ("if x > nan then pass", "expected a number, found 'nan'"),
        ("if marker > 1 then pass", "expected '='"),
        ("if x > 1 or x < 0 then pass", "expected 'and' or 'then', found 'or'"),
        ("otherwise shot", "did you mean 'shoot'"),
        ("otherwise hold\notherwise pass", "line 5: this choice has an 'otherwise' already"),
        ('otherwise "\\ud800"', "expected a name"),
        ("otherwise hold on", "expected the end of the line"),
        ("otherwise hold\nchoose run: on, back", "line 5: no choice leads to the class 'run'"),
    ],
)
def test_mistakes_are_named(read, rules, message):
    with pytest.raises(RegistaError, match=message):
        read(HEAD + rules)
