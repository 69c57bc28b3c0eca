"""The exam for other programs. Texts are Markdown, and exact numbers are strings."""

import json
from collections.abc import Sequence

from exactsubset.claims.values import NUMBER
from exactsubset.exams.questions import Question
from exactsubset.numbers import ascii_text


def write(title: str, seed: int, questions: Sequence[Question]) -> str:
    content = {"title": title, "seed": seed, "questions": list(map(_question, questions))}
    return json.dumps(content, indent=2) + "\n"


def _question(question: Question) -> dict[str, object]:
    value = question.value
    exact = sorted(value) if isinstance(value, frozenset) else value
    return {
        "template": question.template,
        "title": question.title,
        "kind": question.kind,
        "marks": question.marks,
        "text": question.text,
        "options": [vars(option) for option in question.options],
        "answer": ascii_text(exact) if isinstance(exact, NUMBER) else exact,
        "tolerance": question.tolerance if question.kind == "numeric" else None,
        "solution": question.solution,
        "claims": question.claims,
    }
