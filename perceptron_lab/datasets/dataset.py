"""Samples, their labels, and the names to show for both."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..language import text
from ..net_input import Array
from ..training import checks
from ..training.scaling import Scaling


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    X: Array
    y: Array
    feature_names: list[str]
    class_names: list[str]  # in the order of the sorted labels

    def name_of(self, label: Any) -> str:
        return self.class_names[np.unique(self.y).tolist().index(label)]

    def standardized(self) -> Self:
        """A copy in which each feature has mean 0 and (population) deviation 1."""
        names = [text("datasets.standardized", name=name) for name in self.feature_names]
        return replace(self, X=Scaling(self.X).inputs[:, 1:].copy(), feature_names=names)

    def split(self, test_share: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset]:
        """(training set, test set), drawn at random with each class shared out alike."""
        if not (checks.is_number(test_share) and 0 < test_share < 1):
            raise ValueError(text("datasets.test_share", value=test_share))
        random = np.random.default_rng(seed)
        held_out = np.zeros(len(self.y), dtype=bool)
        for label in np.unique(self.y):
            rows = random.permutation(np.flatnonzero(self.y == label))
            if len(rows) < 2:
                raise ValueError(text("datasets.too_few_to_split", name=self.name_of(label)))
            held_out[rows[: np.clip(round(test_share * len(rows)), 1, len(rows) - 1)]] = True
        training, test = (
            Dataset(self.X[rows], self.y[rows], self.feature_names, self.class_names)
            for rows in (~held_out, held_out)
        )
        return training, test

    def __repr__(self) -> str:
        counts = np.unique(self.y, return_counts=True)[1]
        classes = (f"{name} × {n}" for name, n in zip(self.class_names, counts, strict=True))
        names = self.feature_names
        shown = names if len(names) <= 6 else [*names[:3], "…", names[-1]]
        return text(
            "datasets.summary",
            rows=len(self.X),
            features=", ".join(shown),
            classes=", ".join(classes),
        )


def as_dataset(data: Dataset | ArrayLike, y: ArrayLike | None = None) -> Dataset:
    """A checked copy of a Dataset, or of X and y."""
    if isinstance(data, Dataset):
        X = checks.features(data.X).copy()
        return Dataset(
            X, checks.labels(data.y, len(X)).copy(), data.feature_names, data.class_names
        )
    if y is None:
        raise ValueError(text("datasets.no_labels"))
    X = checks.features(data).copy()
    y = checks.labels(y, len(X)).copy()
    names = checks.column_names(data) or [f"x{k + 1}" for k in range(X.shape[1])]
    return Dataset(X, y, list(map(str, names)), list(map(str, checks.sorted_labels(y))))
