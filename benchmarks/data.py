"""An exact fit from a large CSV file against pandas with statsmodels, and arrays as regressions."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import Row, peak_memory, process, seconds

import exactsubset as es

PREDICTORS = 20
OURS = """import sys, exactsubset as es
model = es.read(sys.argv[1], response="y")
print(model.fit(*model.names).coefficients["x1"].evalf())"""
PEER = """import sys, pandas as pd, statsmodels.api as sm
frame = pd.read_csv(sys.argv[1])
print(sm.OLS(frame["y"], sm.add_constant(frame.drop(columns="y"))).fit().params["x1"])"""
SPELLINGS = {"4 decimals": "%.4f", "17 digits": "%.17g"}


def write(path, rows, spelling):
    random = np.random.default_rng(rows)
    slopes = random.normal(size=PREDICTORS)
    with path.open("w") as file:
        print(*(f"x{j + 1}" for j in range(PREDICTORS)), "y", sep=",", file=file)
        for _ in range(rows // 10_000):
            x = random.normal(size=(10_000, PREDICTORS))
            y = x @ slopes + random.normal(size=10_000)
            np.savetxt(file, np.column_stack([x, y]), spelling, ",")


def printed(code, path):
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    return list(map(float, done.stdout.split()))


def file_rows(path, name, spelling, quick):
    write(path, 100_000, spelling)
    assert np.isclose(printed(OURS, path), printed(PEER, path), rtol=1e-9)
    ours, peer = (process("-c", code, path, repeats=3) for code in (OURS, PEER))
    yield Row(f"fit from a 100,000 × 20 CSV file, {name}", ours, "pandas, statsmodels", peer, 1)
    if not quick:
        write(path, 1_000_000, spelling)
        long = process("-c", OURS, path, repeats=1)
        yield Row(f"the same at 1,000,000 rows, {name}", long, "10 times the above", 10 * ours, 1)
        yield from peak_memory("the same", 1, OURS, path)


def rows(quick):
    with tempfile.TemporaryDirectory() as folder:
        for name, spelling in SPELLINGS.items():
            yield from file_rows(Path(folder, "data.csv"), name, spelling, quick)
    table = np.random.default_rng(0).normal(size=(1000, 101))
    for name, array in ("4 decimals", table.round(4)), ("17 digits", table):
        ours = seconds(lambda array=array: es.read(array, response=-1), 5)
        peer = seconds(lambda array=array: list(map(repr, array.ravel().tolist())))
        yield Row(f"a 1,000 × 100 array to a Regression, {name}", ours, "`repr` alone", peer)
