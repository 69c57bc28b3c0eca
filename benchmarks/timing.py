"""What the benchmarks share. Each module here has `rows(quick)`, which yields `Row`s."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


class Row(NamedTuple):
    """Our seconds and a peer's, from one run. The target is met if peer/ours >= `at_least`.

    For a target in seconds, the peer is "limit" and `at_least` is 1. None means no target.
    """

    job: str
    ours: float
    peer_name: str
    peer: float
    at_least: float | None = None


def seconds(work, repeats=3):
    """The least time of several runs, which is the least disturbed by other load."""

    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def process(*arguments, repeats=5, statuses=(0,)):
    """The time of a whole Python process."""

    def work():
        done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
        if done.returncode not in statuses:
            raise RuntimeError((done.stdout + done.stderr).decode())

    return seconds(work, repeats)


def command(*arguments, **options):
    return process("-m", "exactsubset", *arguments, **options)


def peak_memory(job, limit, code, *arguments):
    """A row for the gigabytes that a process needs, on Linux. `getrusage` counts its parent too."""
    if sys.platform == "linux":
        code += "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
        out = subprocess.check_output([sys.executable, "-c", code, *arguments], cwd=HERE)
        yield Row(f"{job}, peak memory in GB", int(out.split()[-1]) * 1024 / 1e9, "limit", limit, 1)


def import_sympy():
    return process("-c", "import sympy")
