"""Criteria, tests and stepwise selection in claims, on data and on tables."""

import pytest
from cases import D_PREDICTORS, D_RESPONSE

import exactsubset as es

D = "given " + ", ".join(f"{k} = {tuple(x)}" for k, x in {**D_PREDICTORS, "y": D_RESPONSE}.items())
PERFECT = D.rpartition("y = ")[0] + "y = a + b"
TIED = "given y = (3, 3, 0, 1, -1), u = (1, 0, 0, 0, 0), v = (0, 1, 0, 0, 0)"
RANGE = "given t in (0, 1), y = (1, 0, 0, t), A = (1, 2, 3, 4), B = (0, 1, 1, 0)"
TWO = "given n = 10, RSS(A) = 100, RSS(A, B) = "
R2 = "given n = 20, R2(A) = 0.5, R2(B) = 0.6, R2(C) = 0.1, R2(A, B) = 0.7"
LIKELIHOODS = "given logLik() = -20, logLik(A) = -15, logLik(B) = -18, logLik(A, B) = -14.5"
UNITS = (
    "given no intercept, y = "
    + str((1,) * 12)
    + "".join(f", x{j} = {tuple(int(i == j) for i in range(12))}" for j in range(12))
)
SINGLES = "given " + ", ".join(f"RSS(x{i}) = {max(i, 1)}" for i in range(40))


def judged(premises, claim):
    report = es.check_text(f"{premises}\ngiven illustrative\n{claim}")
    return (report.errors or report.claims)[0]


@pytest.mark.parametrize(
    ("premises", "claim"),
    [
        # From R 4.2.2.
        (D, "AIC(a, c under R) = 17.441289230, BIC(a, c under R) = 17.759055396"),
        (D, "AIC(a, c under step) = -7.261727302, Cp(a, c under leaps) = 2.046561355"),
        (D, "BIC(a, c under leaps) = -28.950122868, adjR2(a, c) = 0.9827868852"),
        (D + ", no intercept", "R2(a, c) = 0.9970420237, adjR2(a, c) = 0.9960560316"),
        # Each other formula, written out.
        (D, "s2 = RSS(a, b, c)/4, df(a) = 6, RSE(a)^2 = MSE(a) = RSS(a)/6"),
        (D, "Cp(a under ISLR2) = AIC(a under SRM) = (RSS(a) + 2 s2)/8 = s2 AIC(a under ISLR1)"),
        (D, "BIC(a under ISLR2) = (RSS(a) + ln(8) s2)/8 = s2 BIC(a under ISLR1late)"),
        (D, "AIC(a under Frees) = 8 ln(RSS(a)/6) + 8 ln(2 pi) + 8 + 1 + 3"),
        (D, "AIC(a under MAS-I) = 8 ln(RSS(a)/8) + 8 (1 + ln(2 pi)) + 4 = AIC(a under R) - 2"),
        (D, "BIC(a under statsmodels) = BIC(a under SAS) + 8 + 8 ln(2 pi)"),
        (D, "t(a given c)^2 = F(a given c), t(a given c) se(a given c) = slope(a given c)"),
        (D, "sum(leverage(a, b)) = 3, LOOCV(a) = PRESS(a)/8"),
        (D + ", folds (1, 2, 3, 4, 5, 6, 7, 8)", "CV(a, c) = LOOCV(a, c)"),
        (D + ", f = (1, 2, 1, 2, 1, 2, 1, 2), folds f", "models(best) = 8, CV(0 by best) = CV()"),
        (D + ", full model a, c", "Cp(a, c under leaps) = 3"),
        (D + ", s2 = 2", "Cp(a under leaps) = RSS(a)/2 - 4"),
        (D + ", convention R, leaps", "AIC(a, c) = 17.44, Cp(a, c) = 2.05, BIC(a, c) = 17.76"),
        (D, "Cp(a, a^2 under leaps) = RSS(a, a^2)/s2 - 2"),
        # Under every convention.
        (D, "AIC(a, c) < AIC(a) and best(by BIC) = best(by AIC) = {a, c}"),
        (D, "ties(best(by Cp)) = {{a, c}}, best(by PRESS) = best(by PRESS among best)"),
        (D, "stepwise(by AIC) = stepwise(by F > 4, F < 3.9) = backward(by p > 0.05) = {a, c}"),
        (D, "step(0 by Cp) = {}, step(1 by Cp) = {c}, step(9 by Cp) = {a, c}"),
        (D + ", max size 1", "stepwise(backward by AIC) = best(by BIC) = {c}"),
        (D + ", force in b", "b in stepwise(by p < 0.05), models(forward) = 4"),
        (D + ", start {a, b}", "step(1 by BIC) = {a, b, c}"),
        (D, "models(forward) = 7, models(stepwise(forward by AIC)) = 7"),
        ("", "models(best, 20) = 1048576, models(forward, 20) = models(backward, 20) = 211"),
        (D, "nth(1, best(1)) = {c}, nth(2, best(1)) = {a}, nth(3, best(1)) = {b}"),
        (TIED, "nth(2, best(1)) != best(1), AIC(u) = AIC(v), p(u) = p(v)"),
        (TIED, "ties(stepwise(forward by adjR2)) = {{u, v}}"),
        (TIED, "ties(stepwise(by p < 0.9)) = {{u, v}}, p(u) <= p(v)"),
        (D + ", max size 1, time limit 60", "best(by AIC) = best(1) = {c}"),
        (PERFECT, "AIC(a, b) = -infinity < AIC(a), F(a, b) = infinity, p(a, b) = 0"),
        (PERFECT, "ties(best(by AIC)) = {{a, b}, {a, b, c}}, stepwise(backward by BIC) = {a, b}"),
        # 16⁴·4¹ = 8⁴·4³: a tie in BIC across sizes.
        ("given n = 4, RSS() = 16, RSS(A, B) = 8", "BIC(under R) = BIC(A, B under R)"),
        # A p-value that is exactly at its threshold.
        ("given n = 5, RSS() = 20, RSS(A, B) = 1", "p(A, B) = 1/20 and not p(A, B) < 0.05"),
        (RANGE, "adjR2(A) < 1 and Cp(A, B under leaps) = 3 and count(best(by Cp)) <= 2"),
        (TWO + "80", "best(by AIC under R among listed) = {A, B}"),
        (TWO + "80, convention ISLR2", "best(by AIC among listed) = {A}, Cp(B) >= Cp(A) - 2"),
        (TWO + "80", "best(by adjR2 among listed) = {A, B}"),
        (TWO + "80", "best(by BIC under leaps among listed) = {A}"),
        (R2, "forward(1) = {B}, R2(A, C) >= 0.5, adjR2(A) = 0.4722, F(A given B) = 17/3"),
        (R2, "best(by AIC under R among listed) = {A, B}"),
        (R2 + ", TSS = 200", "RSS(A) = 100, gap(A) = 20, MSE(A) = 100/18"),
        ("given n = 12, MSE(A) = 4, MSE(B) = 3, TSS = 100", "RSS(best(1)) = 30, R2(A) = 0.6"),
        ("given RSS() = 300, RSS(A) = 100, R2(A) = 0.667", "R2(A) = 0.667"),
        (LIKELIHOODS, "forward(1) = best(by AIC) = {A}, AIC(A under statsmodels) = 34"),
        ("given AIC() = 5, AIC(A) = -2, AIC(B) = 1, AIC(A, B) = 0", "stepwise(by AIC) = {A}"),
    ],
    ids=lambda text: text[-40:],
)
def test_holds(premises, claim):
    entry = judged(premises, claim)
    assert entry.verdict == "holds", entry


@pytest.mark.parametrize(
    ("premises", "claim", "verdict", "message"),
    [
        (D, "AIC(a, c) = 17.441", "ambiguous", "holds only under R\n"),
        (D, "AIC(a, c) = 17.5", "wrong", "matches no convention"),
        (
            D,
            "AIC(a, c) = 17.5",
            "wrong",
            "under step: AIC = n ln(RSS/n) + 2p; AIC(a, c) is about -7",
        ),
        (D, "best(by BIC) = {a}", "wrong", "under every convention, best(by BIC) is {a, c}"),
        (D, "AIC(a under R) = 1", "wrong", "AIC under R is −2ℓ + 2(p + 1)"),
        (D, "1 = 1 and best(by BIC) != best(by AIC)", "wrong", "every convention"),
        (TWO + "80", "best(by AIC among listed) = {A, B}", "ambiguous", "R, step, statsmodels\n"),
        (TWO + "78", "best(by BIC among listed) = {A}", "ambiguous", "ISLR2, ISLR1, ISLR1late\n"),
        (PERFECT, "best(by AIC) = {a, b}", "ambiguous", "{a, b} or {a, b, c}"),
        (TIED, "step(1 by adjR2) = {u}", "ambiguous", "add u or add v"),
        (TIED, "nth(2, best(1)) = {u}", "ambiguous", "tie"),
        (TWO + "80", "best(by AIC) = {A}", "undecided", "among listed"),
        ("given RSS(A) = 3", "MSE(A) = 0.5", "undecided", "number of rows"),
        ("given n = 9, RSS(A) = 3, RSS(B) = 4", "Cp(A) = 1", "undecided", "RSS(A, B)"),
        (TWO + "80", "adjR2(A) < 0", "undecided", "RSS()"),
        (R2, "R2(A, C) >= 0.6", "undecided", "R2(A, C) (at least 0.5 and at most 1)"),
        (R2, "RSS(A) = 1/2", "undecided", "state the TSS"),
        (R2, "AIC(A under R) < 0", "undecided", "needs the RSS"),
        (R2, "PRESS(A) = 1", "undecided", "rows of the data"),
        ("given AIC(A) = 3, AIC(B) = 4", "AIC(A, B) < 3", "undecided", "AIC(A, B)"),
        (SINGLES, "RSS(forward(20)) <= 1", "undecided", "the table does not give"),
        (SINGLES, "RSS(best(3)) <= 1", "undecided", "the table does not give"),
        (UNITS, "forward(3) ⊆ forward(6) and forward(6) ⊆ forward(9)", "error", "too many"),
        (PERFECT, "Cp(a) = 1", "error", "s² is 0"),
        (PERFECT, "F(c given a, b) = 0", "error", "already fits perfectly"),
        (D, "BIC(a under Frees) = 1", "error", "Frees does not define BIC"),
        (D, "AIC(a under ISLR) = 1", "error", "ISLR2 or ISLR1"),
        (D, "best(by AIK) = {a}", "error", "did you mean `AIC`"),
        (D + ", max size 1", "dropped(1) = b", "error", "above the size cap"),
        (D, "CV(a) = 1", "error", "needs the folds"),
        (D + ", folds (1, 2)", "CV(a) = 1", "error", "2 entries, but the data has 8"),
        (D + ", validation (0, 1, 2, 0, 0, 0, 0, 0)", "1 = 1", "error", "`2` does not say"),
        (D, "stepwise(by F > 3, F < 4) = {a}", "error", "at least as strict"),
        (D, "forward(by p > 0.05) = {a}", "error", "threshold to add"),
        (D, "stepwise(by p) = {a}", "error", "needs a threshold"),
        ("given R2(A) = 56", "1 = 1", "error", "% sign"),
        ("given RSS() = 500, RSS(A) = 380, R2(A) = 0.9", "1 = 1", "error", "contradicts RSS(A)"),
        (D + ", AIC(a) = 1", "1 = 1", "error", "contradicts"),
    ],
    ids=lambda text: text[-30:],
)
def test_does_not_hold(premises, claim, verdict, message):
    entry = judged(premises, claim)
    assert (entry.verdict, message in entry.render()) == (verdict, True), entry


def test_a_table_of_r2_obeys_the_nested_inequality():
    (violation,) = es.RssTable({"A": "0.6", ("A", "B"): "0.5"}, measure="R2").violations()
    assert "R2(A, B) = 0.5 is less than R2(A) = 0.6" in violation.message


def test_the_working_shows_the_formula():
    claims = "Cp(a under leaps) > 0\nF(a given c) > 1\nstepwise(by BIC under R) = best(by MSE)"
    shown = es.check_text(f"{D}\n{claims}").render(explain=True)
    for line in "RSS/s² − n + 2p, with s² = RSS/(n − p) of {a, b, c}", "F is ((RSS₀", "add c":
        assert line in shown


def test_python_will_not_guess_a_convention():
    model = es.Regression(D_RESPONSE, D_PREDICTORS)
    result = es.criterion(model, "AIC", "a", "c")
    assert float(result.values["R"]) == pytest.approx(17.441289230)
    with pytest.raises(es.CannotTell, match="depends on the convention"):
        result.value  # noqa: B018
    table = es.RssTable({(): 200, "A": 100, "B": 150, ("A", "B"): 80}, n=10)
    with pytest.raises(es.InputError, match="different steps"):
        es.stepwise(table, "AIC")
