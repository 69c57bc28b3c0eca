"""Tables set out with spaces, as R and Minitab print them and as people type them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from exactsubset.datafiles.sheets import HEAD_ROWS, CellError, Row, is_blank
from exactsubset.datafiles.spelling import looks_numeric
from exactsubset.datafiles.tables.headings import is_count, measure_of
from exactsubset.datafiles.tables.steps import CURRENT

_LEAPS_MARKUP = re.compile(r'\(\s+\d+\s+\)|"')
_UNNAMED = "_"  # R puts no heading over the names of rows
_MOVE = re.compile(r"\s*(<none>|(?:[-+−]\s*)?(?:`[^`]*`|\S*\(.*\)\S*|\S+))\s+(.*)")


class Line(NamedTuple):
    number: int
    text: str


def printouts(text: str) -> Iterator[tuple[list[Row], str | None]]:
    """Each table's rows, header first, with the formula that R printed above it, if any."""
    text = re.sub(r"(?m)^(?:##|#>)", "  ", text).expandtabs()  # knitr's and reprex's prefixes
    lines = [Line(*numbered) for numbered in enumerate(text.split("\n"), 1)]
    lines = [line for line in lines if not is_blank([line.text])]
    pairs = enumerate(pairwise(lines if CURRENT in text else lines[:HEAD_ROWS]))
    headers = [i for i, (line, below) in pairs if _is_header(line.text, below.text)]
    if CURRENT not in text:
        if headers:
            first = max(headers, key=lambda i: len(list(takewhile(_has_figure, lines[i + 1 :]))))
            same = [i for i in headers if lines[i].text.split() == lines[first].text.split()]
            yield _table(lines[: same[0] + 1], lines[same[0] + 1 :]), None
        return
    for i in headers:
        above = "\n".join(line.text for line in lines[max(0, i - 30) : i])
        formulas = re.findall(r"~(?:.*\+\s*\n)*.*", above)
        moves = takewhile(lambda line: _has_figure(line) and ": " not in line.text, lines[i + 1 :])
        yield _moves(lines[i], list(moves)), formulas[-1] if formulas else None


def _is_header(text: str, below: str) -> bool:
    more_header = _names_measure(below) and not re.search(r"\d[.,]\d|\d\d", below)
    return _names_measure(text) and _has_figure(Line(0, below)) and not more_header


def _names_measure(text: str) -> bool:
    return "=" not in text and any(map(measure_of, _headings(text)))


def _has_figure(line: Line) -> bool:
    return any(map(looks_numeric, line.text.split())) and not re.search(
        r"~ (?:1\s*$|.*\D$)", line.text
    )


def _headings(text: str) -> list[str]:
    """The words, joined where they make one heading: `Adj R2`, `Sum of Sq`, `Variables used`."""
    headings: list[str] = []
    for phrase in re.split(r"\s{2,}", text.strip()):
        words, start = phrase.split(), len(headings)
        while words:
            size = next((k for k in (4, 3, 2) if _is_known(" ".join(words[:k]))), 1)
            heading, words = " ".join(words[:size]), words[size:]
            if headings[start:] and _is_prose(heading) and _is_prose(headings[-1]):
                headings[-1] += f" {heading}"
            else:
                headings.append(heading)
    return headings


def _is_known(heading: str) -> bool:
    return bool(measure_of(heading)) or heading in ("Sum of Sq", "F value")


def _is_prose(heading: str) -> bool:
    return len(heading) > 1 and heading.replace(" ", "").isalpha() and not _is_figure(heading)


def _is_figure(heading: str) -> bool:
    return _is_known(heading) or (is_count(heading) and " " not in heading)


def _moves(header: Line, lines: Sequence[Line]) -> list[Row]:
    """R leaves the first columns of `<none>` blank, and the tests that may follow."""
    headings = _headings(header.text)
    first = next(j for j, heading in enumerate(headings) if measure_of(heading))
    rows = [Row(header.number, ["", *headings])]
    for number, text in lines:
        if match := _MOVE.match(text):
            cells = [""] * first * (match[1] == CURRENT) + match[2].split()
            rows.append(Row(number, [match[1], *cells[: len(headings)]]))
    return rows


def _table(above: Sequence[Line], body: Sequence[Line]) -> list[Row]:
    number, header = above[-1]
    body = [Line(i, _LEAPS_MARKUP.sub(lambda m: " " * len(m[0]), text)) for i, text in body]
    indent = max(2, len(header) - len(header.lstrip()))
    if all(text[:indent].strip() and " " in text[: indent + 1].lstrip() for _, text in body):
        header = _UNNAMED + header[1:] if header.startswith("  ") else header
    headings = _headings(header)
    phrased = any(" " in heading and _is_known(heading) for heading in headings)
    words = {word for line in body for word in line.text.split() if not looks_numeric(word)}
    marked = bool(words) and words <= {"X", "x", "*"}
    for split in [_by_gaps] * (not marked) + [str.split] * (not phrased):
        rows = [Row(i, split(text)) for i, text in [(number, header), *body]]
        if len({len(row.cells) for row in rows}) == 1 < len(rows[0].cells):
            return rows
    if marked:
        indented = takewhile(lambda line: line.text.startswith(" "), reversed(above[:-1]))
        return _by_position([*reversed(list(indented)), Line(number, header)], body)
    return [
        Row(number, headings),
        *(Row(line.number, _around_list(headings, line)) for line in body),
    ]


def _by_gaps(text: str) -> list[str]:
    return re.split(r"\s{2,}", text.strip())


def _around_list(headings: Sequence[str], line: Line) -> list[str]:
    """Each column has one word, but for the list of predictors, which has all the rest."""
    free = max((j for j, heading in enumerate(headings) if _is_prose(heading)), default=0)
    words, after = line.text.split(), len(headings) - free - 1
    if len(words) < len(headings) - 1:
        problem = f"this row has {len(words)} cells, but the header has {len(headings)}"
        raise CellError(problem, "write ? for a figure that is not given", line.number, 0)
    end = len(words) - after
    return [*words[:free], " ".join(words[free:end]), *words[end:]]


def _by_position(header: Sequence[Line], body: Sequence[Line]) -> list[Row]:
    """Columns of marks have blanks, so only their positions tell them. Names may run downwards."""
    width = max(len(line.text) for line in [*header, *body])
    inked = [any(line.text[i : i + 1].strip() for line in [*header, *body]) for i in range(width)]
    spans, start = [], 0
    for ink, run in groupby(inked):
        end = start + len(list(run))
        if ink:
            spans.append(slice(start, end))
        start = end
    rows = [Row(header[-1].number, [_downwards([line.text[s] for line in header]) for s in spans])]
    return rows + [Row(number, [text[span] for span in spans]) for number, text in body]


def _downwards(pieces: Sequence[str]) -> str:
    letters = all(len(piece) <= 1 for piece in pieces)
    return ("" if letters else " ").join(pieces).strip()
