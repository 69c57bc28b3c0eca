"""A criterion under one convention: its value for a model, and which models it prefers."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from exactsubset import progress
from exactsubset.errors import CannotTell, InputError, Undefined
from exactsubset.leastsquares import Design, Names, Source, Subset, measure_named
from exactsubset.leastsquares.measures import IN_UNITS, LOG_LIKELIHOOD, UNITLESS
from exactsubset.numbers import ONE, ZERO, Number, exp
from exactsubset.selection.conventions import (
    COMMON,
    CONVENTIONS,
    HIGHER_IS_BETTER,
    Formula,
    convention_named,
    conventions_of,
    criterion_named,
)
from exactsubset.selection.symbols import Basis, Symbols


class Criterion:
    """With no convention, a criterion that a table prints is taken as printed."""

    def __init__(self, on: Source | Basis, name: str, convention: str | None = None) -> None:
        self.basis = on if isinstance(on, Basis) else Basis(on)
        self.source, self.name = self.basis.source, criterion_named(name)
        named = None if convention is None else convention_named(convention)
        self.convention = None if self.name in COMMON else named
        measure = measure_named(self.name)
        self._printed = self.source.printed(measure) if measure and not self.convention else {}
        self.formula = self._formula()
        self._losses: dict[Subset, Number] = {}

    @staticmethod
    def each(on: Source | Basis, name: str, convention: Names | None = None) -> list[Criterion]:
        """Under the first named convention that defines it; given none, under each that does."""
        basis, name = on if isinstance(on, Basis) else Basis(on), criterion_named(name)
        named = [convention] if isinstance(convention, str) else convention or ()
        stated = sorted(map(convention_named, named), key=lambda c: name not in CONVENTIONS[c])
        if name in COMMON or ((measure := measure_named(name)) and basis.source.printed(measure)):
            return [Criterion(basis, name)]
        if stated:
            return [Criterion(basis, name, stated[0])]
        every = [Criterion(basis, name, other) for other in conventions_of(name)]
        return [criterion for criterion in every if criterion._applies()] or every

    @property
    def label(self) -> str:
        return f"{self.name} under {self.convention}" if self.convention else self.name

    @property
    def definition(self) -> str:
        return ", with ".join(filter(None, (self.formula.text, self.glossary)))

    @property
    def glossary(self) -> str:
        """What the formula's s² or ℓ is, if it has one."""
        if self.formula.of != "ℓ":
            return self.basis.s2_text if "s²" in self.formula.text else ""
        if self.source.printed(LOG_LIKELIHOOD):
            return "ℓ as printed"
        weighted = isinstance(self.source, Design) and self.source.weights is not None
        return f"ℓ = {COMMON['logLik'].text}" + " + Σ ln(w)/2" * weighted

    @property
    def follows_score(self) -> bool:
        """Whether it orders a table's models of one size as the table's scores do."""
        if self._printed:
            return self.name == self.source.measure.name
        return self.formula.of != "rows" and not getattr(self.source, "df", None)

    def value(self, subset: Subset, rss: Number | None = None) -> Number:
        """`rss` stands in for the source's own."""
        scaled = not self.formula.unitless and self.formula.of != "rows"
        if self.source.relative and scaled and not self._in_print:
            raise CannotTell(f"{self.name} needs the RSS, and the table gives none, nor the TSS")
        if not self._printed:
            self._check_tss()
        return self.signed(self.loss(subset)) if rss is None else self._in_any_units(subset, rss)

    def loss(self, subset: Subset, rss: Number | None = None) -> Number:
        """Lower is better. A change of units, as in a table of R², leaves the order as it is."""
        if subset not in self._losses:
            self._losses[subset] = self.signed(self._in_any_units(subset, rss))
        return self._losses[subset]

    @property
    def judged(self) -> list[Subset]:
        """The models that it has been asked to compare so far, best first."""
        return sorted(self._losses, key=self._losses.__getitem__)

    def chosen(self, subsets: Iterable[Subset]) -> list[Subset]:
        """The best of these, with ties. One for which the criterion is undefined is passed over."""
        losses, fault = {}, Undefined("there is no model to choose")
        for count, subset in enumerate(subsets, 1):
            progress.report(f"{self.name} of model {count:,}")
            try:
                losses[subset] = self.loss(subset)
            except Undefined as error:
                fault = error
        if not losses:
            raise fault
        least = min(losses.values())
        return [subset for subset, loss in losses.items() if loss == least]

    def penalty(self, rank: int) -> tuple[Number, Number] | None:
        """(slope, offset), such that slope·RSS + offset orders models as the criterion does."""
        with suppress(Undefined):
            at_one = self.signed(self.formula.value(Symbols(self.basis, rank, known_rss=ONE)))
            if self.formula.of == "√RSS":
                return at_one * at_one, ZERO
            if self.formula.of != "RSS":
                return exp(at_one / self.source.rows), ZERO
            at_zero = self.signed(self.formula.value(Symbols(self.basis, rank, known_rss=ZERO)))
            return at_one - at_zero, at_zero
        return None

    def signed(self, value: Number) -> Number:
        """A value as a loss."""
        return -value if self.name in HIGHER_IS_BETTER else value

    def _in_any_units(self, subset: Subset, rss: Number | None) -> Number:
        if subset in self._printed:
            return self._printed[subset]
        if not subset and self.name == "adjR2" and self._printed:
            return ZERO
        if self._printed:  # then it must be in the units of the printed ones
            self._check_tss()
        return self.formula.value(Symbols(self.basis, self.source.rank(subset), subset, rss))

    @property
    def _in_print(self) -> bool:
        by_likelihood = self.formula.of == "ℓ" and self.source.printed(LOG_LIKELIHOOD)
        return bool(self._printed or by_likelihood)

    def _check_tss(self) -> None:
        if "TSS" in self.formula.text:
            self.source.known_residual(frozenset())

    def _formula(self) -> Formula:
        if self._printed and measure_named(self.name) not in (*IN_UNITS, *UNITLESS):
            # Its convention is unknown, so no missing figure can be worked out to match.
            return Formula("as printed", r"\text{as printed}", self._not_printed)
        if self.name in COMMON:
            return COMMON[self.name]
        if self.convention and self.name in CONVENTIONS[self.convention]:
            return CONVENTIONS[self.convention][self.name]
        problem = f"{self.convention} does not define" if self.convention else "books disagree on"
        hint = f"name one of the conventions {', '.join(conventions_of(self.name))}"
        raise InputError(f"{problem} {self.name}", hint)

    def _not_printed(self, model: Symbols) -> Number:
        listing = self.source.listing(model.subset)
        raise CannotTell(f"the table does not give {self.name}({listing})")

    def _applies(self) -> bool:
        """Not where s² is undefined or 0, and only through ℓ for a table of log-likelihoods."""
        if self.source.measure is LOG_LIKELIHOOD:
            return self.formula.of == "ℓ"
        try:
            return "s²" not in self.formula.text or bool(self.basis.s2)
        except Undefined:
            return False
        except CannotTell:
            return True
