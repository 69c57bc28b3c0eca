"""Files as people save them. Each case is read twice: as a small file, and as a large one is."""

import subprocess
import sys
from fractions import Fraction
from random import Random

import oracle
import pytest

import exactsubset as es
from exactsubset.datafiles import delimited, variables_of


@pytest.fixture(params=["small", "large"])
def read(request, tmp_path, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(delimited, "_LARGE_BYTES", 0)
        monkeypatch.setattr(delimited, "_BLOCK_CELLS", 0)
        monkeypatch.setattr(delimited, "_BLOCK_ROWS", 2)

    def read(text, **options):
        (tmp_path / "d.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        return es.read(tmp_path / "d.csv", **options)

    return read


def columns(model):
    labels = [*model.labels, "y"]
    return {labels[i]: [Fraction(str(x)) for x in model.vector(i)] for i in range(1, len(labels))}


CLEAN = {
    "x": [Fraction("1234.5"), Fraction("-0.1"), 3],
    "gb": [0, 1, 0],
    "y": [2000, 7, Fraction("1.25")],
}
SAVED = {
    "plain": "x,g,y\n1234.5,a,2000\n-0.1,b,7\n3,a,1.25\n",
    "BOM and CRLF": "\ufeffx,g,y\r\n1234.5,a,2000\r\n-0.1,b,7\r\n3,a,1.25",
    "CR": "x,g,y\r1234.5,a,2000\r-0.1,b,7\r3,a,1.25\r",
    "tabs": "x\tg\ty\n1234.5\ta\t2000\n-0.1\tb\t7\n3\ta\t1.25\n",
    "spaces": "     x g    y\n1234.5 a 2000\n  -0.1 b\t7\n     3 a 1.25  \n",
    "padded": "x , g , y \n 1234.5 , a , 2000\n-0.1, b, 7 \n3 ,a ,1.25\n",
    "write.csv": '"","x","g","y"\n"1",1234.5,"a",2000\n"2",-0.1,"b",7\n"3",3,"a",1.25\n',
    "write.csv2": '"";"x";"g";"y"\n"1";1234,5;"a";2000\n"2";-0,1;"b";7\n"3";3;"a";1,250\n',
    "write.table": '"x" "g" "y"\n"1" 1234.5 "a" 2000\n"2" -0.1 "b" 7\n"3" 3 "a" 1.25\n',
    "semicolons": "x;g;y\n1234.5;a;2000\n-0.1;b;7\n3;a;1.250\n",
    "thousands commas": 'x,g,y\n"1,234.5",a,"2,000"\n-0.1,b,7\n3,a,1.25\n',
    "thousands points": "x;g;y\n1.234,5;a;2.000\n-0,1;b;7\n3;a;1,25\n",
    "thousands spaces": "x;g;y\n1\u00a0234,5;a;2\u202f000\n−0,1;b;7\n3;a;1,25\n",
    "quoted decimal commas": 'x,g,y\n"1234,5",a,2000\n"-0,1",b,7\n3,a,"1,25"\n',
    "other spellings": "x,g,y\n1.2345E+3,a,2e3\n-1/10,b,７\n+3.,a,125%\n",
    "titles": "Regression of y on x\n\nRows,3\nx,g,y\n1234.5,a,2000\n-0.1,b,7\n3,a,1.25\n",
    "padded titles": "Title,,\n,,\nin,,out\nx,g,y\n1234.5,a,2000\n-0.1,b,7\n3,a,1.25\n",
    "blank rows": "\nx,g,y\n\n1234.5,a,2000\n  \n-0.1,b,7\n,,\n3,a,1.25\n,,\n\n",
    "trailing commas": "x,g,y,\n1234.5,a,2000,\n-0.1,b,7\n3,a,1.25,,\n",
    "comments": "# made today\nx,g,y\n1234.5,a,2000\n# odd\n-0.1,b,7\n3,a,1.25\n",
    "markdown": "```\n| x | g | y |\n|--:|:-:|---|\n| 1234.5 | a | 2000 |\n| -0.1 | b | 7 |\n"
    "| 3 | a | 1.25 |\n```\n",
    "capital response": "x,g,Y\n1234.5,a,2000\n-0.1,b,7\n3,a,1.25\n",
    "missing rows": "x,g,y\nNA,c,1\n,c,1\n1234.5,a,2000\n5,,1\n-0.1,b,7\n3,a,1.25\n1,c,n/a\n",
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_saved_file_gives_the_clean_result(read, kind):
    assert columns(read(SAVED[kind])) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n3,4\n5,6\noops,8\n", "line 5, column x: `oops` is not a number"),
        ("x,y\nno,2\nno,4\nno,6\n1,8\n2,3\n", "line 2, column x: `no` is not a number"),
        ("x,y\nkg,m\n1,2\n3,4\n", "line 2, column x: `kg` is not a number; remove a row of units"),
        ("x,y\n1,2\ninf,4\n", "`inf` is not a number"),
        ("x,y\n1,2\n10²,4\n", "`10²` is not a number"),
        ("x,y\n1,2\n1/0,4\n", "line 3, column x: .*zero"),
        ("x,y\n1,2\n1e999999999,4\n", "line 3, column x: .*digits"),
        ("x;y\n1,234;2\n3;4\n", "line 2, column x: `1,234` may be 1234 or 1.234"),
        ("x;y\n1.234;2\n3;4\n", "`1.234` may be 1.234 or 1234"),
        ("x;y\n1,5;2\n3;4.5\n", "line 3, column y: `4.5` is no number in a file with decimal com"),
        ("x,y\n1,5,2\n3,5,4\n", "line 2: this row has 3 cells, but the header has 2"),
        ("x,y\n1,5,2\n2,5,4\n3,5,7\n", "line 2: this row has 3 cells, but the header has 2"),
        ('x,g,y\n1,a,2\n"3,4",5\n', "line 3: this row has 2 cells"),
        ("x,y\n1,2\n3\n", "line 3: this row has 1 cell,"),
        ('x,y\n1,2\n"3,4\n5,6\n', "line 3: this row cannot be split"),
        ("x,x,y\n1,2,3\n", "two columns are called `x`"),
        ("x,,y\n1,2,3\n", "`2` is in a column that has no name"),
        ("1,2\n3,4\n", "there is no header"),
        ("a,b\n1,2\n", "unknown column `y`; the columns are a, b"),
        ("x,y\n1,2\nx,y\n3,4\n5,6\n7,9\n", "line 1: this is part of a table"),
        ("g,y\na,1\nb,2\na,3\nTotal,6\n", "line 5, column g: `Total` marks a row that sums up"),
        ("x,y\n" + "1,2\n2,3\n" * 4 + "12,20\n", "the last row is the sum of the others"),
        ("g,y\nYes,1\nNo,2\nyes,3\nNo,1\n", "line 4, column g: `yes` may or may not be the level"),
        ("g,y\n$1,1\n$2,2\n$1,3\n$1,1\n", "`\\$1` is not a plain number"),
        ("g,y\n1 kg,1\n2 kg,2\n3 kg,3\n1 kg,1\n", "`1 kg` is not a plain number"),
        ("g,y\nAnn,1\nBob,2\nCy,3\n", "every row has a word of its own"),
        ("g,y\na,1\na,2\n", "has only the level `a`"),
        ("x,y\n1,a\n2,b\n3,a\n", "y must hold numbers"),
        ("x,y\n,1\n,2\n", r"every row has a missing value \(2 in x\)"),
        ("x,y\n", "has no rows"),
        ("", "is empty"),
        (b"x,y\n\xe9,1\n", "is not UTF-8"),
    ],
)
def test_doubt_is_an_error_that_names_the_place(read, text, message):
    with pytest.raises(es.InputError, match=message):
        read(text)


def test_options_settle_doubts(read):
    assert columns(read("x;y\n1,234;2\n", decimal="comma"))["x"] == [Fraction("1.234")]
    assert columns(read("x;y\n1,234;2\n", decimal="point"))["x"] == [1234]
    assert read("x,y\n1,2\n?,3\n-99,1\n4,4\n", missing=["?", "-99"]).dropped == 2
    assert read("g,y\n10,1\n9,2\n3+,3\n", factors="g").labels[1:] == ("g3+", "g9")
    assert read("g,y\n10,1\n9,2\n9.0,3\n", factors="g").labels[1:] == ("g10",)


def test_a_decimal_comma_anywhere_holds_for_the_whole_semicolon_file(read):
    model = read("x;z;y\n" + "1,234;1;2.000\n" * 7 + "1;0,5;3\n", exclude="z")
    assert [column[0] for column in columns(model).values()] == [Fraction("1.234"), 2000]


def test_digits_beyond_a_float_are_kept(read):
    texts = ["0.1000000000000000055511151231257827", "12345678901234567890123", "-1.5e-30"]
    model = read("x,y\n" + "".join(f"{text},1\n" for text in texts))
    assert columns(model)["x"] == list(map(Fraction, texts))


def test_quoted_cells_may_hold_line_breaks_and_quotes(read):
    model = read('g,y\n5" nail,1\n"a\nb",2\n"a\nb",3\n5" nail,4\n"a\nb",5\n')
    assert columns(model) == {"ga b": [0, 1, 1, 0, 1], "y": [1, 2, 3, 4, 5]}


def test_rows_are_dropped_once_for_all_models_and_counted(read):
    text = "a,b,note,w,y\n1,2,,1,1\n2,,,1,3\n3,1,7,2,2\n4,5,oops,1,\n5,3,,3,7\n6,1,,1,4\n"
    model = read(text, exclude="note", weights="w")
    assert (model.dropped, model.n, model.names) == (2, 4, ("a", "b"))
    assert "2 of 6 rows dropped for missing values (1 in b, 1 in y)" in str(model)
    assert model.rss("a") == oracle.rss([1, 2, 7, 4], [[1, 3, 5, 6]], weights=[1, 2, 3, 1])
    assert read(text, predictors="a").dropped == 1


def test_odd_names_stay_text(read):
    model = read('=1+1,<b>,a_b%,$x$,"a,b",y\n1,2,3,4,5,6\n')
    assert model.names == ("=1+1", "<b>", "a_b%", "$x$", "a,b")


def test_columns_set_aside_follow_the_rows(read):
    model = read("x,fold,y\n1,p,2\n2,q,\n3,q,1\n4,p,0\n", aside="fold")
    assert (model.names, dict(model.aside)) == (("x",), {"fold": ("p", "q", "p")})


def test_cells_of_a_document():
    variables = variables_of([["x", "y"], ["√2", "1"], ["0", "1/2"]])
    assert str(es.read(variables).fit("x").coefficients["x"]) == "sqrt(2)/4"


def test_a_spreadsheet(tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    book, path = openpyxl.Workbook(), tmp_path / "d.XLSX"
    book.active.append(["Notes on y"])
    sheet = book.create_sheet("Data")
    rows = [["Title"], [], ["x", "g", "y"], [1234.5, "a", 2000], [-0.1, "b", "7"], [3, "a", 1.25]]
    for row in rows:
        sheet.append([None, *row])
    book.save(path)
    assert columns(es.read(path)) == CLEAN
    book.copy_worksheet(sheet)["B5"] = "#DIV/0!"
    book.save(path)
    with pytest.raises(es.InputError, match="several sheets: Data, Data Copy"):
        es.read(path)
    with pytest.raises(es.InputError, match="row 5, column x: `#DIV/0!` is not a number"):
        es.read(path, sheet="Data Copy")
    path.write_text("x,y\n1,2\n")
    with pytest.raises(es.InputError, match=r"cannot read .* as a spreadsheet"):
        es.read(path)


def test_a_small_file_needs_no_heavy_library(tmp_path):
    (tmp_path / "d.csv").write_text(SAVED["plain"])
    code = (
        "import sys, exactsubset as es; es.forward(es.read(sys.argv[1]));"
        "assert not {'numpy', 'sympy', 'pandas', 'python_calamine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "d.csv"], check=True)


def test_credit_parts_at_size_four(shared):
    model = es.read(shared / "reference/credit.csv", "Balance", exclude="ID", dummies=True)
    assert len(model.names) == 11
    assert es.best_subsets(model)[4][0].subset == {"Cards", "Income", "StudentYes", "Limit"}
    assert es.forward(model)[4][0].subset == {"Rating", "Income", "StudentYes", "Limit"}


def test_nist_files_are_read_as_they_are(shared):
    model = es.read(shared / "reference/nist/Filip.dat", formula="y ~ poly(x, 10, raw = TRUE)")
    assert f"{model.rss(*model.names).evalf(15)}" == "0.000795851382172941"


def test_a_long_file_whose_digits_change_along_the_way(read):
    random = Random(5)
    xs = [f"{random.gauss(0, 9):.{i // 20}f}" if i % 7 else "NA" for i in range(400)]
    xs[300], levels = "1/3", random.choices("pq", k=400)
    rows = [f'"{g}", {x},{i}' for i, (g, x) in enumerate(zip(levels, xs, strict=True))]
    kept = [i for i, x in enumerate(xs) if x != "NA"]
    assert columns(read("\n".join(["g,x,y", *rows]))) == {
        "gq": [levels[i] == "q" for i in kept],
        "x": [Fraction(xs[i]) for i in kept],
        "y": kept,
    }


def test_a_markdown_table_is_data(read):
    model = read("| x | y |\n|--|--|\n| -1 | 2 |\n| 0 | 4 |\n| 1 | 4 |\n")
    assert model.rss("x") == Fraction(2, 3)
