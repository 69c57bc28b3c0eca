"""Exact real numbers: reading, arithmetic in the true order, rounding and printing.

A `Number` is flint's `fmpq` or a `Quantity`. Both take Python's operators, so code above this
layer is written once for all of them. sympy is imported only to cross the public surface.
"""

from exactsubset.numbers.convert import ARITHMETIC, NumberLike, to_number, to_sympy
from exactsubset.numbers.infinite import INFINITY, MINUS_INFINITY, Infinite
from exactsubset.numbers.logarithms import log, log_sum
from exactsubset.numbers.powers import bounded, divide, known_negative, power, root
from exactsubset.numbers.printing import DEFINITE, ascii_text, brief, describe, exact_text, latex
from exactsubset.numbers.quantity import ONE, ZERO, Number, Quantity, ball, floor, sign, total
from exactsubset.numbers.real import PI, Real, exp
from exactsubset.numbers.rounding import Printed, decimal_text, fixed
from exactsubset.numbers.surd import Surd

__all__ = [
    "ARITHMETIC",
    "DEFINITE",
    "INFINITY",
    "MINUS_INFINITY",
    "ONE",
    "PI",
    "ZERO",
    "Infinite",
    "Number",
    "NumberLike",
    "Printed",
    "Quantity",
    "Real",
    "Surd",
    "ascii_text",
    "ball",
    "bounded",
    "brief",
    "decimal_text",
    "describe",
    "divide",
    "exact_text",
    "exp",
    "fixed",
    "floor",
    "known_negative",
    "latex",
    "log",
    "log_sum",
    "power",
    "root",
    "sign",
    "to_number",
    "to_sympy",
    "total",
]
