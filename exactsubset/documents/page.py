"""The report as one page of HTML, with no script: each file as it is typed, its numbers marked."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

from exactsubset.claims import Entry, Report, Verdict
from exactsubset.documents.pieces import line_starts
from exactsubset.documents.sections import Finding

#: Where findings overlap, the mark takes the look of the one that comes first here.
_GRAVITY = [
    Verdict.ERROR,
    Verdict.WRONG,
    Verdict.AMBIGUOUS,
    Verdict.UNDECIDED,
    Verdict.UNCHECKED,
    Verdict.NOTE,
    Verdict.HOLDS,
    Verdict.PREMISE,
]


class Sheet(NamedTuple):
    file: str
    text: str
    findings: Sequence[Finding]


def by_line(text: str, entries: Sequence[Entry]) -> list[Finding]:
    """The entries of a claims file, each at its whole line."""
    starts = [0, *line_starts(text), len(text) + 1]
    lines = (min(entry.line, len(starts) - 2) for entry in entries)
    return [
        Finding(starts[line], max(starts[line + 1] - 1, 0), entry)
        for line, entry in zip(lines, entries, strict=True)
    ]


def page(report: Report, sheets: Sequence[Sheet]) -> str:
    failing, index, bodies = set(map(id, report.failures)), list[str](), []
    for number, sheet in enumerate(sheets):
        parts, panels, position = list[str](), [], 0
        for count, (start, end, entries) in enumerate(_marks(sheet.findings)):
            name = f"{number}-{count}"
            parts += escape(sheet.text[position:start]), _mark(name, sheet.text[start:end], entries)
            panels.append(f'<div popover id="w{name}">{"".join(map(_panel, entries))}</div>')
            index += (_link(name, entry) for entry in entries if id(entry) in failing)
            position = end
        parts.append(escape(sheet.text[position:]))
        bodies.append(
            f"<section><h2>{escape(sheet.file)}</h2>"
            f'<div class="text">{"".join(parts)}</div>{"".join(panels)}</section>'
        )
    present = {entry.verdict for entry in report.entries}
    key = " ".join(f'<span class="{_look(v)}">{v}</span>' for v in Verdict if v in present)
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>exactsubset: {escape(report.summary())}</title>
<style>{style}</style>
<header>
<h1>{escape(report.summary())}</h1>
<p>{key} Click a mark for its working.</p>
<ol>{"".join(index)}</ol>
</header>
<main>{"".join(bodies)}</main>
</html>
"""


def _marks(findings: Sequence[Finding]) -> Iterator[tuple[int, int, list[Entry]]]:
    """The stretches to mark, with those that overlap made one."""
    start, end, entries = 0, 0, list[Entry]()
    for found in sorted(findings, key=lambda found: found.start):
        if entries and found.start >= end:
            yield start, end, entries
            entries = []
        start, end = start if entries else found.start, max(end, found.end)
        entries.append(found.entry)
    if entries:
        yield start, end, entries


def _mark(name: str, text: str, entries: Sequence[Entry]) -> str:
    verdict = min((entry.verdict for entry in entries), key=_GRAVITY.index)
    return (
        f'<button id="m{name}" class="{_look(verdict)}" popovertarget="w{name}" '
        f'title="line {entries[0].line}: {verdict}">{escape(text)}</button>'
    )


def _panel(entry: Entry) -> str:
    lines = "\n".join([*entry.hints, *entry.working()])
    return (
        f'<h3><span class="{_look(entry.verdict)}">{entry.verdict}</span> line {entry.line}</h3>'
        f"<p>{escape(entry.message)}</p><pre>{escape(lines)}</pre>"
    )


def _link(name: str, entry: Entry) -> str:
    place = escape(f"{entry.file}:{entry.line}")
    return f'<li><a href="#m{name}">{place}</a> {entry.verdict}: {escape(entry.message)}</li>'


def _look(verdict: Verdict) -> str:
    return verdict.name.lower()
