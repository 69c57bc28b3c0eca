"""Premises that make a name a parameter, and the scope that each of its values gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from exactsubset.claims.judging import judge
from exactsubset.claims.models import PremiseError
from exactsubset.claims.premises import Premise, assume, verify
from exactsubset.claims.report import Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Let, Line
from exactsubset.claims.words import WORDS
from exactsubset.errors import InputError, Refused
from exactsubset.numbers import Number
from exactsubset.syntax import Brackets, Call, Chain, Name, Negative, Node, walk

_INFINITY = ("inf", "oo", "infinity")
_ORDER = {"<", "<=", ">", ">=", "!="}


@dataclass(frozen=True)
class Parameter:
    name: str
    restrictions: Sequence[tuple[Line, Node]]
    premises: Sequence[tuple[Line, Premise]]

    def scope_at(self, value: Number) -> Scope | None:
        """None if the value is out of range."""
        scope, line = Scope(), self.restrictions[0][0]
        scope.define(self.name, value, line)
        try:
            for line, restriction in self.restrictions:  # noqa: B007 (an error names the line)
                if judge(restriction, scope).verdict != Verdict.HOLDS:
                    return None
            for line, premise in self.premises:
                if _restricted(premise) not in (None, *_defined(self.premises)):
                    raise Refused("an example may have only one parameter")
                assume(scope, premise, line)
                if scope.table and scope.response not in scope.values:
                    raise Refused("a parameter may stand in data, but not beside a table")
            verify(scope)
        except PremiseError:
            raise
        except InputError as error:
            raise PremiseError(error, line, error.span) from None
        return scope


def find_parameter(premises: Sequence[tuple[Line, Premise]]) -> Parameter | None:
    """The first name that a premise bounds, and that none defines."""
    bounded = [name for _, premise in premises if (name := _restricted(premise))]
    name = next((name for name in bounded if name not in _defined(premises)), None)
    if name is None:
        return None
    restrictions = [
        (line, _inequalities(premise))
        for line, premise in premises
        if isinstance(premise, Chain) and _restricted(premise) == name
    ]
    return Parameter(name, restrictions, [p for p in premises if _restricted(p[1]) != name])


def _restricted(premise: Premise) -> str | None:
    """The t of `t in [-1, 1)`, `0 < t < 1`, `|t| <= 1` or `t != 0`."""
    match premise:
        case Chain(operands=(Name(name=name), Brackets(items=(_, _))), relations=("in",)):
            return name
        case Chain() if set(premise.relations) <= _ORDER:
            nodes = list(walk(premise))
            names = {node.name for node in nodes if isinstance(node, Name)}
            calls = {node.name for node in nodes if isinstance(node, Call)}
            if len(names) == 1 and calls <= {"abs", "sqrt", "cbrt"}:
                word = WORDS.get((name := names.pop()).casefold())
                return None if word and word.bare else name
    return None


def _defined(premises: Sequence[tuple[Line, Premise]]) -> set[str]:
    names = set()
    for _, premise in premises:
        match premise:
            case Let(name=name) | Chain(operands=(Name(name=name), _), relations=("=",)):
                names.add(name)
    return names


def _inequalities(premise: Chain) -> Chain:
    match premise.operands:
        case name, Brackets(items=(low, high)) as ends if premise.relations == ("in",):
            operands, relations = [name], []
            if not (isinstance(low, Negative) and _is_infinity(low.operand)):
                operands.insert(0, low)
                relations.append("<=" if ends.text[0] == "[" else "<")
            if not _is_infinity(high):
                operands.append(high)
                relations.append("<=" if ends.text[-1] == "]" else "<")
            return Chain(premise.text, premise.start, tuple(operands), tuple(relations))
    return premise


def _is_infinity(node: Node) -> bool:
    return isinstance(node, Name) and node.name.casefold() in _INFINITY
