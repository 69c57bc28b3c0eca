"""The vectorized paths against Python's own integers, fractions and `repr`."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import oracle
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactsubset as es
from exactsubset.datafiles.blocks import decimals_of
from exactsubset.datafiles.digits import Decimals
from exactsubset.leastsquares import Column
from exactsubset.leastsquares.wholes import Wholes, gram


def decimals(column):
    scale = Fraction(str(column.scale))
    return [value * scale for value in column.values]


def hard_floats():
    random = np.random.default_rng(1)
    powers = np.concatenate([2.0 ** np.arange(-120, 120), 10.0 ** np.arange(-40, 40)])
    yield random.normal(size=3000)
    yield random.normal(size=3000) * 10.0 ** random.integers(-40, 50, 3000)
    yield np.concatenate([powers, np.nextafter(powers, 0), -np.nextafter(powers, np.inf)])
    yield np.array([float(f"{x:.{1 + i % 17}g}") for i, x in enumerate(random.normal(size=3000))])
    yield random.integers(2**50, 2**60, 2000) / 8.0
    yield random.normal(size=500).astype("float32").astype(float)
    yield np.array([0.0, -0.0, 5e-324, 1.7976931348623157e308, 0.1 + 0.2, 1e23] * 20)
    yield np.zeros(200)
    for places in 0, 2, 9, 14:
        yield random.normal(size=500).round(places)
    yield random.integers(1, 99, 200) * 1e20


@pytest.mark.parametrize("floats", list(hard_floats()))
def test_a_float_is_its_shortest_spelling(floats):
    column = Column.of("x", floats)
    assert column.packed
    assert decimals(column) == [Fraction(repr(x)) for x in floats.tolist()]


@pytest.mark.parametrize("kind", ["int8", "uint8", "int64", "uint64"])
def test_integers_of_every_width(kind):
    values = [np.iinfo(kind).min, np.iinfo(kind).max, 0, 1] * 40
    assert decimals(Column.of("x", np.array(values, kind))) == values


@pytest.mark.parametrize("rows", [1, 200])
def test_a_narrow_float_has_its_own_spelling(rows):
    assert decimals(Column.of("x", np.full(rows, 0.1, "float32"))) == [Fraction(1, 10)] * rows


NUMERAL = st.from_regex(
    r"[-+]?([0-9]{1,25}\.?|[0-9]{0,9}\.[0-9]{1,25})([eE][-+]?[0-9]{1,2})?", fullmatch=True
)


@given(st.lists(NUMERAL, min_size=1, max_size=6))
def test_text_is_read_as_written(cells):
    assert decimals(decimals_of(cells, ".").column) == [Fraction(Decimal(cell)) for cell in cells]


def test_all_that_is_no_decimal_is_declined():
    texts = [""]
    for _ in range(4):
        texts = ["", *(text + char for text in texts for char in "1.-e ")]
    for text in [*texts, "1\n2", "é", "1e1.1", "1.1.1", "1e1e1", "1e-1-"]:
        try:
            expected = None if " " in text or "\n" in text else [2, Fraction(Decimal(text))]
        except ArithmeticError:
            expected = None
        numbers = decimals_of(["2", text], ".")
        assert (numbers and decimals(numbers.column)) == expected, text
        if "\n" not in text:
            around = Decimals(f"1.5\n{text}\n-2.5e1", ".").numbers(slice(0, 3, 2), ()).column
            assert decimals(around) == [1.5, -25], text


@given(st.lists(st.tuples(*[st.integers(-(10**40), 10**40)] * 3), min_size=1, max_size=8))
def test_products_of_long_integers(rows):
    u, v, w = map(list, zip(*rows, strict=True))
    assert list(Wholes.of(u).times(Wholes.of(v))) == [a * b for a, b in zip(u, v, strict=True)]
    matrix = gram([Wholes.of(u), Wholes.of(v)], Wholes.of(w))
    assert matrix.tolist() == [[oracle.inner(a, b, w) for b in (u, v)] for a in (u, v)]


def test_the_largest_limbs_sum_exactly():
    u = [-500_000_500_000_500_000, 499_999_499_999_499_999] * 20_001
    assert gram([Wholes.of(u)], None)[0, 0] == oracle.inner(u, u)


def test_an_array_fits_as_its_spellings_do():
    table = np.random.default_rng(2).normal(size=(150, 4))
    y, *xs, w = ([Fraction(repr(x)) for x in column] for column in abs(table).T.tolist())
    model = es.read(abs(table[:, 1:3]), abs(table[:, 0]), weights=abs(table[:, 3]))
    assert model.names == ("x1", "x2")
    assert model.rss("x1", "x2") == oracle.rss(y, xs, weights=w)
    assert es.read(table, -1, names=list("abcd")).names == ("a", "b", "c")


def test_what_is_not_a_number_is_named():
    with pytest.raises(es.InputError, match="entry 200 of x: `nan`"):
        es.Regression(np.ones(200), {"x": np.append(np.ones(199), np.nan)})
    with pytest.raises(es.InputError, match="entry 2 of x1: `inf`"):
        es.read(np.array([[1, 2], [np.inf, 3]]), "x2")
    assert es.read(np.ma.masked_equal([[1, 2], [9, 3], [4, 4]], 9), "x2").dropped == 1


@pytest.mark.parametrize("library", ["pandas", "polars"])
@pytest.mark.parametrize("copies", [1, 50])
def test_frames(library, copies):
    frames = pytest.importorskip(library)
    pandas, big = library == "pandas", 2**60 + 1
    data = {
        "f": ([0.1, 0.2, None, 0.4, 0.5], "float32" if pandas else frames.Float32),
        "i": ([big, None, 3, 4, 5], "Int64" if pandas else frames.Int64),
        "g": (["q", "p", "r", "p", "q"], None),
        "c": (
            ["hi", "lo", "hi", "lo", "lo"],
            frames.CategoricalDtype(["lo", "hi"]) if pandas else frames.Enum(["lo", "hi"]),
        ),
        "b": ([True, False, True, False, True], None),
        "d": ([Decimal("1.10")] * 5, None),
        "y": ([1.5, 2, 3, 4, 1e-3], None),
    }
    series = {
        name: frames.Series(values * copies, dtype=kind, **{} if pandas else {"strict": False})
        for name, (values, kind) in data.items()
    }
    model = es.read(frames.DataFrame(series))
    assert model.dropped == 2 * copies
    assert model.labels[1:] == ("f", "i", "gq", "chi", "bTrue", "d")
    first = [str(model.vector(i)[0]) for i in range(1, 8)]
    assert first == ["1/10", str(big), "1", "1", "1", "11/10", "3/2"]


def test_a_frame_is_never_matched_to_the_wrong_rows_or_column():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame([[1, 2], [3, 5]], columns=[1, 0], index=[1, 0])
    assert es.read(frame, 0).names == ("1",)
    assert es.read(frame[[1]], frame[[0]]).rss() == Fraction(9, 2)
    with pytest.raises(es.InputError, match="index is not that of the response"):
        es.read(frame, pandas.Series([1, 2]))


def test_a_column_of_exact_objects():
    model = es.read({"x": [sympy.cbrt(2), None, 0], "y": [1, 2, Fraction(1, 2)]})
    assert (model.dropped, model.fit("x").coefficients["x"] ** 3) == (1, Fraction(1, 16))
