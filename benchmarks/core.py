"""Every subset's RSS against a plain sympy script, and `check` against the import of sympy."""

import random
from itertools import combinations

import sympy
from timing import ROOT, Row, command, import_sympy, seconds

import exactsubset as es


def plain_sympy(y, predictors):
    """The normal equations with `sympy.Matrix`, as anyone would first write them."""
    y, table = sympy.Matrix(y), {}
    for size in range(len(predictors) + 1):
        for names in combinations(predictors, size):
            x = sympy.Matrix([[1] * len(y), *(predictors[name] for name in names)]).T
            xty = (x.T * y).expand()
            beta = (x.T * x).expand().LUsolve(xty)
            table[frozenset(names)] = (y.dot(y) - xty.dot(beta)).expand(mul=False)
    return table


def every_subset(job, count, rows, entry, target):
    y = [entry() for _ in range(rows)]
    predictors = {f"x{j}": [entry() for _ in range(rows)] for j in range(count)}
    ours, theirs = {}, {}
    our_time = seconds(lambda: ours.update(es.Regression(y, predictors).all_rss()))
    their_time = seconds(lambda: theirs.update(plain_sympy(y, predictors)), repeats=1)
    pair = frozenset(["x0", "x1"])
    assert abs((ours[pair] - theirs[pair]).evalf(40)) < 1e-25
    return Row(job, our_time, "`sympy.Matrix`", their_time, target)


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
