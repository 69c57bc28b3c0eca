"""`exactsubset select`."""

import json
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from exactsubset.command.sources import add_source_arguments, names, read_source
from exactsubset.errors import InputError
from exactsubset.files import write_file
from exactsubset.leastsquares import Regression
from exactsubset.selection import CONVENTIONS, select
from exactsubset.selection.conventions import CRITERIA
from exactsubset.selection.output import FORMATS
from exactsubset.selection.search import SEARCHES

_SUFFIXES = {".json": "json", ".csv": "csv", ".md": "markdown", ".tex": "latex"}
_PLOTS = ("frontier", "lattice", "criterion", "inclusion")
_PASSED_ON = (
    "by convention searches force_in force_out max_size start keep time_limit every_size "
    "stepwise enter remove full s2"
)


def add_arguments(parser: ArgumentParser) -> None:
    add_source_arguments(parser)
    listed: dict[str, Any] = {"type": names, "action": "extend", "metavar": "A,B"}

    add = parser.add_argument_group("the searches").add_argument
    add("--search", dest="searches", **listed, help=f"only these of {', '.join(SEARCHES)}")
    add("--force-in", **listed, help="predictors that every model has")
    add("--force-out", **listed, help="predictors that no model has")
    add("--max-size", type=int, metavar="K", help="the most predictors in a model")
    add("--start", **listed, help="the model that greedy and stepwise searches start from")
    add("--keep", type=int, metavar="M", help="list the best M subsets of each size")
    add("--time-limit", type=float, metavar="SECONDS", help="then give the best found so far")

    add = parser.add_argument_group("choosing across sizes").add_argument
    add("--by", **listed, help=f"any of {', '.join(CRITERIA)}; or F or p, for stepwise selection")
    add(
        "--convention",
        type=names,
        metavar="NAME",
        help=f"one of {', '.join(CONVENTIONS)} (default: each)",
    )
    add(
        "--choice-only",
        dest="every_size",
        action="store_false",
        help="find the best model by the criterion, and not the best of every size",
    )
    add(
        "--stepwise",
        nargs="?",
        const="both",
        choices=["both", "forward", "backward"],
        help="also step by each criterion until it stops improving",
    )
    add("--enter", metavar="X", help="the F or p at which a predictor is added")
    add("--remove", metavar="X", help="the F or p at which a predictor is dropped")
    add("--full", **listed, help="the model that s² comes from (default: every candidate)")
    add("--s2", metavar="X", help="s², if it is known")
    add("--folds", metavar="COLUMN", help="each row's fold, for CV")
    add("--validation", metavar="COLUMN", help="1 for a held-out row, 0 for a training row")

    add = parser.add_argument_group("output").add_argument
    add("--fit", type=names, metavar="K|A,B", help="coefficients and tests of a size, or a model")
    add("--format", choices=[*FORMATS, "json"], help="default: text, or as --out's name ends")
    add("--json", action="store_true", help="print one JSON object")
    add(
        "--plot",
        action="append",
        type=_plot,
        default=[],
        metavar="KIND=FILE",
        help=f"draw any of {', '.join(_PLOTS)}, as .svg, .png or .pdf",
    )
    add("--out", type=Path, metavar="FILE", help="write the result here")


def run(options: Namespace) -> int:
    style = _format(options)
    columns = {
        name: column for name in ("folds", "validation") if (column := getattr(options, name))
    }
    source = read_source(options, aside=list(columns.values()))
    if columns and not isinstance(source, Regression):
        raise InputError("held-out error needs the rows of the data, which a table does not give")
    fit = options.fit
    if fit and len(fit) == 1 and fit[0].isdecimal() and fit[0] not in source.names:
        fit = int(fit[0][:9])
    given = {name: x for name in _PASSED_ON.split() if (x := getattr(options, name)) is not None}
    marks: dict[str, Any] = {
        name: source.aside[c] for name, c in columns.items() if isinstance(source, Regression)
    }
    selection = select(source, fit=fit, **(given | marks))

    if style == "json":
        text = json.dumps(selection.as_json(), indent=2)
    else:
        terminal = sys.stdout.isatty() and not options.out
        text = selection.render(style, shutil.get_terminal_size().columns if terminal else 100)
    if options.plot:
        from exactsubset.plots import PLOTS

        draw: Mapping[str, Any] = PLOTS
        for plot, path in [(draw[kind](selection), path) for kind, path in options.plot]:
            plot.save(path)
    if style == "csv":  # which has no place for them
        sys.stderr.writelines(f"note: {note}\n" for note in selection.notes)
    if options.out:
        write_file(options.out, f"{text}\n")
    if options.json or not options.out:
        print(text)
    return 0


def _plot(text: str) -> tuple[str, Path]:
    kind, _, path = text.partition("=")
    if kind not in _PLOTS or not path:
        raise ArgumentTypeError(f"write KIND=FILE, where KIND is one of {', '.join(_PLOTS)}")
    return kind, Path(path)


def _format(options: Namespace) -> str:
    if options.json and options.format not in (None, "json"):
        raise InputError(f"--json and --format {options.format} cannot go together")
    if options.out and options.out.resolve() == Path(options.file).resolve():
        raise InputError(f"--out would overwrite {options.file}, which is being read")
    by_name = _SUFFIXES.get(options.out.suffix.casefold()) if options.out else None
    style = "json" if options.json else options.format or by_name or "text"
    if style == "csv" and options.fit is not None:
        raise InputError("CSV has one table, with no place for --fit", "use --json")
    return style
