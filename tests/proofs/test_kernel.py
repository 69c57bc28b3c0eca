"""The kernel's rules, against projections worked out on rows of fractions."""

from fractions import Fraction
from random import Random

import oracle
import pytest

from exactsubset import InputError
from exactsubset.proofs import (
    Projector,
    Proof,
    Rejected,
    equal,
    scalar,
    square,
    theorem,
    unequal,
    vector,
)
from exactsubset.proofs.kernel import atom, project

P, Q = Projector("S"), Projector("S", "T")
x, y, v, a = vector("x"), vector("y"), vector("v"), scalar("a")


def test_reducing_words_never_changes_an_inner_product():
    rng = Random(0)
    rows = {name: [Fraction(rng.randint(-5, 5)) for _ in range(6)] for name in "abcy"}

    def applied(word, name):
        u = rows[name]
        for space in reversed(word):
            left, _ = oracle.residuals(u, [rows[member] for member in space])
            u = [entry - rest for entry, rest in zip(u, left, strict=True)]
        return u

    def random_part():
        word = [frozenset(rng.sample("abc", rng.randint(1, 3))) for _ in range(rng.randint(0, 3))]
        part = (), (name := rng.choice("abcy"))
        for space in reversed(word):
            part = project(space, part)
        return part, applied(word, name)

    for _ in range(200):
        (s, u), (t, w) = random_part(), random_part()
        name, part = atom(s, t)
        assert oracle.inner(u, w) == oracle.inner(rows[name], applied(*part))
        assert atom(s, t) == atom(t, s)


@pytest.mark.parametrize(
    "step",
    [
        lambda p: p.show(equal(square(x) / square(x), 1)),
        lambda p: p.show(equal(0 * (1 / a), 0)),
        lambda p: p.show(equal(a / (a - a), a / (a - a))),
        lambda p: p.show(equal(P(Projector("T")(y)), Projector("T")(P(y)))),
        lambda p: p.show(equal(Q(y), P(y))),
        lambda p: p.show(x @ y >= 0, excess=x @ y),
        lambda p: p.show(a**3 >= 0, excess=a**3),
        lambda p: p.show(square(x) <= 0, excess=-square(x)),
        lambda p: p.show(square(x) > 0, excess=square(x)),
        lambda p: p.assume(a >= 0),
        lambda p: p.assume(unequal(P(y) - P(P(y)), 0)),
        lambda p: p.assume(unequal(1 / a, 0)),
        lambda p: p.minimum(square(y - v), square(y - v), 0 * a**2, at={v: y}),
        lambda p: p.minimum(square(v) + 1, 0 * square(y), square(v) + 1, at={v: 0 * y}),
        lambda p: p.minimum(square(Projector("v")(v) - y), 0 * a, square(v - y), at={v: y}),
        lambda p: (p.assume(equal(a, 1)), p.minimum(a**2, 0 * square(y), a**2, at={a: 0})),
        lambda p: (p.assume(equal(a, 1)), p.assume(equal(a, 2))),
    ],
)
def test_a_step_that_does_not_follow_is_rejected(step):
    with pytest.raises(Rejected):
        step(Proof())


def test_a_hypothesis_ends_with_its_case():
    proof = Proof()
    with proof.case(unequal(x, 0)):
        proof.show(equal(square(x) / square(x), 1))
    with pytest.raises(Rejected, match="needs the hypothesis"):
        proof.show(equal(square(x) / square(x), 1))


@pytest.mark.parametrize(
    "write",
    [
        lambda: x * y,
        lambda: x + a,
        lambda: 0.5 * x,
        lambda: a <= a <= a,
        lambda: Proof().show(x == y),
    ],
)
def test_ill_formed_terms_are_errors(write):
    with pytest.raises(InputError):
        write()


def test_a_theorem_must_show_something():
    assert not theorem("Nothing")(lambda proof: proof.assume(equal(x, 0))).check()
