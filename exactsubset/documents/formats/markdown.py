"""Markdown and plain text. markdown-it finds the blocks, and mathematics is sought in the prose.

CommonMark has no mathematics, and would take a line of a formula for a list or a heading. So, as
in Pandoc, whatever opens first in the prose (code, a comment, a formula) runs to its own end.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from exactsubset.documents.formats.latex import DEFINERS, DISPLAYS, TABULARS, VERBATIM, LatexReader
from exactsubset.documents.formats.layouts import RULE, cell_at, html_table, pandoc_table
from exactsubset.documents.pieces import (
    Broken,
    Cell,
    Formula,
    Piece,
    Remark,
    Table,
    blanked,
    line_starts,
    with_values,
)

_NO_DOLLAR = r"(?:\\.|[^\\$\n]|\n(?![ \t>]*\n))"
_INLINE = re.compile(
    rf"""(?P<rule>{RULE}) | (?=[\\$`<\]{{])(?:
        (?P<comment><!--)
      | (?P<html><(?i:table)\b)
      | \{{math\}}`(?P<role>[^`]+)`
      | <(?P<element>(?i:code|pre|script|style|kbd|samp|tt))\b[^<>]*>
      | <[a-zA-Z][a-zA-Z0-9+.-]*:[^\s<>]*> | \]\([^\s()$]*://[^\s()]*\)
      | \$`(?P<github>[^`]+)`\$
      | (?P<ticks>`+)
      | (?P<open>\$\$|\\?\\[(\[])
      | (?P<latex>\\(?:begin\{{(?:{DISPLAYS}|{VERBATIM}|{TABULARS})\*?\}}|(?:{DEFINERS}|verb)\b))
      | \\.
        # Pandoc's rule tells mathematics from money; Jupyter also allows spaces within the signs.
      | (?<![0-9])\$(?P<tight>(?!\s){_NO_DOLLAR}+)(?<!\s)\$(?![0-9])
      | (?<![0-9])(?<![0-9][ ])\$(?P<spaced>[ ](?=[^$\n]*[\\=])[^$\n]+[ ])\$(?![ ]?[0-9])
    )""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {"$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w#\"'-]).*?\n(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_CLAIMS = re.compile(r"<!--+\s*claims(?![\w]|-\w):?", re.IGNORECASE)
_QUOTE_MARKS = re.compile(r"[ \t>]*")
_CELL = re.compile(r"(?:\\.|[^|\\\n])*")
#: A footnote, a definition or an admonition, whose further paragraphs are indented like code.
_HANGING = re.compile(r"^(?:\[\^[^\]\n]+\]:|[:~][ \t]|(?:!!!|\?\?\?\+?|===) )", re.MULTILINE)
#: The directives of MyST that hold prose.
_DIRECTIVE = re.compile(
    r"\{(?:admonition|attention|caution|danger|dropdown|error|exercise|figure|hint|important|margin"
    r"|note|prf:\w+|seealso|sidebar|solution|table|tip|topic|warning)\}"
)


@cache
def _parser(plain: bool) -> MarkdownIt:
    """In plain text, an indented paragraph is not code."""
    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    return parser.disable("code") if plain else parser


class MarkdownReader:
    def __init__(self, text: str, plain: bool = False) -> None:
        self.text, self._plain = text, plain
        self._latex = LatexReader(text)
        self.macros, self._pieces = self._latex.macros, self._latex.pieces
        self._position = self._end = self._blank_line = self._table_end = 0

    def read(self, parts: Sequence[tuple[int, int]] = ()) -> list[Piece]:
        """Nothing runs on from one of the parts, such as a notebook's cells, into the next."""
        front = _FRONT_MATTER.match(self.text)
        for start, end in parts or [(front.end() if front else 0, len(self.text))]:
            self._read(start, end)
        return with_values(self.text, sorted(self._pieces, key=lambda piece: piece.start))

    def _read(self, start: int, end: int) -> None:
        part, self._position, self._end = self.text[start:end], start, end
        starts = [start + offset for offset in line_starts(part)] + [end]
        tokens = _parser(self._plain).parse(part)
        for index, token in enumerate(tokens):
            if token.type == "code_block" and _hangs(tokens, index):
                continue
            if token.map and token.type in ("fence", "code_block", "table_open"):
                lines = starts[token.map[0] : token.map[1] + 1]
                self._prose(lines[0])
                if self._position > lines[0]:
                    continue
                if token.type == "table_open":
                    rows = tuple(self._cells(starts[row]) for row in _rows(tokens, index))
                    self._table(Table(lines[0], lines[-1] - 1, rows))
                elif token.type == "fence":
                    self._fence(token, lines)
                self._position = max(self._position, lines[-1])
        self._prose(end)

    def _prose(self, limit: int) -> None:
        while match := _INLINE.search(self.text, self._position, limit):
            self._position = match.end()
            match kind := match.lastgroup:
                case "comment":
                    self._comment(match.start())
                case "element":
                    self._skip_to(re.compile(f"</{match[kind]}>", re.IGNORECASE), self._end)
                case "ticks":
                    self._code_span(match[kind], limit)
                case "open":
                    self._delimited(match.start(), _CLOSERS[match[kind]])
                case "latex":
                    self._position = self._latex.read_one(match.start())
                case "html" if match.start() >= self._table_end:
                    self._html(match.start())
                case "rule" if match.start() >= self._table_end:
                    if table := pandoc_table(self.text, *match.span(), self._end):
                        self._table(table)
                case "tight" | "spaced" | "github" | "role":
                    self._formula(*match.span(kind))
        self._position = max(self._position, limit)

    def _comment(self, start: int) -> None:
        end = self.text.find("-->", start + 2, self._end)
        opening = _CLAIMS.match(self.text, start)
        if end < 0:
            self._position = self._end
            self._pieces.append(Broken(start, self._end, "this comment is never closed"))
            return
        self._position = end + 3
        if opening:
            body = self._unquoted(opening.end(), end)
            lines = zip(line_starts(body), body.split("\n"), strict=True)
            placed = tuple((opening.end() + offset, line) for offset, line in lines)
            self._pieces.append(Remark(start, self._position, placed))

    def _code_span(self, ticks: str, limit: int) -> None:
        limit = min(limit, self._paragraph_end())
        quotation = self._plain and self.text.find("'" * len(ticks), self._position, limit) >= 0
        if not (quotation and len(ticks) == 2):  # ``as TeX writes it''
            self._skip_to(re.compile(f"(?<!`){ticks}(?!`)"), limit)

    def _delimited(self, opening: int, closer: str) -> None:
        start = self._position
        end = self.text.find(closer, start, self._end)
        # Blank lines may stand just within the delimiters, but not amid the formula.
        if end < 0 or _BLANK_LINE.search(self.text[start:end].strip()):
            self._position = self._paragraph_end()
            self._pieces.append(Broken(opening, self._position, "this formula is never closed"))
            return
        self._position = end + len(closer)
        if not (closer == r"\]" and self.text[start:end].isdigit()):  # an escaped citation, \[1\]
            self._formula(start, end)

    def _formula(self, start: int, end: int) -> None:
        text = self._unquoted(start, end)
        if re.match(rf"\s*\\(?:{DEFINERS})\b", text):
            for definer in re.finditer(rf"\\(?:{DEFINERS})\b", text):
                self._latex.read_one(start + definer.start())
        else:
            self._pieces.append(Formula(start, end, text))

    def _fence(self, token: Token, lines: Sequence[int]) -> None:
        language = re.findall(r"\w+", token.info.lower())[:1]
        content = token.content.split("\n")[: -1 if token.content.endswith("\n") else None]
        ends = (self._line_end(start) for start in lines[1:])
        placed = tuple((end - len(line), line) for line, end in zip(content, ends, strict=False))
        if language == ["claims"]:
            self._pieces.append(Remark(lines[0], lines[-1], placed))
        elif language == ["math"] and (body := [p for p in placed if not p[1].startswith(":")]):
            self._formula(body[0][0], body[-1][0] + len(body[-1][1]))
        elif _DIRECTIVE.match(token.info) and placed:
            whole = self._end
            self._read(placed[0][0], placed[-1][0] + len(placed[-1][1]))
            self._end = whole

    def _html(self, start: int) -> None:
        if closer := re.compile("</table>", re.IGNORECASE).search(self.text, start, self._end):
            self._table(html_table(self.text, start, closer.end()))

    def _table(self, table: Table | Broken) -> None:
        """Its formulas and comments are pieces too."""
        self._pieces.append(table)
        self._table_end = table.end
        if isinstance(table, Table):
            for cell in (cell for row in table.rows for cell in row):
                self._prose(cell.start)
                self._prose(cell.end)
        self._prose(table.end)

    def _cells(self, start: int) -> tuple[Cell, ...]:
        cells, end = [], self._line_end(start)
        start += len(self._quote_marks(start))
        start += self.text.startswith("|", start)
        while self.text[start:end].strip() and (match := _CELL.match(self.text, start, end)):
            cells.append(cell_at(start, match[0]))
            start = match.end() + 1
        return tuple(cells)

    def _unquoted(self, start: int, end: int) -> str:
        """The text, without the marks of a block quotation that it lies in."""
        text = self.text[start:end]
        if "\n" in text and (depth := self._quote_marks(start).count(">")):
            marks = re.compile(rf"(?<=\n)(?:[ \t]*>){{1,{depth}}}")
            return blanked(marks, text)
        return text

    def _quote_marks(self, offset: int) -> str:
        marks = _QUOTE_MARKS.match(self.text, self.text.rfind("\n", 0, offset) + 1)
        return marks[0] if marks else ""

    def _skip_to(self, closer: re.Pattern[str], limit: int) -> None:
        if match := closer.search(self.text, self._position, limit):
            self._position = match.end()

    def _paragraph_end(self) -> int:
        if self._blank_line < self._position:
            match = _BLANK_LINE.search(self.text, self._position, self._end)
            self._blank_line = match.start() if match else self._end
        return self._blank_line

    def _line_end(self, start: int) -> int:
        end = self.text.find("\n", start, self._end)
        return self._end if end < 0 else end


def _hangs(tokens: Sequence[Token], index: int) -> bool:
    """Whether the indented block at this token carries on the paragraph before it."""
    follows = index > 1 and tokens[index - 1].type == "paragraph_close"
    return follows and bool(_HANGING.search(tokens[index - 2].content))


def _rows(tokens: Sequence[Token], index: int) -> Iterator[int]:
    """The line of each row of the table that opens at this token."""
    while (token := tokens[index]).type != "table_close":
        if token.type == "tr_open" and token.map:
            yield token.map[0]
        index += 1
