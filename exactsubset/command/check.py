"""`exactsubset check`."""

from argparse import ArgumentParser, Namespace

from exactsubset.checker import check
from exactsubset.command.output import print_json


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a claims file, a document or a folder")
    add("--explain", action="store_true", help="show the working behind each value")
    add("--strict", action="store_true", help="fail on a numeric formula that is not checked")
    add("--html", metavar="FILE", help="write a page that shows each file with its numbers marked")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--github", action="store_true", help="print GitHub Actions annotations")


def run(options: Namespace) -> int:
    report = check(*options.paths, strict=options.strict, html=options.html)
    if options.json:
        print_json(report.as_json(options.explain))
    else:
        print(report.annotations() if options.github else report.render(options.explain))
    return report.exit_status
