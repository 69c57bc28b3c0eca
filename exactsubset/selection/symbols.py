"""The symbols in the criteria's formulas, each worked out only if a formula asks for it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from flint import fmpq

from exactsubset.errors import CannotTell, InputError, Undefined
from exactsubset.leastsquares import Design, Names, Solution, Source, Subset
from exactsubset.leastsquares.measures import LOG_LIKELIHOOD
from exactsubset.leastsquares.prediction import Split, fold_splits, press, validation_split
from exactsubset.numbers import DEFINITE, ONE, ZERO, Number, NumberLike, brief, log_sum, to_number
from exactsubset.selection.conventions import COMMON


class Basis:
    """What all the models of one source are judged on: n, TSS, s² and the folds.

    s² is as stated, or else from the `full` model. By default that has every candidate, even one
    that a search forces out.
    """

    def __init__(
        self,
        source: Source,
        *,
        full: Names | None = None,
        s2: NumberLike | None = None,
        folds: Iterable[Hashable] | None = None,
        validation: Iterable[object] | None = None,
    ) -> None:
        if not isinstance(source, Source):
            raise InputError(f"a criterion needs a Regression or an RssTable, not {type(source)}")
        if full is not None and s2 is not None:
            raise InputError("s² is stated, and so is a full model to take it from", "keep one")
        self.source = source
        self.full = frozenset(source.names) if full is None else source.subset(full)
        self._stated = None if s2 is None else to_number(s2)
        if self._stated is not None and not (
            isinstance(self._stated, DEFINITE) and self._stated > 0
        ):
            raise InputError(f"s² is a positive number, not {s2}")
        self._variance_from = self
        self._folds = None if folds is None else fold_splits(self.data, folds)
        self._validation = None if validation is None else validation_split(self.data, validation)

    def on(self, other: Source) -> Basis:
        """The same s² and folds, for the same rows with other predictors."""
        basis = Basis(other)
        basis._variance_from = self
        basis._folds = self._folds and tuple(Split(basis.data, s.held_out) for s in self._folds)
        basis._validation = self._validation and Split(basis.data, self._validation.held_out)
        return basis

    @property
    def data(self) -> Design:
        if not isinstance(self.source, Design):
            raise CannotTell("this needs the rows of the data, which a table does not give")
        return self.source

    @cached_property
    def s2(self) -> Number:
        source = self.source
        if self._variance_from is not self:
            return self._variance_from.s2
        if self._stated is not None and source.relative:
            raise CannotTell("s² is stated, but the table gives no RSS to set beside it")
        if self._stated is not None:
            return self._stated
        if (rss := source.residual(self.full)) is None:
            lacking = (
                f"the table does not give RSS({source.listing(self.full)}), from which s² comes"
            )
            raise CannotTell(lacking, "state s2, or the full model")
        return rss / source.freedom(self.full)

    @property
    def s2_text(self) -> str:
        if self._variance_from is not self:
            return self._variance_from.s2_text
        if self._stated is not None:
            return f"s² = {brief(self._stated)}, as stated"
        whole = len(self.full) == len(self.source.names) > 8
        model = (
            f"all {len(self.full)} candidates" if whole else f"{{{self.source.listing(self.full)}}}"
        )
        return f"s² = RSS/(n − p) of {model}"

    @cached_property
    def log_weights(self) -> Number:
        """Σ ln w, which R and statsmodels count in a weighted likelihood."""
        weights = self.source.row_weights if isinstance(self.source, Design) else None
        return log_sum(ZERO, [(fmpq(k), w) for w, k in Counter(weights or ()).items() if w])

    @property
    def folds(self) -> Sequence[Split]:
        if self._folds is None:
            raise InputError("k-fold error needs the folds", "give each row's fold as `folds`")
        return self._folds

    @property
    def validation(self) -> Split:
        if self._validation is None:
            hint = "mark them 1, and the others 0, as `validation`"
            raise InputError("validation error needs the held-out rows", hint)
        return self._validation


@dataclass
class Symbols:
    """Of one model. `known_rss` stands in for the source's own, which a table may lack."""

    basis: Basis
    p: int
    subset: Subset = frozenset()
    known_rss: Number | None = None
    #: The subset to fit in each split, where a search chooses it afresh there.
    refitted: Sequence[Subset] = ()

    @property
    def rss(self) -> Number:
        known = self.known_rss
        return self.basis.source.known_residual(self.subset) if known is None else known

    @property
    def tss(self) -> Number:
        """The order of models does not depend on it, so 1 stands in where a table lacks it."""
        tss = self.basis.source.residual(frozenset())
        return ONE if tss is None else tss

    @property
    def n(self) -> fmpq:
        return fmpq(self.basis.source.rows)

    @property
    def d(self) -> int:
        return self.p - self.basis.source.intercept

    @property
    def freedom(self) -> fmpq:
        if self.n <= self.p:
            raise Undefined(f"{self.p} coefficients on {self.n} rows leave no degrees of freedom")
        return self.n - self.p

    @property
    def s2(self) -> Number:
        if not self.basis.s2:
            raise Undefined("the full model fits perfectly, so s² is 0 and this is undefined")
        return self.basis.s2

    @property
    def ell(self) -> Number:
        """The log-likelihood."""
        source = self.basis.source
        if not (printed := source.printed(LOG_LIKELIHOOD)):
            return COMMON["logLik"].value(self)
        if self.subset not in printed:
            raise CannotTell(f"the table does not give logLik({source.listing(self.subset)})")
        return printed[self.subset]

    @property
    def log_weights(self) -> Number:
        return self.basis.log_weights

    @property
    def press(self) -> Number:
        data = self.basis.data
        return press(Solution(data, data.indices(data.ordered(self.subset))))

    @cached_property
    def fold_errors(self) -> list[tuple[Number, int]]:
        """Each fold's sum of squared errors, and its number of rows."""
        folds = self.basis.folds
        pairs = zip(folds, self.refitted or [self.subset] * len(folds), strict=True)
        return [(fold.squared_error(subset), fold.testing.rows) for fold, subset in pairs]

    @property
    def validation_error(self) -> Number:
        return self.basis.validation.mean_squared_error((*self.refitted, self.subset)[0])
