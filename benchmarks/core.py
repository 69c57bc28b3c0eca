"""Every subset's RSS against a plain sympy script, and `check` against the import of sympy."""

import random
from itertools import combinations
from multiprocessing import Pool

import sympy
from timing import ROOT, Row, command, import_sympy, seconds

import exactsubset as es

PATIENCE = 30


def plain_sympy(y, predictors):
    """The normal equations with `sympy.Matrix`, with the results left unsimplified."""
    y, table = sympy.Matrix(y), {}
    for size in range(len(predictors) + 1):
        for names in combinations(predictors, size):
            x = sympy.Matrix([[1] * len(y), *(predictors[name] for name in names)]).T
            xty = (x.T * y).expand()
            beta = (x.T * x).expand().LUsolve(xty)
            table[frozenset(names)] = y.dot(y) - xty.dot(beta)
    return table


def every_subset(job, count, rows, entry, target):
    """sympy needs many minutes for the surds, so it is stopped, and the ratio is a lower bound."""
    y = [entry() for _ in range(rows)]
    predictors = {f"x{j}": [entry() for _ in range(rows)] for j in range(count)}
    ours = seconds(lambda: dict(es.Regression(y, predictors).all_rss()))
    with Pool(1) as pool:
        pool.apply(plain_sympy, (y, {}))
        run = pool.apply_async(plain_sympy, (y, predictors))
        theirs = seconds(lambda: run.wait(PATIENCE), repeats=1)
        if not run.ready():
            return Row(job, ours, "`sympy.Matrix`, stopped unfinished", theirs, target)
        for subset, rss in es.Regression(y, predictors).all_rss():
            assert abs((rss - run.get()[subset]).evalf(40)) < 1e-25
    return Row(job, ours, "`sympy.Matrix`", theirs, target)


def rows(quick):
    draw = random.Random(0)

    def whole():
        return sympy.Integer(draw.randint(-9, 9))

    def surd():
        return whole() * draw.choice([1, 1, sympy.sqrt(2), sympy.sqrt(3)])

    yield every_subset("every RSS, 10 predictors, 50 rows", 10, 50, whole, 100)
    yield every_subset("every RSS, 6 predictors with √2 and √3, 12 rows", 6, 12, surd, 20)
    baseline = import_sympy()
    for note in "greedy-and-best-subset", "nested-models":
        ours = command("check", ROOT / "examples" / f"{note}.claims")
        yield Row(f"`check {note}.claims`", ours, "`import sympy`", baseline, 1 / 2)
