"""Words for one least-squares fit."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import picks, working
from exactsubset.claims.values import Matrix, Pick, Value
from exactsubset.claims.words.registry import clause, word
from exactsubset.errors import CannotTell, InputError, Refused, Undefined
from exactsubset.leastsquares import Design, Reduction, Solution, Vector, r_squared
from exactsubset.leastsquares.measures import R2
from exactsubset.numbers import ONE, Number
from exactsubset.syntax import Call, Name, Node

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation, Model

MAX_PROJECTION_ROWS = 200


@word("RSS", "SSE")
def rss(ev: Evaluation, call: Call) -> Number:
    if len(call.arguments) == 1 and (pick := as_pick(ev, call.arguments[0])):
        return picks.rss(ev, pick)
    model = ev.model(call.arguments)
    ev.working.append(partial(working.of_fit, model.source, model.names))
    return picks.residual(ev, model.source, model.subset)


@word("TSS", "SST", counts=[0], bare=True)
def tss(ev: Evaluation, call: Call) -> Number:
    return picks.residual(ev, ev.scope.source, frozenset())


@word("R2")
def r2(ev: Evaluation, call: Call) -> Value:
    if (table := ev.scope.source).printed(R2) or table.relative:
        subset = ev.subset(call.arguments)
        if subset in table.printed(R2):
            return table.printed(R2)[subset]
        if table.measure is R2:
            return 1 - ev.facts.rss(table, subset)
        if table.relative:
            return 1 - table.known_residual(subset)
    fitted, null = rss(ev, call), tss(ev, call)
    value = r_squared(fitted, null)
    ev.working.append(partial(working.of_r2, call.text, fitted, null, value))
    return value


@word("n", counts=[0], bare=True)
def rows(ev: Evaluation, call: Call) -> Value:
    scope = ev.scope
    n = scope.source.n if scope.has_source else scope.settings.get("n")
    if n is None:
        raise CannotTell("the number of rows is not given", "add `given n = …`")
    return fmpq(n)


@word("ones", counts=[0], bare=True)
def ones(ev: Evaluation, call: Call) -> Value:
    return (ONE,) * len(_data(ev.model([])).data[-1])


@word("rank")
def rank(ev: Evaluation, call: Call) -> Value:
    model = ev.model(call.arguments)
    return fmpq(_data(model).rank(model.subset))


@word("coef", "coefficients")
def coef(ev: Evaluation, call: Call) -> Value:
    return coefficients(ev, ev.model(call.arguments))


@word("intercept")
def intercept(ev: Evaluation, call: Call) -> Value:
    model = ev.model(call.arguments)
    if not model.source.intercept:
        raise InputError("this example has no intercept")
    return coefficients(ev, model)[0]


@word("slope", counts=[1], clauses=["given"])
def slope(ev: Evaluation, call: Call) -> Value:
    """The coefficient of one predictor, in the model that also has the given ones."""
    model, name = one_given_others(ev, call)
    data = _data(model)
    return coefficients(ev, model)[data.indices(model.names).index(data.terms[name][0])]


@word("fitted")
def fitted(ev: Evaluation, call: Call) -> Value:
    return _rows_of(ev, ev.model(call.arguments)).fitted


@word("residuals", "resid")
def residuals(ev: Evaluation, call: Call) -> Value:
    return _rows_of(ev, ev.model(call.arguments)).residuals


@word("projection")
def projection(ev: Evaluation, call: Call) -> Value:
    solution = _rows_of(ev, ev.model(call.arguments))
    if len(solution.design.data[-1]) > MAX_PROJECTION_ROWS:
        raise Refused(f"a projection in a claim has at most {MAX_PROJECTION_ROWS} rows")
    return Matrix(solution.projection())


@word("unexplained", counts=[1], clauses=["given"])
def unexplained(ev: Evaluation, call: Call) -> Value:
    """z: the part of a predictor that the given ones do not explain."""
    vectors = _reduction(ev, call).vectors
    if vectors is None:
        raise CannotTell("a Gram matrix does not give the rows")
    return vectors[1]


@word("alpha", counts=[1, 2], clauses=["given"])
def alpha(ev: Evaluation, call: Call) -> Value:
    if (value := _reduction(ev, call).slope) is None:
        raise Undefined("z'r/z'z is undefined: z is 0, so the predictor adds no direction")
    return value


@word("reduction", counts=[1, 2], clauses=["given"])
def reduction(ev: Evaluation, call: Call) -> Value:
    """`reduction(B given A)` is RSS(A) - RSS(A, B), and `reduction(r, z)` is (z'r)²/(z'z)."""
    if len(call.arguments) == 2:
        return _reduction(ev, call).fall
    given = clause(call, "given")
    before, after = ev.model(given), ev.model([*given, *call.arguments])
    added = [name for name in after.names if name not in before.names]
    ev.working.append(partial(working.of_addition, after.source, added, before.subset))
    source = after.source
    return picks.residual(ev, source, before.subset) - picks.residual(ev, source, after.subset)


def as_pick(ev: Evaluation, node: Node) -> Pick | None:
    """The search result that the node stands for, if it is one, with its tie unbroken."""
    if isinstance(node, Call) or (isinstance(node, Name) and node.name in ev.scope.lets):
        value = ev.value(node)
        return value if isinstance(value, Pick) else None
    return None


def one_given_others(ev: Evaluation, call: Call) -> tuple[Model, str]:
    """For `word(B given A)`: the model with both, and the name of B, which is one column."""
    model, names = (
        ev.model([*clause(call, "given"), *call.arguments]),
        ev.model(call.arguments).names,
    )
    if len(names) != 1 or len(_data(model).terms[names[0]]) != 1:
        raise InputError(f"{call.name} is about one column", span=call.arguments[0].span)
    return model, names[0]


def solve(ev: Evaluation, model: Model) -> Solution:
    data = _data(model)
    ev.working.append(partial(working.of_fit, data, model.names))
    if data is not ev.scope.source:
        return Solution(data, data.indices(model.names))
    return ev.scope.cached(("fit", model.names), lambda: Solution(data, data.indices(model.names)))


def coefficients(ev: Evaluation, model: Model) -> Vector:
    """All the equally good solutions at once, with a free unknown for each aliased column."""
    data = _data(model)
    # One order of solving, so that a line means the same solution however it lists the names.
    solution = solve(ev, model._replace(names=data.ordered(model.subset)))
    values = list(solution.coefficients)
    listing = data.listing(model.subset)
    for position, direction in zip(solution.aliased, solution.null_space, strict=True):
        label = solution.labels[position]
        reason = f"the coefficients are not unique: {label} depends on the other columns"
        free = ev.facts.free(f"{label} in {listing}", reason)
        values = [value + free * step for value, step in zip(values, direction, strict=True)]
    by_column = dict(zip(solution.columns, values, strict=True))
    return tuple(by_column[column] for column in data.indices(model.names))


def _rows_of(ev: Evaluation, model: Model) -> Solution:
    solution = solve(ev, model)
    if solution.aliased and solution.design.n != len(solution.design.data[-1]):
        raise CannotTell("with dependent columns, the fit to a row of weight 0 may not be unique")
    return solution


def _reduction(ev: Evaluation, call: Call) -> Reduction:
    if len(call.arguments) == 1:
        model, name = one_given_others(ev, call)
        found = Reduction.of(_data(model), name, ev.model(clause(call, "given")).subset)
    else:
        first, scope = call.arguments[0], ev.scope
        if call.clauses or (scope.has_source and first.text in scope.source.names):
            hint = f"write {call.name}(B given A), or {call.name}({{B, C}} given A) for a block"
            raise InputError(f"{call.name}(r, z) takes a residual r, not a predictor", hint)
        data = scope.source if scope.has_source else None
        weights = data.row_weights if isinstance(data, Design) else None
        r, z = map(ev.vector, call.arguments)
        found = Reduction.between(r, z, weights)
    ev.working.append(partial(working.of_reduction, found))
    return found


def _data(model: Model) -> Design:
    if not isinstance(model.source, Design):
        raise CannotTell("this needs the data, and a table gives only the RSS")
    return model.source
