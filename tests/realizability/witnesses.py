"""A check of returned data that shares no arithmetic with the product."""

from fractions import Fraction

import oracle


def assert_witness(table, data, exact=False):
    """By Gram–Schmidt on the rows: in fractions, or at 60 digits where there are surds."""
    rational = all(x.is_Rational for column in data.values() for x in column)
    number = (lambda x: Fraction(x.p, x.q)) if rational else (lambda x: Fraction(str(x.n(60))))
    slack = 0 if rational else Fraction(1, 10**45)
    y, *_ = columns = [list(map(number, column)) for column in data.values()]
    named = dict(zip(data, columns, strict=True))
    assert table.n in (None, len(y))

    def rss(subset):
        xs = [x for name, x in named.items() if name.split("[")[0] in subset]
        return oracle.rss(y, xs, table.intercept, tiny=slack)

    for subset, figure in table.printed(table.measure).items():
        value = rss(subset) if table.measure.name == "RSS" else 1 - rss(subset) / rss(())
        digits = None if exact else table.digits.get(subset)
        half = Fraction(10) ** -digits.places / 2 if digits else slack
        assert abs(value - Fraction(str(figure))) <= half
    return rational
