"""From terms to the columns of a model matrix, coded and named as R does it."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import accumulate, product, repeat
from math import prod

from exactsubset.datafiles.formula import MAX_COLUMNS, MAX_POWER, Part, Term
from exactsubset.datafiles.variables import Factor, Variable
from exactsubset.errors import InputError, Refused
from exactsubset.leastsquares import Column
from exactsubset.numbers import ARITHMETIC, Number, bounded, decimal_text, to_number
from exactsubset.syntax import Infix, Name, Negative, Node

MAX_ENTRIES = 100_000_000

Lookup = Callable[[str], Variable]


def coded(
    terms: Sequence[Term], variable: Lookup, rows: int, *, intercept: bool, dummies: bool
) -> Iterator[tuple[str, dict[str, Column]]]:
    """Each predictor, with its columns by name.

    A factor in a term leaves out its first level where the rest of the term lies within an
    earlier one. With no intercept, a factor that enters whole keeps every level, so that each
    subset's fit is the one that its own formula gives; as dummies, only the first factor does.
    """
    width, constant = 0, intercept
    for position, term in enumerate(terms):
        factors = [_factor(part, variable) for part in term]
        bases = [
            bool(factor)
            and (_within(set(term) - {part}, terms[:position]) if term[1:] else constant)
            for part, factor in zip(term, factors, strict=True)
        ]
        counts = [len(f.levels) - base for f, base in zip(factors, bases, strict=True) if f]
        width += prod(counts) * prod(part.degree or 1 for part in term)
        name = ":".join(part.label for part in term)
        if width > MAX_COLUMNS or width * rows > MAX_ENTRIES:
            limit = f"the limit is {MAX_COLUMNS:,} columns and {MAX_ENTRIES:,} entries"
            raise Refused(f"with {name}, there are {width:,} columns of {rows:,} rows", limit)
        if dummies and len(term) == 1 and factors[0]:
            constant = True
        parts = map(_columns, term, factors, bases, repeat(variable))
        columns = {
            ":".join(labels): reduce(Column.times, vectors)
            for labels, vectors in (zip(*choice, strict=True) for choice in product(*parts))
        }
        if dummies:
            yield from ((label, {label: column}) for label, column in columns.items())
        else:
            yield name, columns


def _within(parts: set[Part], terms: Sequence[Term]) -> bool:
    return any(map(parts.issubset, terms))


def _factor(part: Part, variable: Lookup) -> Factor | None:
    if part.column is None or part.degree:
        return None
    if not isinstance(found := variable(part.column), Factor):
        if not part.factor:
            return None
        entries = found.column.entries()
        codes = {x: i for i, x in enumerate(sorted(set(entries)))}
        found = Factor([decimal_text(x, 15) for x in codes], [codes[x] for x in entries])
    if len(found.levels) < 2:
        problem = f"the factor {part.column} has only the level `{found.levels[0]:.40}`"
        raise InputError(problem, "exclude it")
    return found


def _columns(
    part: Part, factor: Factor | None, has_base: bool, variable: Lookup
) -> list[tuple[str, Column]]:
    if factor:
        levels = list(enumerate(factor.levels))[has_base:]
        return [(part.label + level, factor.dummy(code)) for code, level in levels]
    if part.column is None:
        assert part.arithmetic
        try:
            column = _computed(part.arithmetic, variable)
        except InputError as error:
            raise type(error)(f"in {part.label}: {error.message}", error.hint) from None
        assert isinstance(column, Column)
        return [(part.label, column)]
    column = numbers_of(part.column, variable)
    powers = accumulate(repeat(column, part.degree), Column.times)
    return [(f"{part.label}{k}", x) for k, x in enumerate(powers, 1)] or [(part.label, column)]


def numbers_of(name: str, variable: Lookup) -> Column:
    if isinstance(found := variable(name), Factor):
        raise InputError(f"{name} must hold numbers, but it holds `{found.levels[0]:.40}`")
    return found.column


def _computed(node: Node, variable: Lookup) -> Column | Number:
    match node:
        case Name():
            return numbers_of(node.name, variable)
        case Negative():
            return _operate("*", to_number(-1), _computed(node.operand, variable))
        case Infix():
            result, *operands = (_computed(operand, variable) for operand in node.operands)
            for operator, operand in zip(node.operators, operands, strict=True):
                result = _operate(operator, result, operand)
            return result
    return to_number(node.text)


def _operate(operator: str, left: Column | Number, right: Column | Number) -> Column | Number:
    operation = ARITHMETIC[operator]
    if not isinstance(left, Column) and not isinstance(right, Column):
        return bounded(operation(left, right))
    if operator == "^":
        if not isinstance(left, Column) or right not in range(1, MAX_POWER + 1):
            raise InputError(f"a power is a whole number from 1 to {MAX_POWER}")
        result = reduce(Column.times, repeat(left, int(str(right))))
    elif operator == "*" and isinstance(left, Column) and isinstance(right, Column):
        result = left.times(right)
    else:
        sides = (x.entries() if isinstance(x, Column) else repeat(x) for x in (left, right))
        result = Column.of_numbers(list(map(operation, *sides)))
    bounded(result.scale)
    bounded(to_number(max(map(abs, result.values))))
    return result
