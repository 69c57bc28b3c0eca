"""What every number that is not a plain rational must provide, and what follows from that."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from exactsubset.errors import CannotTell

if TYPE_CHECKING:
    from sympy import Expr

MAX_BITS = 1 << 20

ZERO, ONE = fmpq(0), fmpq(1)


class Quantity(ABC):
    """A real number with Python's operators, derived from `plus`, `times`, `inverse`, `sign`.

    Of two operands, the one of greater `generality` does the work, so `plus` and `times` only
    ever meet their own kind or a simpler one.
    """

    __slots__ = ()
    generality: ClassVar[int]

    @abstractmethod
    def plus(self, other: Number) -> Number: ...

    @abstractmethod
    def times(self, other: Number) -> Number: ...

    @abstractmethod
    def inverse(self) -> Number: ...

    @abstractmethod
    def sign(self) -> int:
        """-1, 0 or 1. Raises `CannotTell` rather than guess."""

    @abstractmethod
    def root(self, degree: int) -> Number:
        """The real root of prime degree. The caller has ruled out a complex one."""

    def ball(self) -> arb:
        """An interval that contains the number, at flint's working precision."""
        raise CannotTell(f"{self} has no single value")

    def to_sympy(self) -> Expr:
        raise CannotTell(f"{self} has no closed form")

    def bits(self) -> int:
        """Roughly the space that the number takes."""
        return 1

    def __add__(self, other: Operand) -> Number:
        first, second = self._ordered(other)
        return first.plus(second)

    def __mul__(self, other: Operand) -> Number:
        first, second = self._ordered(other)
        return first.times(second)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Number:
        return self.times(-ONE)

    def __sub__(self, other: Operand) -> Number:
        return self + -other

    def __rsub__(self, other: Operand) -> Number:
        return -self + other

    def __truediv__(self, other: Operand) -> Number:
        return self * (ONE / other)

    def __rtruediv__(self, other: Operand) -> Number:
        return self.inverse() * other

    def __pow__(self, exponent: int) -> Number:
        base = self if exponent >= 0 else self.inverse()
        result: Number = ONE
        for bit in f"{abs(exponent):b}":
            result = result * result * base if bit == "1" else result * result
        return result

    def __abs__(self) -> Number:
        return -self if self.sign() < 0 else self

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quantity | fmpq | fmpz | int):
            return NotImplemented
        return self is other or not self - other

    def __lt__(self, other: Operand) -> bool:
        return sign(self - other) < 0

    def __le__(self, other: Operand) -> bool:
        return sign(self - other) <= 0

    def __gt__(self, other: Operand) -> bool:
        return sign(self - other) > 0

    def __ge__(self, other: Operand) -> bool:
        return sign(self - other) >= 0

    def __float__(self) -> float:
        return next(float(b) for b in balls(self) if b.rel_accuracy_bits() > 53)

    def _ordered(self, other: Operand) -> tuple[Quantity, Number]:
        if not isinstance(other, Quantity):
            return self, fmpq(other)
        return (other, self) if other.generality > self.generality else (self, other)


Number: TypeAlias = fmpq | Quantity
Operand: TypeAlias = Number | fmpz | int


def sign(x: Number) -> int:
    return x.sign() if isinstance(x, Quantity) else (x > 0) - (x < 0)


def total(numbers: Iterable[Number]) -> Number:
    return sum(numbers, ZERO)


def ball(x: Number) -> arb:
    return x.ball() if isinstance(x, Quantity) else arb(x)


def precisions(limit: int = MAX_BITS) -> Iterator[int]:
    """Rising working precisions. Running out of them is `CannotTell`, never an answer."""
    bits = 64
    while bits <= limit:
        yield bits
        bits *= 4
    raise CannotTell(f"two values agree to {limit * 3 // 10:,} digits, but may not be equal")


def balls(x: Number, limit: int = MAX_BITS) -> Iterator[arb]:
    """Ever narrower intervals that contain x."""
    for bits in precisions(limit):
        with ctx.workprec(bits):
            interval = ball(x)
        yield interval


def floor(x: Number) -> fmpz:
    if not isinstance(x, Quantity):
        return x.floor()
    mantissa, exponent = next(b for b in balls(x) if b.rad() < 0.25).mid().man_exp()
    middle = mantissa * fmpq(2) ** exponent if exponent > -MAX_BITS else ZERO
    nearest = (middle + fmpq(1, 2)).floor()
    return nearest - int(x < nearest)
