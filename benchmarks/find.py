"""`find`: the three known minima, and nice data. Each row is the slowest of its seeds.

The searches are timed in a process that has already loaded the library. Whole commands are timed
apart, as most of their time is Python's start.
"""

from random import Random

import hypothesis
from timing import Row, command, import_sympy, seconds

import exactsubset as es
from exactsubset import strategies
from exactsubset.claims import Scope, Verdict, judge, parse_claim

FORWARD = "gap(forward(2)) > 0"
MINIMA = [
    ("forward misses the best pair of 3", FORWARD, 3, 4),
    ("backward misses the best one of 3", "gap(backward(1)) > 0", 3, 4),
    ("both miss the best pair of 4", f"{FORWARD} and gap(backward(2)) > 0", 4, 5),
]


def rows(quick):
    es.find(FORWARD)
    for job, claim, predictors, least in MINIMA:
        options = {"predictors": predictors, "full_rank": True, "no_ties": True}
        found, slowest = _each_seed(5 if quick else 20, claim, options)
        minimal = sum(data.rows == least and _entries(data) <= {0, 1, 2} for data in found)
        assert minimal == len(found), f"{job}: only {minimal} of {len(found)} seeds are minimal"
        yield Row(f"{job}: minimal on {minimal} of {len(found)} seeds", slowest, "limit", 2, 1)

    ours = seconds(lambda: es.find(FORWARD, full_rank=True, no_ties=True))
    yield Row(MINIMA[0][0], ours, "hypothesis alone", seconds(_hypothesis_alone, repeats=1))

    for predictors, limit in (3, 0.1), (4, 1), (5, None):
        seeds = 10 if quick or not limit else 100
        found, slowest = _each_seed(seeds, FORWARD, {"predictors": predictors, "nice": True})
        distinct = len({tuple(sorted(rss for _, rss in data.table())) for data in found})
        assert distinct >= 0.95 * seeds, f"only {distinct} distinct tables in {seeds} seeds"
        job = f"nice, {predictors} predictors: {distinct} distinct tables in {seeds} seeds"
        yield Row(job, slowest, "limit" if limit else "time limit", limit or 10, limit and 1)

    peer = import_sympy()
    for options in ["--nice"], ["--full-rank", "--no-ties"]:
        job = f"the whole command, {' '.join(options)}"
        yield Row(job, command("find", FORWARD, *options), "import sympy", peer)


def _each_seed(seeds, claim, options):
    found = {}

    def search(seed):
        found[seed] = es.find(claim, seed=seed, **options).sample

    slowest = max(seconds(lambda seed=seed: search(seed), repeats=2) for seed in range(seeds))
    return list(found.values()), slowest


def _entries(data):
    return {entry for column in data.columns for entry in column}


def _hypothesis_alone():
    claim = parse_claim(FORWARD)
    hypothesis.find(
        strategies.regressions(3, (4, 8), (0, 9), full_rank=True, no_ties=True),
        lambda model: judge(claim, Scope.of(model, exact=True)).verdict == Verdict.HOLDS,
        settings=hypothesis.settings(database=None, deadline=None, max_examples=2000),
        random=Random(0),
    )
