"""Branch and prune: a proof that no vectors have an RSS in each of the given ranges.

Give each predictor length 1. Its inner product with y is then √g, where g is its gain, and a pair
with gain G has the cosine [√(g g') ± √((G - g)(G - g'))]/G. So the total, the singles, the pairs
and one sign for each pair fix the Gram matrix, and elimination gives every other entry. A box of
these inputs is discarded when some inequality fails all over it, and otherwise narrowed or split.

The predictors are taken to be independent. That loses nothing: give each a small component in a
new direction of its own, and they become so while every RSS moves as little as one likes. It is
enough, therefore, that the ranges are strictly wider than the true ones.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from exactsubset.realizability.affine import SLACK, Affine
from exactsubset.realizability.problem import Model, members
from exactsubset.realizability.steps import Steps

Interval: TypeAlias = tuple[float, float]
_Matrix: TypeAlias = Mapping[tuple[int, int], Affine]

_NEGLIGIBLE = 1e-11
_DEEPEST = 200


class Chart(NamedTuple):
    """`ranges[model]` for every model of `size` predictors; `given` are those that are narrow."""

    size: int
    ranges: Sequence[Interval]
    given: frozenset[Model]
    dimension: int | None


def prune(chart: Chart) -> Steps[bool]:
    """True once every box is discarded; False at a box that no splitting is likely to discard."""
    geometry = _Geometry(chart)
    boxes: list[tuple[list[Interval], tuple[int, ...], int]] = [(geometry.box, (), 0)]
    while boxes:
        yield
        box, signs, depth = boxes.pop()
        doubts = geometry.doubts(box, signs)
        if doubts is None or (narrower := _narrowed(box, doubts.forms)) is None:
            continue
        if len(signs) < len(geometry.signed):
            boxes += [(narrower, (*signs, sign), depth) for sign in (1, -1)]
            continue
        if depth > _DEEPEST or doubts.hold_at_centre():
            return False
        if _volume_ratio(narrower, box) < 0.5:
            boxes.append((narrower, signs, depth + 1))
            continue
        v = _worst_input(narrower, geometry.box, doubts.forms, depth)
        low, high = narrower[v]
        for half in (low, (low + high) / 2), ((low + high) / 2, high):
            boxes.append(([*narrower[:v], half, *narrower[v + 1 :]], signs, depth + 1))
    return True


class _Doubts(NamedTuple):
    """Forms that must be at least 0 but may not be. If `partial`, some were left out."""

    forms: list[Affine]
    partial: bool

    def hold_at_centre(self) -> bool:
        return not self.partial and all(f.centre - f.error > -_NEGLIGIBLE for f in self.forms)


class _Geometry:
    """The inputs are the total, the singles, and for each pair its RSS, or else its cosine."""

    def __init__(self, chart: Chart) -> None:
        self.chart, ranges = chart, chart.ranges
        self.pairs = sorted(combinations(range(chart.size), 2), key=max)
        # A pair that may gain nothing says nothing of its cosine.
        self.signed = [
            (i, j)
            for i, j in self.pairs
            if (pair := 1 << i | 1 << j) in chart.given and ranges[pair][1] < ranges[0][0]
        ]
        self.box = [ranges[0], *(ranges[1 << i] for i in range(chart.size))] + [
            ranges[1 << i | 1 << j] if (i, j) in self.signed else (-1.0, 1.0) for i, j in self.pairs
        ]

    def doubts(self, box: Sequence[Interval], signs: Sequence[int]) -> _Doubts | None:
        """None if some inequality fails all over the box."""
        forms = []
        values: dict[Model, Affine] = {}
        for form in self._inequalities(box, signs, values):
            if form.high < 0:
                return None
            if not form.low >= 0:
                forms.append(form)
        partial = len(values) < len(self.chart.ranges)
        for options in self._dependences(values):
            if not options:
                return None
            forms += options if len(options) == 1 else []
            partial |= len(options) > 1
        return _Doubts(forms, partial)

    def _inequalities(
        self, box: Sequence[Interval], signs: Sequence[int], values: dict[Model, Affine]
    ) -> Iterator[Affine]:
        """Fills in `values`, the RSS of each model that the signs so far determine."""
        y = self.chart.size
        total, *inputs = (Affine.input(v, len(box), *ends) for v, ends in enumerate(box))
        singles, one = inputs[:y], total.linear(0.0, 1.0)
        gains = [total - single for single in singles]
        yield from gains
        gram = {(y, y): total}
        for i, gain in enumerate(gains):
            gram[i, i], gram[i, y] = one, gain.root()
        chosen = dict(zip(self.signed, signs, strict=False))
        for (i, j), pair in zip(self.pairs, inputs[y:], strict=True):
            if (i, j) not in self.signed:
                gram[i, j] = pair
            elif (i, j) in chosen and (gain := total - pair).low > _NEGLIGIBLE:
                first, second = singles[i] - pair, singles[j] - pair
                yield from (first, second)
                apart = first.root() * second.root()
                gram[i, j] = (gram[i, y] * gram[j, y]).plus(apart, chosen[i, j]) * gain.inverse()
        values[0] = total
        yield from self._eliminate(0, gram, values)

    def _eliminate(
        self, model: Model, gram: _Matrix, values: dict[Model, Affine]
    ) -> Iterator[Affine]:
        """`gram` holds the inner products of the residuals on the model. Add each later column."""
        y = self.chart.size
        for k in range(model.bit_length(), y):
            if (k, k) not in gram:
                continue
            larger, pivot, square = model | 1 << k, gram[k, k], gram[k, y] * gram[k, y]
            if model and tuple(members(larger)) not in self.signed:
                # low ≤ RSS - square/pivot ≤ high, without dividing by what may be 0.
                low, high = self.chart.ranges[larger]
                yield pivot
                yield gram[y, y].linear(1.0, -low) * pivot - square
                yield square - gram[y, y].linear(1.0, -high) * pivot
            if pivot.low > _NEGLIGIBLE:
                inverse = pivot.inverse()
                shares = {a: gram[k, a] * inverse for a in range(k + 1, y + 1) if (k, a) in gram}
                rest = {
                    (a, b): entry - shares[a] * gram[k, b]
                    for (a, b), entry in gram.items()
                    if a in shares and b in shares
                }
                values[larger] = rest[y, y]
                yield from self._eliminate(larger, rest, values)

    def _dependences(self, values: Mapping[Model, Affine]) -> Iterator[list[Affine]]:
        """As many predictors as dimensions fit exactly, or else one of them adds nothing."""
        for model, rss in values.items():
            if model.bit_count() == self.chart.dimension:
                parts = [model ^ 1 << i for i in members(model)]
                if all(part in values for part in parts):
                    options = [rss.linear(-1.0), *(rss - values[part] for part in parts)]
                    yield [form for form in options if not form.high < 0]


def _narrowed(box: Sequence[Interval], forms: Sequence[Affine]) -> list[Interval] | None:
    """The part of the box in which each form, taken alone, can reach 0."""
    narrower = list(box)
    for form in forms:
        spare = form.high
        for v, slope in enumerate(form.slopes):
            if spare < 2 * abs(slope):
                low, high = box[v]
                reach = spare / (2 * abs(slope)) * (high - low) + (abs(low) + abs(high)) * SLACK
                low, high = (high - reach, high) if slope > 0 else (low, low + reach)
                narrower[v] = max(narrower[v][0], low), min(narrower[v][1], high)
    return None if any(low > high for low, high in narrower) else narrower


def _volume_ratio(inner: Sequence[Interval], outer: Sequence[Interval]) -> float:
    ratio = 1.0
    for (a, b), (low, high) in zip(inner, outer, strict=True):
        ratio *= (b - a + _NEGLIGIBLE) / (high - low + _NEGLIGIBLE)
    return ratio


def _worst_input(
    box: Sequence[Interval], start: Sequence[Interval], forms: Sequence[Affine], depth: int
) -> int:
    """The input that spreads the doubtful forms most; now and then, the one split least."""
    if forms and depth % 3:
        spread = [sum(abs(f.slopes[v]) / f.radius for f in forms) for v in range(len(box))]
    else:
        spread = [high - low for low, high in box]
    return max(range(len(box)), key=spread.__getitem__)
