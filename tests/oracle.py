"""Least squares and selection by brute force, sharing no code with the product.

Fits go by Gram–Schmidt on the rows, in `Fraction` or in any type with the same operators.
"""

from fractions import Fraction
from itertools import combinations


def inner(u, v, weights=None):
    return sum(w * a * b for w, a, b in zip(weights or [1] * len(u), u, v, strict=True))


def residuals(y, columns, weights=None, number=Fraction, tiny=0):
    """The residuals of y on the columns, and their rank."""
    basis = []

    def leftover(vector):
        vector = [number(x) for x in vector]
        for b in basis:
            share = inner(vector, b, weights) / inner(b, b, weights)
            vector = [x - share * e for x, e in zip(vector, b, strict=True)]
        return vector

    for column in columns:
        direction = leftover(column)
        if inner(direction, direction, weights) > tiny:
            basis.append(direction)
    return leftover(y), len(basis)


def rss(y, columns, intercept=True, weights=None, **arithmetic):
    left, _ = residuals(y, [[1] * len(y)] * intercept + list(columns), weights, **arithmetic)
    return inner(left, left, weights)


def all_rss(y, predictors, intercept=True, weights=None, **arithmetic):
    """Every subset's RSS, by frozenset of names."""
    return {
        frozenset(names): rss(y, [predictors[n] for n in names], intercept, weights, **arithmetic)
        for size in range(len(predictors) + 1)
        for names in combinations(predictors, size)
    }


def lowest(table, subsets):
    least = min(table[subset] for subset in subsets)
    return {subset for subset in subsets if table[subset] == least}


def best(table, size):
    return lowest(table, [subset for subset in table if len(subset) == size])


def paths(table, start, goal):
    """Every greedy path from one subset to another, as a list of subsets."""
    if start == goal:
        return [[start]]
    steps = lowest(table, [start ^ {name} for name in start ^ goal])
    return [[start, *rest] for step in steps for rest in paths(table, step, goal)]


def greedy(table, start, goal):
    """The subsets of each size that some greedy path reaches."""
    level, reached = {start}, {len(start): {start}}
    for _ in start ^ goal:
        level = {n for s in level for n in lowest(table, [s ^ {name} for name in s ^ goal])}
        reached[len(next(iter(level)))] = level
    return reached
