"""What is wrong with a given table itself, whatever is claimed about it."""

from collections.abc import Iterator

from exactsubset.claims.models import table_subsets
from exactsubset.claims.report import Entry, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.leastsquares import RssTable

#: For each table. A proof usually takes a tenth of this; `realize` and `realizable` try for longer.
CHECK_SECONDS = 0.5


def table_findings(scope: Scope) -> Iterator[Entry]:
    if scope.table and isinstance(table := scope.source, RssTable):
        entries = table_subsets(scope)
        for violation in (violations := table.violations()):
            larger, smaller = entries[violation.larger], entries[violation.smaller]
            hint = f"{table.entry(violation.smaller)} is given on line {smaller.line.number}"
            yield Entry(larger.line, Verdict.WRONG, violation.message, (hint,), larger.span)
        if not violations and not scope.settings.get("illustrative"):
            yield from _geometry(scope, table)


def _geometry(scope: Scope, table: RssTable) -> Iterator[Entry]:
    from exactsubset.realizability import Answer, Clock, Reading, decide, testable

    if not testable(table):
        return
    reading = Reading(table, exact=False)
    decision = decide(reading.problem, Clock(CHECK_SECONDS))
    if decision.answer == Answer.UNDECIDED:
        message = "a short search did not settle whether any data has this table"
        hint = "`exactsubset realize` tries for longer; `given illustrative` does not ask"
        yield Entry(scope.table[0].line, Verdict.NOTE, message, (hint,))
    elif decision.conflict:
        from exactsubset.realizability.argument import argue

        argument = argue(reading, decision.conflict, Clock(CHECK_SECONDS / 2), effort=24)
        culprit = table_subsets(scope).get(reading.subset(argument.culprit), scope.table[0])
        hints = (
            *argument.grounds,
            "`exactsubset realize` finds the nearest possible table; "
            "to keep this one, write `given illustrative`",
        )
        message = f"no data has this table: {argument.conclusion}"
        yield Entry(culprit.line, Verdict.WRONG, message, hints, culprit.span)
