"""`criterion`: one figure for one model, with its formula."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import Names, Solution, Source, Subset
from exactsubset.leastsquares.inference import F_FORMULA, SE_FORMULA, T_FORMULA, f_test
from exactsubset.numbers import Number, NumberLike, brief, to_sympy
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.rules import test_named
from exactsubset.selection.symbols import Basis

if TYPE_CHECKING:
    from sympy import Expr


def criterion(
    model: Source,
    name: str,
    *subset: Names,
    given: Names = (),
    convention: Names | None = None,
    full: Names | None = None,
    s2: NumberLike | None = None,
    folds: Iterable[Hashable] | None = None,
    validation: Iterable[object] | None = None,
) -> Assessment:
    """A criterion of the model with these predictors: `criterion(model, "AIC", "A", "B")`.

    "F", "p", "t" and "se" test the predictors in the model that also has the `given` ones.
    """
    basis = Basis(model, full=full, s2=s2, folds=folds, validation=validation)
    name = str(name)
    named, others = model.subset(*subset), model.subset(given)
    arguments = model.listing(named) + f" given {model.listing(others)}" * bool(others)
    if test := test_named(name) or (name.casefold() if name.casefold() in ("t", "se") else None):
        return Assessment(f"{test}({arguments})", (_test(basis, test, named, others),))
    if others:
        raise InputError(f"`given` goes with F, p, t and se, and not with {name}")
    criteria = Criterion.each(basis, name, convention)
    readings, doubt = [], None
    for each in criteria:
        try:
            readings.append(Reading(each.convention, each.definition, each.value(named)))
        except CannotTell as error:
            readings.append(Reading(each.convention, each.definition, None))
            doubt = error
    if doubt and all(reading.number is None for reading in readings):
        raise doubt
    return Assessment(f"{criteria[0].name}({arguments})", tuple(readings))


class Reading(NamedTuple):
    convention: str | None
    formula: str
    number: Number | None


@dataclass(frozen=True, repr=False)
class Assessment(Displayed):
    """Has a reading for each convention, where books disagree and none was named."""

    name: str
    readings: tuple[Reading, ...]

    @property
    def value(self) -> Expr:
        """The one value. Raises `CannotTell` if it depends on the convention."""
        return to_sympy(self._number)

    @property
    def _number(self) -> Number:
        first, *others = (reading.number for reading in self.readings)
        if first is None or any(other != first for other in others):
            names = ", ".join(self.values)
            raise CannotTell(f"{self.name} depends on the convention", f"name one of {names}")
        return first

    @property
    def values(self) -> Mapping[str, Expr]:
        """By convention; empty for a criterion that needs none."""
        return MappingProxyType(
            {name: to_sympy(x) for name, _, x in self.readings if name and x is not None}
        )

    @property
    def formula(self) -> str:
        return "; or ".join(dict.fromkeys(reading.formula for reading in self.readings))

    def __float__(self) -> float:
        return float(self._number)

    def grid(self) -> Grid:
        groups: dict[tuple[str, str], list[str]] = {}
        for convention, formula, number in self.readings:
            shown = "cannot tell" if number is None else brief(number)
            groups.setdefault((shown, formula), []).append(convention or "all")
        rows = [(", ".join(names), *cells) for cells, names in groups.items()]
        return Grid(self.name, ("convention", "value", "formula"), rows)


def _test(basis: Basis, name: str, tested: Subset, given: Subset) -> Reading:
    if not tested - given:
        raise InputError(f"{name} needs a predictor to test, other than the given ones")
    if name in ("F", "p"):
        test = f_test(basis.source, given, given | tested)
        formula = f"{F_FORMULA}, on {test.added} and {test.freedom} degrees of freedom"
        if name == "F":
            return Reading(None, formula, test.statistic)
        return Reading(None, f"the upper tail of F = {formula}", test.p_value)
    data = basis.data
    columns = data.indices([*data.ordered(given), *tested])
    if len(columns) != len(data.indices(given)) + 1:
        raise InputError(f"{name} is about one column", "F tests several at once")
    fit, last = Solution(data, columns), len(columns) - 1
    if name == "t":
        return Reading(None, T_FORMULA, fit.t(last))
    return Reading(None, SE_FORMULA, fit.standard_error(last))
