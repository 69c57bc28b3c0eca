"""A student who sits a Markdown paper by brute force, and shares no code with the product.

It reads only what is printed, and tells the kinds of question apart by their words.
"""

import re
from fractions import Fraction
from itertools import combinations
from math import log

import oracle

NONE = frozenset()


def sit(paper):
    """For each question: the letters of all the right options, or else the number to write."""
    return [answer(text) for text in re.split(r"(?m)^## Question .*$", paper)[1:]]


def answer(text):
    options = dict(re.findall(r"(?m)^- \((\w)\) (.*)$", text))
    words = " ".join(text.split())
    (solve,) = [solve for phrase, solve in KINDS.items() if phrase in words]
    found = solve(words, table(text))
    if not options:
        return found
    assert len(set(options.values())) == len(options)
    return [letter for letter, option in options.items() if says(option, found)]


def says(option, found):
    if isinstance(found, str):
        return option == found
    if isinstance(found, frozenset):
        return names(option) == found
    places = len(option.partition(".")[2])
    return abs(number(option) - Fraction(found)) <= Fraction(1, 2 * 10**places) * (
        isinstance(found, float)
    )


def number(text):
    return Fraction(text.replace("−", "-").replace("< 0.001", "0"))


def names(text):
    return frozenset(re.findall(r"x_\{?(\d)", text))


def table(text):
    rows = [line.strip("|").split("|") for line in text.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in row] for row in rows[:1] + rows[2:]]


def scores(rows):
    return {names(row[0]): number(row[1]) for row in rows[1:]}


def columns(rows):
    return [list(map(number, column[1:])) for column in zip(*rows, strict=True)]


def vector(name, words):
    return list(map(number, re.search(rf"{name} = \(([^)]*)\)", words)[1].split(",")))


def rows_of(words):
    return int(re.search(r"\\\(n = (\d+)\\\)", words)[1])


def models_in(words):
    return [names(found) for found in re.findall(r"\\\(\\\{(.*?)\\\}\\\)", words)]


def only(found):
    (one,) = found
    return one


def everything(rss):
    return NONE.union(*rss)


def walk(rss, start, steps, adding):
    """The models along a greedy path. A tie is an error."""
    path = [start]
    for _ in range(steps):
        moves = everything(rss) - path[-1] if adding else path[-1]
        path.append(only(oracle.lowest(rss, [path[-1] ^ {name} for name in moves])))
    return path


def by_hand(words, rows):
    x, y = columns(rows)
    return oracle.rss(y, [x])


def reduction(words, rows):
    return oracle.rss(vector("r", words), [vector("z", words)], intercept=False)


def no_change(words, rows):
    first, *others, y = columns(rows)
    assert oracle.residuals(y, [[1] * len(y), first])[0] == vector("r", words)
    before = oracle.rss(y, [first])
    idle = [i for i, x in enumerate(others, 2) if oracle.rss(y, [first, x]) == before]
    return frozenset(str(only(idle)))


def next_step(words, rows):
    rss, adding = scores(rows), "Forward selection" in words
    path = walk(rss, NONE if adding else everything(rss), 2, adding)
    return path[1] ^ path[2]


def three_searches(words, rows):
    rss = scores(rows)
    if "**best-subset**" in words:
        return only(oracle.best(rss, 2))
    adding = "**forward**" in words
    return walk(rss, NONE if adding else everything(rss), 2, adding)[2]


def forward_finds_best(words, rows):
    rss = scores(rows)
    path = walk(rss, NONE, 3, adding=True)
    return {
        (1, 2, 3): "At all three sizes",
        (1, 2): "At sizes one and two only",
        (1, 3): "At sizes one and three only",
        (1,): "At size one only",
    }[tuple(k for k in (1, 2, 3) if path[k] == only(oracle.best(rss, k)))]


def greedy_gap(words, rows):
    rss = scores(rows)
    return rss[walk(rss, NONE, 2, adding=True)[2]] - rss[only(oracle.best(rss, 2))]


def models_fitted(words, rows):
    kept = re.search(r"Of these, (\d+)", words)
    free = range(int(re.search(r"has (\d+) candidate", words)[1]) - int(kept[1] if kept else 0))
    if "**best-subset**" in words:
        return sum(1 for size in range(len(free) + 1) for _ in combinations(free, size))
    current = frozenset(free if "**backward**" in words else ())
    fitted = {current}
    for step in free:
        fitted |= {current ^ {name} for name in free[step:]}
        current ^= {step}
    return len(fitted)


def criteria(words, rows):
    rss, n, model = scores(rows), rows_of(words), only(models_in(words))
    k, full = len(model) + 1, everything(rss)
    fit = n * log(rss[model] / n)
    values = {
        "Mallows'": rss[model] / (rss[full] / (n - len(full) - 1)) - n + 2 * k,
        "the AIC": fit + 2 * k,
        "the BIC": fit + k * log(n),
        "the adjusted": 100 * (1 - (rss[model] / (n - k)) / (rss[NONE] / (n - 1))),
        "the mean squared": rss[model] / (n - k),
    }
    return float(only(value for name, value in values.items() if f"Calculate {name}" in words))


def path_then_criterion(words, rows):
    rss, n = scores(rows), rows_of(words)
    path = walk(rss, NONE, 4, adding=True)
    bic = {model: n * log(rss[model] / n) + (len(model) + 1) * log(n) for model in path}
    return only(oracle.lowest(bic, path))


def stepwise(words, rows):
    aic, current = scores(rows), NONE
    while True:
        near = [current, *(current ^ {name} for name in everything(aic))]
        if (following := only(oracle.lowest(aic, near))) == current:
            return current
        current = following


def partial_f(words, rows):
    rss, (small, large) = scores(rows), sorted(models_in(words), key=len)
    variance = rss[large] / (rows_of(words) - len(large) - 1)
    return float((rss[small] - rss[large]) / len(large - small) / variance)


def elimination(words, rows):
    """From the printed p-values, though the key is worked out from the RSS."""
    level = number(re.search(r"level of ([\d.]+\d)", words)[1])
    cells = {names(row[0]): row[2:] for row in rows[1:]}
    current = everything(cells)
    while current:
        negated = {name: -number(cells[current][int(name) - 1]) for name in current}
        assert -min(negated.values()) != level
        if -min(negated.values()) < level:
            break
        current -= {only(oracle.lowest(negated, current))}
    return current


KINDS = {
    "A straight line": by_hand,
    "once the new predictor has been added": reduction,
    "exactly as it was": no_change,
    "**second** step": next_step,
    "Which model with two predictors": three_searches,
    "At which of these sizes": forward_finds_best,
    "By how much": greedy_gap,
    "How many different models": models_fitted,
    "four candidate predictors gives": criteria,
    "best by BIC": path_then_criterion,
    "Stepwise selection starts": stepwise,
    "from the larger of the two": partial_f,
    "Backward elimination": elimination,
}
