import json

import pytest

import exactsubset as es

FILES = {
    "d.csv": "id,g,x,w,cost\n1,p,1,1,1\n2,p,2,2,2\n3,q,4,1,9\n4,q,3,2,10\n5,r,6,1,2\n6,r,5,2,1\n"
    "7,r,?,1,\n",
    "t.csv": 'Model,RSS,AIC\nNone,500,9\nA,380,7\nB,410,8\n"A,B",320,7.5\n',
    "step.txt": "y ~ a + g\n     Df Sum of Sq RSS AIC\n- a 1 1 11 3\n<none>  10 4\n- g 2 5 15 5\n",
}
DATA = 'given data "in/d.csv", response cost, missing "?"'


@pytest.fixture
def check(tmp_path):
    (tmp_path / "in").mkdir()
    for name, text in FILES.items():
        (tmp_path / "in" / name).write_text(text)

    def check(*lines):
        (tmp_path / "a.claims").write_text("\n".join(lines))
        return es.check(tmp_path / "a.claims")

    return check


@pytest.mark.parametrize(
    "lines",
    [
        (DATA, "given exclude id, w", "n = 6, RSS(g) = 3/2, best(2) = {g, x}, sum(cost) = 25"),
        (DATA, "given predictors g, dummies", "forward(1) = {gq}"),
        (DATA, "given predictors g", "given weights w", "RSS(g) = 2"),
        (DATA, "given predictors g", "given weights (1, 2, 1, 2, 1, 2, 9)", "RSS(g) = 2"),
        (DATA, "given predictors w, factors w, no intercept", "rank(w) = 2"),
        (DATA, 'given formula "cost ~ x + x^2 + g:x"', "best(3) = {x, x^2, g:x}"),
        ("given formula cost ~ g + w", 'given data "in/d.csv"', "best(2) = {g, w}, n = 6"),
        ('given table "in/t.csv"', "forward(1) = {A}, RSS(AB) = 320, AIC(B) = 8"),
        ('given table "in/t.csv"', "given RSS(C) = 300", "best(1) = {C}"),
        ('given table "in/step.txt", n = 20', "backward(1) = {g}", "df(g) = 17"),
    ],
)
def test_claims_about_files_hold(check, lines):
    report = check(*lines)
    assert report.exit_status == 0, report.render()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (['given data "no.csv"'], "cannot read"),
        (["given data d.csv"], "goes in quotes"),
        (['given data "in/d.csv", response cost'], "line 8, column x: `?` is not a number"),
        ([DATA, "given exclude idd"], "did you mean `id`?"),
        ([DATA, "given n = 7"], "has 6 rows"),
        ([DATA, "given x = (1, 2)"], "already a column"),
        (["given y = (1, 2), dummies"], "applies only to a file"),
        (['given table "in/t.csv"', DATA], "does not go with a table"),
        (['given table "in/t.csv"', "given RSS(A) = 1"], "contradicts"),
    ],
)
def test_faulty_premises(check, lines, message):
    report = check(*lines, "RSS() > 0")
    assert (report.exit_status, message in report.render()) == (2, True), report.render()


def test_select_takes_data_or_a_table(check, command, tmp_path):
    def best(name, *options):
        status, out, err = command("select", tmp_path / "in" / name, "--json", *options)
        assert status == 0, err
        return {entry["size"]: entry["rss"] for entry in json.loads(out)["best"]}

    assert best("t.csv") == {0: "500", 1: "380", 2: "320"}
    assert best("d.csv", "--response", "cost", "--predictors", "g")[1] == "3/2"
    assert "--dummies is for data" in command("select", tmp_path / "in/t.csv", "--dummies")[2]
