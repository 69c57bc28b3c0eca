"""A template file, read into its parts. Nothing in it is run as code."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from exactsubset.claims import Line, lines_of
from exactsubset.documents.suffixes import is_exam_template
from exactsubset.errors import InputError, unknown_name
from exactsubset.exams.expressions import Expression, Loop, TemplateError
from exactsubset.exams.passages import Passage
from exactsubset.exams.prose import check_characters
from exactsubset.exams.setup import Setup

VERSION = 1
MAX_CHARACTERS = 100_000

#: Each kind of section, with the fields that may open it.
SECTIONS = {
    "setup": (),
    "question": (),
    "answer": ("value", "for", "type", "decimals", "options", "wording"),
    "mistake": ("value", "for", "only if"),
    "option": ("right if", "mistake"),
    "statement": ("claim", "predictors"),
    "solution": (),
}
#: The sections that come many to a file, each with text after the colon in its heading.
REPEATED = ("mistake", "option", "statement")

_FRONT = re.compile(r"---[ \t]*\n(.*?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)
_HEADING = re.compile(r" {0,3}#{2,6}\s+([^:]*?)\s*(?::\s*(.*))?")
_FIELD = re.compile(r"\s*([A-Za-z][A-Za-z\s-]*?)\s*:\s*(.*?)\s*")
_FENCE = re.compile(r" {0,3}(```|~~~)")
_COMMENT = re.compile(r"<!--(?!\s*claims\s+(?:skip|wrong|is)\b).*?-->", re.DOTALL)


class Mistake(NamedTuple):
    name: Passage
    value: Expression
    loop: Loop | None
    condition: Expression | None
    feedback: Passage


class Answer(NamedTuple):
    """A number or a set of predictors. `options` is 0 if the student types a number."""

    value: Expression
    loop: Loop | None
    options: int
    decimals: int | None
    wording: Passage
    mistakes: tuple[Mistake, ...]


class Alternative(NamedTuple):
    """An option in the author's words. Without a claim it is never right."""

    text: Passage
    claim: Expression | None
    mistake: Passage
    feedback: Passage


class Statement(NamedTuple):
    text: Passage
    claim: Expression
    predictors: Expression
    explanation: Passage


@dataclass(frozen=True)
class Template:
    """It has an answer, or alternatives, or statements."""

    name: str
    title: str
    marks: int
    setup: Setup
    question: Passage
    answer: Answer | None
    alternatives: tuple[Alternative, ...]
    statements: tuple[Statement, ...]
    solution: Passage

    @staticmethod
    def read(text: str, file: str, name: str) -> Template:
        top = Line(file, 1, "")
        if len(text) > MAX_CHARACTERS:
            raise TemplateError(top, f"a template has at most {MAX_CHARACTERS:,} characters")
        front, lines = _front_matter(text, top)
        sections: dict[str, list[_Section]] = {kind: [] for kind in SECTIONS}
        for kind, section in _sections(lines):
            if sections[kind] and kind not in REPEATED:
                raise TemplateError(section.heading, f"this is a second `## {kind.title()}`")
            sections[kind].append(section)
        for kind in "question", "solution":
            if not sections[kind] and not (kind == "solution" and sections["statement"]):
                raise TemplateError(top, f"there is no `## {kind.title()}` section")
        if sum(bool(sections[kind]) for kind in ("answer", "option", "statement")) != 1:
            hint = "give one `## Answer`, or some `## Option: …`, or some `## Statement: …`"
            raise TemplateError(top, "a template needs exactly one kind of answer", hint)
        if sections["mistake"] and not sections["answer"]:
            raise TemplateError(sections["mistake"][0].heading, "a mistake needs an `## Answer`")
        if len(options := sections["option"]) == 1 or len(options) > 8:
            raise TemplateError(options[0].heading, "a question has 2 to 8 options")
        return Template(
            name,
            front.fields["title"].text.strip("\"'") if "title" in front.fields else name,
            front.number("marks", range(1, 101)) or 1,
            Setup.read(line for section in sections["setup"] for line in section.code()),
            sections["question"][0].passage(),
            next((_answer(s, sections["mistake"]) for s in sections["answer"]), None),
            tuple(map(_alternative, options)),
            tuple(map(_statement, sections["statement"])),
            next((section.passage() for section in sections["solution"]), Passage([], top)),
        )


class _Section:
    """A heading, some `field: value` lines, and then prose."""

    def __init__(self, heading: Line, lines: list[Line], known: Collection[str]) -> None:
        self.heading = heading
        self.fields: dict[str, Line] = {}
        self.body = list(lines)
        while self.body and (known or not self.body[0].text.strip()):
            line = self.body[0]
            if match := _FIELD.fullmatch(line.text):
                name = " ".join(match[1].casefold().split())
                if name in self.fields:
                    raise TemplateError(line, f"`{name}` is given twice")
                if name in known:
                    self.fields[name] = replace(line, text=match[2])
                elif match[1].islower():
                    error = unknown_name("field", name, known)
                    raise TemplateError(line, error.message, error.hint)
                else:
                    break
            elif line.text.strip():
                break
            del self.body[0]

    def label(self) -> Passage:
        return Passage.read(self.heading.text, self.heading)

    def passage(self) -> Passage:
        text = "\n".join(line.text for line in self.body)
        return Passage.read(text, self.body[0] if self.body else self.heading)

    def code(self) -> Iterator[Line]:
        text = "\n".join("" if _FENCE.match(line.text) else line.text for line in self.body)
        return lines_of(text, self.heading.file, self.body[0].number if self.body else 1)

    def optional(self, name: str) -> Expression | None:
        line = self.fields.get(name)
        return Expression.read(line.text.strip("`"), line) if line else None

    def required(self, name: str) -> Expression:
        if (expression := self.optional(name)) is None:
            raise TemplateError(self.heading, f"this section must open with a `{name}:` line")
        return expression

    def loop(self) -> Loop | None:
        line = self.fields.get("for")
        return Loop.read(line.text.strip("`"), line) if line else None

    def number(self, name: str, allowed: range) -> int | None:
        if (line := self.fields.get(name)) is None:
            return None
        if line.text not in map(str, allowed):
            raise TemplateError(line, f"`{name}` is from {allowed[0]} to {allowed[-1]}")
        return int(line.text)

    def refuse_prose(self) -> None:
        if self.body:
            raise TemplateError(self.body[0], "expected a line of the form `field: value`")


def _front_matter(text: str, top: Line) -> tuple[_Section, list[Line]]:
    if not (match := _FRONT.match(text)) or not is_exam_template(text):
        hint = f"start it with the three lines `---`, `exam-template: {VERSION}` and `---`"
        raise TemplateError(top, "this is not an exam template", hint)
    first, last = (text.count("\n", 0, offset) for offset in match.span(1))
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    lines = [Line(top.file, i, line) for i, line in enumerate(text.split("\n"), 1)]
    for line in lines:
        try:
            check_characters(line.text)
        except InputError as error:
            raise TemplateError(line, error.message) from None
    # The version comes first, as a later one may have fields that this one lacks.
    for line in lines[first:last]:
        field = _FIELD.fullmatch(line.text)
        if field and field[1] == "exam-template" and field[2] != str(VERSION):
            hint = f"this release reads version {VERSION}"
            raise TemplateError(line, f"unknown version of the template format: {field[2]}", hint)
    front = _Section(top, lines[first:last], ("exam-template", "title", "marks"))
    front.refuse_prose()
    return front, lines[last + 1 :]


def _sections(lines: list[Line]) -> Iterator[tuple[str, _Section]]:
    """Whatever stands before the first heading is the author's own note."""
    groups: list[tuple[str, Line, list[Line]]] = []
    fenced = False
    for line in lines:
        fenced ^= bool(_FENCE.match(line.text))
        if not fenced and (match := _HEADING.fullmatch(line.text.rstrip())):
            kind, label = match[1].casefold(), match[2] or ""
            if kind not in SECTIONS:
                error = unknown_name("section", match[1], map(str.title, SECTIONS))
                raise TemplateError(line, error.message, error.hint)
            if bool(label) != (kind in REPEATED):
                heading = f"## {kind.title()}{': …' * (kind in REPEATED)}"
                raise TemplateError(line, f"write this heading as `{heading}`")
            groups.append((kind, replace(line, text=label), []))
        elif groups:
            groups[-1][2].append(line)
    for kind, head, body in groups:
        yield kind, _Section(head, body, SECTIONS[kind])


def _answer(section: _Section, mistakes: list[_Section]) -> Answer:
    section.refuse_prose()
    style = section.fields.get("type")
    if style and style.text not in ("choice", "numeric"):
        raise TemplateError(style, "`type` is `choice` or `numeric`")
    numeric = style.text == "numeric" if style else not mistakes
    decimals = section.number("decimals", range(9))
    wording = section.fields.get("wording", replace(section.heading, text="{{it}}"))
    return Answer(
        section.required("value"),
        section.loop(),
        0 if numeric else section.number("options", range(2, 9)) or 4,
        decimals,
        Passage.read(wording.text, wording),
        tuple(map(_mistake, mistakes)),
    )


def _mistake(section: _Section) -> Mistake:
    value, condition = section.required("value"), section.optional("only if")
    if not section.body:
        raise TemplateError(section.heading, "a mistake needs feedback, after its fields")
    return Mistake(section.label(), value, section.loop(), condition, section.passage())


def _alternative(section: _Section) -> Alternative:
    line = section.fields.get("mistake", replace(section.heading, text=""))
    mistake = Passage.read(line.text, line)
    return Alternative(section.label(), section.optional("right if"), mistake, section.passage())


def _statement(section: _Section) -> Statement:
    claim, predictors = section.required("claim"), section.required("predictors")
    return Statement(section.label(), claim, predictors, section.passage())
