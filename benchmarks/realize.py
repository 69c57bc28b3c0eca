"""How often and how fast `realize` decides, and what it costs `check`."""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from timing import ROOT, Row, command

import exactsubset as es

sys.path.append(str(ROOT / "tests"))
from realizability.samples import made_up_table, rounded_table

#: Clear of the seeds that the tests use, and that the search was tuned on.
FIRST_SEED = 10_000
TIME_LIMITS = {rounded_table: 3, made_up_table: 10}

TABLE = """\
given RSS() = 500, RSS(A) = 380, RSS(B) = 410, RSS(C) = 430
given RSS(A, B) = 320, RSS(A, C) = 350, RSS(B, C) = 210
best(2) = {B, C}
"""


def experiment(make, count):
    """The verdicts, and the seconds of computing for each, with its data, reason and repair."""
    verdicts, times = Counter(), []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        table = make(Random(seed))
        start = time.process_time()
        result = es.realize(table, time_limit=TIME_LIMITS[make])
        _ = result.data, result.reason
        if repair := result.repair:
            verdicts["mended"] += 1
            verdicts["mended with the same choices"] += not repair.lost
        times.append(time.process_time() - start)
        verdicts[str(result.verdict)] += 1
    return verdicts, times


def rows(quick):
    for name, make, count, wanted, share in (
        ("rounded from data", rounded_table, 500, ["realizable"], 0.95),
        ("made up", made_up_table, 200, ["realizable", "impossible"], 0.90),
    ):
        count //= 10 if quick else 1
        verdicts, times = experiment(make, count)
        if make is rounded_table and verdicts["impossible"]:
            raise AssertionError("a table from real data was called impossible")
        done = sum(verdicts[verdict] for verdict in wanted)
        outcome = ", ".join(f"{n} {verdict}" for verdict, n in sorted(verdicts.items()))
        outcome += " (**too few decided**)" * (done < share * count)
        yield Row(f"median of {count} tables {name}: {outcome}", median(times), "limit", 1, 1)
    with tempfile.TemporaryDirectory() as folder:
        for name, copies in ("a three-predictor table", 1), ("200 such tables", 200):
            times = []
            for premise in "", "given illustrative\n":
                path = Path(folder, "table.claims")
                path.write_text(f"example\n{TABLE}{premise}" * copies)
                times.append(command("check", path))
            yield Row(f"`check`, {name}", times[0], "`given illustrative`", times[1])
