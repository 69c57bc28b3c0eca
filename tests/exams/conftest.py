import os

import pytest

import exactsubset as es
from exactsubset.exams.bank import BANK

#: 77 variants of each of the 13 computational kinds make the full run of 1,001 questions.
VARIANTS = int(os.environ.get("EXAM_VARIANTS", "4"))


@pytest.fixture(scope="session", params=[name for name in BANK if name != "true-or-false"])
def pool(request):
    return es.exam(request.param, questions=VARIANTS, seed=2024)


@pytest.fixture(scope="session")
def whole_bank():
    return es.exam(questions=2 * len(BANK), seed=5)


@pytest.fixture
def template(tmp_path):
    """Write a template from the text of its sections."""

    def write(
        setup="draw a from 2..40",
        question="What is {{a}} squared?",
        answer="## Answer\nvalue: a^2",
        solution="It is {{answer}}.",
        front="",
        name="mine",
    ):
        path = tmp_path / f"{name}.md"
        sections = (
            f"## Setup\n{setup}\n## Question\n{question}\n{answer}\n## Solution\n{solution}\n"
        )
        path.write_text(f"---\nexam-template: 1\n{front}---\n{sections}", encoding="utf-8")
        return path

    return write
