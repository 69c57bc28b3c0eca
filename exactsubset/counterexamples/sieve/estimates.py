"""The commonest words of a claim, estimated for a whole batch of data."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import pairwise

import numpy as np

from exactsubset.claims import Scope, value_of
from exactsubset.claims.relations import bare_number
from exactsubset.claims.words import WORDS
from exactsubset.claims.words.registry import clause
from exactsubset.counterexamples.narrowing import conjuncts
from exactsubset.counterexamples.sieve.tables import TOLERANCE, Array, slope, tables
from exactsubset.errors import ExactSubsetError
from exactsubset.numbers import DEFINITE
from exactsubset.syntax import (
    Braces,
    Brackets,
    Call,
    Chain,
    Infix,
    Logic,
    Name,
    Negative,
    Node,
    split_name,
)

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_SIGNS = {"=": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1]}


class _Beyond(Exception):
    """A part of the language that has no estimate."""


class Estimates:
    """Ties go to the first subset, and every model is taken to have full rank."""

    def __init__(self, batch: Array, names: Sequence[str], intercept: bool) -> None:
        self.names, self.intercept, (_, self.rows, draws) = names, intercept, batch.shape
        centred = batch - batch.mean(axis=1, keepdims=True) * intercept
        self._gram, self._each = np.einsum("ird,jrd->ijd", centred, centred), np.arange(draws)
        self.table, self.full_rank = tables(self._gram)

    def untied(self) -> Array:
        levels = (np.sort(self.table[self._level(k)], axis=0) for k in range(1, len(self.names)))
        return np.all([np.diff(level, axis=0).min(axis=0) > TOLERANCE for level in levels], axis=0)

    def plausible(self, claim: Node) -> Array:
        """Where the claim seems true, leaving out the parts that have no estimate."""
        passed = np.ones(len(self._each), bool)
        for part in conjuncts(claim):
            with suppress(_Beyond), np.errstate(all="ignore"):
                passed &= self._truth(part)
        return passed

    def ranked(self, expression: Node) -> Array:
        """The draws by falling value; in their own order, if the value has no estimate."""
        with suppress(_Beyond), np.errstate(all="ignore"):
            values = self._number(expression) + np.zeros(len(self._each))
            return np.argsort(-values.round(6), kind="stable")
        return self._each

    def _truth(self, node: Node) -> Array:
        match node:
            case Logic(operator="not"):
                return np.logical_not(self._truth(node.operands[0]))
            case Logic(operator="and" | "or"):
                join = np.logical_and if node.operator == "and" else np.logical_or
                return reduce(join, map(self._truth, node.operands))
            case Chain(operands=(Call() as call, Brackets(items=values)), relations=("=",)) if (
                _spelling(call) == "coef" and len(values) == len(call.arguments) + self.intercept
            ):  # the intercept is left to a climb, for which it is one shift away
                slopes = (self._slope(node, call.arguments) for node in call.arguments)
                wanted = map(self._number, values[self.intercept :])
                return reduce(np.logical_and, map(_close, slopes, wanted), True)
            case Chain():
                links = zip(pairwise(node.operands), node.relations, strict=True)
                return reduce(np.logical_and, (self._related(*p, sign) for p, sign in links))
        raise _Beyond

    def _related(self, left: Node, right: Node, relation: str) -> Array:
        if relation in ("=", "!=") and any(map(_is_subset, (left, right))):
            return (self._subset([left]) == self._subset([right])) == (relation == "=")
        a, b = self._number(left), self._number(right)
        if relation == "≈" and (printed := bare_number(right)):
            return abs(a - b) <= 10.0**-printed.places / 2
        if relation not in _SIGNS:
            raise _Beyond
        return np.isin(np.where(_close(a, b), 0, np.sign(a - b)), _SIGNS[relation])

    def _number(self, node: Node) -> Array:
        with suppress(ExactSubsetError, OverflowError):
            if isinstance(constant := value_of(node, Scope(exact=True)), DEFINITE):
                return np.float64(float(constant))
        match node:
            case Negative():
                return -self._number(node.operand)
            case Infix() if _ARITHMETIC.keys() >= set(node.operators):
                result, *operands = map(self._number, node.operands)
                for operator, operand in zip(node.operators, operands, strict=True):
                    result = _ARITHMETIC[operator](result, operand)
                return result
            case Name() if node.name not in self.names:
                return self._word(Call(node.text, node.start, node.name, ()))
            case Call():
                return self._word(node)
        raise _Beyond

    def _word(self, call: Call) -> Array:
        word = _spelling(call)
        if word == "n":
            return np.float64(self.rows)
        if word in ("min", "max") and call.arguments[1:]:
            join = np.minimum if word == "min" else np.maximum
            return reduce(join, map(self._number, call.arguments))
        if word == "slope":
            return self._slope(call.arguments[0], clause(call, "given"))
        if word not in ("RSS", "TSS", "R2", "adjR2", "gap", "reduction"):
            raise _Beyond
        subset, given = self._subset(call.arguments), self._subset(clause(call, "given"))
        rss, size = self._rss(subset | given), np.bitwise_count(subset).astype(int)
        match word:
            case "R2":
                return 1 - rss / self.table[0]
            case "adjR2":
                freedom = self.rows - self.intercept
                return 1 - rss / self.table[0] * freedom / (freedom - size)
            case "gap":
                return rss - self._rss(self._chosen("best", int(np.max(size))))
            case "reduction":
                return self._rss(given) - rss
        return rss

    def _subset(self, nodes: Sequence[Node]) -> Array:
        mask: Array = np.int64(0)
        for node in nodes:
            match node:
                case Name(name=name) if name in self.names:
                    mask = mask | 1 << self.names.index(name)
                case Name(name=name) if parts := split_name(name, self.names):
                    mask = mask | sum(1 << self.names.index(part) for part in parts)
                case Braces():
                    mask = mask | self._subset(node.items)
                case Call(arguments=(size,), clauses=()) if (
                    _is_subset(node) and size.text.isdigit()
                ):
                    mask = mask | self._chosen(_spelling(node), int(size.text))
                case _:
                    raise _Beyond
        return mask

    def _chosen(self, search: str, size: int) -> Array:
        count = len(self.names)
        if size > count:
            raise _Beyond
        if search == "best":
            rivals = self._level(size)
            return rivals[self.table[rivals].argmin(axis=0)]
        adding, bits = search == "forward", 1 << np.arange(count)[:, None]
        here = np.full(len(self._each), 0 if adding else (1 << count) - 1)
        for _ in range(size if adding else count - size):
            scores = np.where((here & bits == 0) == adding, self._rss(here ^ bits), np.inf)
            here = here ^ 1 << scores.argmin(axis=0)
        return here

    def _level(self, size: int) -> Array:
        return np.flatnonzero(np.bitwise_count(np.arange(len(self.table))) == size)

    def _slope(self, predictor: Node, model: Sequence[Node]) -> Array:
        alone, mask = self._subset([predictor]), self._subset(model)
        if np.ndim(alone | mask) or np.bitwise_count(alone) != 1:
            raise _Beyond
        others = [j for j in range(len(self.names)) if (mask & ~alone) >> j & 1]
        return slope(self._gram, int(alone).bit_length() - 1, others)

    def _rss(self, subset: Array) -> Array:
        return self.table[subset, self._each]


def _close(a: Array, b: Array) -> Array:
    return np.isclose(a, b, rtol=TOLERANCE, atol=TOLERANCE)


def _spelling(call: Call) -> str:
    return WORDS[call.name.casefold()].name if call.name.casefold() in WORDS else ""


def _is_subset(node: Node) -> bool:
    searches = "forward", "backward", "best"
    return isinstance(node, Braces) or (isinstance(node, Call) and _spelling(node) in searches)
