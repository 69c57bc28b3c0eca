"""Tables for the tests and the benchmark: some from real data, and some made up."""

from itertools import combinations

import exactsubset as es
from exactsubset.numbers import fixed

FIRST = [500, 380, 410, 430, 320, 350, 210]
SECOND = [100, 60, 55, 70, 42, 40, 30]
NO_TOTAL = [None, 80, 90, 95, 70, 75, 40]
ABC = [200, 150, 160, 170, 120, 140, 80, 70]
FOUR = [200, 150, 160, 170, 180, 120, 140, 145, 80, 100, 90, 70, 85, 75, 60, 45]


def subsets(size):
    return [c for k in range(size + 1) for c in combinations("ABCDEFGHIJKL"[:size], k)]


def entries(size, figures):
    """The total, the singles, the pairs and so on, in the alphabet's order. None is a gap."""
    return {s: x for s, x in zip(subsets(size), figures, strict=False) if x is not None}


def random_data(random, size, rows):
    """Whole numbers, often strongly correlated. In three sets of ten, a predictor is collinear."""
    common, pull = [random.gauss(0, 1) for _ in range(rows)], random.choice([0, 0, 1, 3])
    xs = [[round(10 * (random.gauss(0, 1) + pull * z)) for z in common] for _ in range(size)]
    if random.random() < 0.3:
        target, *parts = random.sample(range(size), random.randint(2, min(4, size)))
        weights = {i: random.choice([-2, -1, 1, 2]) for i in parts}
        xs[target] = [sum(w * xs[i][row] for i, w in weights.items()) for row in range(rows)]
    slopes, noise = [random.choice([0, random.gauss(0, 1)]) for _ in xs], random.choice([1, 5, 20])
    y = [
        round(sum(b * x[row] for b, x in zip(slopes, xs, strict=True)) + random.gauss(0, noise))
        for row in range(rows)
    ]
    return es.Regression(y, dict(zip("ABCDEFGHIJKL", xs, strict=False)))


def rounded_table(random, sizes=range(2, 7)):
    """Printed to 0 to 4 places, with up to half of the entries left out. Half of them state n."""
    size = random.choice(sizes)
    data = random_data(random, size, random.randint(size + 1, 30))
    places, gaps = random.choice([0, 1, 2, 4]), random.choice([0, 0, 0.2, 0.5])
    kept = [s for s in subsets(size) if random.random() >= gaps] or [()]
    figures = {s: fixed(data.score(frozenset(s)), places) for s in kept}
    return es.RssTable(figures, n=random.choice([None, data.n]))


def made_up_table(random, sizes=(3, 4)):
    """As an author might: whole numbers that fall as predictors are added, some to pairs only."""
    size, steep = random.choice(sizes), random.choice([0.1, 0.25, 0.5])
    figures = {(): random.choice([100, 200, 500, 1000])}
    for subset in subsets(size)[1:]:
        least = min(figures[part] for part in combinations(subset, len(subset) - 1))
        figures[subset] = round(least * (1 - random.uniform(0.02, steep)))
    largest = random.choice([2, size, size])
    return es.RssTable({s: x for s, x in figures.items() if len(s) <= largest})
