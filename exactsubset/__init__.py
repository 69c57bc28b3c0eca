"""Least squares and subset selection in exact arithmetic.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that the command
and the pytest plugin load only what they run.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
