"""Directives that shape the model and the searches."""

from exactsubset.claims.judging import value_of
from exactsubset.claims.premises.registry import arguments, directive, written_names
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Directive, Line
from exactsubset.errors import InputError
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


@directive("predictors", "start", "force in", "force out")
def names(scope: Scope, premise: Directive, line: Line) -> None:
    if not premise.arguments:
        raise InputError(f"`{premise.phrase}` needs the names of predictors")
    scope.set(premise.phrase, written_names(premise.arguments), line)


@directive("weights")
def weights(scope: Scope, premise: Directive, line: Line) -> None:
    (node,) = arguments(premise, 1)
    value = node.name if isinstance(node, Name) else value_of(node, scope)
    if not isinstance(value, str | tuple):
        raise InputError("weights are a vector, or the name of one", span=node.span)
    scope.set("weights", value, line)
