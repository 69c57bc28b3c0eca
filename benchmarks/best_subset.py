"""Best subset of every size, from data in memory to exact results, against leaps and lmSubsets.

Where lmSubsets is not installed, its recorded times are scaled by how leaps runs here.
"""

import os
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from unittest.mock import patch

import numpy as np
from timing import ROOT, Row, command, import_sympy, peak_memory, seconds

import exactsubset as es
from exactsubset.selection.shortlist import running

KINDS = "half", "ar", "noise", "equi", "factor"
# Seconds on one core of one Xeon, for each kind in turn: leaps 3.1 and lmSubsets 0.5-2.
RECORDED = {
    ("leaps", 30): (0.99, 0.14, 0.65, 0.11, 0.15),
    ("leaps", 40): (147, 20.1, 26.0, 13.7, 11.2),
    ("lmSubsets", 50): (9.05, 0.94, 9.22, 1.03, 0.95),
}
CALLS = {
    "leaps": "regsubsets(y ~ ., data = d, nvmax = ncol(d) - 1, really.big = TRUE, method = '{}')",
    "lmSubsets": "lmSubsets(y ~ ., data = d)",
}
HITTERS = ROOT.parent / "shared" / "reference" / "hitters.csv"


def problem(kind, p, seed=None):
    """The response and then the predictors, to three decimals. The default seeds are the recorded.

    half: independent predictors, half of them active; noise: none active. In the others a quarter
    are active, and they are autoregressive, equally correlated, or driven by eight factors.
    """
    rng = np.random.default_rng(p + (kind in ("equi", "factor")) if seed is None else seed)
    n, normal = 150 if kind == "factor" else 1000, rng.standard_normal
    x, signal = normal((n, p)), np.zeros(p)
    match kind:
        case "ar":
            for before, column in zip(x.T, x.T[1:], strict=False):
                column[:] = 0.8 * before + 0.6 * column
        case "equi":
            x += 1.5 * normal((n, 1))
        case "factor":
            x += normal((n, 8)) @ normal((8, p))
    if kind != "noise":
        active, effect = (p // 2, 1) if kind == "half" else (p // 4, 0.5)
        signal[rng.permutation(p)[:active]] = effect
    return np.column_stack([x @ signal + normal(n), x]).round(3)


def named(table):
    return {f"x{j}": column for j, column in enumerate(table.T[1:])}


def search(y, predictors, weights=None, **options):
    found = es.best_subsets(es.Regression(y, predictors, weights=weights), **options)
    return [choices[0].rss for choices in found]


def ours(p, seed=None):
    tables = [problem(kind, p, seed) for kind in KINDS]
    return [seconds(partial(search, t[:, 0], named(t)), repeats=3) for t in tables]


def in_r(package, p, kinds=KINDS, method="exhaustive"):
    """Its time on each kind, with the data already read; None if it is not installed."""
    if not shutil.which("Rscript") or _r(f'cat(requireNamespace("{package}"))') != "TRUE":
        return None
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for kind in kinds:
            table, path = problem(kind, p), Path(folder, "data.csv").as_posix()
            np.savetxt(path, table, "%.3f", ",", header=",".join(["y", *named(table)]), comments="")
            timed = f'system.time({CALLS[package].format(method)})[["elapsed"]]'
            times.append(float(_r(f'library({package}); d <- read.csv("{path}"); cat({timed})')))
    return times


def _r(code):
    return subprocess.run(["Rscript", "-e", code], capture_output=True, text=True).stdout


def against(job, times, peer, its_times, each=None, overall=None):
    for kind, time, its_time in zip(KINDS, times, its_times, strict=True):
        yield Row(f"{job}, {kind}", time, peer, its_time, each)
    mean = geometric_mean
    yield Row(f"{job}, geometric mean", mean(times), peer, mean(its_times), overall)


def cliffs():
    table, rng = problem("half", 30, seed=1), np.random.default_rng(1)
    y, x = table[:, 0], named(table)
    whole = {name: (1000 * column).round().astype(int) for name, column in x.items()}
    groups = {name: rng.integers(4, size=len(y)) for name in list(x)[:10]}
    factors = {
        n: {f"{n}{level}": g == i for i, level in enumerate("abc")} for n, g in groups.items()
    }
    surds = {name: [f"{v} + sqrt(2)" for v in c[:10]] + list(c[10:100]) for name, c in x.items()}
    wide = problem("half", 100, seed=1)[:50]
    jobs = {
        "forced variables": partial(search, y, x, force_in=["x1", "x2"], force_out=["x3"]),
        "weights": partial(search, y, x, rng.uniform(0.5, 2, len(y)).round(2)),
        "the best 10 of each size": partial(search, y, x, keep=10),
        "ten factors of four levels": partial(search, y, x | factors),
        "surd entries, 100 rows": partial(search, y[:100], surds),
        "a duplicated column": partial(search, y, x | {"x1": x["x0"]}),
        "an exact dependence": partial(search, y, whole | {"x2": whole["x0"] + whole["x1"]}),
        "a perfect fit": partial(search, whole["x3"] - whole["x7"], whole),
    }
    for job, work in jobs.items():
        yield Row(f"30 predictors with {job}", seconds(work, repeats=2), "limit", 5, 1)
    work = partial(search, wide[:, 0], named(wide), max_size=3)
    yield Row("100 predictors on 50 rows, to size 3", seconds(work), "limit", 5, 1)


def hundred():
    """Our seconds for each search among 100 predictors."""
    table = problem("half", 100)

    def time(work):
        return seconds(lambda: work(es.Regression(table[:, 0], named(table))), repeats=2)

    best = partial(es.select, by="BIC", convention="leaps", searches="best", every_size=False)
    return {"best": time(best), "forward": time(es.forward), "backward": time(es.backward)}


def hundred_rows():
    times = hundred()
    yield Row("the best of 100 predictors by BIC", times["best"], "limit", 5, 1)
    for method in "forward", "backward":
        leaps = in_r("leaps", 100, ["half"], method)
        peer = ("leaps", *leaps) if leaps else ("limit", 5)
        yield Row(f"{method} selection, 100 predictors", times[method], *peer)


def rows(quick):
    warm = problem("half", 45)
    search(warm[:, 0], named(warm))  # loads the compiled code, which the targets leave out
    size = 30 if quick else 40
    measured = in_r("leaps", size)
    pace = geometric_mean(measured) / geometric_mean(RECORDED["leaps", size]) if measured else 1

    def recorded(package, p):
        how = f"recorded × {pace:.2f}" if measured else "recorded on another machine"
        return f"{package}, {how}", [pace * time for time in RECORDED[package, p]]

    leaps = ("leaps", measured) if measured and not quick else recorded("leaps", 40)
    direct = in_r("lmSubsets", 50)
    lmsubsets = ("lmSubsets", direct) if direct else recorded("lmSubsets", 50)
    yield from against("40 predictors", ours(40), *leaps, overall=600)
    fifty = ours(50)
    yield from against("50 predictors", fifty, *lmsubsets, each=2, overall=4)
    with patch.object(running, "MAX_THREADS", 1):
        *_, mean = against("40 predictors, one thread", ours(40), *leaps)
        yield mean
        yield from against("50 predictors, one thread", ours(50), *lmsubsets)
    for seed in (1,) if quick else (1, 2, 3):
        mean = geometric_mean(ours(50, seed))
        yield Row(f"50 predictors, seed {seed}", mean, "the recorded seeds", geometric_mean(fifty))
    yield from hundred_rows()
    yield from cliffs()
    code = "import best_subset as b; b.ours(50); b.hundred(); list(b.cliffs())"
    yield from peak_memory("50 and 100 predictors and the cases above", 0.5, code)
    if HITTERS.exists():
        with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
            cold = command("select", HITTERS, "--response", "Salary", "--dummies", repeats=2)
        yield Row(
            "`select` on Hitters, nothing compiled", cold, "import sympy", import_sympy(), 0.2
        )
