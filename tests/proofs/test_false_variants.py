"""Each theorem's own file, with one thing changed, must not be proved."""

import pytest

from exactsubset.proofs import Theorem, prove_file, theorem_files
from exactsubset.proofs.refutation import Refuter

FILES = theorem_files()

#: For each theorem: a flipped sign, a dropped square and a dropped hypothesis, where it has them.
VARIANTS = {
    "normal_equations": [
        ("square(fit - P(v))", "square(fit + P(v))"),
        ("square(fit - P(v))", "y @ (fit - P(v))"),
        ('proof.assume(equal(P(y - fit), 0), "the normal equations")', ""),
        ("at={v: u}", "at={v: -u}"),
    ],
    "nested_inequality": [
        ("after <= before", "after >= before"),
        ("square(Q(y) - P(y))", "y @ (Q(y) - P(y))"),
        ('Projector("S", "T")', 'Projector("T")'),
    ],
    "reduction_identity": [
        ("square(r) - (z", "square(r) + (z"),
        ("(z @ r) ** 2", "(z @ r)"),
        ("proof.assume(unequal(z, 0))", ""),
        ("r - alpha * z", "r + alpha * z"),
        ("x - P(x)", "x"),
    ],
    "no_new_direction": [
        ("y - c * x", "y + c * x"),
        ("square(r),", "r @ x,"),
        ("proof.assume(equal(z, 0))", ""),
    ],
    "equality": [
        ("square(r - alpha * z)", "square(r + alpha * z)"),
        ("square(a * z)", "a * square(z)"),
        ("case(equal(z @ r, 0))", "case()"),
        ("case(equal(z, 0))", "case()"),
        ("case(unequal(z, 0))", "case()"),
        ("case(equal(after, square(r)))", "case()"),
    ],
    "frisch_waugh_lovell": [
        ("square(my - mt)", "square(my + mt)"),
        ("square(my - mt)", "my @ (my - mt)"),
        ("t - P(t)", "t"),
    ],
    "cost_of_dropping": [
        ("square(r) - square(e)", "square(e) - square(r)"),
        ("b**2", "b"),
        ('proof.assume(equal(x @ e, 0), "the normal equation for x")', ""),
        ('proof.assume(equal(P(e), 0), "the normal equations for S")', ""),
    ],
    "orthogonal_gain": [
        ("xc @ yc", "-xc @ yc"),
        ("square(xc)", "xc @ y"),
        ("equal(P(xc), 0)", "equal(centre(xc), 0)"),
    ],
    "idle_together": [
        ("square(P(y) - fit)", "square(P(y) + fit)"),
        ("square(P(y) - fit)", "y @ (P(y) - fit)"),
        ("proof.assume(equal(w @ r, 0))", ""),
    ],
    "pythagoras": [
        ("fitted(S) + RSS", "fitted(S) - RSS"),
        ("= fitted(S)'fitted(S)", "= |fitted(S)|"),
        ("given blocks S\n", "given blocks S, no intercept\n"),
    ],
    "r2_is_monotone": [
        ("R2(S) <= R2(S, T)", "R2(S) >= R2(S, T)"),
        ("R2(S) <= R2(S, T)", "sqrt(R2(S)) <= R2(S, T)"),
        ("R2(S, T)", "R2(T)"),
    ],
    "adjusted_r2": [
        ("> 1\n", "< 1\n"),
        ("> 1\n", ">= 1\n"),
        ("F(T given S) > 1", "t(T given S) > 1"),
        ("F(T given S)", "F(T)"),
    ],
    "best_is_no_worse": [
        ("<= RSS(forward", ">= RSS(forward"),
        ("<= RSS(backward", "< RSS(backward"),
        ("forward(k)", "forward(k + 1)"),
    ],
    "first_step_is_optimal": [
        ("forward(1) = best(1)\n", "forward(2) = best(2)\n"),
        ("forward(1) = best(1)\n", "backward(1) = best(1)\n"),
        ("p - 1", "p - 2"),
    ],
    "orthogonal_predictors": [
        (", orthogonal predictors", ""),
        ("backward(k) = best(k)", "RSS(backward(k)) > RSS(best(k))"),
        ("forward(k) = best(k)", "forward(k) = backward(k)"),
    ],
}
CASES = [(name, *change) for name, changes in VARIANTS.items() for change in changes]


def test_every_theorem_has_variants():
    assert VARIANTS.keys() == FILES.keys()


@pytest.mark.parametrize(("name", "old", "new"), CASES)
def test_the_variant_is_rejected(name, old, new, tmp_path, monkeypatch):
    source = FILES[name].read_text(encoding="utf-8")
    assert old in source
    if FILES[name].suffix == ".py":
        exec(source.replace(old, new), found := {})
        results = [x.check() for x in found.values() if isinstance(x, Theorem)]
        assert any("is rejected" in result.remark for result in results if not result)
        return
    # The first section that the change touches, and the first line of it that differs.
    section = next(part for part in source.split("\ntheorem ")[1:] if old in part + "\n") + "\n"
    lines = section.replace(old, new).splitlines()[1:]
    changed = [x for x in lines if x and not x.startswith("given") and x not in section.split("\n")]
    claim = (changed or [lines[1]])[0]
    (path := tmp_path / "variant.theorem").write_text(f"{lines[0]}\n{claim}", encoding="utf-8")
    assert [result.verdict for result in prove_file(path, time_limit=60)] == ["refuted"]
    # And the reasoning would not have accepted it, had the sampler missed the data.
    monkeypatch.setattr(Refuter, "sample", lambda self, *_: setattr(self, "defined", True))
    assert not any(prove_file(path))
