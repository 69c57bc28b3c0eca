"""A table with a term of one model in each row, and its estimate, standard error and t."""

import re

from exactsubset.claims import Scope
from exactsubset.documents.tables.grid import Column, Figure, Grid, Unread, respelt
from exactsubset.leastsquares.measures import plain
from exactsubset.syntax import spell_name

_WORDS = {
    "slope": "estimate coef coefficient coefficients",
    "se": "se stderror stderr standarderror secoef",
    "t": "t tvalue tstatistic tstat tratio",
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
    for word, (heading, *boxes) in zip(words, zip(*grid, strict=True), strict=True):
        numbers = [(term, box) for term, box in zip(terms, boxes, strict=True) if box.number]
        if word:
            figures = [
                Figure(box, expression(word, term), box.number or "") for term, box in numbers
            ]
            columns.append(Column(heading, {"": figures}))
        elif numbers:
            columns.append(Unread(heading, "it is not known what this column holds"))
    return columns
