"""With `eta` left out, the aim is a good model."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn import datasets as sklearn_datasets
from sklearn import linear_model
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from perceptron_lab import Adaline, LogisticRegression, Perceptron, TrainingWarning, datasets
from perceptron_lab.net_input import with_ones

CANCER = sklearn_datasets.load_breast_cancer(return_X_y=True)
DIGITS = datasets.digits().X, datasets.digits().y
WIDE = sklearn_datasets.make_classification(300, 200, n_informative=10, random_state=1)
PEERS = {
    Perceptron: linear_model.Perceptron(),
    Adaline: linear_model.RidgeClassifier(alpha=1e-9, solver="svd"),
    LogisticRegression: linear_model.LogisticRegression(alpha=0),
}
quietly = pytest.mark.filterwarnings("ignore")


@quietly
@pytest.mark.parametrize("learner", PEERS)
@pytest.mark.parametrize(("data", "rows"), [(CANCER, 30), (CANCER, 60), (DIGITS, 60), (WIDE, 50)])
def test_small_and_wide_tables_do_as_well_on_unseen_rows_as_scikit_learn(learner, data, rows):
    splits = StratifiedShuffleSplit(10, train_size=rows, random_state=0)
    peer = make_pipeline(StandardScaler(), PEERS[learner])
    ours, theirs = (cross_val_score(model, *data, cv=splits).mean() for model in (learner(), peer))
    assert ours > theirs - 0.03


def fewest_errors(X, y):
    """Of any line, by trying every threshold along many directions."""
    angles = np.linspace(0, 2 * np.pi, 2000)
    along = X @ [np.cos(angles), np.sin(angles)]
    return min(((along >= cut) != (y > 0)[:, None]).sum(axis=0).min() for cut in along)


def test_the_perceptron_keeps_a_good_line_through_sorted_overlapping_classes():
    data = datasets.iris(["sepal_length", "sepal_width"], ["versicolor", "virginica"])
    with pytest.warns(TrainingWarning, match="best weights"):
        model = Perceptron().fit(data.X, data.y)
    wrong = (model.predict(data.X) != data.y).sum()
    assert wrong <= fewest_errors(data.X, data.y) + 1
    assert f"from epoch {model.kept_epoch_}, with {wrong} misclassified" in model.message_
    assert (model.w_ == model.history_.weights[model.kept_epoch_]).all()


def test_the_perceptron_shuffles_only_if_that_was_left_to_it():
    data = datasets.iris().standardized()
    textbook = Perceptron(eta=0.1).fit(data.X, data.y).w_
    assert_allclose(Perceptron(shuffle=False).fit(data.X, data.y).w_, textbook)
    assert not np.allclose(Perceptron().fit(data.X, data.y).w_, textbook)


@pytest.mark.parametrize("eta", [None, 0.1])
def test_the_cap_counts_updates_and_not_rows_that_were_right(eta):
    X = np.random.default_rng(1).normal(size=(10_200, 5))
    X = X[abs(X.sum(axis=1) - 0.3) > 0.008][:10_000]
    model = Perceptron(eta).fit(X, X.sum(axis=1) > 0.3)
    assert model.status_ == "converged" and model.n_epochs_ > 30


@pytest.mark.parametrize("far", [100, 999_999, 1e10])
def test_a_far_pass_leaves_the_optimum_of_hours_studied(far):
    data = datasets.hours_studied()
    model = LogisticRegression().fit(np.r_[data.X, [[far]]], np.r_[data.y, 1])
    assert model.status_ == "converged"
    assert_allclose(model.w_, [-4.0777, 1.5046], atol=1e-4)


@pytest.mark.parametrize("seed", range(60))
def test_logistic_regression_finds_the_optimum_or_says_that_there_is_none(seed):
    random = np.random.default_rng(seed)
    X = random.standard_t(1.5, (random.integers(8, 80), random.integers(1, 7)))
    y = X.sum(axis=1) + random.choice([0.1, 1, 3]) * random.normal(size=len(X)) > 0
    y[:2] = False, True
    signed = with_ones(X) * (2 * y - 1)[:, None]
    is_separable = linprog(0 * signed[0], -signed, -np.ones(len(y)), bounds=(None, None)).success
    with warnings.catch_warnings(record=True, action="always") as caught:
        model = LogisticRegression().fit(X, y)
    if is_separable:
        assert "are separable" in str(caught[0].message) and model.score(X, y) == 1
    else:  # a convex loss is least where its gradient is zero
        assert not caught and model.status_ == "converged"
        gradient = (y - model.predict_proba(X)[:, 1]) @ with_ones(X)
        assert_allclose(gradient / abs(with_ones(X)).sum(axis=0), 0, atol=1e-6)


def test_a_long_sorted_table_with_a_rare_feature_reaches_the_optimum():
    random = np.random.default_rng(0)
    X = random.normal(size=(40_000, 3))
    y = X[:, 0] + random.normal(size=len(X)) > 0
    X, y = X[np.argsort(y)], np.sort(y)
    X[:, 2] = np.isin(np.arange(len(X)), [*range(3000, 3030), *range(35_000, 35_010)])
    peer = linear_model.LogisticRegression(alpha=0, tol=1e-10, solver="newton-cholesky").fit(X, y)
    assert_allclose(LogisticRegression().fit(X, y).coef_, peer.coef_[0], atol=1e-5)


@pytest.mark.parametrize("learner", [Adaline, LogisticRegression])
@pytest.mark.parametrize("reduction", ["sum", "mean"])
def test_given_epochs_all_run_and_stay_at_the_optimum(learner, reduction):
    data = datasets.hours_studied()
    model = learner(epochs=40, reduction=reduction).fit(data.X, data.y)
    assert (model.n_epochs_, model.status_) == (40, "converged")
    assert_allclose(model.w_, learner().fit(data.X, data.y).w_, atol=1e-5)


def test_a_very_wide_table_needs_no_square_of_its_columns():
    X = np.random.default_rng(0).normal(size=(10, 100_000))
    assert Adaline().fit(X, np.arange(10) % 2).score(X, np.arange(10) % 2) == 1


@quietly
@pytest.mark.parametrize("model", [Perceptron(epochs=30), Adaline(), LogisticRegression()], ids=str)
def test_scikit_learns_estimator_checks(model):
    results = check_estimator(model, on_fail=None)
    assert len(results) > 40
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss"])
def test_scorers_that_would_misread_the_positive_class_are_refused(scoring):
    X, y = CANCER[0][:, :3], np.where(CANCER[1], "well", "ill")
    model = LogisticRegression(positive="ill")
    with pytest.raises(ValueError, match="pass y == 'ill' as the labels"):
        cross_val_score(model, X, y, scoring=scoring, error_score="raise")
    assert cross_val_score(LogisticRegression(), X, y == "ill", scoring="roc_auc").mean() > 0.95
    assert cross_val_score(model, X, y, scoring="accuracy").mean() > 0.85
    assert roc_auc_score(y == "ill", model.fit(X, y).predict_proba(X)[:, 1]) > 0.95
