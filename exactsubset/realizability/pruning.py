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
from functools import cache
from itertools import chain, zip_longest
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


def prune(chart: Chart) -> Steps[bool | None]:
    """True once every box is discarded; False at a solution; None at a hopeless box."""
    ranges, pairs = chart.ranges, _pairs(chart.size)
    # A pair that may gain nothing says nothing of its cosine, which is then an input itself.
    signed = [pair for pair in pairs if pair in chart.given and ranges[pair][1] < ranges[0][0]]
    whole = [ranges[0], *(ranges[1 << i] for i in range(chart.size))]
    whole += [ranges[pair] if pair in signed else (-1.0, 1.0) for pair in pairs]
    boxes: list[tuple[list[Interval], tuple[int, ...], int]] = [(whole, (), 0)]
    while boxes:
        yield
        box, signs, depth = boxes.pop()
        survey = _Survey(chart, box, dict(zip_longest(signed, signs, fillvalue=0)))
        if survey.refutes() or not (box := _narrowed(before := box, survey.doubts)):
            continue
        if len(signs) < len(signed):
            boxes += [(box, (*signs, sign), depth) for sign in (1, -1)]
        elif survey.holds_at_centre():
            return False
        elif depth > _DEEPEST:
            return None
        elif _volume_ratio(box, before) < 0.5:
            boxes.append((box, signs, depth + 1))
        else:
            low, high = box[v := survey.worst_input(depth)]
            for half in (low, (low + high) / 2), ((low + high) / 2, high):
                boxes.append(([*box[:v], half, *box[v + 1 :]], signs, depth + 1))
    return True


class _Survey:
    """The inequalities over one box. A pair whose sign is 0 is left out for now."""

    def __init__(self, chart: Chart, box: Sequence[Interval], signs: Mapping[Model, int]) -> None:
        self._chart, self._box, self._signs = chart, box, signs
        #: Forms that must be at least 0, and may not be.
        self.doubts: list[Affine] = []
        self._rss: dict[Model, Affine] = {}
        #: What is under a root or in a denominator: their spread causes most of the error.
        self._bends: list[Affine] = []
        self._unsure = False

    def refutes(self) -> bool:
        for form in chain(self._inequalities(), self._dependences()):
            if form.high < 0:
                return True
            if not form.low >= 0:
                self.doubts.append(form)
        return False

    def holds_at_centre(self) -> bool:
        complete = len(self._rss) == len(self._chart.ranges) and not self._unsure
        return complete and all(f.centre - f.error > -_NEGLIGIBLE for f in self.doubts)

    def worst_input(self, depth: int) -> int:
        """The one that bends the forms most; now and then, the one that spreads the doubts most."""
        forms = self.doubts if self.doubts and depth % 8 == 7 else self._bends
        weights = [
            1 / f.radius if forms is self.doubts else f.radius / f.size / f.size for f in forms
        ]
        return max(
            range(len(self._box)),
            key=lambda v: sum(abs(f.slopes[v]) * w for f, w in zip(forms, weights, strict=True)),
        )

    def _inequalities(self) -> Iterator[Affine]:
        y = self._chart.size
        total, *inputs = (
            Affine.input(v, len(self._box), *ends) for v, ends in enumerate(self._box)
        )
        gains = [total - single for single in inputs[:y]]
        yield from gains
        self._bends += gains
        gram, one = {(y, y): total}, total.linear(0.0, 1.0)
        for i, gain in enumerate(gains):
            gram[i, i], gram[i, y] = one, gain.root()
        for model, pair in zip(_pairs(y), inputs[y:], strict=True):
            i, j = members(model)
            if model not in self._signs:
                gram[i, j] = pair
            elif self._signs[model] and (gain := total - pair).low > _NEGLIGIBLE:
                first, second = inputs[i] - pair, inputs[j] - pair
                yield from (first, second)
                self._bends += first, second, gain
                # The cosine as 1 - chord²/2, whose error is small where the angle is.
                along = gram[i, y] - gram[j, y]
                across = first.root().plus(second.root(), -self._signs[model])
                chord = (along * along).plus(across * across) * gain.inverse()
                gram[i, j] = chord.linear(-0.5, 1.0)
        self._rss[0] = total
        yield from self._eliminate(0, gram)

    def _eliminate(self, model: Model, gram: _Matrix) -> Iterator[Affine]:
        """`gram` holds the inner products of the residuals on the model. Add each later column."""
        y = self._chart.size
        for k in range(model.bit_length(), y):
            if (k, k) not in gram:
                continue
            larger, pivot = model | 1 << k, gram[k, k]
            if model and larger not in self._signs:
                # low ≤ RSS - square/pivot ≤ high, without dividing by what may be 0.
                (low, high), square = self._chart.ranges[larger], gram[k, y] * gram[k, y]
                yield pivot
                yield gram[y, y].linear(1.0, -low) * pivot - square
                yield square - gram[y, y].linear(1.0, -high) * pivot
            if k < y - 1 or pivot.low <= _NEGLIGIBLE:
                self._bends.append(pivot)
            if pivot.low > _NEGLIGIBLE:
                inverse = pivot.inverse()
                shares = {a: gram[k, a] * inverse for a in range(k + 1, y + 1) if (k, a) in gram}
                rest = {
                    (a, b): entry - shares[a] * gram[k, b]
                    for (a, b), entry in gram.items()
                    if a in shares and b in shares
                }
                self._rss[larger] = rest[y, y]
                yield from self._eliminate(larger, rest)

    def _dependences(self) -> Iterator[Affine]:
        """As many predictors as dimensions fit exactly, or else one of them adds nothing."""
        for model, rss in self._rss.items():
            if model.bit_count() == self._chart.dimension:
                parts = [self._rss.get(model ^ 1 << i) for i in members(model)]
                options = [rss.linear(-1.0), *(rss - part for part in parts if part)]
                left = [form for form in options if not form.high < 0]
                if len(left) > 1 or None in parts:
                    self._unsure = True
                else:
                    yield from left or options


@cache
def _pairs(size: int) -> list[Model]:
    """In an order that completes each triangle as early as can be."""
    return [1 << i | 1 << j for j in range(size) for i in range(j)]


def _narrowed(box: Sequence[Interval], forms: Sequence[Affine]) -> list[Interval]:
    """The part of the box in which each form, taken alone, can reach 0. [] if there is none."""
    narrower = list(box)
    for form in forms:
        spare = form.high
        for v, slope in enumerate(form.slopes):
            if spare < 2 * abs(slope):
                low, high = box[v]
                reach = spare / (2 * abs(slope)) * (high - low) + (abs(low) + abs(high)) * SLACK
                low, high = (high - reach, high) if slope > 0 else (low, low + reach)
                narrower[v] = max(narrower[v][0], low), min(narrower[v][1], high)
    return [] if any(low > high for low, high in narrower) else narrower


def _volume_ratio(inner: Sequence[Interval], outer: Sequence[Interval]) -> float:
    ratio = 1.0
    for (a, b), (low, high) in zip(inner, outer, strict=True):
        ratio *= (b - a + _NEGLIGIBLE) / (high - low + _NEGLIGIBLE)
    return ratio
