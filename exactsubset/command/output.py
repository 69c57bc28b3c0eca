"""What the verbs share in printing."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from exactsubset import progress

_ERASE = "\x1b[K"


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2))


@contextmanager
def progress_line() -> Iterator[None]:
    """Show progress on standard error, once work has gone on long enough to wonder about.

    A terminal gets one line that the next output overwrites; a log gets a line now and then.
    """
    terminal, drawn = sys.stderr.isatty(), False
    due = time.monotonic() + (1 if terminal else 10)

    def show(status: str) -> None:
        nonlocal due, drawn
        if time.monotonic() < due:
            return
        due = time.monotonic() + (0.2 if terminal else 10)
        width = shutil.get_terminal_size().columns - 1
        print(f"{status[:width]}{_ERASE}\r" if terminal else f"{status}\n", end="", file=sys.stderr)
        if terminal and not drawn and sys.stdout.isatty():
            print(_ERASE, end="")  # waits in the buffer for the first line of real output
        drawn = terminal

    try:
        with progress.listening(show):
            yield
    finally:
        if drawn:
            print(_ERASE, end="", file=sys.stderr, flush=True)
