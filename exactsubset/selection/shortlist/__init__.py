"""Floating point draws up a shortlist: every subset that a proven bound cannot rule out.

Nothing here ranks a subset or reports a value. docs/best-subset.md has the whole argument.
"""

from exactsubset.selection.shortlist.planning import Shortlist, Task, shortlist

__all__ = ["Shortlist", "Task", "shortlist"]
