"""The `exactsubset` command. Each verb is a module here, with `add_arguments` and `run`."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from exactsubset.command.output import print_json, progress_line
from exactsubset.errors import CannotTell, ExactSubsetError

VERBS = {
    "check": "judge claims on their data or table",
    "find": "find the smallest, or the nicest, data of which a claim is true",
    "prove": "prove a claim for all data, or refute it",
    "select": "run forward, backward and best-subset selection on data or a table",
    "realize": "tell whether any data could have a table of RSS values",
    "exam": "write exam questions, with keys and solutions",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status: 0 if everything holds, 1 if something does not, 2 for bad input."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Results live to the end, so frequent collections would walk them again and again.
    gc.set_threshold(50_000)
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        with progress_line():
            status: int = options.run(options)
        sys.stdout.flush()
    except ExactSubsetError as error:
        if getattr(options, "json", False):
            print_json({"error": str(error)})
        print(f"error: {error}", file=sys.stderr)
        return 1 if isinstance(error, CannotTell) else 2
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="exactsubset", description="Least squares and subset selection in exact arithmetic."
    )
    if "--version" in arguments:
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=version("exactsubset"))
    verbs = parser.add_subparsers(title="verbs", metavar="VERB", required=True)
    for name, summary in VERBS.items():
        verb = verbs.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:  # only the verb that runs is imported
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(verb)
            verb.set_defaults(run=module.run)
    return parser.parse_args(arguments)
