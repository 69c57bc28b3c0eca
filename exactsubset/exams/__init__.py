"""Exams: templates are filled with nice numbers, keyed from what they print, and exported."""

from exactsubset.exams.assembly import Exam, exam
from exactsubset.exams.questions import Option, Question

__all__ = ["Exam", "Option", "Question", "exam"]
