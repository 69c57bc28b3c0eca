"""The options that say how to read a file of data or a printed table."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from exactsubset.datafiles import holds_table, read, read_table
from exactsubset.errors import InputError
from exactsubset.leastsquares import Regression, RssTable

_DATA_OPTIONS = [
    "response",
    "predictors",
    "exclude",
    "formula",
    "factors",
    "dummies",
    "weights",
    "missing",
]


def names(text: str) -> list[str]:
    """a,b,c. A name that holds a comma goes in backticks."""
    return [a or b.strip() for a, b in re.findall(r"\s*`([^`]+)`|([^,]+)", text) if a or b.strip()]


def add_source_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="data, or a table of RSS: CSV, text or xlsx")
    add = parser.add_argument_group("reading the file").add_argument
    listed: dict[str, Any] = {"type": names, "action": "extend", "metavar": "A,B"}
    add("--response", metavar="COLUMN", help="the column to explain (default: y)")
    add("--predictors", **listed, help="the candidates (default: every other column)")
    add("--exclude", **listed, help="columns to leave out")
    add("--formula", help="the candidates in R's notation: 'y ~ a*b + I(x^2)'")
    add("--factors", **listed, help="columns to take as factors, though they hold numbers")
    add("--dummies", action="store_true", help="let each dummy of a factor enter by itself")
    add("--weights", metavar="COLUMN", help="weighted least squares")
    add("--no-intercept", dest="intercept", action="store_false", default=None)
    add("--missing", action="append", metavar="TEXT", help="a further mark of a missing value")
    add("--decimal", choices=["point", "comma"], help="where the file leaves it open")
    add("--sheet", metavar="NAME", help="the sheet of a spreadsheet")
    add("--measure", metavar="NAME", help="for a table: the column that orders the subsets")
    add("--n", type=int, metavar="ROWS", help="for a table: the number of rows behind it")


def read_source(options: Namespace, aside: Sequence[str] = ()) -> Regression | RssTable:
    given = {name: value for name in _DATA_OPTIONS if (value := getattr(options, name))}
    shared = {name: getattr(options, name) for name in ("intercept", "decimal", "sheet")}
    path = Path(options.file)
    data = options.response or options.formula or not holds_table(path, options.sheet)
    if data and not (options.measure or options.n):
        return read(path, aside=aside, **given, **shared)
    if misplaced := sorted(given.keys() - {"predictors"}):
        raise InputError(f"--{misplaced[0]} is for data, but {path} is read as a table of models")
    shared["intercept"] = options.intercept is None
    return read_table(path, measure=options.measure, n=options.n, **given, **shared)
