"""The right value of the wrong thing. Each mix-up is another expression, and what to call it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice

from exactsubset.claims.conventions import CONVENTION
from exactsubset.claims.diagnosis.mistake import Mistake, rewritten
from exactsubset.claims.scope import Scope
from exactsubset.claims.words import WORDS
from exactsubset.claims.words.registry import clause
from exactsubset.errors import ExactSubsetError
from exactsubset.leastsquares import Design, Regression, RssTable, Source, Subset, measure_named
from exactsubset.selection import conventions_of
from exactsubset.syntax import Call, Infix, Node, spell_name, walk

MOST_SUBSETS = 256
_MOST_CALLS = 4
_SEARCHES = ("best", "forward", "backward")

Variant = tuple[str, str]


def found(mistake: Mistake) -> Iterator[str]:
    scope, subject, stated = mistake.ev.scope, mistake.subject, mistake.answer.text
    if not scope.has_source:
        return
    stated = stated if len(stated) <= 40 else "this"
    calls = [node for node in walk(subject) if isinstance(node, Call)]
    for call in calls[:_MOST_CALLS]:
        with suppress(ExactSubsetError):
            for other, cause in _variants(mistake, call):
                if mistake.comes_from(rewritten(subject, [(call, other)])):
                    yield f"{stated} {'is' if subject is call else 'comes from'} {cause}"
                    break
    with suppress(ExactSubsetError):
        for other, cause in _of_a_difference(mistake, subject):
            if mistake.comes_from(other):
                yield f"{stated} is {cause}"
        if calls and not any(_word(call) in _SEARCHES for call in calls):
            yield from (f"{stated} is {cause}" for cause in _intercept(mistake))
            yield from (f"{stated} is {cause}" for cause in _another_subset(mistake))


def _variants(mistake: Mistake, call: Call) -> Iterator[Variant]:
    word, source = _word(call), mistake.ev.scope.source
    inside = ", ".join(argument.text for argument in call.arguments)
    if word in _SEARCHES and not call.clauses:
        # A search for the best may take long, so it is tried only where it is small.
        if word != "best" and 2 ** len(source.names) <= MOST_SUBSETS:
            yield f"best({inside})", f"the best subset, which {word} selection does not reach"
        contrast = "which misses the best" if word == "best" else f"not of {word}"
        for search in "forward", "backward":
            yield f"{search}({inside})", f"the choice of {search} selection, {contrast}"
    elif word in ("reduction", "slope") and (given := clause(call, "given")):
        others, kind = ", ".join(node.text for node in given), word.replace("slope", "coefficient")
        yield f"{word}({inside})", f"the marginal {kind} of {inside}, not that given {others}"
        yield f"RSS({others}, {inside})", f"the RSS that is left, not the {kind}"
    elif word == "reduction" and len(call.arguments) == 1:
        yield f"RSS({inside})", "the RSS that is left, not the reduction"
    elif word == "RSS":
        yield from _of_rss(source, mistake.ev.subset(call.arguments))
    elif word == "R2":
        yield f"adjR2({inside})", "the adjusted R²"
        yield f"1 - R2({inside})", "RSS/TSS, not 1 - RSS/TSS"
    elif word == "adjR2":
        yield f"R2({inside})", "R², not adjusted"
    elif word == "MSE":
        yield f"RSS({inside})/n", "RSS/n, not RSS over its degrees of freedom"
    if word in ("MSE", "adjR2", "df") and source.intercept:
        df = f"(df({inside}) + 1)"
        mse = f"RSS({inside})/{df}"
        other = {"df": df, "MSE": mse, "adjR2": f"1 - {mse}/(TSS/(n - 1))"}[word]
        yield other, "the value with the intercept left out of the count of coefficients"
    if call.clauses or CONVENTION in mistake.ev.scope.settings:
        for convention in conventions_of(word):
            yield f"{word}({inside} under {convention})", f"{word} under {convention}'s convention"


def _of_rss(source: Source, subset: Subset) -> Iterator[Variant]:
    whole = f"RSS({source.listing(subset)})"
    yield f"RSS() - {whole}", f"the reduction, RSS() - {whole}, not the RSS"
    for name in source.ordered(subset) if 1 < len(subset) <= 8 else ():
        rest, name = source.listing(subset - {name}), spell_name(name)
        yield f"RSS({rest}) - {whole}", f"the reduction from adding {name}, not the RSS"
        yield (
            f"RSS({rest}) - reduction({name})",
            f"RSS({rest}) less the marginal reduction of {name}, not its reduction given {rest}",
        )


def _of_a_difference(mistake: Mistake, subject: Node) -> Iterator[Variant]:
    """RSS(A) - RSS(A, B) is a conditional reduction by another name."""
    match subject:
        case Infix(operands=(Call() as first, Call() as second), operators=("-",)):
            if _word(first) == _word(second) == "RSS":
                before, after = (mistake.ev.subset(call.arguments) for call in (first, second))
                if before and before < after:
                    listing = mistake.ev.scope.source.listing
                    added, given = listing(after - before), listing(before)
                    cause = f"the marginal reduction of {added}, not that given {given}"
                    yield f"reduction({{{added}}})", cause


def _intercept(mistake: Mistake) -> Iterator[str]:
    scope = mistake.ev.scope
    if not isinstance(data := scope.source, Design) or data.columns is None:
        return

    def toggled(_: Scope) -> Regression:
        terms = {n: {data.labels[i]: data.data[i] for i in data.terms[n]} for n in data.names}
        return Regression(data.data[-1], terms, intercept=not data.intercept, weights=data.weights)

    other = scope.cached("other intercept", lambda: replace(scope, builder=toggled, _cache={}))
    if mistake.comes_from(mistake.subject.text, other):
        yield f"the value with {'the intercept left out' if data.intercept else 'an intercept'}"


def _another_subset(mistake: Mistake) -> Iterator[str]:
    """Among many subsets, some will match a short number by chance, so few matches must."""
    call, source = mistake.subject, mistake.ev.scope.source
    if not isinstance(call, Call) or call.clauses:
        return
    word = _word(call)
    if not (measure_named(word) or word in ("fitted", "residuals")):
        return
    subsets = list(islice(_subsets_near(source, mistake.ev.subset(call.arguments)), MOST_SUBSETS))
    figures = len(mistake.stated.node.text.replace(".", "").lstrip("-0"))
    if mistake.stated.printed and 10**figures < 5 * len(subsets):
        return
    others = (f"{word}({source.listing(subset)})" for subset in subsets)
    if 0 < len(matches := list(filter(mistake.comes_from, others))) < 3:
        yield f"the value of another subset: {' and '.join(matches)}"


def _subsets_near(source: Source, subset: Subset) -> Iterator[Subset]:
    if isinstance(source, RssTable):
        return iter(source.scores)
    changes = range(1, len(source.names) + 1)
    return (subset ^ set(names) for k in changes for names in combinations(source.names, k))


def _word(call: Call) -> str:
    """The word's own spelling, whichever was typed."""
    measure, word = measure_named(call.name), WORDS.get(call.name.casefold())
    return measure.name if measure else word.name if word else call.name
