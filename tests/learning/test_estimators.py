import numpy as np
import pytest

pytest.importorskip("sklearn", reason="needs the sklearn extra")

from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from regista.learning.class_trees import fit_trees, predict_labels
from regista.learning.estimators import C45Classifier, HierarchicalClassifier
from regista.learning.taxonomy import taxonomy

ACTIONS = {"wait": None, "kick": ["pass", "shoot", "clear"], "tackle": ["slide", "stand"]}


def first_against_the_rest(labels):
    return [labels[0], {"rest": labels[1:]}] if len(labels) > 1 else labels


def scenes(noise):
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(300, 2))
    blurred = rows + noise * rng.normal(size=rows.shape)
    return rows, np.where(blurred[:, 0] < 0, "wait", np.where(blurred[:, 1] < 0, "pass", "shoot"))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        C45Classifier(),
        HierarchicalClassifier(),
        HierarchicalClassifier(first_against_the_rest, top_down=False),
        HierarchicalClassifier(first_against_the_rest, DecisionTreeClassifier(random_state=0)),
    ],
    ids=["single", "flat", "two levels", "another classifier"],
)
def test_scikit_learns_own_checks(estimator):
    results = check_estimator(estimator, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
    assert len(results) > 50


def test_categories_unknowns_and_weights():
    rows = [["tight", 1.0], ["loose", 1.0], ["free", 1.0]]
    tree = C45Classifier(discrete=[0]).fit(rows, ["hold", "pass", "shoot"], [6, 3, 3])
    asked = [["free", np.nan], [None, 1.0], ["doubled", 1.0]]
    assert tree.predict(asked).tolist() == ["shoot", "hold", "hold"]
    assert tree.predict_proba(asked)[1:].tolist() == [[0.5, 0.25, 0.25]] * 2
    assert str(tree.explain(asked)[0][0]) == "shoot: x0 = free"
    assert "if x0 = loose then pass (3 cases)" in tree.format_rules()


def test_the_hierarchy_is_the_one_that_a_player_runs():
    (rows, names), classes = scenes(noise=0.7), taxonomy(ACTIONS)
    model = fit_trees(rows, [classes.labels.index(name) for name in names], classes)
    fitted = HierarchicalClassifier(ACTIONS).fit(rows, names)
    assert fitted.predict(rows).tolist() == [classes.labels[i] for i in predict_labels(model, rows)]
    assert fitted.classes_[fitted.predict_proba([[2, 2]]).argmax()] == "shoot"
    assert [step.chosen for step in fitted.explain([[2, 2]])[0]] == ["kick", "shoot"]
    assert "== kick ==" in fitted.format_tree()


@pytest.mark.parametrize("at_a_node", [LogisticRegression(), LinearSVC()])
def test_any_classifier_can_sit_at_a_node(at_a_node):
    rows, names = scenes(noise=0.0)
    fitted = HierarchicalClassifier(ACTIONS, at_a_node).fit(rows, names)
    assert fitted.score(rows, names) > 0.97
    assert hasattr(fitted, "predict_proba") == hasattr(at_a_node, "predict_proba")


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (HierarchicalClassifier({"kick": ["pass", "shoot"]}), "does not hold the label 'wait'"),
        (C45Classifier(discrete=[2]), "2 is not the name or index of a column"),
        (C45Classifier(confidence=25), "confidence above 0 and at most 1"),
    ],
)
def test_mistakes_are_value_errors(estimator, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(*scenes(noise=0.0))


def test_a_hierarchy_takes_lists_of_text_and_numbers():
    rows = [["tight", np.int64(7)], ["free", np.int64(7)], ["free", np.int64(9)], [np.nan, None]]
    fitted = HierarchicalClassifier(ACTIONS, C45Classifier(discrete=[0, 1]))
    fitted.fit(rows, ["wait", "pass", "shoot", "wait"], [5, 5, 5, 1])
    assert fitted.trees_.names.values == [["free", "tight"], ["7", "9"]]
    assert fitted.predict(rows[:3]).tolist() == ["wait", "pass", "shoot"]
