"""What came of trying to prove a statement, as text, LaTeX and JSON."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from html import escape

from exactsubset.counterexamples import Data
from exactsubset.leastsquares import Regression
from exactsubset.proofs import notation
from exactsubset.proofs.notation import formula_latex, prose_latex
from exactsubset.proofs.terms import Term

METHODS = {
    "kernel": "Checked by the kernel.",
    "z3": "Checked by the z3 solver, which this proof trusts.",
    "data": "Checked in exact arithmetic.",
}


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Step:
    """A formula and why it holds. `depth` counts the suppositions that it lies within."""

    text: str
    latex: str
    reason: str
    depth: int = 0

    @staticmethod
    def of(formula: Term | str, reason: str, depth: int = 0) -> Step:
        if isinstance(formula, str):
            return Step(formula, formula_latex(formula), reason, depth)
        return Step(notation.text(formula), notation.latex(formula), reason, depth)


@dataclass(frozen=True, repr=False)
class Result:
    """True only if proved. `remark` says what the data shows, or why the verdict is unknown."""

    verdict: Verdict
    statement: str
    generality: str = ""
    #: The claim is about the data on which its terms are defined.
    conditions: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    method: str = ""
    witness: Data | None = None
    remark: str = ""
    title: str = ""
    file: str = ""
    line: int = 0

    @property
    def data(self) -> Regression | None:
        """Rational data on which the claim fails, for at least one way of breaking ties."""
        return self.witness.model if self.witness else None

    def render(self, latex: bool = False, steps: bool = True) -> str:
        if latex:
            return self._latex()
        lines = [*filter(None, [self.title]), f"{self.verdict}: {self.statement}"]
        body = [*self._scope(), *filter(None, [self.remark])]
        body += self.witness.premises() if self.witness else []
        if steps:
            width = min(60, max((len(s.text) + 2 * s.depth for s in self.steps), default=0))
            body += [
                f"{i:>2}. {'  ' * s.depth + s.text:{width}}  [{s.reason}]"
                for i, s in enumerate(self.steps, 1)
            ]
        body += [METHODS[self.method]] if self.method else []
        return "\n".join(lines + [f"  {line}" for line in body])

    def as_json(self) -> dict[str, object]:
        place = {"title": self.title, "file": self.file, "line": self.line} if self.file else {}
        return {
            "verdict": str(self.verdict),
            "statement": self.statement,
            "data": self.witness.as_json() if self.witness else None,
            "generality": self.generality,
            "conditions": list(self.conditions),
            "method": self.method or None,
            "message": self.remark,
            "steps": [{"text": s.text, "latex": s.latex, "reason": s.reason} for s in self.steps],
        } | place

    def __bool__(self) -> bool:
        return self.verdict == Verdict.PROVED

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return f'<pre class="tex2jax_ignore mathjax_ignore">{escape(self.render())}</pre>'

    def _scope(self) -> list[str]:
        conditions = [f"Wherever {'; '.join(self.conditions)}."] if self.conditions else []
        return [*filter(None, [self.generality]), *conditions]

    def _latex(self) -> str:
        """A paragraph and a numbered list, which need only amsmath."""
        heading = f"{self.title or 'Claim'} ({self.verdict})."
        stated = prose_latex(self.statement)
        if self.method != "kernel" or self.line or not self.title:
            stated = f"${formula_latex(self.statement)}$."
        lines = [rf"\paragraph{{{prose_latex(heading)}}}", stated]
        lines += map(prose_latex, [*self._scope(), *filter(None, [self.remark])])
        for premise in self.witness.premises() if self.witness else ():
            lines.append(rf"\[ {formula_latex(premise.removeprefix('given '))} \]")
        if self.steps:
            lines.append(r"\begin{enumerate}")
            for step in self.steps:
                indent, reason = r"\quad " * step.depth, prose_latex(step.reason)
                lines.append(rf"\item {indent}${step.latex}$ \quad ({reason})")
            lines.append(r"\end{enumerate}")
        return "\n".join([*lines, METHODS[self.method]] if self.method else lines)
