"""C4.5 and the hierarchy as scikit-learn classifiers. Needs the `sklearn` extra."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..soccer.errors import RegistaError
from ..soccer.extras import missing_extra
from ..soccer.records import Floats, Ints
from .class_trees import fit_trees, label_shares, predict_labels
from .named_trees import Step, explain_decision, format_trees, named
from .rules import format_rules
from .taxonomy import Choice, Taxonomy, taxonomy

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, clone
    from sklearn.dummy import DummyClassifier
    from sklearn.utils import _safe_indexing, check_array, get_tags
    from sklearn.utils.metaestimators import available_if
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data
except ModuleNotFoundError:
    raise missing_extra("regista.learning.estimators", "sklearn") from None

# scikit-learn's conventions name the table X.
# ruff: noqa: N803, N806


@contextmanager
def _as_value_errors() -> Iterator[None]:
    try:
        yield
    except RegistaError as error:
        raise ValueError(str(error)) from None


def _is_known(value: Any) -> bool:
    """None, NaN and pandas' NA are not."""
    same = value == value
    return value is not None and isinstance(same, bool | np.bool_) and bool(same)


def _targets(X: Any, y: Any, sample_weight: ArrayLike | None) -> tuple[Any, Ints, Floats]:
    check_classification_targets(y)
    classes, labels = np.unique(y, return_inverse=True)
    weights = _check_sample_weight(sample_weight, X, dtype=np.float64, ensure_non_negative=True)
    return classes, labels, weights


class C45Classifier(ClassifierMixin, BaseEstimator):
    """Quinlan's C4.5, release 8. NaN is an unknown value, and so is a category new to the tree.

    `discrete` lists the columns, by index or name, that hold categories (numbers or text).
    A test needs two branches of weight `min_cases`. A lower `confidence` prunes harder.
    A row of weight 3 counts as three rows. After `fit`, `trees_` holds the `NamedTrees`.
    """

    def __init__(
        self,
        *,
        discrete: Sequence[int | str] | None = None,
        min_cases: float = 2.0,
        confidence: float = 0.25,
        prune: bool = True,
    ) -> None:
        self.discrete = discrete
        self.min_cases = min_cases
        self.confidence = confidence
        self.prune = prune

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _validated(self, X: Any, *y: Any, reset: bool) -> Any:
        dtype = np.float64 if self.discrete is None else object
        return validate_data(self, X, *y, reset=reset, dtype=dtype, ensure_all_finite=False)

    def _discrete_columns(self, names: list[str]) -> Iterator[int]:
        for column in () if self.discrete is None else self.discrete:
            if isinstance(column, bool | np.bool_) or column not in (*names, *range(len(names))):
                raise ValueError(f"discrete: {column!r} is not the name or index of a column")
            yield names.index(column) if isinstance(column, str) else column

    def _encoded(self, X: Any) -> Floats:
        if X.dtype == object:
            X = np.where(np.vectorize(_is_known)(X), X, np.nan)
        for column, values in self.categories_.items():
            codes = {value: code for code, value in enumerate(values)}
            X[:, column] = [codes.get(value, np.nan) for value in X[:, column]]
        return check_array(X, dtype=np.float64, ensure_all_finite="allow-nan", input_name="X")

    def _rows(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self._encoded(self._validated(X, reset=False))

    def _learn(self, X: Any, labels: Ints, weights: Floats, classes: Taxonomy) -> None:
        names = [*getattr(self, "feature_names_in_", (f"x{at}" for at in range(X.shape[1])))]
        self.categories_ = {
            column: sorted(set(filter(_is_known, X[weights > 0, column])), key=str)
            for column in self._discrete_columns(names)
        }
        values = [[*map(str, self.categories_.get(at, ()))] for at in range(len(names))]
        options = {"min_cases": self.min_cases, "confidence": self.confidence, "prune": self.prune}
        with _as_value_errors():
            rows, counts = self._encoded(X), [*map(len, values)]
            model = fit_trees(
                rows, labels, classes, weights=weights, value_counts=counts, **options
            )
        self.trees_ = named(model, names, values)

    def fit(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Self:
        X, y = self._validated(X, y, reset=True)
        self.classes_, labels, weights = _targets(X, y, sample_weight)
        self._learn(X, labels, weights, taxonomy(self.classes_.tolist()))
        return self

    def predict_proba(self, X: Any) -> Floats:
        rows = self._rows(X)
        return label_shares(self.trees_.model, rows).round(12)  # so that ties stay ties

    def predict(self, X: Any) -> Any:
        rows = self._rows(X)
        return self.classes_[predict_labels(self.trees_.model, rows)]

    def explain(self, X: Any) -> list[list[Step]]:
        """For each row, its path through the tree."""
        return [explain_decision(self.trees_, row) for row in self._rows(X)]

    def format_tree(self) -> str:
        check_is_fitted(self)
        return format_trees(self.trees_)

    def format_rules(self) -> str:
        check_is_fitted(self)
        return format_rules(self.trees_)


def _gives_probabilities(hierarchy: "HierarchicalClassifier") -> bool:
    return hierarchy.estimator is None or hasattr(hierarchy.estimator, "predict_proba")


def _uses_c45(hierarchy: "HierarchicalClassifier") -> bool:
    return hierarchy.estimator is None or isinstance(hierarchy.estimator, C45Classifier)


class HierarchicalClassifier(ClassifierMixin, BaseEstimator):
    """A classifier for each choice in a tree of classes, fitted on the rows that belong below it.

    `classes` is a nested mapping as `taxonomy` takes it, or a function that makes one from the
    list of labels; None is flat. `estimator` is any classifier, by default `C45Classifier()`.
    `predict` goes top-down, as in the paper, or with `top_down=False` takes the likeliest label.
    """

    def __init__(
        self, classes: Any = None, estimator: Any = None, *, top_down: bool = True
    ) -> None:
        self.classes = classes
        self.estimator = estimator
        self.top_down = top_down

    def _template(self) -> Any:
        return C45Classifier() if self.estimator is None else self.estimator

    def __sklearn_tags__(self) -> Any:
        tags, inner = super().__sklearn_tags__(), get_tags(self._template()).input_tags
        tags.input_tags.allow_nan, tags.input_tags.sparse = inner.allow_nan, inner.sparse
        return tags

    def _validated(self, X: Any, *y: Any, reset: bool) -> Any:
        """Only the shape and the names: the values are for the estimator to judge."""
        sparse = "csr" if get_tags(self).input_tags.sparse else False
        return validate_data(
            self, X, *y, reset=reset, dtype=None, ensure_all_finite=False, accept_sparse=sparse
        )

    def _table(self, X: Any) -> Any:
        check_is_fitted(self)
        return self._passed_on(X, self._validated(X, reset=False))

    def _passed_on(self, X: Any, checked: Any) -> Any:
        """An array would lose a frame's names, and turn a mixed list's numbers into text."""
        return X if hasattr(X, "columns") or _uses_c45(self) else checked

    def _declare(self) -> None:
        found = self.classes_.tolist()
        declared = self.classes(found) if callable(self.classes) else self.classes
        with _as_value_errors():
            self.taxonomy_ = taxonomy(found if declared is None else declared)
        if missing := [label for label in found if label not in self.taxonomy_.labels]:
            raise ValueError(f"classes does not hold the label {missing[0]!r}")
        self._places = np.array([self.taxonomy_.labels.index(label) for label in found])

    def _fit_choice(
        self, choice: Choice, X: Any, labels: Ints, weights: Floats, weighted: bool
    ) -> Any:
        chosen = choice.class_of[labels]
        own = np.flatnonzero((chosen >= 0) & (weights > 0))
        if len(np.unique(chosen[own])) < 2:  # many classifiers refuse to learn a single class
            return DummyClassifier().fit([[0]], chosen[own[:1]] if len(own) else [0])
        given = {"sample_weight": weights[own]} if weighted else {}
        return clone(self.estimator).fit(_safe_indexing(X, own), chosen[own], **given)

    def fit(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Self:
        checked, y = self._validated(X, y, reset=True)
        X = self._passed_on(X, checked)
        self.classes_, labels, weights = _targets(checked, y, sample_weight)
        self._declare()
        labels, weighted = self._places[labels], sample_weight is not None
        if _uses_c45(self):  # the very trees that `fit_trees` gives, which a player can run
            self._c45 = c45 = clone(self._template())
            c45._learn(c45._validated(X, reset=True), labels, weights, self.taxonomy_)
            self.trees_ = c45.trees_
        else:
            choices = self.taxonomy_.choices
            self.estimators_ = [self._fit_choice(c, X, labels, weights, weighted) for c in choices]
        return self

    def _class_shares(self, at: int, X: Any) -> Floats:
        shares = np.zeros((X.shape[0], len(self.taxonomy_.choices[at].classes)))
        shares[:, self.estimators_[at].classes_] = self.estimators_[at].predict_proba(X)
        return shares

    @available_if(_gives_probabilities)
    def predict_proba(self, X: Any) -> Floats:
        """The product of the probabilities on the way down to each label."""
        X = self._table(X)
        if _uses_c45(self):
            return self._c45.predict_proba(X)[:, self._places]
        return self.taxonomy_.label_shares(lambda at: self._class_shares(at, X))[:, self._places]

    def predict(self, X: Any) -> Any:
        X = self._table(X)
        if not self.top_down:
            return self.classes_[self.predict_proba(X).argmax(axis=1)]
        if _uses_c45(self):
            labels = predict_labels(self.trees_.model, self._c45._rows(X))
        else:
            labels = self.taxonomy_.descend(
                lambda at, own: self.estimators_[at].predict(_safe_indexing(X, own)), X.shape[0]
            )
        position = np.zeros(len(self.taxonomy_.labels), np.int64)
        position[self._places] = np.arange(len(self._places))
        return self.classes_[position[labels]]

    @available_if(_uses_c45)
    def explain(self, X: Any) -> list[list[Step]]:
        """For each row, its top-down path through the trees."""
        check_is_fitted(self)
        return self._c45.explain(X)

    @available_if(_uses_c45)
    def format_tree(self) -> str:
        check_is_fitted(self)
        return self._c45.format_tree()

    @available_if(_uses_c45)
    def format_rules(self) -> str:
        check_is_fitted(self)
        return self._c45.format_rules()
