"""Tables against geometry: could any data have these values of RSS?

`Reading` turns a table into a `Problem`, and `decide` answers it with data or a conflict. The
modules that only explain an answer are imported by those who need them, to keep `check` quick.
"""

from exactsubset.realizability.decision import TIME_LIMIT, Answer, Decision, decide
from exactsubset.realizability.reading import Reading, testable
from exactsubset.realizability.steps import Clock

__all__ = ["TIME_LIMIT", "Answer", "Clock", "Decision", "Reading", "decide", "testable"]
