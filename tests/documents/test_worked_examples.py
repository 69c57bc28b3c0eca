"""The two study notes, with nothing added but premise comments."""

import re

import pytest

FOUR = "RSS(A)=150, RSS(B)=160, RSS(C)=170, RSS(D)=180, RSS(AB)=120, RSS(AC)=140, RSS(AD)=145, "
FOUR += "RSS(BC)=80, RSS(BD)=100, RSS(CD)=90"
#: The premises of each example, by the line of the note before which they go.
PREMISES = {
    "greedy-and-best-subset": {
        14: "no intercept, y = (1,0,0), A = (3/5,0,4/5), B = (1/2,√3/2,0), C = (1/2,-√3/2,0)",
        22: "RSS()=500, RSS(A)=380, RSS(B)=410, RSS(C)=430, RSS(AB)=320, RSS(AC)=350, RSS(BC)=210",
        28: f"RSS()=200, {FOUR}, RSS(ABC)=70, RSS(ABD)=85, RSS(ACD)=75, RSS(BCD)=60, RSS(ABCD)=45",
        39: "RSS()=100, RSS(A)=60, RSS(B)=55, RSS(C)=70, RSS(AB)=42, RSS(AC)=40, RSS(BC)=30",
        40: "RSS(A)=80, RSS(B)=90, RSS(C)=95, RSS(AB)=70, RSS(AC)=75, RSS(BC)=40",
        41: "RSS(M)=64, RSS(M,X)=48, RSS(M,Z)=55",
        42: f"illustrative, {FOUR}",
    },
    "nested-models": {
        19: "y = (2,4,4), x = (-1,0,1)",
        27: "y = (4,4,3,2), x1 = (2,0,-2,0), x2 = (0,0,2,0)",
        34: "y = (3,5,2,6), x = (-1,-1,1,1)",
        48: "y = (1,3,5), x = (-1,0,1)",
        49: "y = (2,4,4), x = (-1,0,1)",
        50: "y = (3,5,2,6), x = (-1,-1,1,1)",
        51: "r = (1,-1,0,0), z = (1,1,-1,-1)",
        52: "r = (2,0,-1,-1), z = (1,-1,1,-1)",
    },
}
FORMULA = re.compile(r"\\\((.*?)\\\)")
SUPPOSED = {"z=0", "z'r=0", "z'z>0", r"(z'r)^2\geq 0"}


def annotated(shared, name, spelt_out=True):
    lines = (shared / "worked-examples" / f"{name}.txt").read_text(encoding="utf-8").split("\n")
    for number, premises in PREMISES[name].items():
        given = f"; given {premises}" if spelt_out else ""
        lines[number - 1] = f"<!-- claims example{given} -->{lines[number - 1]}"
    return "\n".join(lines)


def complete_formulas(text):
    """Found without the product: a number after a sign that has something before it."""
    for match in FORMULA.finditer(text):
        if re.search(r".[=:]\(?-?(\\frac\{)?\d", match[1]) and match[1] not in SUPPOSED:
            yield text.count("\n", 0, match.start()) + 1, match


def about_a_formula(report):
    return [entry for entry in report.failures if not entry.text.startswith("given")]


@pytest.mark.parametrize("suffix", ["txt", "md"])
@pytest.mark.parametrize("name", PREMISES)
def test_every_complete_formula_holds(shared, check, name, suffix):
    text = annotated(shared, name)
    report = check(text, suffix)
    assert not about_a_formula(report)
    held = [(entry.line, entry.text) for entry in report.claims]
    formulas = list(complete_formulas(text))
    assert len(formulas) > 30
    for line, match in formulas:
        assert any(n == line and shown.startswith(match[1]) for n, shown in held), match[1]


def test_fragments_and_suppositions_are_listed(shared, check):
    report = check(annotated(shared, "nested-models"), "txt")
    assert report.ok
    assert {"=8", "=8/3", "z=0", "z'r=0"} <= {entry.text for entry in report.unchecked}


def test_the_impossible_table_is_reported(shared, check):
    report = check(annotated(shared, "greedy-and-best-subset"), "txt")
    assert [entry.line for entry in report.failures] == [28]


@pytest.mark.parametrize("name", PREMISES)
def test_changing_a_result_fails_at_its_line(shared, check, name):
    text = annotated(shared, name).replace("given RSS()=200", "given illustrative, RSS()=200")
    for line, match in complete_formulas(text):
        digit = list(re.finditer(r"\d", match[0]))[-1]
        at = match.start() + digit.start()
        changed = f"{text[:at]}{int(digit[0]) + 1}{text[at + 1 :]}"
        assert {entry.line for entry in check(changed, "txt").failures} == {line}, match[1]


def test_the_printed_vectors_are_enough(shared, check):
    spelt_out = check(annotated(shared, "nested-models"), "txt")
    report = check(annotated(shared, "nested-models", spelt_out=False), "txt")
    assert report.ok
    assert len(report.unchecked) == len(spelt_out.unchecked)
