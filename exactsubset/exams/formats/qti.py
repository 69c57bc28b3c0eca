"""A QTI 1.2 package, in the form that Canvas exports and that its importer expects."""

import io
import zipfile
from collections.abc import Sequence
from hashlib import sha256
from xml.etree.ElementTree import Element

from flint import fmpq

from exactsubset.errors import Refused
from exactsubset.exams.formats.dialects import Html
from exactsubset.exams.formats.elements import add, document, pools
from exactsubset.exams.questions import Question
from exactsubset.numbers import Printed, fixed

#: Classic Quizzes reads a smaller answer as zero.
SMALLEST_ANSWER = fmpq(1, 10_000)

_TYPES = {
    "choice": "multiple_choice_question",
    "numeric": "numerical_question",
    "truefalse": "true_false_question",
}
_RESPONSE = "response1"
_HTML = Html()


def write(title: str, seed: int, questions: Sequence[Question]) -> bytes:
    # Canvas takes an identifier that it has met for the same object, so these follow the content.
    name = "g" + sha256(ascii([title, *(q.text for q in questions)]).encode()).hexdigest()[:24]
    quiz, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": _manifest(name, quiz, settings),
        quiz: _assessment(name, title, questions),
        settings: _settings(name, title, questions),
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for path, root in files.items():
            entry = zipfile.ZipInfo(path)  # it bears a fixed date, so that a seed fixes the bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, document(root), zipfile.ZIP_DEFLATED)
    return package.getvalue()


def _manifest(name: str, quiz: str, settings: str) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{name}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    resource = add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    add(resource, "file", href=quiz)
    add(resource, "dependency", identifierref=f"{name}_settings")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resource = add(resources, "resource", identifier=f"{name}_settings", type=kind, href=settings)
    add(resource, "file", href=settings)
    return manifest


def _settings(name: str, title: str, questions: Sequence[Question]) -> Element:
    quiz = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add(quiz, "title", title)
    add(quiz, "shuffle_answers", "true")
    add(quiz, "quiz_type", "assignment")
    add(quiz, "points_possible", sum(pool[0].marks for pool in pools(questions).values()))
    return quiz


def _assessment(name: str, title: str, questions: Sequence[Question]) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=name, title=title)
    groups = add(assessment, "section", ident="root_section")
    for i, (label, pool) in enumerate(pools(questions).items(), 1):
        group = add(groups, "section", ident=f"{name}_{i}", title=label)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", pool[0].marks)
        for j, question in enumerate(pool, 1):
            _item(add(group, "item", ident=f"{name}_{i}_{j}", title=f"{label} {j}"), question)
    return root


def _item(item: Element, question: Question) -> None:
    metadata = add(item, "itemmetadata/qtimetadata")
    for label, entry in (
        ("question_type", _TYPES[question.kind]),
        ("points_possible", question.marks),
    ):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation = add(item, "presentation")
    _material(presentation, f"<div>{_HTML.blocks(question.text)}</div>")
    processing = add(item, "resprocessing")
    bounds = {"maxvalue": "100", "minvalue": "0"}
    add(processing, "outcomes/decvar", varname="SCORE", vartype="Decimal", **bounds)
    add(_feedback(item, processing, "general_fb", _HTML.blocks(question.solution)), "other")
    (_numeric if question.kind == "numeric" else _choice)(item, presentation, processing, question)


def _choice(item: Element, presentation: Element, processing: Element, question: Question) -> None:
    response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single")
    choices = add(response, "render_choice")
    for number, option in enumerate(question.options, 1001):
        label = add(choices, "response_label", ident=str(number))
        if question.kind == "truefalse":
            add(label, "material/mattext", option.text, texttype="text/plain")
        else:
            _material(label, f"<p>{_HTML.line(option.text)}</p>")
        if option.feedback:
            test = _feedback(item, processing, f"{number}_fb", _HTML.blocks(option.feedback))
            add(test, "varequal", number, respident=_RESPONSE)
    key = 1001 + question.options.index(question.key)
    add(_full_marks(processing), "varequal", key, respident=_RESPONSE)


def _numeric(item: Element, presentation: Element, processing: Element, question: Question) -> None:
    """Canvas gives full marks for every numerical answer listed, so the mistakes go as text."""
    key, margin = (Printed.read(str(x)) for x in (question.key.number, question.tolerance))
    if 0 < abs(key.value) < SMALLEST_ANSWER:
        problem = f"Canvas would read {question.key.number}, an answer of {question.template}, as 0"
        raise Refused(problem, "ask for the answer in larger units")
    response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    either = add(_full_marks(processing), "or")
    add(either, "varequal", question.key.number, respident=_RESPONSE)
    between, places = add(either, "and"), max(key.places, margin.places)
    add(between, "vargte", fixed(key.value - margin.value, places), respident=_RESPONSE)
    add(between, "varlte", fixed(key.value + margin.value, places), respident=_RESPONSE)
    wrong = [f"If you answered {o.text}: {o.feedback}" for o in question.options if not o.right]
    if wrong:
        text = _HTML.blocks("\n\n".join(wrong))
        add(_feedback(item, processing, "general_incorrect_fb", text), "other")


def _full_marks(processing: Element) -> Element:
    """Returns the element that takes the condition. So does `_feedback`."""
    rule = add(processing, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", 100, action="Set", varname="SCORE")
    return condition


def _feedback(item: Element, processing: Element, name: str, html: str) -> Element:
    _material(add(add(item, "itemfeedback", ident=name), "flow_mat"), html)
    rule = add(processing, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
    return condition


def _material(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")
