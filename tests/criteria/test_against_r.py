"""Random problems of full rank, against R's leaps, lm and step."""

import random
import shutil
import subprocess
from pathlib import Path

import pytest

import exactsubset as es

KINDS = (
    ["plain"] * 6
    + ["weighted"] * 3
    + ["factor"] * 3
    + ["weighted-factor", "origin", "weighted-origin"]
)
FILES = [f"{seed}-{kind}.csv" for seed, kind in enumerate(KINDS)]


def problem(name):
    """Correlated predictors and weak effects, so that the searches part and take steps back."""
    rng = random.Random(name)
    rows, width = rng.randint(24, 45), rng.randint(4, 7)
    effects = [rng.choice([0, 0.4, -0.6, 1]) for _ in range(width)]
    lines = [",".join([*(f"x{j}" for j in range(width)), *["g"] * ("factor" in name), "w,fold,y"])]
    for row in range(rows):
        common = rng.gauss(0, 1.5)
        xs = [common + rng.gauss(0, 1) for _ in range(width - 1)]
        xs.append(xs[0] + xs[1] + rng.gauss(0, 0.7))
        y = sum(e * x for e, x in zip(effects[:-1], xs, strict=False)) + rng.gauss(row % 3 / 2, 1.5)
        weight = rng.choice([0.5, 1, 2, 3]) if "weighted" in name else 1
        level = ["pqr"[row % 3]] * ("factor" in name)
        lines.append(",".join([*(f"{x:.3f}" for x in xs), *level, f"{weight},{row % 4},{y:.2f}"]))
    return "\n".join(lines)


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    folder = tmp_path_factory.mktemp("problems")
    for name in FILES:
        (folder / name).write_text(problem(name))
    script = Path(__file__).with_name("against.R")
    done = subprocess.run(["Rscript", script, *FILES], cwd=folder, capture_output=True, text=True)
    if "there is no package called" in done.stderr:
        pytest.skip("R's leaps package is not installed")
    assert done.returncode == 0, done.stderr
    found = {name: {} for name in FILES}
    for line in done.stdout.splitlines():
        name, key, values = line.split("|")
        found[name][key] = values.split()
    return folder, found


@pytest.fixture(params=FILES)
def case(request, answers):
    folder, found = answers

    def read(**options):
        intercept = "origin" not in request.param
        path = folder / request.param
        return es.read(path, weights="w", aside="fold", intercept=intercept, **options)

    return read, found[request.param]


def near(texts):
    return pytest.approx(list(map(float, texts)), rel=1e-8, abs=1e-12)


def test_lm(case):
    read, r = case
    model = read()
    fit, names = model.fit(model.names), model.names

    def values(*criteria, **options):
        return [float(es.criterion(model, name, names, **options)) for name in criteria]

    columns = fit.coefficients, fit.standard_errors, fit.t_values, fit.p_values
    for key, column in zip(("coef", "se", "t", "p"), columns, strict=True):
        assert list(map(float, column.values())) == near(r[key]), key
    assert values("R2", "adjR2", "RSE", "F") == near(r["summary"])
    ours = values("logLik", "AIC", "BIC", convention="R") + values("AIC", convention="step")
    assert ours == near(r["likelihood"])
    assert values("PRESS") == near(r["PRESS"])
    for test in "F", "p":
        ours = [float(es.criterion(model, test, name, given=set(names) - {name})) for name in names]
        assert ours == near(r[f"partial {test}"])
    folds = model.aside["fold"]
    ours = [values("validation", validation=[f == k for f in folds])[0] for k in range(4)]
    assert ours == near(r["folds"])
    assert values("CV", folds=folds, convention="ISLR2") == near([sum(ours) / 4])
    pooled = sum(error * folds.count(k) for k, error in enumerate(ours)) / len(folds)
    assert values("CV", folds=folds, convention="R") == near([pooled])


def test_step(case):
    read, r = case
    model = read()
    for by in "AIC", "BIC":
        for direction in "both", "forward", "backward":
            (end,) = es.stepwise(model, by, convention="step", direction=direction)
            assert end.subset == set(r[f"step {by} {direction}"]), (by, direction)


@pytest.mark.parametrize("case", [name for name in FILES if "origin" not in name], indirect=True)
def test_leaps(case):
    read, r = case
    model = read(dummies=True)
    found = es.select(model, keep=2)
    sizes = found.best.sizes[1:]
    for method, choices in {
        "exhaustive": [c for size in sizes for tie in found.best.ranked(size) for c in tie],
        "forward": [c for size in sizes for c in found.forward[size]],
        "backward": [c for size in sizes for c in found.backward[size]],
    }.items():
        assert [c.subset for c in choices] == [set(s.split("+")) for s in r[f"{method} subsets"]]
        for name in "rss", "adjr2", "cp", "bic":
            ours = [float(es.criterion(model, name, c.subset, convention="leaps")) for c in choices]
            assert ours == near(r[f"{method} {name}"]), (method, name)
