"""The sections of a `Selection` in each markup. A name stays text in all of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import zip_longest
from operator import lt
from textwrap import TextWrapper
from typing import TYPE_CHECKING

from exactsubset.display import Grid
from exactsubset.leastsquares.inference import F_FORMULA, F_LATEX
from exactsubset.selection.conventions import COMMON, CONVENTIONS
from exactsubset.selection.output.sections import sections

if TYPE_CHECKING:
    from exactsubset.selection.selecting import Selection

_NARROWEST = 16
_LATEX_WIDTH, _LATEX_HEIGHT = 76, 44  # the characters and lines of small type on an article's page


def as_text(selection: Selection, width: int) -> str:
    def prose(text: str) -> str:
        return "\n".join(part for line in text.split("\n") for part in _wrapped(line, width, "  "))

    def table(grid: Grid) -> str:
        widths = _widths(grid, width)
        header, *rows = (
            line
            for row in (grid.header, *grid.rows)
            for line in zip_longest(*map(_wrapped, row, widths), fillvalue="")
        )
        return Grid(prose(grid.title), header, rows).text()

    return _joined(selection, prose, table)


def as_html(selection: Selection) -> str:
    def prose(text: str) -> str:
        lines = "<br>".join(map(escape, text.split("\n")))
        return f'<p class="tex2jax_ignore mathjax_ignore">{lines}</p>'

    return _joined(selection, prose, Grid.html)


def as_markdown(selection: Selection, width: int) -> str:
    def text(words: str) -> str:
        return escape(re.sub(r"[\\`*_|$~\[\]]|^[#=+-]", r"\\\g<0>", _one_line(words)), quote=False)

    def prose(lines: str) -> str:
        return "  \n".join(map(text, lines.split("\n")))

    def table(grid: Grid) -> str:
        header, *rows = (f"| {' | '.join(map(text, row))} |" for row in (grid.header, *grid.rows))
        body = "\n".join([header, "|---" * len(grid.header) + "|", *rows])
        return f"{prose(grid.title)}\n\n{body}".lstrip()

    return _joined(selection, prose, table)


def as_latex(selection: Selection, width: int) -> str:
    """A fragment for a document's body. It needs no package."""
    from pylatexenc.latexencode import unicode_to_latex

    formulas = [*COMMON.values(), *(f for each in CONVENTIONS.values() for f in each.values())]
    known = {f.text: f.latex for f in formulas if "(" in f.text or "+" in f.text}
    known |= {F_FORMULA: F_LATEX, "s²": "s^2", "√": r"\surd", "|": "|"}
    spellings = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    mathematics = re.compile(rf"(√\d+|(?<![\w`])-(?=\d)|{spellings})")

    def math(piece: str) -> str:
        return known.get(piece) or (rf"\sqrt{{{piece[1:]}}}" if piece != "-" else piece)

    def text(words: str) -> str:
        pieces = enumerate(mathematics.split(_one_line(words)))
        return "".join(
            rf"\({math(piece)}\)" if i % 2 else unicode_to_latex(piece, unknown_char_warning=False)
            for i, piece in pieces
        )

    def prose(lines: str) -> str:
        return "\n".join(rf"\noindent {text(line)}\par" for line in lines.split("\n") if line)

    def table(grid: Grid) -> str:
        natural, widths = _widths(grid, None), _widths(grid, _LATEX_WIDTH, 10)
        narrowed = list(map(lt, widths, natural))
        columns = (
            f"p{{{w * 0.53:.1f}em}}" if n else "l" for w, n in zip(widths, narrowed, strict=True)
        )
        begin = rf"\begin{{tabular}}{{{''.join(columns)}}}\hline"

        def line(row: Sequence[str]) -> str:
            cells = (r"\raggedright " * n + text(c) for c, n in zip(row, narrowed, strict=True))
            # The braces keep a name's * or [ from being read as part of the line break before it.
            return "{}" + " & ".join(cells) + r" \tabularnewline"

        blocks = [prose(grid.title)] * bool(grid.title)
        for rows in _pages(grid.rows, widths):
            blocks += r"\begin{center}\footnotesize\setlength\tabcolsep{4pt}", begin
            blocks += line(grid.header) + r"\hline", *map(line, rows)
            blocks.append(r"\hline\end{tabular}\end{center}")
        return "\n".join(blocks)

    return _joined(selection, prose, table)


def _pages(rows: Sequence[Sequence[str]], widths: list[int]) -> list[list[Sequence[str]]]:
    """A tabular cannot break, so a long table becomes several."""
    pages: list[list[Sequence[str]]] = [[]]
    used = 0
    for row in rows:
        height = max(map(len, map(_wrapped, row, widths)))
        if pages[-1] and used + height > _LATEX_HEIGHT:
            pages, used = [*pages, []], 0
        pages[-1].append(row)
        used += height
    return pages


def _joined(selection: Selection, prose: Callable[[str], str], table: Callable[[Grid], str]) -> str:
    return "\n\n".join(prose(s) if isinstance(s, str) else table(s) for s in sections(selection))


def _widths(grid: Grid, width: int | None, narrowest: int = _NARROWEST) -> list[int]:
    """Each column's, with the widest narrowed until all fit. No word is ever split."""
    columns = list(zip(grid.header, *grid.rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    least = [max(narrowest, *(len(w) for cell in c for w in cell.split()), 0) for c in columns]
    while width is not None and sum(widths) + 2 * (len(widths) - 1) > width:
        if not (loose := [i for i, w in enumerate(widths) if w > least[i]]):
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def _wrapped(text: str, width: int, indent: str = " ") -> list[str]:
    wrapper = TextWrapper(max(width, 1), "", indent, break_long_words=False, break_on_hyphens=False)
    return wrapper.wrap(_one_line(text)) or [""]


def _one_line(text: str) -> str:
    """A column's name may hold a line break, or a terminal's control codes."""
    return "".join(c if c.isprintable() else " " for c in text)
