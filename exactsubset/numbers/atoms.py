"""Polynomials in symbols and in roots of such polynomials: the parts of a `Symbolic`."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from exactsubset.errors import Refused

MAX_ROOTS = 6
MAX_CONJUGATES = 16
VALUE = "z"


@dataclass(frozen=True)
class Root:
    degree: int
    radicand: fmpq_mpoly


# A variable's name holds its place in this list, so a root comes after all that its radicand uses.
_meanings: list[Hashable | Root] = []
_variables: dict[Hashable, str] = {}


def atom(meaning: Hashable | Root) -> fmpq_mpoly:
    """The variable that stands for a symbol (a name, or sympy's `Symbol`) or for a root."""
    key = (meaning.degree, str(meaning.radicand)) if isinstance(meaning, Root) else meaning
    if key not in _variables:
        _variables[key] = f"v{len(_meanings):09}"
        _meanings.append(meaning)
    names = {_variables[key], *(variables(meaning.radicand) if isinstance(meaning, Root) else ())}
    if sum(isinstance(meaning_of(name), Root) for name in names) > MAX_ROOTS:
        raise _too_many_roots()
    return _ring(names).gen(0)


def meaning_of(variable: str) -> Hashable | Root:
    return _meanings[int(variable[1:])]


def variables(polynomial: fmpq_mpoly) -> tuple[str, ...]:
    """The variables of its ring, latest first."""
    return tuple(polynomial.context().names())


def roots(polynomial: fmpq_mpoly) -> list[tuple[str, Root]]:
    meanings = ((name, meaning_of(name)) for name in variables(polynomial) if name != VALUE)
    return [(name, meaning) for name, meaning in meanings if isinstance(meaning, Root)]


def together(*polynomials: fmpq_mpoly) -> list[fmpq_mpoly]:
    """The same polynomials, in one ring."""
    if all(p.context() is polynomials[0].context() for p in polynomials):
        return list(polynomials)
    ring = _ring({name for p in polynomials for name in variables(p)})
    if len(roots(ring.constant(0))) > MAX_ROOTS:
        raise _too_many_roots()
    return [p.project_to_context(ring) for p in polynomials]


def generator(polynomial: fmpq_mpoly, name: str) -> fmpq_mpoly:
    return polynomial.context().gen(variables(polynomial).index(name))


def reduce(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    """Bring the power of each root below its degree."""
    for name, root in roots(polynomial):
        polynomial %= _relation(polynomial, name, root)
    return polynomial


def annihilator(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    """A polynomial in the symbols and in VALUE, with no roots, that is 0 where VALUE is this one.

    It is the product of VALUE - c over the conjugates c, so its leading coefficient is constant.
    """
    polynomial, value = together(polynomial, _ring({VALUE}).gen(0))
    result, conjugates = value - polynomial, 1
    for name, root in roots(result):
        if result.degrees()[variables(result).index(name)] > 0:
            if (conjugates := conjugates * root.degree) > MAX_CONJUGATES:
                raise Refused("the sign of an expression in symbols may rest on at most 4 roots")
            result = result.resultant(_relation(result, name, root), name)
    return result


def without_zeros(annihilator: fmpq_mpoly) -> fmpq_mpoly:
    """The annihilator without its factors VALUE: those of the conjugates that are always 0."""
    return annihilator / generator(annihilator, VALUE) ** min(m[0] for m in annihilator.monoms())


def constant(value: int) -> fmpq_mpoly:
    return _ring(set()).constant(value)


def _relation(polynomial: fmpq_mpoly, name: str, root: Root) -> fmpq_mpoly:
    radicand = root.radicand.project_to_context(polynomial.context())
    return generator(polynomial, name) ** root.degree - radicand


def _ring(names: set[str]) -> fmpq_mpoly_ctx:
    # Latest first, so that each relation's leading term is the power of its own root.
    return fmpq_mpoly_ctx.get(tuple(sorted(names, reverse=True)), "lex")


def _too_many_roots() -> Refused:
    return Refused(f"an expression in symbols may mix at most {MAX_ROOTS} different roots")
