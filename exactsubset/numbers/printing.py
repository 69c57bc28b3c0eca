"""Numbers as a person writes them. Every exact form here can be read back as a claim."""

from flint import fmpq, fmpz

from exactsubset.numbers.convert import to_sympy
from exactsubset.numbers.quantity import Number
from exactsubset.numbers.real import Real
from exactsubset.numbers.rounding import Printed, decimal_text
from exactsubset.numbers.surd import Radical, Surd

#: The numbers that have one value, and so have decimals.
DEFINITE = (fmpq, Surd, Real)


def exact_text(x: Number) -> str:
    """48/91, or (3 - √2)/7."""
    return _text(x, signs=True)


def ascii_text(x: Number) -> str:
    """48/91, or (3 - sqrt(2))/7: for other programs. A `Real` gives 30 correct digits."""
    return _text(x, signs=False)


def latex(x: Number) -> str:
    import sympy

    return str(sympy.latex(sympy.together(to_sympy(x))))


def brief(x: Number, width: int = 14, digits: int = 7) -> str:
    """The exact form if it is short, or else a decimal."""
    if not isinstance(x, DEFINITE):
        return exact_text(x)
    if not isinstance(x, Real) and len(text := exact_text(x)) <= width:
        return text
    return decimal_text(x, digits)


def describe(x: Number, digits: int = 7) -> str:
    """The exact form, then the decimal: 16/25 = 0.64, or 48/91 ≈ 0.5274725."""
    if not isinstance(x, DEFINITE):
        return exact_text(x)
    decimal = decimal_text(x, digits)
    exact = isinstance(x, fmpq) and Printed.read(decimal).value == x
    if isinstance(x, Real) or len(text := exact_text(x)) > 200:
        return decimal if exact else f"about {decimal}"
    return text if text == decimal else f"{text} {'=' if exact else '≈'} {decimal}"


def _text(x: Number, signs: bool) -> str:
    if isinstance(x, Real):
        return decimal_text(x, 30)
    if not isinstance(x, Surd):
        return str(x)
    terms = sorted(x.terms(), key=lambda term: [(r.degree, r.radicand) for r in term[1]])
    denominator = fmpz(1)
    for coefficient, _ in terms:
        denominator = denominator.lcm(coefficient.q)
    if len(terms) == 2 and terms[0][0] < 0 < terms[1][0]:
        terms.reverse()
    text = ""
    for coefficient, radicals in terms:
        size = abs(coefficient) * denominator
        factors = [str(size)] if size != 1 or not radicals else []
        factors += [_radical(r, signs) for r in radicals]
        text += " - " if coefficient < 0 else " + "
        text += "*".join(factors).replace("*√", "√").replace("*∛", "∛")
    text = text[1].strip("+") + text[3:]
    if denominator == 1:
        return text
    return f"({text})/{denominator}" if len(terms) > 1 else f"{text}/{denominator}"


def _radical(radical: Radical, signs: bool) -> str:
    degree, radicand = radical
    if radicand < 0:  # other programs take the complex root of a negative number
        return f"(-{_radical(Radical(degree, -radicand), signs)})"
    inside = _text(radicand, signs)
    if degree > 3:
        return f"({inside})^(1/{degree})"
    if not signs:
        return f"{'sqrt' if degree == 2 else 'cbrt'}({inside})"
    return "√∛"[degree - 2] + (inside if inside.isdigit() else f"({inside})")
