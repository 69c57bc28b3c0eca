import shutil
import subprocess
from fractions import Fraction
from random import Random

import oracle
import pytest

import exactsubset as es

_random = Random(4)
DATA = {name: [_random.randint(1, 30) for _ in range(40)] for name in ("a", "b", "c", "y")}
DATA |= {"g": _random.choices("pqr", k=40), "h": _random.choices(["No", "Yes"], k=40)}
DATA["k"] = _random.choices([4, 10, 6], k=40)

FORMULAS = [
    "y ~ .",
    "y ~ . - a - k",
    "y ~ a * b * c - a:b:c",
    "y ~ (a + b + g)^2",
    "y ~ a:b + b + I(a^2) + I((b - 3)/2)",
    "y ~ g * h",
    "y ~ a + a:g",
    "y ~ a:g",
    "y ~ g + g:h",
    "y ~ 0 + g + h + a",
    "y ~ a * g - 1",
    "y ~ factor(k) + I(a * b) + I(-c)",
    "y ~ (a + b):(c + h)",
    "y ~ k + factor(k) + I(k^3)",
    "y ~ 1",
]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_columns_are_named_and_coded_as_r_does(tmp_path):
    rows = [list(DATA), *zip(*DATA.values(), strict=True)]
    (tmp_path / "d.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    script = "d <- read.csv('d.csv')\n" + "".join(
        f"m <- lm({f}, d); cat(format(deviance(m), digits=15), names(coef(m)), '\\n', sep=';')\n"
        for f in FORMULAS
    )
    (tmp_path / "s.R").write_text(script)
    done = subprocess.run(["Rscript", "s.R"], cwd=tmp_path, capture_output=True, check=True)
    for formula, line in zip(FORMULAS, done.stdout.decode().splitlines(), strict=True):
        rss, *labels, _ = line.replace(" ", "").split(";")
        model = es.read(tmp_path / "d.csv", formula=formula, dummies=True)
        whole = es.read(tmp_path / "d.csv", formula=formula)
        assert list(model.labels) == labels, formula
        assert float(model.rss(*model.names)) == pytest.approx(float(rss), rel=1e-11)
        assert whole.rss(*whole.names) == model.rss(*model.names)


def test_a_factor_enters_whole_unless_asked():
    data = {"g": list("ppqqrr"), "x": [1, 2, 4, 3, 6, 5], "y": [1, 2, 9, 10, 2, 1]}
    assert es.read(data).names == ("g", "x")
    assert es.forward(es.read(data))[1][0].subset == {"g"}
    assert es.read(data).rss("g") == es.read(data, intercept=False).rss("g") == Fraction(3, 2)
    assert es.read(data, dummies=True).names == ("gq", "gr", "x")


def test_a_caret_on_a_column_is_its_power():
    model = es.read(DATA, formula="y ~ a + a^2 + b**3")
    assert model.names == ("a", "a^2", "b^3")
    assert model.rss("a^2") == oracle.rss(DATA["y"], [[a * a for a in DATA["a"]]])


def test_unusual_names_go_in_backticks():
    data = {"a b": [1, 2, 4], "x.1": [0, 1, 1], "my y": [1, 0, 2]}
    assert es.read(data, formula="`my y` ~ `a b`*x.1").names == ("a b", "x.1", "a b:x.1")


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ a b", "put \\+ between terms"),
        ("y ~ log(a)", "cannot read `log\\(a\\)`"),
        ("log(y) ~ a", "the response must be a column"),
        ("y ~ __import__(os)", "cannot read"),
        ("y ~ a/b", "cannot read"),
        ("y ~ aa", "unknown column `aa`; did you mean `a`"),
        ("y ~ a + y", "y is the response"),
        ("y ~ I(g^2)", "g must hold numbers"),
        ("y ~ a^99", "a whole number from 1 to 30"),
        ("y ~ I(((a^30)^30)^30)", "digits"),
        ("y ~ I(a/0)", "zero"),
        ("y ~ poly(a, 2)", "raw = TRUE"),
        ("y ~ a +", "in the formula: expected"),
    ],
)
def test_a_bad_formula(formula, message):
    with pytest.raises(es.InputError, match=message):
        es.read(DATA, formula=formula)


def test_a_vast_formula_is_refused():
    data = {f"x{i}": [1, 2] for i in range(40)} | {"y": [1, 2]}
    with pytest.raises(es.Refused, match="terms"):
        es.read(data, formula="y ~ .^9")
