"""F statistics and their p-values, under the normal linear model."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from flint import fmpq

from exactsubset.errors import InputError, Undefined
from exactsubset.leastsquares.source import Source, Subset
from exactsubset.numbers import INFINITY, ONE, ZERO, Number, Real, Surd, root

F_FORMULA = "((RSS₀ − RSS₁)/(p₁ − p₀))/(RSS₁/(n − p₁))"
F_LATEX = r"\frac{(\mathrm{RSS}_0 - \mathrm{RSS}_1)/(p_1 - p_0)}{\mathrm{RSS}_1/(n - p_1)}"
SE_FORMULA = "√(MSE × the diagonal entry of the inverse of X'X)"
T_FORMULA = "the coefficient over its standard error"

_MOST_EXACT_FREEDOM = 20


@dataclass(frozen=True)
class FTest:
    """An RSS of `before` falls to `after` with `added` more coefficients, leaving `freedom`."""

    before: Number
    after: Number
    added: int
    freedom: int

    @property
    def statistic(self) -> Number:
        if not self.added:
            raise Undefined("F is undefined: the added predictors give no new direction")
        if not self.before:
            raise Undefined("F is undefined: the smaller model already fits perfectly")
        if not self.after:
            return INFINITY
        return ((self.before - self.after) / self.added) / (self.after / self.freedom)

    @property
    def p_value(self) -> Number:
        if self.statistic is INFINITY:
            return ZERO
        if (share := self.after / self.before) > 1:
            raise Undefined("the larger model has the greater RSS, so there is no p-value")
        tail = _beta if isinstance(share, fmpq | Surd) else _beta.__wrapped__
        return tail(share, self.freedom, self.added)


def f_test(source: Source, smaller: Subset, larger: Subset) -> FTest:
    if not smaller <= larger:
        raise InputError("an F test compares a model with one that contains it")
    before, after = source.known_residual(smaller), source.known_residual(larger)
    return FTest(before, after, source.rank(larger) - source.rank(smaller), source.freedom(larger))


# The cache also makes equal p-values one object, which is how two `Real`s can be seen to be equal.
@lru_cache(maxsize=1024)
def _beta(x: Number, freedom: int, added: int) -> Number:
    """I_x(freedom/2, added/2), the regularized incomplete beta function. With x = RSS₁/RSS₀, it
    is the chance of an F at least as large as the one seen.
    """
    a, b = fmpq(freedom, 2), fmpq(added, 2)
    if x == 1:
        return ONE
    # An even count makes the integral a finite sum, which may equal a threshold exactly.
    if isinstance(x, fmpq) and freedom + added <= _MOST_EXACT_FREEDOM:
        if b.q == 1:
            return _finite_sum(x, a, int(b))
        if a.q == 1:
            return 1 - _finite_sum(1 - x, b, int(a))
    return Real(
        lambda x, a, b: x.beta_lower(a, b, regularized=True),
        lambda sympy, x, a, b: sympy.functions.special.beta_functions.betainc_regularized(
            a, b, 0, x
        ),
        x,
        a,
        b,
    )


def _finite_sum(x: fmpq, a: fmpq, b: int) -> Number:
    """I_x(a, b) = xᵃ Σ (a)ⱼ (1 − x)ʲ/j!, over j below the whole number b."""
    term, series = ONE, ZERO
    for j in range(b):
        series += term
        term *= (a + j) * (1 - x) / (j + 1)
    return root(x, int(a.q)) ** int(a.p) * series
