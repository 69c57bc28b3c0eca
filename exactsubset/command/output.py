"""What the verbs share in printing."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from exactsubset import progress


def print_json(content: object) -> None:
    print(json.dumps(content, indent=2))


@contextmanager
def progress_line() -> Iterator[None]:
    """Show progress on standard error, once work has gone on long enough to wonder about.

    A terminal gets one line that the next output overwrites; a log gets a line now and then.
    """
    terminal = sys.stderr.isatty()
    due = time.monotonic() + (1 if terminal else 10)

    def show(status: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.2 if terminal else 10)
            width = shutil.get_terminal_size().columns - 1
            sys.stderr.write(f"\r{status[:width]}\x1b[K\r" if terminal else f"{status}\n")
            sys.stderr.flush()
            if terminal:
                # Held in the buffer, so that the line stays until something else is written.
                sys.stdout.write("\x1b[K" if sys.stdout.isatty() else "")

    with progress.listening(show):
        yield
