"""A question's Markdown in each language of output. The author's text is escaped in every one."""

import html
import re
from abc import ABC, abstractmethod
from itertools import zip_longest
from typing import ClassVar

from markdown_it.tree import SyntaxTreeNode

from exactsubset.exams.prose import check_characters, mathml, parse


class Dialect(ABC):
    #: What stands before and after the content of each kind of node.
    around: ClassVar[dict[str, tuple[str, str]]]
    #: Whether a tall table of two columns is set in two halves, side by side, to save paper.
    folds = False

    def blocks(self, markdown: str) -> str:
        return self._children(parse(markdown), "\n\n")

    def line(self, markdown: str) -> str:
        """Text that stands within a line. An option such as `1.` or `- 3` starts no list."""
        return self._children(parse(f"&#32;{markdown}").children[0]).strip()

    def plain(self, text: str) -> str:
        check_characters(text)
        return self.escape(" ".join(text.split()))

    @abstractmethod
    def escape(self, text: str) -> str: ...

    @abstractmethod
    def table(self, rows: list[list[str]], alignments: list[str]) -> str: ...

    @abstractmethod
    def listing(self, items: list[str], start: int | None) -> str:
        """Bullets, or numbers from `start`."""

    @abstractmethod
    def verbatim(self, text: str) -> str: ...

    def formula(self, latex: str, display: bool) -> str:
        return rf"\[{latex}\]" if display else rf"\({latex}\)"

    def note(self, comment: str) -> str:
        return ""

    def code(self, text: str) -> str:
        return self.escape(text).join(self.around["code_inline"])

    def wrap(self, kind: str, content: str) -> str:
        return content.join(self.around.get(kind, ("", "")))

    def _children(self, node: SyntaxTreeNode, between: str = "") -> str:
        return between.join(filter(None, map(self._node, node.children)))

    def _node(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                return self.escape(node.content)
            case "code_inline":
                return self.code(node.content)
            case "formula" | "display":
                return self.formula(node.content, node.type == "display")
            case "note":
                return self.note(node.content)
            case "softbreak":
                return "\n"
            case "fence":
                return self.verbatim(node.content.rstrip("\n"))
            case "bullet_list" | "ordered_list":
                items = [self._children(item, "\n\n") for item in node.children]
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                return self.listing(items, start)
            case "table":
                rows = [row.children for part in node.children for row in part.children]
                styles = [str(cell.attrs.get("style", ":left")).split(":")[1] for cell in rows[0]]
                cells = [[self._children(cell) for cell in row] for row in rows]
                if self.folds and len(styles) == 2 and len(cells) > 12:
                    return self.table(_folded(cells), [*styles, "left", *styles])
                return self.table(cells, styles)
        content = self._children(node, "\n\n" * (node.type == "blockquote"))
        return self.wrap(node.type, content) if content or node.type == "hardbreak" else ""


class Markdown(Dialect):
    around: ClassVar = {"em": ("*", "*"), "strong": ("**", "**"), "hardbreak": ("\\", "\n")}

    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_|$~]|^[#=+-](?=[#=+\s-]|$)", r"\\\g<0>", text)
        # A backslash would make mathematics of a bracket, so an entity keeps a link from forming.
        return re.sub(r"&(?! )|<(?! )|^>|(?<=\])[(:]", lambda sign: f"&#{ord(sign[0])};", text)

    def formula(self, latex: str, display: bool) -> str:
        # A space after < means nothing in mathematics, and keeps it from opening a tag.
        latex = re.sub(r"<(?=\S)", "< ", latex).replace("](", "] (")
        return super().formula(latex, display)

    def note(self, comment: str) -> str:
        return comment

    def code(self, text: str) -> str:
        ticks = _more_backticks(text, 1)
        return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"

    def verbatim(self, text: str) -> str:
        return f"{_more_backticks(text, 3)}text\n{text}\n{_more_backticks(text, 3)}"

    def wrap(self, kind: str, content: str) -> str:
        return (
            re.sub("(?m)^", "> ", content) if kind == "blockquote" else super().wrap(kind, content)
        )

    def table(self, rows: list[list[str]], alignments: list[str]) -> str:
        rules = [{"left": ":--", "center": ":-:", "right": "--:"}[side] for side in alignments]
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rules, *rows[1:]))

    def listing(self, items: list[str], start: int | None) -> str:
        marks = ["- " if start is None else f"{start + i}. " for i in range(len(items))]
        indented = (
            re.sub(r"\n(?=.)", "\n" + " " * len(m), m + i)
            for m, i in zip(marks, items, strict=True)
        )
        return "\n".join(indented)


class Latex(Dialect):
    around: ClassVar = {
        "em": (r"\emph{", "}"),
        "strong": (r"\textbf{", "}"),
        "code_inline": (r"\texttt{", "}"),
        "hardbreak": (r"\newline", "\n"),
        "blockquote": ("\\begin{quote}\n", "\n\\end{quote}"),
    }
    folds = True

    def blocks(self, markdown: str) -> str:
        # A display that opens a paragraph would have an empty line set above it.
        return super().blocks(markdown).replace("\n\n\\[", "\n\\[")

    def escape(self, text: str) -> str:
        from pylatexenc.latexencode import unicode_to_latex

        escaped: str = unicode_to_latex(text, unknown_char_warning=False)
        return escaped.replace("|", r"\textbar{}")

    def formula(self, latex: str, display: bool) -> str:
        signs = re.sub(r"[^\0-~]", lambda sign: rf"\text{{{self.escape(sign[0])}}}", latex)
        return super().formula(signs, display)

    def verbatim(self, text: str) -> str:
        lines = (
            self.escape(line).replace(" ", "~").replace("-", "{-}") for line in text.split("\n")
        )
        return (
            "{\\ttfamily\\small\n" + "\\newline\n".join(rf"\mbox{{{x}}}" for x in lines) + "\\par}"
        )

    def table(self, rows: list[list[str]], alignments: list[str]) -> str:
        # \relax keeps the \\ before it from taking a cell's [ or * as its own.
        head, *body = (rf"\relax {' & '.join(row)} \\" for row in rows)
        columns = "".join(side[0] for side in alignments)
        opening = rf"\begin{{center}}\begin{{tabular}}{{{columns}}}\toprule"
        return "\n".join(
            [opening, head, r"\midrule", *body, r"\bottomrule\end{tabular}\end{center}"]
        )

    def listing(self, items: list[str], start: int | None) -> str:
        marks = [r"\(\bullet\)" if start is None else f"{start + i}." for i in range(len(items))]
        lines = (rf"\item[{mark}] {item}" for mark, item in zip(marks, items, strict=True))
        return "\n".join([r"\begin{items}", *lines, r"\end{items}"])


class Html(Dialect):
    """For a learning system, which typesets the mathematics and drops any style sheet."""

    around: ClassVar = {
        "paragraph": ("<p>", "</p>"),
        "em": ("<em>", "</em>"),
        "strong": ("<strong>", "</strong>"),
        "code_inline": ("<code>", "</code>"),
        "hardbreak": ("<br>", "\n"),
        "blockquote": ("<blockquote>", "</blockquote>"),
    }
    table_style = ' style="border-collapse: collapse; margin-bottom: 1em"'
    cell_style = "; padding: 2px 12px; border: 1px solid #999"

    def escape(self, text: str) -> str:
        # An invisible joiner keeps MathJax from taking a backslash or $$ in prose as its own.
        return re.sub(r"\\|\$(?=\$)", "\\g<0>\u2060", html.escape(text, quote=False))

    def formula(self, latex: str, display: bool) -> str:
        return super().formula(html.escape(latex, quote=False), display)

    def verbatim(self, text: str) -> str:
        return f"<pre>{html.escape(text)}</pre>"

    def table(self, rows: list[list[str]], alignments: list[str]) -> str:
        def row(cells: list[str], tag: str, scope: str = "") -> str:
            pairs = zip(cells, alignments, strict=True)
            return "<tr>{}</tr>".format("".join(
                f'<{tag}{scope} style="text-align: {side}{self.cell_style}">{cell}</{tag}>'
                for cell, side in pairs
            ))  # fmt: skip

        head, body = row(rows[0], "th", ' scope="col"'), "\n".join(row(r, "td") for r in rows[1:])
        return f"<table{self.table_style}>\n<thead>{head}</thead>\n<tbody>{body}</tbody>\n</table>"

    def listing(self, items: list[str], start: int | None) -> str:
        tags = ("<ul>", "</ul>") if start is None else (f'<ol start="{start}">', "</ol>")
        return "\n".join(f"<li>{item}</li>" for item in items).join(tags)


class Page(Html):
    """For a page that needs nothing else: the browser itself typesets MathML."""

    table_style = cell_style = ""
    folds = True

    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def blocks(self, markdown: str) -> str:
        # A browser would otherwise break the line between a formula and the comma after it.
        punctuated = r'<math[^>]*"inline">(?:(?!</math>).)*</math>[,.;:?]'
        return re.sub(punctuated, r'<span class="whole">\g<0></span>', super().blocks(markdown))

    def formula(self, latex: str, display: bool) -> str:
        return mathml(latex, display)


def _folded(rows: list[list[str]]) -> list[list[str]]:
    middle = len(rows) // 2 + 1
    halves = zip_longest(rows[:middle], [rows[0], *rows[middle:]], fillvalue=["", ""])
    return [[*left, "", *right] for left, right in halves]


def _more_backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
