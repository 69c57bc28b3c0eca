"""Sums of logarithms, such as a BIC. Unlike other `Real`s, two of them can be shown equal."""

from __future__ import annotations

from collections.abc import Iterable
from math import lcm, prod
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from exactsubset.errors import Undefined
from exactsubset.numbers.powers import known_negative
from exactsubset.numbers.quantity import ONE, ZERO, Number, sign
from exactsubset.numbers.real import Real
from exactsubset.numbers.surd import Surd

#: Pairs (c, x), each standing for c·ln(x).
Terms: TypeAlias = tuple[tuple[fmpq, Number], ...]

_MAX_POWER_BITS = 1 << 18


def log(x: Number) -> Number:
    if known_negative(x) or not x:
        raise Undefined("only a positive number has a logarithm")
    factors = map(abs, x.factors()) if isinstance(x, Real) else [x]  # so ln 2π is ln 2 + ln π
    return log_sum(ZERO, [(ONE, factor) for factor in factors])


def log_sum(constant: Number, terms: Iterable[tuple[fmpq, Number]]) -> Number:
    """constant + Σ c·ln(x), for positive x."""
    merged: dict[object, tuple[fmpq, Number]] = {}
    for c, x in terms:
        # Only the algebraic numbers can be asked whether they are equal.
        key = x if isinstance(x, fmpq | Surd) else (id(x),)
        merged[key] = merged.get(key, (ZERO,))[0] + c, x
    merged.pop(ONE, None)
    kept = tuple((c, x) for c, x in merged.values() if c)
    return LogSum(constant, kept) if kept else constant


class LogSum(Real):
    __slots__ = ("constant", "terms")

    def __init__(self, constant: Number, terms: Terms) -> None:
        super().__init__(_interval, _closed_form, constant, *(n for term in terms for n in term))
        self.constant, self.terms = constant, terms

    def plus(self, other: Number) -> Number:
        if isinstance(other, LogSum):
            return log_sum(self.constant + other.constant, self.terms + other.terms)
        if isinstance(other, Real):
            return super().plus(other)
        return LogSum(self.constant + other, self.terms)

    def times(self, other: Number) -> Number:
        if not isinstance(other, fmpq):
            return super().times(other)
        return log_sum(self.constant * other, [(c * other, x) for c, x in self.terms])

    def sign(self) -> int:
        with ctx.workprec(64):
            interval = self.ball()
        if interval > 0 or interval < 0:
            return 1 if interval > 0 else -1
        # A logarithm of an algebraic number is 0 or transcendental (Lindemann), so unless the
        # logarithms cancel, the sum is not 0 and narrower intervals will show that.
        return sign(self.constant) if _cancel(self.terms) else super().sign()


def _interval(constant: arb, *flat: arb) -> arb:
    return sum((c * x.log() for c, x in zip(flat[::2], flat[1::2], strict=True)), constant)


def _closed_form(sympy: Any, constant: Any, *flat: Any) -> Any:
    pairs = zip(flat[::2], flat[1::2], strict=True)
    return sympy.Add(constant, *(c * sympy.log(x) for c, x in pairs))


def _cancel(terms: Terms) -> bool:
    """Whether the product of the powers xᶜ can be shown to be 1."""
    rational = [(c, x) for c, x in terms if isinstance(x, fmpq)]
    if len(rational) == len(terms):
        return not _coprime([pair for c, x in rational for pair in ((x.p, c), (x.q, -c))])
    if not all(isinstance(x, fmpq | Surd) for _, x in terms):
        return False
    scale = lcm(*(int(c.q) for c, _ in terms))
    powers = [(x, int(c * scale)) for c, x in terms]
    bits = sum(abs(e) * (x.height_bits() if isinstance(x, fmpq) else x.bits()) for x, e in powers)
    return bits < _MAX_POWER_BITS and prod((x**e for x, e in powers), start=ONE) == 1


def _coprime(powers: list[tuple[fmpz, fmpq]]) -> dict[fmpz, fmpq]:
    """The same product of powers over coprime bases, found without raising any to its power."""
    found: dict[fmpz, fmpq] = {}
    while powers:
        base, exponent = powers.pop()
        if base == 1 or not exponent:
            continue
        for other in found:
            if (common := base.gcd(other)) > 1:
                its = found.pop(other)
                powers += (base // common, exponent), (other // common, its)
                powers.append((common, exponent + its))
                break
        else:
            found[base] = exponent
    return found
