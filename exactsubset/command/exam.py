"""`exactsubset exam`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from exactsubset.display import Grid
from exactsubset.errors import InputError
from exactsubset.exams.assembly import TITLE, exam
from exactsubset.exams.bank import BANK, built_in, load
from exactsubset.exams.formats import FORMATS, format_of
from exactsubset.files import write_file


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("templates", nargs="*", metavar="TEMPLATE",
        help="a file, a folder or a built-in name (default: the whole bank)")  # fmt: skip
    add("--questions", type=int, metavar="N", help="how many in all (default: one per template)")
    add("--seed", type=int, default=0, metavar="N", help="one seed gives one exam (default: 0)")
    add("--format", choices=FORMATS, help="default: from the ending of --out, or else markdown")
    add("--out", type=Path, metavar="FILE", help="write here, and a paper's key as FILE-key")
    add("--key", action="store_true", help="without --out, print the key and not the paper")
    add("--title", default=TITLE, help="the title of the paper or quiz")
    add("--time-limit", type=float, default=10, metavar="SECONDS",
        help="for finding any one question (default: 10)")  # fmt: skip
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--list", action="store_true", help="list the built-in templates")
    instead("--copy", metavar="NAME", help="copy a built-in template, to --out or to NAME.md")


def run(options: Namespace) -> int:
    if options.list:
        rows = [(template.name, template.title) for name in BANK for template in load(name)]
        print(Grid("", (), rows).text())
    elif options.copy:
        _copy(options.copy, options.out or Path(f"{options.copy}.md"))
    else:
        _write(options)
    return 0


def _copy(name: str, path: Path) -> None:
    text = built_in(name)
    if path.is_file():
        raise InputError(f"{path} already exists", "give another name with --out")
    write_file(path, text)
    print(f"wrote {path}")


def _write(options: Namespace) -> None:
    format = options.format or (format_of(options.out) if options.out else "markdown")
    if format == "qti" and not options.out:
        raise InputError("a QTI package is a zip file", "name it with --out")
    made = exam(
        *options.templates,
        questions=options.questions,
        seed=options.seed,
        title=options.title,
        time_limit=options.time_limit,
    )
    if options.out:
        print(f"wrote {' and '.join(map(str, made.write(options.out, format)))}")
    else:
        print(made.render(format, key=options.key), end="")
    for note in made.notes:
        print(f"note: {note}", file=sys.stderr)
