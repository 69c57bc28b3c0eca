"""The operations that can fail or explode: division, roots and powers."""

from flint import fmpq

from exactsubset.errors import CannotTell, InputError, Refused, Undefined
from exactsubset.numbers.field import MAX_DEGREE
from exactsubset.numbers.quantity import ONE, Number
from exactsubset.numbers.surd import rational_root

MAX_DIGITS = 20_000
_MAX_BITS = MAX_DIGITS * 10 // 3


def too_long() -> Refused:
    return Refused(f"this number has more than {MAX_DIGITS:,} digits")


def bounded(x: Number) -> Number:
    """x, unless it has grown past the limit."""
    if (x.height_bits() if isinstance(x, fmpq) else x.bits()) > _MAX_BITS:
        raise too_long()
    return x


def divide(x: Number, y: Number) -> Number:
    if not y:
        raise Undefined("division by zero")
    return x / y


def known_negative(x: Number) -> bool:
    """The sign of a generic symbol is the user's to vouch for."""
    try:
        return x < 0
    except CannotTell:
        return False


def root(x: Number, degree: int = 2) -> Number:
    """The real root: the cube root of -8 is -2."""
    if degree > MAX_DEGREE:
        raise Refused(f"a root may have degree at most {MAX_DEGREE}")
    if degree % 2 == 0 and known_negative(x):
        raise Undefined("an even root of a negative number is complex, not real")
    for prime in range(2, degree + 1):
        while degree % prime == 0:
            x = rational_root(x, prime) if isinstance(x, fmpq) else x.root(prime)
            degree //= prime
    return x


def power(base: Number, exponent: Number) -> Number:
    if not isinstance(exponent, fmpq):
        raise InputError("an exponent must be rational")
    if exponent.height_bits() > 64:
        raise too_long()
    base = root(base, int(exponent.q))
    if exponent < 0:
        base = divide(ONE, base)
    result: Number = ONE
    for bit in f"{abs(int(exponent.p)):b}":
        result = bounded(result * result * base if bit == "1" else result * result)
    return result
