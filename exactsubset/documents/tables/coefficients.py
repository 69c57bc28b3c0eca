"""A table with a term of one model in each row, and its estimate, standard error, t and p."""

import re

from exactsubset.claims import Scope
from exactsubset.datafiles import plain_number
from exactsubset.documents.tables.grid import Box, Column, Figure, Grid, Unread, respelt
from exactsubset.leastsquares.measures import plain
from exactsubset.syntax import spell_name

_WORDS = {
    "slope": "estimate coef coefficient coefficients",
    "se": "se stderror stderr standarderror secoef",
    "t": "t tvalue tstatistic tstat tratio",
    "p": "p pvalue prt pt pval",
}


def coefficient_columns(grid: Grid, scope: Scope) -> list[Column | Unread] | None:
    """None unless the rows are the intercept, if the example has one, and predictors."""
    header, *body = grid
    words = [next((w for w in _WORDS if plain(b.text) in _WORDS[w].split()), "") for b in header]
    if "slope" not in words or not scope.has_source:
        return None
    known = scope.source.names
    terms = [respelt(row[0].text, known) for row in body]
    names = [term for term in terms if term in known]
    others = [term for term in terms if term not in known]
    # Without its intercept, a table may list one simple regression in each row.
    if not others or not scope.source.intercept or len(set(names)) < len(names):
        return None
    if others[1:] or not re.fullmatch("intercept|const(ant)?", plain(others[0])):
        return None

    def expression(word: str, term: str) -> str:
        given = ", ".join(spell_name(name) for name in names if name != term)
        if term in names or word != "slope":
            subject = spell_name(term) if term in names else "intercept"
            return f"{word}({subject}{' given ' * bool(given)}{given})"
        return f"intercept({given})"

    columns: list[Column | Unread] = []
    for word, (heading, *boxes) in list(zip(words, zip(*grid, strict=True), strict=True))[1:]:
        cells = [(t, b) for t, b in zip(terms, boxes, strict=True) if re.search("[0-9]", b.text)]
        if word:
            figures = [
                Figure(box, expression(word, t), v) for t, box in cells if (v := _value(box))
            ]
            columns.append(Column(heading, {"": figures}))
            columns += (Unread(box, "this is not a number") for _, box in cells if not _value(box))
        elif cells:
            columns.append(Unread(heading, "it is not known what this column holds"))
    return columns


def _value(box: Box) -> str | None:
    """A number, or a bound such as < 0.001."""
    bound = box.text.startswith("<") and plain_number(box.text[1:].strip(" *"))
    return f"< {bound}" if bound else box.number
