"""Words for the criteria that models are compared by."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import picks, working
from exactsubset.claims.conventions import basis_of, criterion_in
from exactsubset.claims.values import Value
from exactsubset.claims.words.registry import clause, word
from exactsubset.errors import CannotTell, InputError
from exactsubset.numbers import INFINITY
from exactsubset.selection import Criterion, criterion_named
from exactsubset.selection.refitting import refitted_error
from exactsubset.selection.search import SEARCHES
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation


@word("adjR2", "R2adj", "adj_R2")
@word("MSE")
@word("RSE")
@word("logLik")
@word("PRESS")
@word("LOOCV")
@word("validation", clauses=["by"])
@word("CV", clauses=["by", "under"])
@word("Cp", "C_p", clauses=["under"])
@word("AIC", clauses=["under"])
@word("BIC", "SBC", clauses=["under"])
def criterion_value(ev: Evaluation, call: Call) -> Value:
    criterion = criterion_in(ev, criterion_named(call.name), clause(call, "under"))
    if by := clause(call, "by"):
        if len(call.arguments) != 1 or [node.text for node in by] not in ([s] for s in SEARCHES):
            hint = f"write {call.name}(3 by forward)"
            raise InputError("expected a size, and the search to run in each split", hint)
        search = ev.scope.search(by[0].text)
        return refitted_error(criterion, search, ev.whole_number(call.arguments[0]))
    model = ev.model(call.arguments)
    if model.source is not criterion.source:  # it has a term that is no candidate, such as x^2
        basis = criterion.basis.on(model.source)
        criterion = Criterion(basis, criterion.name, criterion.convention)
    try:
        value = criterion.value(model.subset)
    except CannotTell:
        if criterion.formula.of != "RSS" or criterion.source.measure.name != "RSS":
            raise
        # A missing entry still has bounds, and this formula carries them through.
        value = criterion.value(model.subset, picks.rss(ev, model.subset))
    ev.working.append(partial(working.of_criterion, criterion, model.subset, value))
    return value


@word("s2", counts=[0], bare=True)
def variance(ev: Evaluation, call: Call) -> Value:
    basis = basis_of(ev.scope)
    if basis.source.relative:
        raise CannotTell("s² needs the RSS, and the table gives none, nor the TSS")
    ev.remarks.append(basis.s2_text)
    return basis.s2


@word("df")
def degrees_of_freedom(ev: Evaluation, call: Call) -> Value:
    """Of the residuals."""
    model = ev.model(call.arguments)
    return fmpq(model.source.rows - model.source.rank(model.subset))


@word("infinity", counts=[0], bare=True)
def infinity(ev: Evaluation, call: Call) -> Value:
    return INFINITY
