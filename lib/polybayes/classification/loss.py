"""What each action costs, for each true class."""

import enum
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.checks import as_floats, frozen
from polybayes.arrays.display import Tabular
from polybayes.arrays.types import Floats, Labels


class Reject(enum.Enum):
    """The action of declining to choose a class. It equals no label."""

    REJECT = "reject"

    def __repr__(self) -> str:
        return "REJECT"

    __str__ = __repr__


REJECT = Reject.REJECT


@dataclass(frozen=True, eq=False, repr=False)
class Loss(Tabular):
    """A table of shape (classes, actions). Books lay it out both ways, so say which is yours.

    Unless they are named, the first actions are the classes themselves, in the order of the
    classifier's labels. A DataFrame's names are matched to the labels.

    >>> Loss.by_action([[0, 1], [1000, 0]]).table
    array([[   0., 1000.],
           [   1.,    0.]])
    """

    table: Floats
    actions: tuple[Any, ...] | None = None
    classes: tuple[Any, ...] | None = None

    @classmethod
    def by_truth(cls, table: ArrayLike, actions: Iterable[Any] | None = None) -> Loss:
        """Rows are true classes: L_kj, as in Bishop and the Columbia lectures."""
        return cls._checked(table, actions, by_truth=True)

    @classmethod
    def by_action(cls, table: ArrayLike, actions: Iterable[Any] | None = None) -> Loss:
        """Rows are actions: lambda(alpha_i | omega_j), as in Duda and the IISc lectures."""
        return cls._checked(table, actions, by_truth=False)

    @classmethod
    def zero_one(cls, classes: int) -> Loss:
        """Every error costs 1, so the risk is the probability of error."""
        return cls(frozen(1 - np.eye(classes)))

    @classmethod
    def _checked(cls, table: Any, actions: Iterable[Any] | None, by_truth: bool) -> Loss:
        values = as_floats(table, "the loss table")
        if values.ndim != 2 or values.size == 0:
            raise ValueError(f"the loss table has shape {values.shape}: expected rows and columns")
        axes = getattr(table, "axes", [None, None])
        names = [
            None if axis is None or isinstance(axis, pd.RangeIndex) else tuple(axis)
            for axis in axes
        ]
        if not by_truth:
            values, names = values.T, names[::-1]
        named = names[1] if actions is None else tuple(actions)
        if named is not None and not len(named) == len(set(named)) == values.shape[1]:
            raise ValueError(
                f"actions must be {values.shape[1]} different names, not {list(named)}"
            )
        return cls(frozen(values), named, names[0])

    def for_labels(self, labels: Labels) -> Loss:
        """The same loss with everything named, and in the order of a classifier's labels."""
        known, count = labels.tolist(), self.table.shape[1]
        if len(self.table) != len(known):
            raise ValueError(
                f"the loss table is for {len(self.table)} classes, not the {len(known)} classes"
                f" {known}: is it the other way round (by_truth or by_action)?"
            )
        classes = list(self.classes or known)
        if set(classes) != set(known):
            raise ValueError(f"the loss table is for the classes {classes}, not for {known}")
        if self.actions is not None:
            actions = list(self.actions)
        elif known == list(range(len(known))) and count != len(known):
            actions = list(range(count))
        else:
            actions = classes[:] if count >= len(known) else []
            actions += [f"action {j}" for j in range(len(actions), count)]
        ordered = [a for a in known if a in actions] + [a for a in actions if a not in known]
        place = np.ix_([classes.index(k) for k in known], [actions.index(a) for a in ordered])
        return Loss(frozen(self.table[place]), tuple(ordered), tuple(known))

    def summary(self) -> str:
        return "Loss of each action (column) for each true class (row)"

    def to_frame(self) -> pd.DataFrame:
        rows, columns = (list(names) if names else None for names in (self.classes, self.actions))
        return pd.DataFrame(self.table, rows, columns)
