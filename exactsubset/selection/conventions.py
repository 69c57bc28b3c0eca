"""Each criterion's formula, and each book's or program's own Cp, AIC, BIC and k-fold error.

n rows; p coefficients, counted by rank; d of them other than the intercept; s² the full model's
RSS/(n − p). A formula reads these from `m`, the `Symbols` of one model.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from exactsubset.errors import InputError, unknown_name
from exactsubset.leastsquares import measure_named, r_squared
from exactsubset.leastsquares.measures import plain
from exactsubset.numbers import MINUS_INFINITY, PI, Number, log, root, total

if TYPE_CHECKING:
    from exactsubset.selection.symbols import Symbols


@dataclass(frozen=True)
class Formula:
    """`of` is what the value is a straight line in, at a given p, if it is one in anything."""

    text: str
    latex: str
    value: Callable[[Symbols], Number]
    of: Literal["RSS", "√RSS", "ln RSS", "ℓ", "rows"] = "RSS"
    #: Whether it stays the same when the response is rescaled.
    unitless: bool = False


def ln(x: Number) -> Number:
    return log(x) if x else MINUS_INFINITY


LN_2PI = log(PI * 2)

#: The criteria on which all agree.
COMMON = {
    "RSS": Formula("RSS", r"\mathrm{RSS}", lambda m: m.rss),
    "R2": Formula(
        "1 − RSS/TSS",
        r"1 - \mathrm{RSS}/\mathrm{TSS}",
        lambda m: r_squared(m.rss, m.tss),
        unitless=True,
    ),
    "adjR2": Formula(
        "1 − (RSS/(n − p))/(TSS/(n − p + d))",
        r"1 - \frac{\mathrm{RSS}/(n - p)}{\mathrm{TSS}/(n - p + d)}",
        lambda m: r_squared(m.rss / m.freedom, m.tss / (m.n - m.p + m.d)),
        unitless=True,
    ),
    "MSE": Formula("RSS/(n − p)", r"\mathrm{RSS}/(n - p)", lambda m: m.rss / m.freedom),
    "RSE": Formula(
        "√(RSS/(n − p))", r"\sqrt{\mathrm{RSS}/(n - p)}", lambda m: root(m.rss / m.freedom), "√RSS"
    ),
    "logLik": Formula(
        "−n(ln(RSS/n) + 1 + ln 2π)/2",
        r"-n(\ln(\mathrm{RSS}/n) + 1 + \ln 2\pi)/2",
        lambda m: -m.n * (ln(m.rss / m.n) + 1 + LN_2PI) / 2 + m.log_weights / 2,
        "ln RSS",
    ),
    "PRESS": Formula("Σ (e/(1 − h))²", r"\sum (e_i/(1 - h_i))^2", lambda m: m.press, "rows"),
    "LOOCV": Formula("PRESS/n", r"\mathrm{PRESS}/n", lambda m: m.press / m.n, "rows"),
    "validation": Formula(
        "the mean squared error on the held-out rows",
        r"\text{the mean squared error on the held-out rows}",
        lambda m: m.validation_error,
        "rows",
    ),
}
HIGHER_IS_BETTER = frozenset({"R2", "adjR2", "logLik"})

_MALLOWS = Formula(
    "RSS/s² − n + 2p",
    r"\mathrm{RSS}/s^2 - n + 2p",
    lambda m: m.rss / m.s2 - m.n + 2 * m.p,
    unitless=True,
)
_ISLR_CP = Formula(
    "(RSS + 2d·s²)/n", r"(\mathrm{RSS} + 2ds^2)/n", lambda m: (m.rss + 2 * m.d * m.s2) / m.n
)
_ISLR_BIC = Formula(
    "(RSS + ln(n)·d·s²)/n",
    r"(\mathrm{RSS} + \ln(n)ds^2)/n",
    lambda m: (m.rss + log(m.n) * m.d * m.s2) / m.n,
)
_ISLR1_AIC = Formula(
    "(RSS + 2d·s²)/(n·s²)",
    r"(\mathrm{RSS} + 2ds^2)/(ns^2)",
    lambda m: _ISLR_CP.value(m) / m.s2,
    unitless=True,
)
_MEAN_OF_FOLDS = Formula(
    "the mean of the folds' mean squared errors",
    r"\text{the mean of the folds' mean squared errors}",
    lambda m: total(error / rows for error, rows in m.fold_errors) / len(m.fold_errors),
    "rows",
)

CONVENTIONS: Mapping[str, Mapping[str, Formula]] = {
    "ISLR2": {"Cp": _ISLR_CP, "AIC": _ISLR_CP, "BIC": _ISLR_BIC, "CV": _MEAN_OF_FOLDS},
    "ISLR1": {"Cp": _ISLR_CP, "AIC": _ISLR1_AIC, "BIC": _ISLR_BIC, "CV": _MEAN_OF_FOLDS},
    "ISLR1late": {
        "Cp": _ISLR_CP,
        "AIC": _ISLR1_AIC,
        "BIC": Formula(
            "(RSS + ln(n)·d·s²)/(n·s²)",
            r"(\mathrm{RSS} + \ln(n)ds^2)/(ns^2)",
            lambda m: _ISLR_BIC.value(m) / m.s2,
            unitless=True,
        ),
        "CV": _MEAN_OF_FOLDS,
    },
    "Mallows": {"Cp": _MALLOWS},
    "Frees": {
        "Cp": _MALLOWS,
        "AIC": Formula(
            "n ln(RSS/(n − p)) + n ln 2π + n + d + 3",
            r"n\ln(\mathrm{RSS}/(n - p)) + n\ln 2\pi + n + d + 3",
            lambda m: m.n * ln(m.rss / m.freedom) + m.n * LN_2PI + m.n + m.d + 3,
            "ln RSS",
        ),
    },
    "leaps": {
        "Cp": _MALLOWS,
        "BIC": Formula(
            "n ln(RSS/TSS) + p ln n",
            r"n\ln(\mathrm{RSS}/\mathrm{TSS}) + p\ln n",
            lambda m: m.n * ln(1 - r_squared(m.rss, m.tss)) + m.p * log(m.n),
            "ln RSS",
            unitless=True,
        ),
    },
    "R": {
        "AIC": Formula(
            "−2ℓ + 2(p + 1)", r"-2\ell + 2(p + 1)", lambda m: -2 * m.ell + 2 * (m.p + 1), "ℓ"
        ),
        "BIC": Formula(
            "−2ℓ + (p + 1) ln n",
            r"-2\ell + (p + 1)\ln n",
            lambda m: -2 * m.ell + (m.p + 1) * log(m.n),
            "ℓ",
        ),
        "CV": Formula(
            "the mean squared error over the rows of all folds",
            r"\text{the mean squared error over the rows of all folds}",
            lambda m: total(error for error, _ in m.fold_errors) / m.n,
            "rows",
        ),
    },
    "step": {
        "Cp": _MALLOWS,
        "AIC": Formula(
            "n ln(RSS/n) + 2p",
            r"n\ln(\mathrm{RSS}/n) + 2p",
            lambda m: m.n * ln(m.rss / m.n) + 2 * m.p,
            "ln RSS",
        ),
        "BIC": Formula(
            "n ln(RSS/n) + p ln n",
            r"n\ln(\mathrm{RSS}/n) + p\ln n",
            lambda m: m.n * ln(m.rss / m.n) + m.p * log(m.n),
            "ln RSS",
        ),
    },
    "statsmodels": {
        "AIC": Formula("−2ℓ + 2p", r"-2\ell + 2p", lambda m: -2 * m.ell + 2 * m.p, "ℓ"),
        "BIC": Formula(
            "−2ℓ + p ln n", r"-2\ell + p\ln n", lambda m: -2 * m.ell + m.p * log(m.n), "ℓ"
        ),
    },
}
_OTHER_NAMES = {
    **dict.fromkeys(("SRM", "SOA SRM"), "ISLR2"),
    **dict.fromkeys(("SAS", "extractAIC"), "step"),
    **dict.fromkeys(("MAS-I", "MAS1", "CAS MAS-I"), "statsmodels"),
}
CRITERIA = (*COMMON, "Cp", "AIC", "BIC", "CV")


def conventions_of(criterion: str) -> tuple[str, ...]:
    """Those that define the criterion; none, if it needs no convention."""
    return tuple(name for name, formulas in CONVENTIONS.items() if criterion in formulas)


def convention_named(text: str) -> str:
    names = {name: name for name in CONVENTIONS} | _OTHER_NAMES
    for spelling, name in names.items():
        if plain(spelling) == plain(text):
            return name
    if plain(text) in ("islr", "isl"):
        raise InputError("the editions of ISLR differ", "write ISLR2 or ISLR1")
    raise unknown_name("convention", text, names)


def criterion_named(text: str) -> str:
    if measure := measure_named(text):
        return measure.name
    for name in CRITERIA:
        if plain(name) == plain(text):
            return name
    raise unknown_name("criterion", text, CRITERIA)
