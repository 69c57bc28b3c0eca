"""The package's theorems against their limit, and single claims against sympy."""

import sympy
from timing import Row, command, import_sympy, seconds

import exactsubset as es
from exactsubset.proofs import check_theorems

CLAIMS = [
    ("RSS(A, B) + RSS(A, C) <= 2*RSS(A)", None, "proved"),
    ("RSS(A) - RSS(A, B) <= RSS() - RSS(B)", None, "refuted"),
    ("adjR2(A, B) > adjR2(A) iff F(B given A) > 1", None, "proved"),
    ("slope(C given A, B) = alpha(C given A, B)", None, "proved"),
    ("if forward(1) ⊆ best(2) then forward(2) = best(2)", 8, "proved"),
    ("RSS(best(10)) <= RSS(forward(10))", 20, "proved"),
]


def reduction_on_three_rows():
    """The same identity for one case only: three symbolic rows, and a model of one column."""
    y, a, x = (sympy.Matrix(sympy.symbols(f"{name}:3")) for name in "yax")

    def residual(v, columns):
        return v - columns * (columns.T * columns).LUsolve(columns.T * v)

    r, z, after = residual(y, a), residual(x, a), residual(y, a.row_join(x))
    field = sympy.QQ.frac_field(*y, *a, *x)
    difference = r.dot(r) - z.dot(r) ** 2 / z.dot(z) - after.dot(after)
    assert not field.from_sympy(difference)


def rows(quick):
    yield Row("`prove`: every theorem", command("prove", repeats=2), "limit", 10, 1)
    start_up = import_sympy()
    for claim, _, verdict in CLAIMS[:2]:
        ours = command("prove", claim, statuses=(int(verdict != "proved"),))
        yield Row(f"`prove '{claim}'`", ours, "import sympy", start_up)
    for claim, predictors, verdict in CLAIMS:

        def work(claim=claim, predictors=predictors, verdict=verdict):
            assert es.prove(claim, predictors=predictors).verdict == verdict

        yield Row(f"es.prove: `{claim}`", seconds(work), "limit", 10, 1)
    if not quick:
        ours = seconds(lambda: list(check_theorems("reduction_identity")))
        peer = seconds(reduction_on_three_rows, repeats=1)
        yield Row("the reduction identity, for any n", ours, "sympy, for n = 3", peer)
