"""The built-in questions, sat by brute force from the paper and checked from the key."""

import re
from collections import Counter
from pathlib import Path

import examinee
import oracle

import exactsubset as es
from exactsubset.exams.supply import Supply

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "exam"


def answers_in(key):
    return re.findall(r"(?m)^\*\*Answer:\*\* (?:\((\w)\)|(.*))", key)


def test_brute_force_on_the_paper_finds_the_key_and_no_other_option(pool):
    answers = answers_in(pool.render(key=True))
    expected = [[letter] if letter else examinee.number(typed) for letter, typed in answers]
    assert len(expected) == len(pool.questions)
    assert examinee.sit(pool.render()) == expected


def test_the_solutions_pass_a_strict_check_that_includes_the_key(pool, tmp_path):
    _, key = pool.write(tmp_path / "exam.md")
    report = es.check(key, strict=True)
    assert report.exit_status == 0, report.render()
    judged = Counter(entry.source.text.strip() for entry in report.entries)
    assert Counter(q.claims.splitlines()[-1] for q in pool.questions) <= judged


def test_the_check_of_a_key_can_fail(tmp_path):
    exam = es.exam("greedy-gap")
    claim = exam.questions[0].claims.splitlines()[-1]
    (tmp_path / "key.md").write_text(exam.render(key=True).replace(claim, f"{claim}1"), "utf-8")
    assert es.check(tmp_path / "key.md", strict=True).exit_status == 1


def test_variants_differ_and_each_distractor_names_its_mistake(pool):
    assert len({q.text for q in pool.questions}) == len(pool.questions)
    for question in pool.questions:
        wrong = [option for option in question.options if not option.right]
        assert len(wrong) == len(question.options) - 1
        assert all(option.mistake and option.feedback for option in wrong)


def test_positions_and_ranks_are_even(pool):
    assert pool.notes == ()
    choices = [q for q in pool.questions if q.kind == "choice"]
    positions = Counter(q.options.index(q.key) for q in choices)
    ranks = Counter(
        sum(examinee.number(o.text) < examinee.number(q.key.text) for o in q.options)
        for q in choices
        if q.key.number
    )
    for counts in positions, ranks:
        assert max(counts[i] for i in range(4)) - min(counts[i] for i in range(4)) <= 1


def test_positions_are_even_across_an_exam_too(whole_bank):
    counts = Counter(q.options.index(q.key) for q in whole_bank.questions if q.kind == "choice")
    assert len(counts) == 4
    assert max(counts.values()) - min(counts.values()) <= 1


def test_questions_on_criteria_state_the_formula():
    for question in es.exam("criteria", "stepwise", "path-then-criterion", questions=18).questions:
        for name in "AIC", "BIC", "C_p":
            if name in question.text:
                assert re.search(name + r"\}? = ", question.text)


def textbook_truth(text):
    count = int(re.search(r"subsets of (\d)", text)[1])
    size = min(map(int, re.findall(r"size (\d)", text)))
    facts = {
        "test error": False,
        "forward and backward": False,
        "has an RSS no greater": True,
        "selection chooses at size": True,
        "among those in the best": size + 1 == count,
        "forward selection finds": size == 1,
        "backward selection finds": size + 1 == count,
    }
    return next(truth for phrase, truth in facts.items() if phrase in text)


def test_true_or_false_keys_are_the_textbook_facts(tmp_path):
    exam = es.exam("true-or-false", questions=12, seed=3)
    assert [q.answer for q in exam.questions] == [textbook_truth(q.text) for q in exam.questions]
    assert sum(q.answer for q in exam.questions) == 6
    assert es.check(exam.write(tmp_path / "exam.md")[1], strict=True).exit_status == 0
    refuted = [q for q in exam.questions if not q.answer and "forward selection finds" in q.text]
    assert refuted
    for question in refuted:
        *columns, y = examinee.columns(examinee.table(question.solution))
        rss = oracle.all_rss(y, dict(enumerate(columns)))
        size = int(re.search(r"size (\d)", question.text)[1])
        forward = oracle.greedy(rss, frozenset(), examinee.everything(rss))[size]
        assert not forward & oracle.best(rss, size)


def test_the_example_template_passes_a_strict_check(tmp_path):
    _, key = es.exam(EXAMPLE / "claim-sizes.md", questions=2).write(tmp_path / "exam.md")
    assert es.check(key, strict=True).exit_status == 0


def test_the_example_exam_has_the_keys_that_brute_force_finds():
    paper, key = ((EXAMPLE / name).read_text("utf-8") for name in ("paper.md", "paper-key.md"))
    texts = re.split(r"(?m)^## Question .*$", paper)[1:]
    answers = answers_in(key)
    assert len(texts) == len(answers) == 10
    for text, (letter, typed) in zip(texts, answers, strict=True):
        if "true or false" in text:
            assert letter == ("a" if textbook_truth(text) else "b")
        else:
            assert examinee.answer(text) == ([letter] if letter else examinee.number(typed))


def test_data_that_is_turned_down_is_offered_again_but_not_once_it_is_used():
    supply, stream = Supply(), iter("abc")
    assert [supply.offer("sort", "first", lambda: stream) for _ in range(2)] == ["a", "b"]
    supply.withdraw_last(shown=False)
    assert [supply.offer("sort", "second", lambda: stream) for _ in range(2)] == ["a", "c"]


def test_a_long_search_for_a_rare_option_leaves_the_others_their_share():
    assert not es.exam("forward-finds-best", questions=24).notes
