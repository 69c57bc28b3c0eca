"""What the two formats for learning systems share."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exactsubset.exams.prose import check_characters
from exactsubset.exams.questions import Question


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """New elements along a path such as `name/text`. The last takes the text and attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    parent.text = None if text is None else str(text)
    return parent


def document(root: Element) -> str:
    indent(root)
    check_characters(text := tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def pools(questions: Sequence[Question]) -> dict[str, list[Question]]:
    """The variants of each template, under a title that no other pool has."""
    by_template: dict[str, list[Question]] = {}
    for question in questions:
        by_template.setdefault(question.template, []).append(question)
    titles = [pool[0].title for pool in by_template.values()]
    return {
        title if titles.count(title) == 1 else f"{title} ({name})": pool
        for title, (name, pool) in zip(titles, by_template.items(), strict=True)
    }
