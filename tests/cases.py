"""Small random problems, rich in ties and collinearity, and fixed ones with known answers."""

from hypothesis import strategies as st

D_RESPONSE = [4, 2, 3, 8, 9, 5, 14, 11]
D_PREDICTORS = {
    "a": list(range(1, 9)),
    "b": [2, 1, 4, 3, 7, 5, 6, 9],
    "c": [1, 0, 0, 1, 1, 0, 2, 1],
}


@st.composite
def problems(draw, most_predictors=5):
    """The keyword arguments of `Regression`, and of the oracle."""
    rows = draw(st.integers(1, 6))
    entry = draw(
        st.sampled_from(
            [st.integers(0, 1), st.integers(-2, 2), st.fractions(-2, 2, max_denominator=3)]
        )
    )
    vector = st.lists(entry, min_size=rows, max_size=rows)
    columns = []
    for _ in range(draw(st.integers(1, most_predictors)) + 1):
        if columns and draw(st.integers(0, 3)) == 0:
            u, v = draw(st.sampled_from(columns)), draw(st.sampled_from(columns))
            k = draw(st.integers(-1, 2))
            columns.append([a + k * b for a, b in zip(u, v, strict=True)])
        else:
            columns.append(draw(vector))
    weights = st.lists(st.integers(1, 3), min_size=rows, max_size=rows)
    return {
        "y": columns.pop(),
        "predictors": dict(zip("ABCDEFGHIJ", columns, strict=False)),
        "intercept": draw(st.booleans()),
        "weights": draw(st.none() | weights),
    }
