"""Model formulas in R's notation: `y ~ a * b + I(x^2) - c`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeAlias

from exactsubset.errors import InputError, Refused
from exactsubset.syntax import Call, Chain, Infix, Name, Negative, Node, Numeral, parse, walk

MAX_COLUMNS = 1_000
MAX_POWER = 30

_DOT = re.compile(r"(`[^`]*`)|(?<![\w.])\.(?![\w.])")


@dataclass(frozen=True)
class Part:
    """A column, perhaps taken as a factor; or arithmetic on columns; or a column's first powers."""

    label: str
    column: str | None = field(default=None, compare=False)
    factor: bool = field(default=False, compare=False)
    arithmetic: Node | None = field(default=None, compare=False)
    degree: int = field(default=0, compare=False)


#: The product of its parts.
Term: TypeAlias = tuple[Part, ...]


class Formula:
    """`columns` is all that the terms use, and `resolve` finds a column from its name as typed."""

    def __init__(self, text: str) -> None:
        marked = _DOT.sub(lambda match: match[1] or "`.`", text.strip().removeprefix("~"))
        try:
            tree = parse(marked)
        except InputError as error:
            raise type(error)(f"in the formula: {error.message}", error.hint) from None
        self.response: str | None = None
        self.intercept: bool | None = None
        if isinstance(tree, Chain) and tree.relations in (("≈",), ("=",)):
            response, tree = tree.operands
            if not isinstance(response, Name):
                raise _unread(response, "the response must be a column")
            self.response = response.name
        self._tree = tree

    def terms(self, dot: Sequence[str], resolve: Callable[[str], str]) -> list[Term]:
        """Main effects first, then pairs, and so on. `dot` is the columns that `.` stands for."""
        self._dot, self._resolve = dot, resolve
        return sorted(self._terms(self._tree), key=len)

    def _terms(self, node: Node) -> list[Term]:
        match node:
            case Numeral(text="0" | "1"):
                self.intercept = node.text == "1"
                return []
            case Negative(operand=Numeral(text="1")):
                self.intercept = False
                return []
            case Name(name="."):
                return [(Part(name, name),) for name in self._dot]
            case Infix(operators=("^",), operands=(base, power)) if not _is_column(base):
                terms = factors = self._terms(base)
                for _ in range(1, _degree(power)):
                    terms = _distinct([*terms, *_crossed(terms, factors)])
                return terms
            case Infix() if set(node.operators) <= set("+-*:"):
                return self._combined(node)
        return [(self._part(node),)]

    def _combined(self, node: Infix) -> list[Term]:
        terms = self._terms(node.operands[0])
        for operator, (last, operand) in zip(node.operators, pairwise(node.operands), strict=True):
            between = node.text[last.span[1] - node.start : operand.start - node.start]
            if not between.strip():
                raise _unread(node, "put + between terms, and a name with spaces in `backticks`")
            others = self._terms(operand)
            if operator == "-":
                if isinstance(operand, Numeral):
                    self.intercept = not self.intercept
                removed = set(map(frozenset, others))
                terms = [term for term in terms if frozenset(term) not in removed]
            else:
                sums = [] if operator == ":" else [*terms, *others]
                terms = _distinct(sums + ([] if operator == "+" else _crossed(terms, others)))
        return terms

    def _part(self, node: Node) -> Part:
        label = re.sub(r"`([^`]*)`|\s", lambda match: match[1] or "", node.text)
        match node:
            case Name():
                return Part(self._resolve(node.name), self._resolve(node.name))
            case Call(name="factor" | "as.factor" | "C", arguments=(Name(name=name),)):
                return Part(label, self._resolve(name), factor=True)
            case Call(name="I", arguments=(inside,)) if _is_arithmetic(inside):
                return Part(label, arithmetic=inside)
            case Infix(operators=("^",), operands=(_, power)):
                return Part(f"{node.operands[0].text.strip('`')}^{_degree(power)}", arithmetic=node)
            case Call(name="poly", arguments=(Name(name=name), power, *options)):
                if [option.text.replace(" ", "") for option in options] in _RAW:
                    return Part(label, self._resolve(name), degree=_degree(power))
                raise _unread(node, "write poly(x, 2, raw = TRUE), which has the same RSS")
        raise _unread(node, "a term is a column, x^2, a:b, a*b, I(arithmetic) or factor(x)")


_RAW = ["raw=TRUE"], ["raw=T"], ["raw=True"]


def used_names(arithmetic: Node) -> list[str]:
    return [node.name for node in walk(arithmetic) if isinstance(node, Name)]


def _is_column(node: Node) -> bool:
    return isinstance(node, Name) and node.name != "."


def _is_arithmetic(tree: Node) -> bool:
    return bool(used_names(tree)) and all(
        isinstance(node, Name | Numeral | Negative)
        or (isinstance(node, Infix) and set(node.operators) <= set("+-*/^"))
        for node in walk(tree)
    )


def _degree(node: Node) -> int:
    if node.text not in map(str, range(1, MAX_POWER + 1)):
        raise _unread(node, f"a power is a whole number from 1 to {MAX_POWER}")
    return int(node.text)


def _crossed(lefts: Sequence[Term], rights: Sequence[Term]) -> list[Term]:
    return [tuple(dict.fromkeys(left + right)) for left in lefts for right in rights]


def _distinct(terms: Sequence[Term]) -> list[Term]:
    """a:b and b:a are one term, which keeps its first spelling."""
    first: dict[frozenset[Part], Term] = {}
    for term in terms:
        first.setdefault(frozenset(term), term)
    if len(first) > MAX_COLUMNS:
        raise Refused(f"the formula has more than {MAX_COLUMNS:,} terms")
    return list(first.values())


def _unread(node: Node, hint: str) -> InputError:
    return InputError(f"cannot read `{node.text}` in the formula", hint)
