"""The formats for people: a paper, and a key that adds the answers and solutions to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from string import Template, ascii_lowercase

from exactsubset.exams.formats.dialects import Dialect, Latex, Markdown, Page
from exactsubset.exams.prose import CHECKER_NOTE
from exactsubset.exams.questions import Option, Question


@dataclass(frozen=True)
class Layout:
    """Each text has $names for what is put into it."""

    dialect: Dialect
    document: str
    question: str
    options: str
    option: str
    blank: str
    #: A question of the key, with the claims from which `check` confirms its answer.
    solved: str = "$question"

    def paper(self, title: str, seed: int, questions: Sequence[Question]) -> str:
        parts = []
        for number, question in enumerate(questions, 1):
            question = replace(question, text=re.sub(CHECKER_NOTE, "", question.text))
            blank = [self.blank] if question.kind == "numeric" else []
            parts.append(self._question(number, question, [*self._asked(question), *blank]))
        return self._document(title, seed, questions, parts)

    def key(self, title: str, seed: int, questions: Sequence[Question]) -> str:
        answers = "".join(f"\n| {i} | {q.label(q.key)} |" for i, q in enumerate(questions, 1))
        parts = [
            self.dialect.blocks(
                f"<!-- claims skip -->\n\n| Question | Answer |\n|--:|:--|{answers}"
            )
        ]
        for number, question in enumerate(questions, 1):
            blocks = [*self._asked(question), *self._solved(question)]
            text = self._question(number, question, blocks)
            parts.append(_fill(self.solved, question=text, number=number, claims=question.claims))
        return self._document(f"{title}: key and solutions", seed, questions, parts)

    def _document(
        self, title: str, seed: int, questions: Sequence[Question], parts: list[str]
    ) -> str:
        marks = sum(question.marks for question in questions)
        summary = f"{_count(len(questions), 'question')}, {_count(marks, 'mark')}. Version {seed}."
        body = "\n\n".join(parts)
        return _fill(self.document, title=self.dialect.plain(title), summary=summary, body=body)

    def _question(self, number: int, question: Question, blocks: list[str]) -> str:
        marks = _count(question.marks, "mark")
        return _fill(self.question, number=number, marks=marks, body="\n\n".join(blocks))

    def _asked(self, question: Question) -> Iterator[str]:
        yield self.dialect.blocks(question.text)
        if question.kind != "numeric":
            labelled = zip(ascii_lowercase, question.options, strict=False)
            lines = (
                _fill(self.option, label=x, text=self.dialect.line(o.text)) for x, o in labelled
            )
            yield _fill(self.options, items="\n".join(lines))

    def _solved(self, question: Question) -> Iterator[str]:
        blocks = self.dialect.blocks
        yield blocks(f"**Answer:** {question.label(question.key)}")
        yield blocks(question.solution)
        if wrong := [option for option in question.options if option.feedback and not option.right]:
            yield blocks("**Where the wrong answers come from**")
            yield self.dialect.listing([self._feedback(question, o) for o in wrong], None)

    def _feedback(self, question: Question, option: Option) -> str:
        label = question.label(option)
        name = (option.mistake[:1].upper() + option.mistake[1:]).rstrip(".")
        lead = label.split()[0] if question.kind == "choice" else f"&#32;{label}:"
        return self.dialect.blocks(f"{lead} {f'*{name}.* ' * bool(name)}{option.feedback}").strip()


def _fill(text: str, /, **parts: object) -> str:
    return Template(text).substitute(parts)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


MARKDOWN = Layout(
    Markdown(),
    document="# $title\n\n$summary\n\n$body\n",
    question="## Question $number ($marks)\n\n$body",
    options="$items",
    option="- ($label) $text",
    blank=r"Answer: \_\_\_\_\_\_\_\_\_\_",
    solved="<!-- claims example Question $number -->\n\n$question\n\n```claims\n$claims\n```",
)

LATEX = Layout(
    Latex(),
    document=r"""\documentclass[11pt]{article}
\usepackage{iftex}
\ifPDFTeX
  \IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\fi
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb,booktabs}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\emergencystretch}{3em}
\raggedbottom
% A question starts a new page rather than break, unless it is longer than a page.
\newenvironment{question}[2]
  {\par\filbreak\subsection*{Question #1\hfill\normalfont\normalsize(#2)}}{\par}
\newenvironment{items}
  {\begin{list}{}{\setlength{\itemsep}{0pt}\setlength{\parsep}{0.2em}\setlength{\topsep}{0pt}}}
  {\end{list}}
\begin{document}
\begin{center}
{\Large\bfseries $title\par}
$summary
\end{center}

$body

\end{document}
""",
    question="\\begin{question}{$number}{$marks}\n$body\n\\end{question}",
    options="\\begin{items}\n$items\n\\end{items}",
    option=r"\item[($label)] $text",
    blank=r"\medskip Answer: \rule[-2pt]{4cm}{0.4pt}",
)

HTML = Layout(
    Page(),
    document="""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<style>
body { max-width: 44em; margin: 2em auto; padding: 0 1em; color: #000; background: #fff;
  font: 12pt/1.45 Cambria, "Times New Roman", serif; }
math { font: 1.08em "Cambria Math", "STIX Two Math", "Latin Modern Math", math; }
math[display="block"] { margin: 0.7em 0; padding: 2px 0; overflow: auto hidden; }
header { text-align: center; }
h1 { font-size: 1.5em; }
h2 { display: flex; justify-content: space-between; align-items: baseline; font-size: 1.15em;
  margin: 1.8em 0 0.4em; break-after: avoid; }
h2 small { font-weight: normal; }
table { margin: 0.8em auto; border-collapse: collapse; border-block: 1.5px solid; }
thead { border-bottom: 1px solid; }
th, td { padding: 0.05em 0.9em; }
li p, p { margin: 0.5em 0; }
.options { padding-left: 1em; list-style: none; }
.options li { margin: 0.25em 0; padding-left: 2em; }
.whole { white-space: nowrap; }
.label { float: left; margin-left: -2em; }
.blank { display: inline-block; width: 10em; margin-top: 1em; border-bottom: 1px solid; }
section, table { break-inside: avoid; }
@page { margin: 2cm; }
@media print { body { max-width: none; margin: 0; font-size: 10.5pt; line-height: 1.3; } }
</style>
</head>
<body>
<header><h1>$title</h1><p>$summary</p></header>
$body
</body>
</html>
""",
    question="<section>\n<h2>Question $number <small>($marks)</small></h2>\n$body\n</section>",
    options='<ol class="options">\n$items\n</ol>',
    option='<li><span class="label">($label)</span> $text</li>',
    blank='<p>Answer: <span class="blank"></span></p>',
)
