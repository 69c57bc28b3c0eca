"""`exactsubset realize`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from exactsubset.command.output import print_json
from exactsubset.command.sources import names
from exactsubset.datafiles import read_table
from exactsubset.errors import InputError
from exactsubset.leastsquares import RssTable
from exactsubset.realizability import TIME_LIMIT, Answer
from exactsubset.realizer import Realization, realize, realize_each
from exactsubset.realizer.sources import holds_claims

_READING = ["n", "intercept", "measure", "decimal", "sheet"]
_WORST_FIRST = [Answer.IMPOSSIBLE, Answer.UNDECIDED, Answer.REALIZABLE]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a claims file, a document, or a table of RSS or R²")
    add("--exact", action="store_true", help="take the entries as they stand, not as rounded")
    add("--line", type=int, help="only the example that has this line")
    add("--entry", type=names, action="append", default=[], metavar="A,B",
        help="give the values that this model's entry can take")  # fmt: skip
    add("--save", metavar="CSV", help="write the data; for an impossible table, that of its repair")
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS",
        help="for the verdict, and again for the repair (default: %(default)g)")  # fmt: skip
    add("--json", action="store_true", help="print one JSON object")
    add = parser.add_argument_group("reading a table file").add_argument
    add("--n", type=int, metavar="ROWS", help="the number of rows behind it")
    add("--no-intercept", dest="intercept", action="store_false", default=None)
    add("--measure", metavar="NAME", help="the column to test: RSS or R2")
    add("--decimal", choices=["point", "comma"], help="where the file leaves it open")
    add("--sheet", metavar="NAME", help="the sheet of a spreadsheet")


def run(options: Namespace) -> int:
    how = {"exact": options.exact, "time_limit": options.time_limit, "line": options.line}
    if options.save or options.entry:
        results: tuple[Realization, ...] = (realize(_table(options), **how),)
    else:
        results = realize_each(_table(options), **how)
    worst = min(results, key=lambda result: _WORST_FIRST.index(result.verdict))
    for entry in options.entry:
        worst.table.subset(entry)
    if options.save:
        _save(worst, options)
    if options.json:
        tables = [result.as_json(options.entry) for result in results]
        print_json(tables[results.index(worst)] | {"tables": tables})
    else:
        print("\n\n".join(result.render(options.entry) for result in results))
    return 0 if worst else 1


def _table(options: Namespace) -> RssTable | str:
    reading = {name: value for name in _READING if (value := getattr(options, name)) is not None}
    if not reading:
        return str(options.file)
    if holds_claims(Path(options.file)):
        raise InputError(
            f"{options.file} is not a table file", "state n or the intercept in premises"
        )
    return read_table(options.file, **reading)


def _save(result: Realization, options: Namespace) -> None:
    target = Path(options.save)
    if target.exists() and target.samefile(options.file):
        raise InputError(f"saving to {target} would replace the table")
    if data := result.repair.data if result.repair else result.data:
        data.save(target)
    else:
        print(f"there is no data to save in {target}", file=sys.stderr)
