import json
from fractions import Fraction

import pytest

import exactsubset as es
from exactsubset.datafiles import CellError, read_printed_table, table_of
from exactsubset.leastsquares import measure_named


@pytest.fixture
def table(tmp_path):
    def read(text, **options):
        (tmp_path / "t.txt").write_text(text)
        return es.read_table(tmp_path / "t.txt", **options)

    return read


def figures(table):
    printed = table.printed(table.measure)
    return {"".join(sorted(s)): Fraction(str(x)) for s, x in printed.items()}


LAYOUTS = {
    "quoted lists": 'Model,RSS\nNone,500\nA,380\nB,410\n"A,B",320\n',
    "bare commas": "Model,RSS\n{},500\n{A},380\n{B},410\n{A, B},320\n",
    "spaces": "Predictors,SSE\n,500\nA,380\nB,410\nA B,320\n",
    "plus": "subset;SSR(es)\nIntercept only;500\nA;380\nB;410\nA + B;320\n",
    "words": "Model\tSSR\n∅\t500\nA only\t380\nB only\t410\nA and B only\t320\n",
    "run together": "Model,RSS\n(0),500\nA,380\nB,410\nAB,320\n",
    "I is empty": "Model,RSS\nI,500\nA,380\nB,410\nAB,320\n",
    "I is a member": 'Model,RSS\nI,500\n"I, A",380\n"I, B",410\n"I, A, B",320\n',
    "formulas": "model,rss\ny ~ 1,500\ny ~ A,380\ny ~ 1 + B,410\ny ~ A + B,320\n",
    "equations": "Model,RSS\ny = β₀ + ε,500\ny = β₀ + β₁A + ε,380\nβ0 + β2*B,410\nβ0+β1 A+β2 B,320",
    "beside changes": "Variable added,Model,RSS\n,(intercept only),500\nA,A,380\nB,B,410\n"
    "B,A B,320",
    "beside counts": "Model,Size,Variables,df,SSE\n1,0,None,9,500\n2,1,A,8,380\n3,1,B,8,410\n"
    "4,2,A B,7,320\n",
    "beside labels": "Model,Has,RSS\nM0,none,500\nM1,A,380\nM2,B,410\nM3,A+B,320\n",
    "beside SSR": "Model,SSR,SSE\nNone,0,500\nA,120,380\nB,90,410\nA B,180,320\n",
    "marks": "Vars,RSS,A,B\n0,500,,\n1,380,X,\n1,410,,X\n2,320,X,X\n",
    "ones": ",(Intercept),A,B,rss\n0,1,0,0,500\n1,1,1,0,380\n1,1,0,1,410\n2,1,1,1,320\n",
    "titled": "Table 3: RSS of each model\n\nModel,RSS\nNone,500\n\nA,380\nB,410\nA B,320\n,\n",
    "across": "Model,None,A,B,A+B\nRSS,500,380,410,320\n",
    "two panels": "Model,RSS,,Model,RSS\nNone,500,,B,410\nA,380,,A B,320\n",
    "markdown": "| Model | RSS |\n|---|--:|\n| ∅ | 500 |\n| A | 380 |\n| B | 410 |\n| A, B | 320 |",
    "aligned": "RSS by model\nVariables in model   RSS\nNone   500\nA      380\nB      410\n"
    "A B    320\n",
    "typed": "k Variables in model SSE df\n0 None 500 9\n1 A 380 8\n1 B 410 8\n2 A B 320 7\n",
    "typed commas": "Model RSS\nNone 500\nA 380\nB 410\nA,B 320\n",
    "R frame": "  model rss\n1  none 500\n2     A 380\n3     B 410\n4   A B 320\n",
    "R row names": "      RSS\nnone  500\nA     380\nB     410\nA+B   320\n",
    "R step": "Start:  AIC=1\ny ~ 1\n\n       Df Sum of Sq RSS AIC\n+ A 1 120 380 3\n"
    "+ B 1 90 410 4\n<none>     500 5\n\nStep:  AIC=3\ny ~ A\n\n       Df Sum of Sq RSS AIC\n"
    "+ B 1 60 320 2\n<none>     380.0 3\n\nCall:\nlm(formula = y ~ A + B)\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_table(table, layout):
    assert figures(table(LAYOUTS[layout])) == {"": 500, "A": 380, "B": 410, "AB": 320}


@pytest.mark.parametrize(
    "text",
    [
        '         x1  x2  x3  rss\n1  ( 1 ) " " " " "*" "883.87"\n2  ( 1 ) "*" "*" " " "57.9"\n',
        "         x1 x2 x3    rss\n1  ( 1 )        * 883.87\n2  ( 1 )  *  *     57.90\n",
        "  (Intercept) x1 x2 x3    rss\n1           1  0  0  1 883.87\n"
        "2           1  1  1  0  57.90\n",
        "Model,RSS\nx3,883.87\nx1x2,57.9\n",
    ],
)
def test_leaps_output(table, text):
    assert figures(table(text)) == {"x3": Fraction("883.87"), "x1x2": Fraction("57.9")}


def test_minitab_has_percentages_and_names_that_run_downwards(table):
    read = table(
        "Best Subsets Regression: y versus x1, x2, x3\nResponse is y\n\n"
        "             R-Sq    R-Sq  Mallows          x x x\n"
        "Vars  R-Sq  (adj)  (pred)       Cp       S  1 2 3\n"
        "   1  67.5   64.5    56.0    138.7  8.9639      X\n"
        "   2  97.9   97.4    96.5      2.7  2.4063  X X\n"
    )
    assert (read.measure.name, read.names) == ("R2", ("x1", "x2", "x3"))
    assert figures(read) == {"x3": Fraction("0.675"), "x1x2": Fraction("0.979")}
    assert list(map(str, read.printed(measure_named("adjR2")).values())) == ["129/200", "487/500"]


def test_none_is_the_current_model(table):
    read = table(
        "       Df Sum of Sq    RSS    AIC\n- x4    1     2.243 34.430 24.662\n"
        "<none>              32.188 25.786\n- g     2    15.676 47.864 26.944\n"
    )
    assert (read.current, read.df) == ({"x4", "g"}, {"g": 2})
    assert read.rss("x4", "g") == Fraction("32.188")
    assert read.rss("x4") == Fraction("47.864")


def test_drop1_with_tests(table):
    read = table(
        "Single term deletions\n\nModel:\ny ~ x1 + x2\n"
        "       Df Sum of Sq     RSS    AIC F value    Pr(>F)\n<none>        57.90 25.420\n"
        "x1      1    848.43  906.34 59.178  146.52 2.692e-07 ***\n---\n"
        "Signif. codes:  0 ‘***’ 0.001\n"
    )
    assert figures(read) == {"x1x2": Fraction("57.9"), "x2": Fraction("906.34")}


def test_digits_name_predictors(table):
    text = "Model,RSS\n(0),9\n(1),8\n(145),3\n"
    assert figures(table(text)) == {"": 9, "1": 8, "145": 3}
    assert table(text).names == ("1", "4", "5")
    assert table(text, predictors=["X1", "X4", "X5"]).rss("X1", "X4", "X5") == 3
    assert figures(table('Model,RSS\nI,9\n"I, 1",8\n"I, 1, 5",3\n')) == {"": 9, "1": 8, "15": 3}
    assert figures(table('Model,RSS\nI,9\n"I, 1",8\n')) == {"": 9, "1": 8}


def test_names_stay_whole_where_the_table_has_commas(table):
    read = table('Model,RSS\nBlood pressure,9\nAB,8\nA,7\nB,7\n"AB, Blood pressure",3\n')
    assert read.names == ("Blood pressure", "AB", "A", "B")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('Model,RSS\nA,"183,663.30"\n', "183663.3"),
        ('Model,RSS\nA,"9,823"\n', "9823"),
        ("Model;RSS\nA;9,823\nB;0,5\n", "9.823"),
        ("Model  RSS\nA  183 663.30\n", "183663.3"),
        ("Model,R² (%)\nA,0.9\n", "0.009"),
        ("Model,Log-likelihood\nA,−12.5\n", "-12.5"),
        ("Model Adj R2\nA 0.25\n", "0.25"),
        ("Model,SSE(p)\nA,48/91\nB,?\n", "48/91"),
    ],
)
def test_figures(table, text, value):
    assert figures(table(text))["A"] == Fraction(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Model;RSS\nA;9,823\n", "line 2: `9,823` may be 9823 or 9.823"),
        ("Model,RSS\nA,183,663.30\n", "line 2: this row has 3 cells"),
        ("Model,RSS\nA,5\nB,five\n", "line 3: `five` is not a number"),
        ("Model,RSS\nA,5\nA,6\n", "line 3: this model's RSS is 6 here"),
        ("Model,RSS\nA,-5\n", "line 2: the RSS -5 is negative"),
        ("Model,R2\nA,0.5\nB,1.2\nC,0.1\n", "line 3: the R2 1.2 is greater than 1"),
        ("Model,RSS\nAB,5\nABC,4\n", "`AB` may be one predictor or several"),
        ("Model,RSS\nA,5\nAC,4\n", "`AC` may be one predictor or several"),
        ("Model,RSS\nA,5\nFull model,4\n", "does not say which predictors"),
        ("Model,RSS\nBlood pressure,5\nAge,4\n", "may be one predictor or several"),
        ("Predictors,RSS\n1,5\n2,4\n3,2\n", "no column says which predictors"),
        ("Model,RSS\nModel 1,5\nModel 2,4\n", "no column says which predictors"),
        ("Size,Model,RSS\n1,age,5\n2,agesex,4\n", "the size is 2"),
        ("Step,Added,RSS\n0,None,9\n1,x4,5\n2,x1,3\n", "no column says which predictors"),
        ("Model,RSS\nA*B,5\n", "does not say which predictors"),
        ("Model,RSS\nNo age,5\nNo sex,4\n", "does not say which predictors"),
        ("Model,RSS\nX₁,5\nx1 x2,4\n", "`x1` may or may not be `X1`"),
        ("Model,RSS\nA,1/0\n", "line 2: division by zero"),
        ("Model,SSR\nA,5\nA B,9\n", "no residual sum of squares"),
        ("A,B,C,RSS\nX,,X,5\nX,X,X,4\n,X,?,3\n", "`\\?` is no mark of `C`"),
        ("     Df Sum of Sq RSS\n+ A 1 2 3\n<none>  5\n", "the table does not name"),
        ("a,b\n1,2\n", "has no table of models"),
        ("Model,RSS\n", "has no rows"),
        ("", "is empty"),
    ],
)
def test_doubt_is_an_error(table, text, message):
    with pytest.raises(es.InputError, match=message):
        table(text)


def test_cells_keep_their_digits_and_positions():
    cell, _ = table_of([["Model", "A", "B"], ["R²", "0.50", "0.4"]]).cells
    assert (cell.subset, cell.measure, cell.printed.places) == ({"A"}, "R2", 2)
    assert (cell.row, cell.column) == (1, 1)
    assert table_of([["a", "b"], ["1", "2"]]) is None
    with pytest.raises(CellError) as caught:
        table_of([["Model", "RSS"], ["A", "1"], ["B", "x"]])
    assert (caught.value.row, caught.value.column) == (2, 1)


def test_real_exam_tables(shared, tmp_path):
    for question in json.loads((shared / "reference/exam-tables.json").read_text()):
        rows = [f"{subset or 'None'}  {value}" for subset, value in question["table"].items()]
        (tmp_path / "t.txt").write_text("\n".join([f"Model  {question['measure']}", *rows]))
        cells = read_printed_table(tmp_path / "t.txt").cells
        expected = {frozenset(k.split()): str(v) for k, v in question["table"].items()}
        assert {cell.subset: cell.text for cell in cells} == expected
