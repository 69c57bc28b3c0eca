"""`exactsubset check`."""

from argparse import ArgumentParser, Namespace

from exactsubset.checker import check
from exactsubset.command.output import print_json


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file or a folder")
    parser.add_argument("--explain", action="store_true", help="show the working behind each value")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    report = check(*options.paths)
    if options.json:
        print_json(report.as_json(options.explain))
    else:
        print(report.render(options.explain))
    return report.exit_status
