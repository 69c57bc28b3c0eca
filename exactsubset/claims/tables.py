"""What is wrong with a given table itself, whatever is claimed about it."""

from collections.abc import Iterator

from exactsubset.claims.models import table_subsets
from exactsubset.claims.report import Entry, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.leastsquares import RssTable


def table_findings(scope: Scope) -> Iterator[Entry]:
    if scope.table and isinstance(table := scope.source, RssTable):
        entries = table_subsets(scope)
        for violation in table.violations():
            larger, smaller = entries[violation.larger], entries[violation.smaller]
            hint = f"{table.entry(violation.smaller)} is given on line {smaller.line.number}"
            yield Entry(larger.line, Verdict.WRONG, violation.message, (hint,), larger.span)
