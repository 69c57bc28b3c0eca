"""The claims language: premises make a `Scope`, and a claim is judged within it."""

from exactsubset.claims.checking import check_lines, check_text, read_example
from exactsubset.claims.judging import Judgement, judge, value_of
from exactsubset.claims.report import Entry, Report, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Line, lines_of, parse_claim

__all__ = [
    "Entry",
    "Judgement",
    "Line",
    "Report",
    "Scope",
    "Verdict",
    "check_lines",
    "check_text",
    "judge",
    "lines_of",
    "parse_claim",
    "read_example",
    "value_of",
]
