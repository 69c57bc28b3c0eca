"""`exactsubset realize`."""

from argparse import ArgumentParser, Namespace

from exactsubset.command.output import print_json
from exactsubset.command.sources import names
from exactsubset.realizability import TIME_LIMIT, Answer
from exactsubset.realizer import Realization, realize, realize_each

_WORST_FIRST = [Answer.IMPOSSIBLE, Answer.UNDECIDED, Answer.REALIZABLE]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a claims file, or a table of RSS or R²: CSV, text or xlsx")
    add("--exact", action="store_true", help="take the entries as they stand, not as rounded")
    add("--line", type=int, help="in a claims file, only the example that has this line")
    add("--entry", type=names, action="append", default=[], metavar="A,B",
        help="give the values that this model's entry can take")  # fmt: skip
    add("--save", metavar="CSV", help="write the data; for an impossible table, that of its repair")
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS",
        help="for the verdict, and again for the repair (default: %(default)g)")  # fmt: skip
    add("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    how = {"exact": options.exact, "time_limit": options.time_limit, "line": options.line}
    if options.save or options.entry:
        results: tuple[Realization, ...] = (realize(options.file, **how),)
    else:
        results = realize_each(options.file, **how)
    worst = min(results, key=lambda result: _WORST_FIRST.index(result.verdict))
    if options.json:
        tables = [result.as_json(options.entry) for result in results]
        output = tables[results.index(worst)] | {"tables": tables}
    else:
        text = "\n\n".join(result.render(options.entry) for result in results)
    data = worst.repair.data if worst.repair else worst.data
    if options.save and data:
        data.save(options.save)
    if options.json:
        print_json(output)
    else:
        print(text)
    return 0 if worst else 1
