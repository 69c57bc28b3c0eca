"""LaTeX, read token by token with pylatexenc.

Its tree builder visits each letter of the prose and takes quadratic time in the number of
environments. So this reader steps over the prose, and keeps only the nesting that it needs.
"""

import re
from collections.abc import Iterator

from pylatexenc.latexwalker import LatexToken, LatexWalker, LatexWalkerEndOfStream
from pylatexenc.macrospec import LatexContextDb

from exactsubset.documents.pieces import (
    Broken,
    Cell,
    Formula,
    Macro,
    Piece,
    Remark,
    Table,
    blanked,
    with_values,
)

DISPLAYS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath"
DISPLAYS += "|IEEEeqnarray"
VERBATIM = "[BL]?[vV]erbatim|lstlisting|minted|comment|alltt|filecontents|S(?:input|output)"
TABULARS = "(?:super|xl?)?tabular[xy]?|NiceTabularX?|longtable|(?:long|tall)?tblr"
DEFINERS = "(?:re)?newcommand|providecommand|DeclareMathOperator|[gex]?def"

_SPECIAL = re.compile(r"[\\$%{}&]|\n[ \t]*\n")
_NAME = re.compile(r"\s*\{([^{}]*?)\*?\}")
_OPTION = re.compile(r"\*?\s*(?:\[([^\[\]]*)\])?")
_DEFINED = re.compile(r"\*?\s*\{?\s*\\([a-zA-Z@]+)\s*\}?\s*(?:\[(\d)\]|((?:#\d)*))(\s*\[)?")
_COMMENT = re.compile(r"(?<!\\)%.*|(?<=\\\\)%.*")
_CLAIMS = re.compile(r"%\s*claims\s*(?::|$|(?=\s(?:given|example|let)\b))[ \t]*", re.I | re.M)
_NEXT_COMMENT = re.compile(r"\n[ \t]*%(?!\s*claims\b|%)(.*)")
_RULES = re.compile(
    r"\\(?:hline|(?:top|mid|bottom)rule|addlinespace|end(?:first)?head|end(?:last)?foot)\b"
    r"(?:\[[^\]]*\])?|\\(?:cline|cmidrule|rowcolor|cellcolor|caption|label)(?:\(\w*\)|\[[^\]]*\])*\{[^{}]*\}"
)
_SPANNING = re.compile(r"\\multicolumn\s*\{(\d\d?)\}\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_SPLIT_NUMBERS = re.compile(r"@\{\$?[.,]\$?\}")
_ROW_WITH_A_DIGIT = re.compile(r"[^\n%0-9]{0,80}[0-9][^\n%]*")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
#: Commands whose first arguments are not typeset as they stand, and how many those are.
_UNREAD = {"url": 1, "href": 1, "path": 1, "texttt": 1, "index": 1, "newcolumntype": 2}
_UNREAD |= {"newenvironment": 3, "renewenvironment": 3, "NewDocumentCommand": 3, "lstset": 1}


class LatexReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.macros: dict[str, Macro] = {}
        self.pieces: list[Piece] = []
        self.position = 0
        self._walker = LatexWalker(text, latex_context=LatexContextDb())
        self._state = self._walker.make_parsing_state()

    def read(self) -> list[Piece]:
        listed = False
        for token in self._tokens():
            if (token.tok, token.arg) in (("char", "&"), ("macro", ">")):
                listed = listed or self._unread_row(token.pos)
            elif (token.tok, token.arg) == ("macro", "end"):
                listed = False
            self.visit(token)
        return with_values(self.text, sorted(self.pieces, key=lambda piece: piece.start))

    def read_one(self, position: int) -> int:
        """Read the environment or the definition that starts here, and say where it ends."""
        self.position = position
        self.visit(next(self._tokens()))
        return self.position

    def visit(self, token: LatexToken) -> None:
        name = token.arg
        if token.tok.startswith("mathmode") and name in _CLOSERS:
            self._formula(token.pos, _CLOSERS[name])
        elif token.tok != "macro":
            return
        elif environment := self._environment_at(token, "begin"):
            self._environment(token.pos, environment)
        elif name == "ensuremath" and (text := self._argument()):
            self.pieces.append(Formula(self.position - len(text) - 1, self.position - 1, text))
        elif name == "endinput" or self._ends(token, "document"):
            self.position = len(self.text)
        elif name in ("verb", "Verb", "lstinline", "mintinline"):
            self._inline_verbatim(name)
        elif name == "iffalse":
            self._false_branch()
        elif name in _UNREAD:
            for _ in range(_UNREAD[name]):
                self._argument()
        elif re.fullmatch(DEFINERS, name):
            self._definition(name)

    def _tokens(self) -> Iterator[LatexToken]:
        """The tokens from `position`, which a caller may move. Comments are dealt with here."""
        while special := _SPECIAL.search(self.text, self.position):
            if special[0].isspace():
                token = LatexToken("paragraph", "", special.start(), len(special[0]), "")
            else:
                try:
                    token = self._walker.get_token(
                        special.start(), environments=False, parsing_state=self._state
                    )
                except LatexWalkerEndOfStream:
                    break
            self.position = token.pos + token.len - len(token.post_space)
            if token.tok == "comment":
                self._comment(token.pos)
            else:
                yield token
        self.position = len(self.text)

    def _comment(self, start: int) -> None:
        if not (opening := _CLAIMS.match(self.text, start, self.position)):
            return
        lines = [(opening.end(), self.text[opening.end() : self.position])]
        while not lines[0][1] and (more := _NEXT_COMMENT.match(self.text, self.position)):
            lines.append((more.start(1), more[1]))
            self.position = more.end()
        last = self.pieces[-1] if self.pieces else None
        if isinstance(last, Remark) and last.lines[-1][1].rstrip().endswith(","):
            self.pieces[-1] = Remark(last.start, self.position, (*last.lines, *lines))
        else:
            self.pieces.append(Remark(start, self.position, tuple(lines)))

    def _environment(self, start: int, name: str) -> None:
        if re.fullmatch(VERBATIM, name):
            self._skip_environment(name)
        elif re.fullmatch(DISPLAYS, name):
            if name in ("alignat", "IEEEeqnarray"):
                self._argument()
            self._formula(start, name)
        elif re.fullmatch(TABULARS, name):
            if self.text[self.position - 2] in "xXy*" or name == "xltabular":
                self._argument()  # the width
            if _SPLIT_NUMBERS.search(self._argument() or ""):
                reason = "this table parts its numbers at the decimal point"
                self.pieces.append(Broken(start, self.position, reason))
                self._skip_environment(name)
            else:
                self._table(start, name)

    def _skip_environment(self, name: str) -> None:
        end = re.compile(rf"\\end\{{{name}\*?\}}|\Z").search(self.text, self.position)
        self.position = end.end() if end else self.position

    def _unread_row(self, tab: int) -> bool:
        """A column's edge outside all known environments shows a table of some other kind."""
        if row := _ROW_WITH_A_DIGIT.match(self.text, tab):
            self.pieces.append(Broken(tab, row.end(), "this kind of table is not read"))
        return bool(row)

    def _formula(self, opening: int, closer: str) -> None:
        start, depth = self.position, 0
        for token in self._tokens():
            depth += (token.tok == "brace_open") - (token.tok == "brace_close")
            if token.tok == "paragraph":
                break
            if token.tok == "macro" and token.arg in ("intertext", "shortintertext"):
                self._add_formula(start, token.pos)
                self._visit_argument()
                start = self.position
                continue
            if token.tok.startswith("mathmode") and not depth and token.arg.startswith(closer):
                self.position = token.pos + len(closer)  # `$$` may end one and start the next
            elif not self._ends(token, closer):
                continue
            self._add_formula(start, token.pos)
            return
        self.pieces.append(Broken(opening, self.position, "this formula is never closed"))

    def _add_formula(self, start: int, end: int) -> None:
        self.pieces.append(Formula(start, end, blanked(_COMMENT, self.text[start:end])))

    def _visit_argument(self) -> None:
        depth = 0
        for token in self._tokens():
            depth += (token.tok == "brace_open") - (token.tok == "brace_close")
            if not depth:
                return
            self.visit(token)

    def _table(self, opening: int, name: str) -> None:
        rows: list[list[Cell]] = [[]]
        start, depth = self.position, 0
        for token in self._tokens():
            depth += (token.tok == "brace_open") - (token.tok == "brace_close")
            last = self._ends(token, name)
            new_row = token.tok == "macro" and token.arg in ("\\", "tabularnewline")
            if not (last or (not depth and (new_row or (token.tok, token.arg) == ("char", "&")))):
                self.visit(token)
                continue
            rows[-1] += self._cells(start, token.pos)
            if last:
                filled = (tuple(row) for row in rows if any(cell.text for cell in row))
                self.pieces.append(Table(opening, self.position, tuple(filled)))
                return
            if new_row:
                rows.append([])
                self._option()
            start = self.position
        self.pieces.append(Broken(opening, self.position, "this table is never closed"))

    def _cells(self, start: int, end: int) -> list[Cell]:
        """One cell, and an empty one for each further column that it spans."""
        text = blanked(_RULES, blanked(_COMMENT, self.text[start:end]))
        spanning = _SPANNING.search(text)
        text = blanked(_SPANNING, text)
        start += len(text) - len(text.lstrip())
        cell = Cell(start, start + len(text.strip()), text.strip())
        return [cell] + [Cell(end, end, "")] * (int(spanning[1]) - 1 if spanning else 0)

    def _definition(self, definer: str) -> None:
        if not (match := _DEFINED.match(self.text, self.position)):
            return
        name, count, hashes, default = match.groups("")
        self.position = match.end() - len(default)
        body = self._argument()
        if body is not None:
            body = blanked(_COMMENT, body)
            body = rf"\operatorname{{{body}}}" if definer == "DeclareMathOperator" else body
        macro = Macro(int(count or len(hashes) // 2), None if default else body)
        # A name with two meanings is given neither.
        if self.macros.setdefault(name, macro) != macro:
            self.macros[name] = Macro(0, None)

    def _inline_verbatim(self, name: str) -> None:
        if name == "mintinline":
            self._argument()
        self.position += self.text.startswith("*", self.position)
        if name != "verb":
            self._option()
        delimiter = self.text[self.position : self.position + 1]
        if delimiter == "{" and name != "verb":
            self._argument()
        else:
            self.position = max(self.position, self.text.find(delimiter, self.position + 1)) + 1

    def _false_branch(self) -> None:
        depth = 1
        for match in re.compile(r"%.*|\\(if[a-z]*|fi|else)\b|\\.").finditer(
            self.text, self.position
        ):
            word = match[1] or ""
            depth += word.startswith("if") and word not in ("iff", "ifthenelse")
            depth -= word == "fi" or (word == "else" and depth == 1)
            self.position = match.end()
            if not depth:
                return

    def _argument(self) -> str | None:
        """What the next braces hold, past any options. A `%` in it may be part of an address."""
        while self._option():
            pass
        if not self.text.startswith("{", self.position):
            return None
        start, depth = self.position, 0
        for match in re.compile(r"\\.|[{}]").finditer(self.text, start):
            depth += (match[0] == "{") - (match[0] == "}")
            self.position = match.end()
            if not depth:
                break
        return self.text[start + 1 : self.position - 1]

    def _option(self) -> bool:
        match = _OPTION.match(self.text, self.position)
        self.position = match.end() if match else self.position
        return bool(match and match[1] is not None)

    def _environment_at(self, token: LatexToken, verb: str) -> str:
        """The name after \\begin or \\end, or after a macro that stands for just that."""
        if token.tok != "macro":
            return ""
        if token.arg == verb and (match := _NAME.match(self.text, self.position)):
            self.position = match.end()
            return match[1]
        body = (macro.body or "") if (macro := self.macros.get(token.arg)) else ""
        alias = body.startswith(f"\\{verb}") and _NAME.fullmatch(body, len(verb) + 1)
        return alias[1] if alias else ""

    def _ends(self, token: LatexToken, environment: str) -> bool:
        return self._environment_at(token, "end") == environment
