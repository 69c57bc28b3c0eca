"""Checking examples: read all the premises of each, then judge its claims."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from exactsubset import progress
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.judging import judge
from exactsubset.claims.models import PremiseError
from exactsubset.claims.parameters import Parameter, find_parameter
from exactsubset.claims.premises import DIRECTIVES, Premise, assume, verify
from exactsubset.claims.premises.data import dropped_rows
from exactsubset.claims.ranges import judge_range, verify_range
from exactsubset.claims.report import Entry, Report, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import (
    Given,
    Let,
    Line,
    examples,
    is_premise,
    lines_of,
    parse_statement,
)
from exactsubset.claims.tables import table_findings
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.claims.worlds import World
from exactsubset.errors import CannotTell, ExactSubsetError, Refused
from exactsubset.syntax import Node


@dataclass
class Example:
    """`sound` is False if a premise is at fault, so that no claim can be judged."""

    scope: Scope
    claims: list[tuple[Line, Node]] = field(default_factory=list)
    errors: list[Entry] = field(default_factory=list)
    sound: bool = True
    #: With a parameter, `scope` stays empty: the premises are read afresh for each of its values.
    parameter: Parameter | None = None

    @contextmanager
    def reporting(self, line: Line, premise: bool = False) -> Iterator[None]:
        """Turn an error into an entry, so that one run reports every problem."""
        try:
            try:
                yield
            except RecursionError:
                raise Refused("this is built from too long a chain of steps") from None
        except ExactSubsetError as error:
            entry = Entry.of_error(error.line if isinstance(error, PremiseError) else line, error)
            if entry not in self.errors:
                self.errors.append(entry)
            self.sound &= not premise


def check_text(text: str, file: str = "<text>") -> Report:
    """Judge the claims in the text of a claims file. Data files are found beside `file`."""
    return Report(tuple(check_lines(lines_of(text, file))))


def check_lines(lines: Iterable[Line]) -> Iterator[Entry]:
    for example in examples(lines):
        entries = check_example(read_example(example))
        yield from sorted(entries, key=lambda entry: (entry.line, entry.source.column))


def read_example(lines: Iterable[Line], *, exact: bool = False) -> Example:
    """The scope and the claims of one example. A premise holds above its line as well as below."""
    example = Example(Scope(exact=exact))
    premises: list[tuple[Line, Premise]] = []
    for line in lines:
        with example.reporting(line, is_premise(line.text)):
            match statement := parse_statement(line.text, DIRECTIVES):
                case Given():
                    premises += [(line, premise) for premise in statement.premises]
                case Let():
                    premises.append((line, statement))
                case _:
                    example.claims.append((line, statement))
    example.parameter = find_parameter(premises)
    for line, premise in () if example.parameter else premises:
        with example.reporting(line, premise=not isinstance(premise, Let)):
            assume(example.scope, premise, line)
    if premises and example.sound:
        with example.reporting(premises[-1][0], premise=True):
            if example.parameter:
                verify_range(example.parameter)
            else:
                verify(example.scope)
    return example


def check_example(example: Example) -> list[Entry]:
    scope, parameter = example.scope, example.parameter
    entries = [*dropped_rows(scope), *table_findings(scope)] if example.sound else []
    for name, value in scope.lets.items() if example.sound else ():
        with example.reporting(scope.lines[name]):
            _check_let(value, scope)
    for line, claim in example.claims:
        progress.report(f"checking {line.file}:{line.number}")
        with example.reporting(line):
            check_vocabulary(claim, scope if example.sound and not parameter else None)
            if not example.sound:
                reason = f"the premise on line {example.errors[0].line} must be mended first"
                entries.append(Entry(line, Verdict.UNDECIDED, reason))
            elif parameter:
                entries.append(judge_range(parameter, line, claim))
            else:
                entries.append(judge(claim, scope).entry(line))
    return entries + example.errors


def _check_let(value: Node, scope: Scope) -> None:
    """Report a fault in a `let` at its own line, even if no claim uses it."""
    with suppress(CannotTell):
        Evaluation(scope, World()).value(value)
