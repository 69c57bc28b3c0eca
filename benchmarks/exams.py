"""Making and exporting exams, as whole processes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Row, command

FILES = {"moodle": "exam.xml", "qti": "exam.zip", "latex": "exam.tex", "html": "exam.html"}


def rows(quick):
    with TemporaryDirectory() as folder:

        def seconds(*arguments, out="exam.xml"):
            return command("exam", *arguments, "--out", Path(folder, out), repeats=1)

        for seed, (name, out) in enumerate(list(FILES.items())[: 1 if quick else None]):
            ours = seconds("--questions", 100, "--seed", seed, out=out)
            yield Row(f"100 questions from the whole bank, as {name}", ours, "limit", 10, 1)
        ours = seconds("greedy-gap", "--questions", 30)
        yield Row("30 variants of one question, as moodle", ours, "limit", 10, 1)
        if not quick:
            ours = seconds("--questions", 1000)
            yield Row("1,000 questions from the whole bank, as moodle", ours, "limit", 100, 1)
