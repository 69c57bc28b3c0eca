"""Authors' own templates: what they can say, what is guaranteed, and what is refused."""

import re
from collections import Counter
from fractions import Fraction

import pytest
import sympy

import exactsubset as es

NICE = "draw data with predictors A, B, C"


def first(path, **options):
    return es.exam(path, **options).questions[0]


def mistakes(*values):
    return "".join(f"\n## Mistake: slip {v}\nvalue: {v}\n\nNot {{{{it}}}}." for v in values)


def test_a_seed_gives_one_exam_and_another_seed_another(template):
    path = template(NICE, "{{RSS table}}", "## Answer\nvalue: RSS(forward(2))")
    made = [es.exam(path, questions=4, seed=seed).render("qti") for seed in (1, 1, 2)]
    assert made[0] == made[1] != made[2]


def test_the_key_follows_from_the_rounded_number_that_is_printed(template):
    path = template("draw a from 1, 2\nlet b = a/3", "{{b to 1 decimal}}", "## Answer\nvalue: 30*b")
    keys = {q.text: q.answer for q in es.exam(path, questions=2).questions}
    assert keys == {"0.3": 9, "0.7": 21}
    assert isinstance(keys["0.3"], sympy.Integer)


@pytest.mark.parametrize(
    ("setup", "question", "value"),
    [
        (NICE, "{{RSS(A)}}, {{RSS(B)}}, {{RSS(C)}}", "RSS(forward(2))"),
        (NICE, "{{RSS table}}", "MSE(A)"),
        (NICE, "{{RSS table}}", "sum(y)"),
        (NICE, "{{RSS(best(1))}}", "RSS(best(1))"),
        ("draw a from 1..99\ndraw b from 1..99", "{{a}}", "a + b"),
        ("draw v as 3 numbers from 1..9", "{{v[1]}} and {{v[2]}}", "sum(v)"),
    ],
)
def test_a_key_that_needs_a_hidden_number_is_refused(template, setup, question, value, monkeypatch):
    monkeypatch.setattr("exactsubset.exams.pools.MOST_REJECTIONS", 5)
    path = template(setup, question, f"## Answer\nvalue: {value}")
    with pytest.raises(
        es.Refused, match=r"mine.md:\d+: the printed numbers do not give the answer"
    ):
        es.exam(path)


def test_the_requirement_that_fails_is_named(template):
    path = template(f"{NICE}\nRSS(A) > 0\nRSS(A, B) > RSS(A)\nRSS(B) > 0", "{{RSS table}}")
    with pytest.raises(es.Refused, match=re.escape("mine.md:7: `RSS(A, B) > RSS(A)` was met by 0")):
        es.exam(path, time_limit=0.2)


def test_a_requirement_can_run_over_a_loop(template):
    path = template("draw a from 2..20\nfor i in 2..a - 1: a/i != round(a/i)", "{{a}}")
    assert {int(q.text) for q in es.exam(path, questions=8).questions} == {
        2,
        3,
        5,
        7,
        11,
        13,
        17,
        19,
    }


def test_too_few_variants_is_an_error_and_not_a_repeat(template):
    path = template("draw a from 1..5")
    assert len({q.text for q in es.exam(path, questions=5).questions}) == 5
    with pytest.raises(es.Refused, match="the variants repeat after 5"):
        es.exam(path, questions=6)


def test_options_that_round_alike_count_once(template):
    answer = "## Answer\nvalue: a\ndecimals: 1\noptions: 3" + mistakes("a + 1", "a + 1.01")
    with pytest.raises(es.Refused, match="need 2 mistakes with different values, but there are 1"):
        es.exam(template(answer=answer))
    texts = [o.text for o in first(template(answer=answer + mistakes("a - 1"))).options]
    assert len(set(texts)) == 3


def test_numbers_on_which_a_mistake_gives_the_key_are_not_used(template):
    path = template(
        "draw a from 1..4", answer="## Answer\nvalue: a^2\ntype: numeric" + mistakes("2*a")
    )
    assert {q.answer for q in es.exam(path, questions=3).questions} == {1, 9, 16}


def test_a_key_that_rounds_either_way_is_not_used(template):
    path = template("draw a from 1..4", answer="## Answer\nvalue: a/4\ndecimals: 1")
    questions = es.exam(path, questions=2).questions
    assert {q.key.number for q in questions} == {"0.5", "1.0"}
    assert questions[0].text.endswith("Give your answer to 1 decimal place.")
    assert questions[0].tolerance == "0.05"


def test_decimals_round_the_answer_wherever_it_stands(template):
    answer = "## Answer\nvalue: a/3\ndecimals: 1\noptions: 2\nwording: {{it}} kg" + mistakes("a/7")
    question = first(template("given a = 2", answer=answer, solution="{{answer}}, {{answer + 0}}"))
    assert {(o.text, o.feedback) for o in question.options} == {
        ("0.7 kg", ""),
        ("0.3 kg", "Not 0.3."),
    }
    assert question.solution == "0.7, 2/3"


def test_ranks_that_cannot_be_spread_get_a_note_and_positions_are_still_even(template):
    answer = "## Answer\nvalue: a" + mistakes("a + 1", "a + 2", "a + 3")
    exam = es.exam(template("draw a from 1..999", answer=answer), questions=12)
    assert "rank among the options, lowest first, is uneven (12, 0, 0, 0)" in exam.notes[0]
    assert Counter(q.options.index(q.key) for q in exam.questions) == dict.fromkeys(range(4), 3)


def test_worded_options_have_exactly_one_that_is_right(template):
    options = "## Option: Small\nright if: a < 6\n## Option: Large\nright if: a > 3\n## Option: No"
    path = template("draw a from 1..8", "{{a}}", options, "Compare.")
    keys = {int(q.text): q.key.text for q in es.exam(path, questions=6).questions}
    assert keys == dict.fromkeys([1, 2, 3], "Small") | dict.fromkeys([6, 7, 8], "Large")


def test_a_statement_that_is_not_settled_has_no_key(template, monkeypatch):
    monkeypatch.setattr("exactsubset.exams.statements._settle", lambda *_: ("unknown", None))
    path = template(answer="## Statement: So.\nclaim: RSS(A) >= 0\npredictors: 1", solution="")
    with pytest.raises(es.InputError, match="neither proved nor refuted"):
        es.exam(path)


def test_a_statement_cannot_have_premises_that_the_proof_would_ignore(template):
    statement = "## Statement: So.\nclaim: RSS(forward(1)) <= RSS(B)\npredictors: 2"
    with pytest.raises(es.InputError, match="cannot fix `force in`"):
        es.exam(template("given force in A", "True?", statement, ""))


def test_a_statement_that_fails_only_on_special_data_is_false(template):
    statement = "## Statement: It always falls.\nclaim: RSS(A, B) < RSS(A)\npredictors: 2"
    question = first(template(answer=statement, solution="{{data table}}"))
    assert question.answer is False
    assert es.check_text(question.claims).exit_status == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"{{a}} and \({{a}}\)", r"−3 and \(-3\)"),
        (r"\(1 - {{a}} + {{a}}^2 = {{a}}\)", r"\(1 - (-3) + (-3)^2 = -3\)"),
        (r"\(\frac{{{a}}}{{{-a}}}\)", r"\(\frac{-3}{3}\)"),
        (r"{{a/7}}, \({{a/7}}\), {{a/8}}", r"−3/7, \(-\frac{3}{7}\), −0.375"),
        (r"{{sqrt(-a)}} {{ln(-a) to 2 decimals}}", r"\(\sqrt{3}\) 1.10"),
        ("{{for i in 1..4 where i != 2}}{{i}};{{end}}", "1;3;4;"),
        ("{{for i in 1..0}}x{{else}}none{{end}}", "none"),
        ("a\n{{if a > 0}}\nb\n{{else}}\nc\n{{end}}\nd", "a\nc\nd"),
        ("a <!-- for the author --> b", "a  b"),
        ("{{round((1.25, -1.25), 1)}}", "(1.3, −1.3)"),
    ],
)
def test_placeholders(template, text, expected):
    assert first(template("given a = -3", solution=text)).solution == expected


def test_shown_data_is_what_the_key_rests_on(template):
    path = template(
        "draw data with predictors A, B; rows 6", "{{data table}}", "## Answer\nvalue: RSS(A)"
    )
    question = first(path)
    rows = [line.strip("|").split("|") for line in question.text.splitlines()[2:]]
    a, _, y = ([Fraction(cell.strip()) for cell in column] for column in zip(*rows, strict=True))
    assert len(y) == 6
    assert es.Regression(y, {"A": a}).rss("A") == question.answer


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"setup": 'given data "other.csv"'}, ":5: .*a template cannot have this premise"),
        ({"setup": 'given table "other.csv"'}, ":5: .*a template cannot have this premise"),
        ({"setup": "draw a between 1 and 2"}, ":5: .*cannot read this draw"),
        ({"setup": "draw a from 1..10^99"}, ":5: .*at most 15 digits"),
        ({"setup": "draw a from 1..9\nrs(a) > 0"}, ":6: .*unknown word `rs`"),
        ({"question": "\n\n{{a}} {{b}}"}, ":9: .*unknown name `b`"),
        ({"question": '{{open("x")}}'}, "unknown word `open`"),
        ({"question": "{{a} }"}, ":7: `{{` is never closed"),
        ({"question": "{{if a > 1}} {{a}}"}, ":7: this has no `{{end}}`"),
        ({"question": "{{a}} {{end}}"}, "out of place"),
        ({"question": "{{a}} {{for i in 1..5000}}{{end}}"}, "at most 1,000 turns"),
        ({"question": "{{a}}" + "{{for i in 1..999}}{{for j in 1..999}}{{end}}{{end}}"}, "pieces"),
        ({"question": "{{a}} {{ln(a)}}"}, "no exact form"),
        ({"question": r"{{a}} \(\input{other}\)"}, r"`\\input` is not among the commands"),
        ({"question": r"{{a}} \(^^5cinput\)"}, "is not among the commands"),
        ({"question": r"{{a}} \(\end{document}\)"}, "closes nothing"),
        ({"question": r"{{a}} \(\frac{1}{2\)"}, "never closed"),
        ({"question": r"{{a}} \(x^2^3\)"}, "not well formed"),
        ({"question": r"{{a}} \(5%\)"}, "cannot stand in mathematics"),
        ({"question": r"{{a}} \(x"}, "not closed within its paragraph"),
        ({"question": "{{a}} $x^2$"}, "may be mathematics or money"),
        ({"question": "{{a}} \x0c."}, "U\\+000C"),
        ({"question": "{{a}} ![plot](plot.png)"}, "a picture"),
        ({"answer": "## Anser\nvalue: a"}, ":8: unknown section `Anser`; did you mean `Answer`"),
        ({"answer": "## Answer\nvalu: a"}, ":9: unknown field `valu`; did you mean `value`"),
        ({"answer": "## Answer\na"}, ":9: expected a line of the form"),
        ({"answer": "## Answer\nvalue: a > 1"}, "the answer is a claim"),
        ({"answer": "## Answer\nvalue: a\ndecimals: many"}, "`decimals` is from 0 to 8"),
        ({"answer": ""}, "exactly one kind of answer"),
        ({"front": "titel: Mine\n"}, ":3: unknown field `titel`"),
    ],
)
def test_faults_name_their_line_and_cause(template, change, message):
    with pytest.raises(es.InputError, match=message):
        es.exam(template(**change))


def test_a_later_version_of_the_format_is_refused(tmp_path):
    (tmp_path / "new.md").write_text("---\nlayout: x\nexam-template: 2\n---\n")
    with pytest.raises(es.InputError, match=r"new\.md:3: unknown version"):
        es.exam(tmp_path / "new.md")


def test_a_file_saved_on_windows_gives_the_same_exam(template):
    path = template()
    expected = es.exam(path, questions=3).render(key=True)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"  \r\n"))
    path.write_bytes(path.read_bytes().replace(b"## ", "###\N{NO-BREAK SPACE}".encode()))
    assert es.exam(path, questions=3).render(key=True) == expected
