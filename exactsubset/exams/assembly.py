"""From templates to an exam, and from an exam to its files."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from exactsubset.display import Displayed, Grid
from exactsubset.documents.suffixes import is_exam_template
from exactsubset.errors import InputError, Refused
from exactsubset.exams.bank import BANK, load
from exactsubset.exams.formats import format_named, format_of
from exactsubset.exams.pools import Pool
from exactsubset.exams.questions import Question
from exactsubset.exams.supply import Supply
from exactsubset.files import write_files

MAX_QUESTIONS = 5_000
TITLE = "Least squares and subset selection"


@dataclass(frozen=True, repr=False)
class Exam(Displayed):
    """`notes` tell the author where a template kept the keys from being spread evenly."""

    title: str
    seed: int
    questions: tuple[Question, ...]
    notes: tuple[str, ...]

    def render(self, format: str = "markdown", *, key: bool = False) -> str | bytes:
        """The paper or its key. The formats for other programs have one file, which holds both."""
        chosen = format_named(format)
        write = chosen.key if key and chosen.key else chosen.paper
        return write(self.title, self.seed, self.questions)

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> tuple[Path, ...]:
        """Write the paper here and any key beside it, as NAME-key. Both are written, or neither."""
        paper = Path(path)
        format = format or format_of(paper)
        if paper.is_dir():
            raise InputError(f"{paper} is a folder", "name the file to write")
        files = {paper: self.render(format)}
        if format_named(format).key:
            files[paper.with_stem(f"{paper.stem}-key")] = self.render(format, key=True)
        for file in files:
            if file.is_file() and is_exam_template(file.read_text("utf-8-sig", errors="replace")):
                raise InputError(f"{file} is a template", "write the exam to another file")
        write_files(files)
        return tuple(files)

    def grid(self) -> Grid:
        rows = [
            (str(i), q.template, q.kind, q.label(q.key)) for i, q in enumerate(self.questions, 1)
        ]
        return Grid(f"{self.title} (seed {self.seed})", ("", "template", "kind", "key"), rows)


def exam(
    *templates: str | os.PathLike[str],
    questions: int | None = None,
    seed: int = 0,
    title: str = TITLE,
    time_limit: float = 10,
) -> Exam:
    """Questions dealt in turn from these files, folders or built-in names, or from the whole bank.

    By default there is one question for each template. `time_limit` is the seconds allowed for
    finding any one question.
    """
    loaded = [template for source in templates or BANK for template in load(source)]
    for name, count in Counter(template.name for template in loaded).items():
        if count > 1:
            hint = "give each template once, and ask for more questions; or rename a file"
            raise InputError(f"two templates are called `{name}`", hint)
    questions = len(loaded) if questions is None else questions
    if not isinstance(questions, int) or not 1 <= questions <= MAX_QUESTIONS:
        raise Refused(f"an exam has 1 to {MAX_QUESTIONS:,} questions")
    if not time_limit > 0:
        raise InputError("the time limit must be positive")
    used: Counter[Hashable] = Counter()
    supply = Supply()
    pools = [Pool(template, seed, time_limit, used, supply) for template in loaded]
    rounds, rest = divmod(questions, len(pools))
    last_round = sorted(Random(seed).sample(range(len(pools)), rest))
    turns = enumerate([*pools * rounds, *(pools[i] for i in last_round)], 1)
    dealt = tuple(pool.next(f"question {number:,} of {questions:,}") for number, pool in turns)
    notes = (f"{pool.template.name}: {note}" for pool in pools if (note := pool.imbalance()))
    return Exam(title, seed, dealt, tuple(notes))
