"""`select` on Hitters, against the time that sympy takes to import."""

from timing import ROOT, Row, command, import_sympy

HITTERS = ROOT.parent / "shared" / "reference" / "hitters.csv"


def rows(quick):
    if not HITTERS.exists():
        return
    peer, select = import_sympy(), ("select", HITTERS, "--response", "Salary", "--dummies")
    yield Row("`select` on Hitters, all 19 sizes", command(*select), "import sympy", peer, 1 / 5)
    for job, options in {
        "with adjusted R², Cp, AIC and BIC under every convention": "--by adjR2,Cp,AIC,BIC",
        "with two-way stepwise by p-value, and a fit": "--by p --enter 0.05 --fit 7",
        "with PRESS": "--by PRESS",
    }.items():
        yield Row(job, command(*select, *options.split(), repeats=2), "import sympy", peer)
