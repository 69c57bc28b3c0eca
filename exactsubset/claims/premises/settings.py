"""Directives that shape the model and the searches."""

from flint import fmpq

from exactsubset.claims.conventions import CONVENTION, spelling
from exactsubset.claims.judging import value_of
from exactsubset.claims.premises.registry import arguments, directive, written_names
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Directive, Line
from exactsubset.errors import InputError
from exactsubset.selection import convention_named
from exactsubset.syntax import Name


@directive("intercept", "an intercept", "no intercept")
def intercept(scope: Scope, premise: Directive, line: Line) -> None:
    arguments(premise, 0)
    scope.set("intercept", premise.phrase != "no intercept", line)


@directive("illustrative")
def illustrative(scope: Scope, premise: Directive, line: Line) -> None:
    arguments(premise, 0)
    scope.set("illustrative", True, line)


@directive("response")
def response(scope: Scope, premise: Directive, line: Line) -> None:
    scope.set("response", written_names(arguments(premise, 1))[0], line)


@directive("predictors", "start", "force in", "force out", "full model")
def names(scope: Scope, premise: Directive, line: Line) -> None:
    if not premise.arguments:
        raise InputError(f"`{premise.phrase}` needs the names of predictors")
    scope.set(premise.phrase, written_names(premise.arguments), line)


@directive("weights", "folds", "validation")
def marks(scope: Scope, premise: Directive, line: Line) -> None:
    (node,) = arguments(premise, 1)
    value = node.name if isinstance(node, Name) else value_of(node, scope)
    if not isinstance(value, str | tuple):
        raise InputError(f"`{premise.phrase}` takes a vector, or its name", span=node.span)
    scope.set(premise.phrase, value, line)


@directive("convention", "conventions")
def convention(scope: Scope, premise: Directive, line: Line) -> None:
    """Of several, as in `given convention R, leaps`, the first that defines a criterion serves."""
    if not premise.arguments:
        raise InputError("`convention` needs a name", "such as ISLR2 or R")
    scope.set(CONVENTION, tuple(convention_named(spelling(n)) for n in premise.arguments), line)


@directive("max size")
def max_size(scope: Scope, premise: Directive, line: Line) -> None:
    (node,) = arguments(premise, 1)
    if not isinstance(size := value_of(node, scope), fmpq) or size.q != 1 or size < 0:
        raise InputError("the size cap is a whole number", span=node.span)
    scope.set("max size", int(size), line)


@directive("time limit")
def time_limit(scope: Scope, premise: Directive, line: Line) -> None:
    """In seconds, for each search for best subsets. A claim that needs longer is undecided."""
    (node,) = arguments(premise, 1)
    if not isinstance(seconds := value_of(node, scope), fmpq) or not 0 < seconds < 10**9:
        raise InputError("the time limit is a positive number of seconds", span=node.span)
    scope.set("time limit", float(seconds), line)
