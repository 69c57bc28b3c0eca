"""Affine arithmetic, rounded outward: intervals that remember which inputs they depend on.

A form stands for `centre + Σ slopes[v]·e[v] ± error`, where e[v] in [-1, 1] is the place of
input v within its range. The error of a product shrinks with the square of the box.

Only IEEE operations are used (+, -, *, /, sqrt), each with a relative error of at most 2⁻⁵³. With
up to 64 inputs, no result here is off by more than about 140 such errors, relative to the sum of
the sizes of its terms. Every operation adds 512 of them to `error`, and `TINY` for underflow.
An overflow gives inf or nan, with which no test that discards a box comes out true.
"""

from __future__ import annotations

from math import sqrt

SLACK = 2.0**-44
TINY = 1e-290


class Affine:
    __slots__ = ("centre", "error", "radius", "size", "slopes")

    def __init__(self, centre: float, slopes: list[float], error: float, terms: float) -> None:
        """`terms` bounds the sizes of all that was added up to make the other three."""
        self.centre, self.slopes = centre, slopes
        self.error = error + terms * SLACK + TINY
        self.radius = sum(map(abs, slopes)) + self.error
        self.size = abs(centre) + self.radius

    @staticmethod
    def input(index: int, count: int, low: float, high: float) -> Affine:
        slopes = [0.0] * count
        slopes[index] = (high - low) / 2
        return Affine((low + high) / 2, slopes, 0.0, abs(low) + abs(high))

    @property
    def low(self) -> float:
        return self.centre - self.radius - self.size * SLACK

    @property
    def high(self) -> float:
        return self.centre + self.radius + self.size * SLACK

    def linear(self, factor: float, shift: float = 0.0, error: float = 0.0) -> Affine:
        """factor·self + shift ± error."""
        return Affine(
            factor * self.centre + shift,
            [factor * s for s in self.slopes],
            abs(factor) * self.error + error,
            abs(factor) * self.size + abs(shift) + error,
        )

    def plus(self, other: Affine, sign: int = 1) -> Affine:
        return Affine(
            self.centre + sign * other.centre,
            [s + sign * t for s, t in zip(self.slopes, other.slopes, strict=True)],
            self.error + other.error,
            self.size + other.size,
        )

    def __sub__(self, other: Affine) -> Affine:
        return self.plus(other, -1)

    def __mul__(self, other: Affine) -> Affine:
        a, b, cross = self.centre, other.centre, self.radius * other.radius
        # A square's second-order term is never negative, which halves its range.
        lift = cross / 2 if other is self else 0.0
        return Affine(
            a * b + lift,
            [b * s + a * t for s, t in zip(self.slopes, other.slopes, strict=True)],
            abs(a) * other.error + abs(b) * self.error + cross - lift,
            self.size * other.size,
        )

    def root(self) -> Affine:
        """The square root, wherever in the box the form is not negative."""
        low, high = max(self.low, 0.0), max(self.high, TINY)
        slope = 1 / (sqrt(low) + sqrt(high))
        # √x - slope·x is concave: least at an end, and nowhere above 1/(4·slope).
        least = min(sqrt(low) - slope * low, sqrt(high) - slope * high)
        return self._near_line(slope, least, 0.25 / slope, sqrt(high))

    def inverse(self) -> Affine:
        """1/self, where `low` is positive."""
        low, high = self.low, self.high
        slope = 1 / low / high
        # 1/x + slope·x is convex: greatest at an end, and nowhere below 2·√slope.
        most = max(1 / low + slope * low, 1 / high + slope * high)
        return self._near_line(-slope, 2 * sqrt(slope), most, most)

    def _near_line(self, slope: float, least: float, most: float, terms: float) -> Affine:
        return self.linear(slope, (least + most) / 2, abs(most - least) / 2 + terms * SLACK)
