"""Moodle XML, as Moodle's importer (question/format/xml/format.php) reads it."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from exactsubset.exams.formats.dialects import Html
from exactsubset.exams.formats.elements import add, document, pools
from exactsubset.exams.questions import Question

_TYPES = {"choice": "multichoice", "numeric": "numerical", "truefalse": "truefalse"}
_HTML = Html()


def write(title: str, seed: int, questions: Sequence[Question]) -> str:
    quiz = Element("quiz")
    for name, pool in pools(questions).items():
        path = f"$course$/top/{_category(title)}/{_category(name)}"
        add(add(quiz, "question", type="category"), "category/text", path)
        for number, question in enumerate(pool, 1):
            _question(quiz, question, f"{name} {seed}-{number:0{len(str(len(pool)))}}")
    return document(quiz)


def _question(quiz: Element, question: Question, name: str) -> None:
    element = add(quiz, "question", type=_TYPES[question.kind])
    add(element, "name/text", _name(name))
    _html(element, "questiontext", question.text)
    _html(element, "generalfeedback", question.solution)
    add(element, "defaultgrade", question.marks)
    if question.kind == "choice":
        add(element, "single", "true")
        add(element, "shuffleanswers", "true")  # the importer's default is false
        add(element, "answernumbering", "abc")
    # The first numerical answer that matches is the one that counts, and the key comes first.
    for option in question.options:
        answer = add(element, "answer", fraction="100" if option.right else "0")
        if question.kind == "choice":
            answer.set("format", "html")
            add(answer, "text", _HTML.line(option.text))
        elif question.kind == "numeric":
            add(answer, "text", option.number)
            add(answer, "tolerance", question.tolerance)
        else:
            add(answer, "text", option.text.lower())
        _html(answer, "feedback", option.feedback)


def _html(parent: Element, tag: str, markdown: str) -> None:
    add(add(parent, tag, format="html"), "text", _HTML.blocks(markdown))


def _name(text: str) -> str:
    """The importer strips from a name whatever looks like a tag."""
    return text.replace("<", "＜")


def _category(name: str) -> str:
    """A slash within a name is doubled, and kept apart from the slashes between names."""
    escaped = _name(name).replace("/", "//")
    return f" {escaped} " if "/" in name[:1] + name[-1:] else escaped
