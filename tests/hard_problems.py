"""Seeded regressions on which floating point goes wrong, with every subset's exact RSS and rank."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from flint import fmpq

import exactsubset as es


@dataclass
class Problem:
    y: list
    #: From each name to its columns: a factor has several.
    terms: dict
    intercept: bool = True
    weights: list | None = None

    def regression(self):
        predictors = {
            name: {f"{name}_{i}": c for i, c in enumerate(columns)} if columns[1:] else columns[0]
            for name, columns in self.terms.items()
        }
        return es.Regression(self.y, predictors, intercept=self.intercept, weights=self.weights)

    def enumerated(self):
        """From each subset to its RSS and rank, by Gram–Schmidt on the rows."""
        weights, table = self.weights or [1] * len(self.y), {}

        def inner(u, v):
            return sum(w * a * b for w, a, b in zip(weights, u, v, strict=True))

        def extended(basis, columns):
            for column in columns:
                direction = leftover(exact(column), basis)
                if length := inner(direction, direction):
                    basis = [*basis, (direction, length)]
            return basis

        def leftover(vector, basis):
            for direction, length in basis:
                share = inner(vector, direction) / length
                vector = [x - share * d for x, d in zip(vector, direction, strict=True)]
            return vector

        def visit(subset, names, basis, residual):
            table[subset] = inner(residual, residual), len(basis)
            for i, name in enumerate(names):
                more = extended(basis, self.terms[name])
                visit(subset | {name}, names[i + 1 :], more, leftover(residual, more[len(basis) :]))

        basis = extended([], [[1] * len(self.y)] * self.intercept)
        visit(frozenset(), list(self.terms), basis, leftover(exact(self.y), basis))
        return table


def exact(vector):
    return [fmpq(x.numerator, x.denominator) for x in vector]


def places(table, subsets, keep):
    """The best `keep` of the subsets, and all that tie with them, as (RSS, subsets) in order."""
    by_rss, found = defaultdict(set), []
    for subset in subsets:
        by_rss[table[subset][0]].add(subset)
    for rss in sorted(by_rss):
        if sum(len(tied) for _, tied in found) < keep:
            found.append((rss, by_rss[rss]))
    return found


def noise(rng, n, size=999):
    return [rng.randint(-size, size) for _ in range(n)]


def mix(columns, coefficients):
    rows = zip(*columns, strict=True)
    return [sum(c * x for c, x in zip(coefficients, row, strict=True)) for row in rows]


def plain(rng, p):
    n = p + rng.randint(2, 6)
    shared, pull = noise(rng, n), rng.choice([0, 1, 10])
    columns = [mix([noise(rng, n), shared], [1, pull]) for _ in range(p)]
    return mix([*columns, noise(rng, n)], [*noise(rng, p, 2), 1]), columns


def tiny_integers(rng, p):
    n = rng.randint(2, p + 4)
    return noise(rng, n, 1), [noise(rng, n, 1) for _ in range(p)]


def mirrored(rng, p):
    """Swapping the halves of the rows swaps the columns in pairs, so that subsets tie in pairs."""
    half = p // 2 + rng.randint(2, 4)
    columns = [noise(rng, 2 * half) for _ in range(p // 2)]
    columns += [column[half:] + column[:half] for column in columns]
    return noise(rng, half) * 2, columns


def ahead_by_a_hair(rng, p):
    y, columns = mirrored(rng, p)
    return mix([y, noise(rng, len(y), 9)], [1, Fraction(1, 10 ** rng.randint(30, 36))]), columns


def ill_conditioned(rng, p):
    """Condition numbers from 100 to 1e30, on top of near ties."""
    y, columns = rng.choice([plain, ahead_by_a_hair])(rng, p)
    for _ in range(rng.randint(1, 3)):
        target, *others = rng.sample(range(len(columns)), rng.randint(2, 4))
        gap = Fraction(1, 10 ** rng.choice([2, 3, 4, 5, 6, 8, 15, 30]))
        columns[target] = mix([columns[i] for i in (target, *others)], [gap] + [1] * len(others))
    return y, columns


def ill_conditioned_ties(rng, p):
    """Mirrored columns that are nearly alike, to either side of where the bound gives out."""
    y, columns = mirrored(rng, p)
    common, pull = noise(rng, len(y) // 2) * 2, 10 ** rng.randint(1, 5)
    return y, [mix([column, common], [1, pull]) for column in columns]


def powers(rng, p):
    points = [rng.randint(0, 1000) + t for t in [0] * (p + 3)]
    return noise(rng, p + 3), [[t**k for t in points] for k in range(1, p + 1)]


def badly_scaled(rng, p):
    y, columns = rng.choice([plain, mirrored, ahead_by_a_hair])(rng, p)
    y, *columns = (mix([c], [Fraction(10) ** rng.choice([-200, 0, 200])]) for c in (y, *columns))
    return y, columns


def lopsided(rng, p):
    """Coefficients of wildly different sizes, or none at all, and little noise or none."""
    y, columns = plain(rng, p)
    sizes = [rng.choice([0, 0, 1, 1, 10**6, 10**13, 10**200]) for _ in columns]
    return mix([*columns, y], [*sizes, rng.choice([0, 0, Fraction(1, 10**30), 1])]), columns


def dependent(rng, p):
    y, columns = rng.choice([plain, lopsided])(rng, p)
    for _ in range(rng.randint(1, 3)):
        target, *others = rng.sample(range(p), rng.choice([2, 2, 3, p]))
        columns[target] = mix([columns[i] for i in others], noise(rng, len(others), 2))
    return y, columns


def few_rows(rng, p):
    n = rng.randint(2, p)
    return noise(rng, n), [noise(rng, n) for _ in range(p)]


def few_rows_and_copies(rng, p):
    y, columns = few_rows(rng, p - 2)
    return y, columns + rng.choices(columns, k=2)


KINDS = (
    plain,
    tiny_integers,
    mirrored,
    ahead_by_a_hair,
    ill_conditioned,
    ill_conditioned_ties,
    powers,
    badly_scaled,
    lopsided,
    dependent,
    few_rows,
    few_rows_and_copies,
)


def problem(kind, seed, p):
    """Now and then with factors, weights, or no intercept."""
    rng = Random(f"{kind.__name__} {seed}")
    y, columns = kind(rng, p)
    rng.shuffle(columns)
    terms, factors = {}, rng.random() < 0.3
    while columns:
        width = rng.choice([1, 1, 2, 3]) if factors else 1
        terms[f"x{len(terms)}"], columns = columns[:width], columns[width:]
    weights = [1] + [rng.randint(0, 3) for _ in y[1:]] if rng.random() < 0.15 else None
    return Problem(y, terms, rng.random() < 0.7, weights)
