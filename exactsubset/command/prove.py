"""`exactsubset prove`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from os.path import isfile
from typing import Any

from exactsubset.command.output import print_json
from exactsubset.errors import InputError
from exactsubset.proofs import (
    Result,
    Verdict,
    check_limits,
    check_theorems,
    prove,
    prove_file,
    theorem_files,
)
from exactsubset.proofs.clock import TIME_LIMIT
from exactsubset.proofs.question import Predictors
from exactsubset.syntax import spell_name

_FILE_ENDINGS = (".theorem", ".claims", ".txt")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "claim",
        nargs="?",
        metavar="CLAIM",
        help="a claim, a theorem file, or the name of one of the package's theorems; "
        "with none, all of the package's theorems are checked",
    )
    parser.add_argument(
        "--predictors", metavar="P", help="how many, or A,B,C, or `any` (default: those named)"
    )
    parser.add_argument("--no-intercept", action="store_true", help="fit through the origin")
    parser.add_argument(
        "--time-limit",
        type=float,
        default=TIME_LIMIT,
        metavar="SECONDS",
        help=f"for each claim (default {TIME_LIMIT:g})",
    )
    parser.add_argument("--seed", type=int, default=0, help="of the search for a refutation")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--steps", action="store_true", help="print the steps of every theorem")
    form.add_argument("--latex", action="store_true", help="print the steps as LaTeX")
    form.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    claim = options.claim
    settings: dict[str, Any] = {
        "predictors": _predictors(options.predictors),
        "intercept": not options.no_intercept,
        "time_limit": options.time_limit,
        "seed": options.seed,
    }
    if claim is None:
        return _library(options)
    if claim.lower().endswith(".py"):
        raise InputError("prove runs no Python file", f"check it with `pytest {claim}`")
    if isfile(claim) or claim.lower().endswith(_FILE_ENDINGS):
        return _show(prove_file(claim, **settings), options)
    if claim.isidentifier():
        return _show(list(check_theorems(claim, time_limit=options.time_limit)), options)
    try:
        result = prove(claim, **settings)
    except InputError as error:
        place = f"column {error.span[0] + 1}: " if error.span else ""
        raise InputError(place + error.message, error.hint) from None
    if options.json:
        print_json(result.as_json())
    else:
        print(result.render(options.latex))
    return 0 if result else 1


def _predictors(text: str | None) -> Predictors:
    if text is None or text == "any":
        return None if text is None else "any"
    if text.isdecimal():
        return int(text[:9])
    names = [name.strip() for name in text.split(",")]
    if any(spell_name(name) != name for name in names):
        raise InputError(
            f"--predictors takes a whole number, names such as A,B,C, or `any`, not `{text}`"
        )
    return names


def _library(options: Namespace) -> int:
    found = {
        name: list(check_theorems(name, time_limit=options.time_limit)) for name in theorem_files()
    }
    results, limits = [result for each in found.values() for result in each], check_limits()
    if options.json:
        print_json(_as_json(results) | {"limits": limits.as_json()})
    elif options.steps or options.latex:
        _show(results, options)
    else:
        width = max(map(len, found))
        for name, each in found.items():
            print(f"{_overall(each):8} {name:{width}}  {each[0].title}")
        print(*(f"\n{result.render()}\n" for result in results if not result), sep="", end="")
        print(_summary(results))
    if not (options.json or options.latex):
        print(f"The limits of the theorems, on data: {limits.render()}")
    return 0 if all(results) and limits else 1


def _show(results: Sequence[Result], options: Namespace) -> int:
    if options.json:
        print_json(_as_json(results))
    else:
        print("\n\n".join(result.render(options.latex) for result in results))
        if results[1:] and not options.latex:
            print(f"\n{_summary(results)}")
    return 0 if all(results) else 1


def _as_json(results: Sequence[Result]) -> dict[str, object]:
    refuted = (result.witness.as_json() for result in results if result.witness)
    return {
        "verdict": str(_overall(results)),
        "data": next(refuted, None),
        "theorems": [result.as_json() for result in results],
    }


def _overall(results: Sequence[Result]) -> Verdict:
    verdicts = {result.verdict for result in results}
    return next(v for v in (Verdict.REFUTED, Verdict.UNKNOWN, Verdict.PROVED) if v in verdicts)


def _summary(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    others = [f"{counts[v]} {v}" for v in (Verdict.REFUTED, Verdict.UNKNOWN) if counts[v]]
    return "; ".join([f"{counts[Verdict.PROVED]} of {len(results)} statements proved", *others])
