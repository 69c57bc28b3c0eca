"""Random claims, proved with the sampler turned off, so that it cannot hide a faulty proof."""

import os
from itertools import islice
from random import Random

import oracle
import pytest

from exactsubset.claims import Scope, judge, parse_claim
from exactsubset.counterexamples import samples
from exactsubset.errors import InputError
from exactsubset.proofs import prove
from exactsubset.proofs.refutation import Refuter

#: PROOF_CLAIMS=2000 makes a long run.
CLAIMS = int(os.environ.get("PROOF_CLAIMS", 50))
SEED = int(os.environ.get("PROOF_SEED", 0))
RELATIONS = ["<=", "<=", ">=", ">=", "<", ">", "=", "!="]


@pytest.fixture(autouse=True)
def no_sampling(monkeypatch):
    def nothing(self, *_):
        self.defined = True

    monkeypatch.setattr(Refuter, "sample", nothing)


class Claims(Random):
    names = "ABC"

    def pick(self):
        size = self.randint(1, len(self.names))
        return f"{self.choice(['forward', 'backward', 'best'])}({size})"

    def model(self):
        if self.random() < 0.2:
            return self.pick()
        return ", ".join(self.sample(self.names, self.randint(0, len(self.names))))

    def addition(self):
        x, *given = self.sample(self.names, self.randint(1, len(self.names)))
        return f"{x} given {', '.join(given)}" if given else x

    def vector(self):
        x = self.choice([*self.names, "y", "ones"])
        fits = [f"{word}({self.model()})" for word in ("fitted", "residuals")]
        return self.choice([x, f"centred({x})", f"unexplained({self.addition()})", *fits])

    def number(self, word):
        if word in ("F", "t", "se", "slope", "alpha", "reduction"):
            return f"{word}({self.addition()})"
        if word == "dot":
            return f"dot({self.vector()}, {self.vector()})"
        return word if word in "n01" else f"{word}({self.model()})"

    def comparison(self):
        if self.random() < 0.1:
            return (
                f"{self.pick()} {self.choice(['=', '⊆', '!='])} {self.choice([self.pick(), '{A}'])}"
            )
        if self.random() < 0.12:
            other = self.choice(
                ["⊥ " + self.vector(), "= " + self.vector(), "= 0", "in span(ones, A)"]
            )
            return f"{self.vector()} {other}"
        family = self.choice(
            ["RSS RSS reduction gap 0", "RSS", "R2 adjR2 0 1", "rank df n 1", "MSE RSS 0",
             "F t 0 1", "slope alpha se 0", "dot RSS 0", "Cp rank"]
        ).split()  # fmt: skip
        a, b, c = (self.number(self.choice(family)) for _ in range(3))
        shapes = [a, a, a, f"{a} + {c}", f"{a} - {c}", f"{a} * {c}", f"2*{a}", f"{a}/{c}"]
        shapes += [f"max({a}, {c})", f"sqrt({a})", f"abs({a})"]
        return f"{self.choice(shapes)} {self.choice(RELATIONS)} {b}"

    def claim(self):
        self.names = self.choice(["AB", "AB", "ABC"])
        a, b = self.comparison(), self.comparison()
        return self.choice([a, a, f"if {a} then {b}", f"{a} or {b}", f"not {a} or not {b}"])


def against(claim, names, intercept):
    tree = parse_claim(claim)
    for data in islice(samples(names, intercept=intercept), 150):
        try:
            if judge(tree, Scope.of(data.model, exact=True)).verdict in ("wrong", "ambiguous"):
                return data
        except InputError:
            continue
    return None


def test_no_data_is_found_against_a_proved_claim():
    claims, verdicts = Claims(SEED), []
    for _ in range(CLAIMS):
        claim, intercept = claims.claim(), claims.random() < 0.8
        names = tuple(claims.names)
        result = prove(claim, predictors=names, intercept=intercept, time_limit=0.5)
        verdicts.append(result.verdict)
        assert not (result and against(claim, names, intercept)), (claim, names, intercept)
    assert min(map(verdicts.count, ("proved", "refuted"))) > CLAIMS / 10


def test_claims_about_any_number_of_predictors_hold_by_brute_force():
    rng, proved = Random(SEED), 0
    sizes = ["k", "k", "k + 1", "1", "2", "p", "p - 1", "0"]
    for _ in range(CLAIMS // 2):
        first = rng.choice(sizes)
        second = rng.choice([first, rng.choice(sizes)])
        (a, i), (b, j) = [
            (rng.choice(["forward", "backward", "best"]), size) for size in (first, second)
        ]
        relation = rng.choice(["<=", "<=", "<=", "=", "<"])
        if not prove(f"RSS({a}({i})) {relation} RSS({b}({j}))", predictors="any", time_limit=2):
            continue
        proved += 1
        for p in [1, 2, 3, 4, 5] * 8:
            rows = rng.randint(1, p + 3)
            y, *columns = ([rng.randint(0, 2) for _ in range(rows)] for _ in range(p + 1))
            table = oracle.all_rss(y, dict(zip("ABCDE", columns, strict=False)))
            full = max(table, key=len)
            reached = {
                "forward": oracle.greedy(table, frozenset(), full),
                "backward": oracle.greedy(table, full, frozenset()),
                "best": {size: oracle.best(table, size) for size in range(p + 1)},
            }
            for k in range(p + 1):
                value = {"k": k, "k + 1": k + 1, "p": p, "p - 1": p - 1, "0": 0, "1": 1, "2": 2}
                for s in reached[a].get(value[i], ()):
                    for t in reached[b].get(value[j], ()):
                        if a == b != "best" and not (s <= t or t <= s):
                            continue  # one line takes one path
                        holds = {"<=": table[s] <= table[t], "<": table[s] < table[t]}
                        assert holds.get(relation, table[s] == table[t]), (a, i, relation, b, j)
    assert proved > CLAIMS / 25
