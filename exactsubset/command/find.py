"""`exactsubset find`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from exactsubset.command.output import print_json
from exactsubset.counterexamples import find
from exactsubset.counterexamples.finder import TIME_LIMIT
from exactsubset.counterexamples.finding import file_to_save
from exactsubset.counterexamples.options import GAPS
from exactsubset.errors import InputError

_SPAN = re.compile(r"\s*(-?\d+)\s*(?:\.\.\s*(-?\d+)\s*)?")


def add_arguments(parser: ArgumentParser) -> None:
    # argparse would take the -2..2 of `--entries -2..2` for an option.
    parser._negative_number_matcher = re.compile(r"-\d")
    add = parser.add_argument
    add("claim", nargs="?", metavar="CLAIM", help='such as "gap(forward(2)) > 0"')
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same data")
    add("--time-limit", type=float, default=TIME_LIMIT, metavar="SECONDS", help="default: 10")
    add("--out", metavar="FILE", help="also save the data, as FILE.claims or FILE.csv")
    add("--json", action="store_true", help="print one JSON object")

    add = parser.add_argument_group("bounds").add_argument
    add("--predictors", type=_predictors, metavar="P", help="how many (default: 3), or A,B,C")
    add("--rows", type=_span, metavar="N", help="a number, or a range such as 4..8")
    add("--entries", type=_span, metavar="LOW..HIGH", help="only whole numbers in this range")
    add("--full-rank", action="store_true", help="no column depends on the others")
    add("--no-ties", action="store_true", help="no two subsets of one size have the same RSS")
    add("--no-intercept", action="store_false", dest="intercept", help="fit through the origin")

    add = parser.add_argument_group("nice data").add_argument
    add("--nice", action="store_true", help="small whole numbers, with a whole RSS for each subset")
    add("--decimals", type=int, default=0, metavar="D", help="let an RSS have so many decimals")
    add("--margin", default=0, metavar="M", help="each winner leads the runner-up by this much")
    add("--surds", action="store_true", help="unit vectors with square roots, and no intercept")

    add = parser.add_argument_group("the largest value").add_argument
    add("--largest-gap", choices=GAPS, help="make this search miss the best RSS by the most")
    add("--maximize", metavar="VALUE", help='any value, such as "gap(forward(2))/TSS"')


def run(options: Namespace) -> int:
    request = vars(options).copy()
    _, as_json, out = (request.pop(name) for name in ("run", "json", "out"))
    target = None if out is None else file_to_save(out)
    try:
        finding = find(**request)
    except InputError as error:
        texts = [text for text in (options.claim, options.maximize) if text]
        if error.span and len(texts) == 1:
            error.message = f"column {error.span[0] + 1} of {texts[0][:200]!r}: {error.message}"
        raise
    if finding and target:
        finding.save(target)
    if as_json:
        print_json(finding.as_json())
    else:
        print(finding)
    return 0 if finding else 1


def _predictors(text: str) -> int | list[str]:
    return int(text) if text.lstrip("-").isdecimal() else [n.strip() for n in text.split(",")]


def _span(text: str) -> tuple[int, int]:
    if not (match := _SPAN.fullmatch(text.replace("−", "-"))):
        raise ArgumentTypeError(f"write a whole number, or a range such as 0..9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])
