"""How results show themselves: one table, as aligned text in a terminal and HTML in a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape
from typing import NamedTuple


class Grid(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def text(self) -> str:
        lines = [self.header, *self.rows] if self.header else self.rows
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        body = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([self.title, *body] if self.title else body)

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return "<tr>{}</tr>".format(
                "".join(f'<{tag} style="text-align:left">{escape(c)}</{tag}>' for c in cells)
            )

        # The classes keep a notebook from typesetting a name such as $x$.
        return (
            f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(self.title)}</caption>'
            f"{row(self.header, 'th')}{''.join(row(cells, 'td') for cells in self.rows)}</table>"
        )


class Displayed(ABC):
    """A result that prints as its grid. A dataclass must pass `repr=False` to keep that."""

    @abstractmethod
    def grid(self) -> Grid: ...

    def __repr__(self) -> str:
        return self.grid().text()

    def _repr_html_(self) -> str:
        return self.grid().html()
