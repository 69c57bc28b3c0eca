"""How well a model predicts rows that it was not fitted to. Squared errors carry their weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import mul

from flint import arb, fmpq

from exactsubset.errors import InputError, Refused, Undefined
from exactsubset.leastsquares.columns import products
from exactsubset.leastsquares.design import Design
from exactsubset.leastsquares.fit import Solution
from exactsubset.leastsquares.source import Subset
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.leastsquares.vectors import Vector, dot
from exactsubset.numbers import ZERO, Number, Real, total

MAX_FOLDS = 1_000
# Each row brings its own denominator. Past this many bits of them, a PRESS is kept as its terms.
MAX_FRACTION_BITS = 50_000
_HELD_OUT = dict.fromkeys(("1", "1.0", "true", "test", "validation"), True)
_HELD_OUT |= dict.fromkeys(("0", "0.0", "false", "train", "training"), False)


@dataclass(frozen=True, eq=False)
class Split:
    """The data in two parts: the rows to fit on, and the rows to predict."""

    data: Design
    held_out: Sequence[bool]

    @cached_property
    def training(self) -> Design:
        return _rows_of(self.data, [not held for held in self.held_out])

    @cached_property
    def testing(self) -> Design:
        return _rows_of(self.data, self.held_out)

    def squared_error(self, subset: Subset) -> Number:
        fit = Solution(self.training, self.data.indices(self.data.ordered(subset)))
        if any(self._squared_length(fit, (*free, ZERO)) for free in fit.null_space):
            raise Undefined(
                f"the training rows do not determine what {{{self.data.listing(subset)}}} predicts",
                "its columns are dependent there, as when a factor's level is all held out",
            )
        return self._squared_length(fit, (*fit.coefficients, fmpq(-1)))

    def mean_squared_error(self, subset: Subset) -> Number:
        return self.squared_error(subset) / self.testing.rows

    def _squared_length(self, fit: Solution, weights: Vector) -> Number:
        """Of a combination of the fit's columns and the response, on the held-out rows."""
        columns = (*fit.columns, fit.target)
        inner = self.testing.inner
        return dot(weights, [dot(weights, [inner(i, j) for j in columns]) for i in columns])


def fold_splits(data: Design, folds: Iterable[Hashable]) -> tuple[Split, ...]:
    """One split for each label in `folds`, which has a label for each row."""
    labels = _one_for_each_row(data, folds, "folds")
    if any(label is None or label != label for label in labels):
        raise InputError("a row has no fold")
    distinct = dict.fromkeys(labels)
    if len(distinct) < 2:
        raise InputError("cross-validation needs two folds or more")
    if len(distinct) > MAX_FOLDS:
        raise Refused(f"there are more than {MAX_FOLDS:,} folds", "LOOCV leaves out each row")
    return tuple(Split(data, [bool(label == fold) for label in labels]) for fold in distinct)


def validation_split(data: Design, marks: Iterable[object]) -> Split:
    held = [_is_held_out(mark) for mark in _one_for_each_row(data, marks, "validation")]
    if all(held) or not any(held):
        raise InputError("validation needs some rows held out, marked 1, and others, marked 0")
    return Split(data, held)


def press(fit: Solution) -> Number:
    """The squared errors of predicting each row from all the others: Σ (e/(1 − h))²."""
    errors = [error * error for error in fit.deleted_residuals]
    if (weights := fit.design.row_weights) is not None:
        errors = list(map(mul, weights, errors))
    if sum(x.q.bit_length() for x in errors if isinstance(x, fmpq)) > MAX_FRACTION_BITS:
        return Real(
            lambda *terms: sum(terms, arb()),
            lambda sympy, *terms: sympy.Add(*terms, evaluate=False),
            *errors,
        )
    return total(errors)


def _one_for_each_row(data: Design, marks: Iterable[Hashable], what: str) -> list[Hashable]:
    if isinstance(marks, str) or not isinstance(marks, Iterable):
        raise InputError(f"{what} must be a sequence, with an entry for each row")
    if len(listed := list(marks)) != len(data.data[-1]):
        raise InputError(f"{what} has {len(listed)} entries, but the data has {len(data.data[-1])}")
    return listed


def _is_held_out(mark: object) -> bool:
    if (word := str(mark).casefold()) in _HELD_OUT:
        return _HELD_OUT[word]
    hint = "mark a held-out row 1, true or test, and any other 0, false or train"
    raise InputError(f"`{mark!s:.40}` does not say whether a row is held out", hint)


def _rows_of(data: Design, kept: Sequence[bool]) -> Design:
    mask = bytes(kept)
    columns = [column.kept(mask) for column in data.data]
    weights = None if data.weights is None else data.weights.kept(mask)
    if not (n := len(columns[-1]) if weights is None else sum(map(bool, weights.values))):
        raise Undefined("all the rows of one part of the data have weight 0")
    return Design(
        Tableau.of(products(columns, weights)),
        {name: [data.labels[i] for i in term] for name, term in data.terms.items()},
        intercept=data.intercept,
        n=n,
        columns=columns,
        weights=weights,
        unit=data.unit,
    )
