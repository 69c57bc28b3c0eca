"""A value on the way that was rounded before it was used."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from exactsubset.claims.diagnosis.mistake import Mistake, rewritten
from exactsubset.claims.relations import bare_number
from exactsubset.errors import ExactSubsetError
from exactsubset.leastsquares import Design
from exactsubset.numbers import DEFINITE, Number, Printed, fixed
from exactsubset.syntax import Call, Infix, Node, Numeral, parse, spell_name, walk

_PLACES = range(6, -1, -1)
_MOST_PARTS = 8
_MOST_ROWS = 200

#: Words that are worked out by hand from others, whose values may be rounded first.
_BY_HAND = {
    "r2": "1 - RSS({0})/TSS",
    "adjr2": "1 - (1 - R2({0}))*df()/df({0})",
    "mse": "RSS({0})/df({0})",
    "rse": "sqrt(MSE({0}))",
}


def too_early(mistake: Mistake) -> Iterator[str]:
    subject, stated = mistake.subject, mistake.answer.text
    yield from _typed_decimals(mistake)
    with suppress(ExactSubsetError):
        if isinstance(subject, Call) and not subject.clauses:
            inside = ", ".join(argument.text for argument in subject.arguments)
            if formula := _BY_HAND.get(subject.name.casefold()):
                subject = parse(formula.format(inside))
            elif subject.name.casefold() in ("rss", "sse"):
                yield from _rounded_fit(mistake, subject, inside)
        parts = _parts(mistake, subject)
        outermost = [p for p in parts if not any(_within(p[0], other) for other, _ in parts)]
        for places, group in product(_PLACES, [*([part] for part in parts), outermost]):
            changes = [(node, fixed(value, places)) for node, value in group]
            if _plausible(group, places) and mistake.comes_from(rewritten(subject, changes)):
                steps = " and ".join(f"{node.text} to {text}" for node, text in changes)
                yield f"{stated} comes from rounding early: {steps}"


def _parts(mistake: Mistake, subject: Node) -> list[tuple[Node, Number]]:
    """The values on the way to the subject."""
    nodes = [node for node in walk(subject) if isinstance(node, Call | Infix)][1:][:_MOST_PARTS]
    values = ((node, mistake.value(node.text)) for node in nodes)
    return [(node, value) for node, value in values if isinstance(value, DEFINITE)]


def _plausible(group: list[tuple[Node, Number]], places: int) -> bool:
    """Nobody rounds a value to less than two figures, and one that is cut so explains anything."""
    return bool(group) and all(abs(value) * 10**places >= 10 for _, value in group)


def _within(node: Node, other: Node) -> bool:
    return node is not other and other.start <= node.start and node.span[1] <= other.span[1]


def _rounded_fit(mistake: Mistake, call: Call, inside: str) -> Iterator[str]:
    ev, stated = mistake.ev, mistake.answer.text
    data, names = ev.scope.source, ev.model(call.arguments).names
    if not isinstance(data, Design) or data.weights or len(data.data[-1]) > _MOST_ROWS:
        return
    columns = ["ones"] * data.intercept + list(map(spell_name, names))
    coefficients, residuals = (mistake.value(f"{w}({inside})") for w in ("coef", "residuals"))
    for places in _PLACES[:-1]:
        if (b := _rounded(coefficients, places)) and len(b) == len(columns):
            fit = " + ".join(f"({value})*{x}" for value, x in zip(b, columns, strict=True))
            if mistake.comes_from(f"|{spell_name(ev.scope.response)} - ({fit})|^2"):
                yield f"{stated} comes from rounding early: the coefficients to ({', '.join(b)})"
        if (e := _rounded(residuals, places)) and mistake.comes_from(f"|({', '.join(e)})|^2"):
            yield f"{stated} comes from rounding early: each residual, as in {e[0]}"


def _rounded(vector: object, places: int) -> list[str]:
    if isinstance(vector, tuple) and all(isinstance(entry, DEFINITE) for entry in vector):
        return [fixed(entry, places) for entry in vector]
    return []


def _typed_decimals(mistake: Mistake) -> Iterator[str]:
    """1 - 0.53/2.7 is exact as typed, but its author may have had more digits in mind."""
    for side, other in (mistake.stated, mistake.true), (mistake.true, mistake.stated):
        decimals = [n for n in walk(side.node) if isinstance(n, Numeral) and "." in n.text]
        if bare_number(side.node) or not 0 < len(decimals) <= 6:
            continue
        corners = product(*(Printed.read(decimal.text).interval for decimal in decimals))
        texts = (rewritten(side.node, zip(decimals, map(str, c), strict=True)) for c in corners)
        values = [value for value in map(mistake.value, texts) if isinstance(value, DEFINITE)]
        if (
            values
            and isinstance(other.value, DEFINITE)
            and min(values) <= other.value <= max(values)
        ):
            listed = ", ".join(decimal.text for decimal in decimals)
            yield f"the gap is within that of rounding early: {listed} would need more digits"
